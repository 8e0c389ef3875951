"""Plays games by the rules alone. It knows nothing of the search, so it can judge it."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence

from reprieve.errors import ReprieveError, quoted
from reprieve.rules import BLANK, Position

# Gets a position and the listed words that fit it. Returns the letters to guess, in turn, for as
# long as they hit and a listed word fits, or none to give up.
Player = Callable[[Position, Sequence[str]], str]
# The same for a player that draws one letter, by odds.
Gambler = Callable[[Position, Sequence[str]], Mapping[str, int]]


def play(
    player: Player, start: Position, listed: Sequence[str], secrets: Sequence[str] | None = None
) -> Iterator[tuple[str, Position]]:
    """Play every secret, by default the listed words, and yield each with its last position.

    A player's guess depends only on what it is shown, so games that look alike are played as one.
    """
    stack = [(start, listed, listed if secrets is None else secrets, "")]
    while stack:
        position, candidates, hidden, letters = stack.pop()
        if BLANK in position.board:
            letters = letters or player(position, candidates)
        if BLANK not in position.board or not letters:
            yield from ((secret, position) for secret in hidden)
            continue
        letter = letters[0]
        if position.has_guessed(letter):
            raise ReprieveError(f"{quoted(letter)} is guessed a second time at {position}")
        games = position.answers(letter, hidden)
        fitting = games if secrets is None else position.answers(letter, candidates)
        for after, group in games.items():
            rest = letters[1:] if after.missed == position.missed and after in fitting else ""
            stack.append((after, fitting.get(after, []), group, rest))


def play_at_random(
    player: Gambler,
    source: random.Random,
    start: Position,
    listed: Sequence[str],
    secrets: Sequence[str],
) -> Iterator[tuple[str, Position]]:
    """As `play`, but each game has draws of its own."""
    stack = [(start, listed, secrets)]
    while stack:
        position, candidates, hidden = stack.pop()
        if BLANK not in position.board or not (odds := player(position, candidates)):
            yield from ((secret, position) for secret in hidden)
            continue
        drawn = source.choices(list(odds), list(odds.values()), k=len(hidden))
        for letter in sorted(set(drawn)):
            games = [secret for secret, own in zip(hidden, drawn, strict=True) if own == letter]
            fitting = position.answers(letter, candidates)
            for after, group in position.answers(letter, games).items():
                stack.append((after, fitting.get(after, []), group))
