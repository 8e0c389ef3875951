"""Plays any policy against any setter. It knows nothing of the search, so it can judge it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from reprieve.game.policy import Policy
from reprieve.game.rules import BLANK, Position
from reprieve.system.errors import ReprieveError, quoted

# A setter: it gets a guess and the words that it has in mind, and groups those by its answer.
Answering = Callable[[Position, str, Sequence[str]], Mapping[Position, Sequence[str]]]


def play(
    policy: Policy,
    start: Position,
    listed: Sequence[str],
    secrets: Sequence[str] | None = None,
    *,
    setter: Answering = Position.answers,
    is_lost: Callable[[Position], bool] = lambda _: False,
) -> Iterator[tuple[str, Position]]:
    """Play every secret, by default the listed words, and yield each with its last position.

    By default the setter keeps its word, and no game ends until it is found or the policy gives up.
    """
    stack = [(start, listed, listed if secrets is None else secrets, "")]
    while stack:
        position, candidates, hidden, spelled = stack.pop()
        if BLANK not in position.board or is_lost(position):
            guesses = {"": hidden}
        else:
            guesses = {spelled: hidden} if spelled else _ask(policy, position, candidates, hidden)
        for letters, games in guesses.items():
            if not letters:
                yield from ((secret, position) for secret in games)
                continue
            if setter is Position.answers and _spells_out(letters, position, games):
                yield games[0], Position(games[0], position.missed, position.tried)
                continue
            letter = letters[0]
            if position.has_guessed(letter):
                raise ReprieveError(f"{quoted(letter)} is guessed a second time at {position}")
            answers = setter(position, letter, games)
            fitting = answers if games is candidates else position.answers(letter, candidates)
            for after, group in answers.items():
                rest = letters[1:] if after.missed == position.missed and after in fitting else ""
                stack.append((after, fitting.get(after, []), group, rest))


def _spells_out(letters: str, position: Position, secrets: Sequence[str]) -> bool:
    """Whether these are just the letters that the one secret still hides, so that all will hit."""
    return len(secrets) == 1 and sorted(letters) == sorted(set(secrets[0]) - set(position.board))


def _ask(
    policy: Policy, position: Position, candidates: Sequence[str], hidden: Sequence[str]
) -> dict[str, Sequence[str]]:
    """Games that look alike are played as one, unless each must have a draw of its own."""
    if not policy.is_random:
        return {policy.guess(position, candidates): hidden}
    games: dict[str, list[str]] = {}
    for secret in hidden:
        games.setdefault(policy.guess(position, candidates), []).append(secret)
    return dict(sorted(games.items()))
