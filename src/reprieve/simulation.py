"""How a player does when every word is played, and which words it finds hardest."""

from collections.abc import Iterable
from dataclasses import dataclass

from reprieve.errors import ReprieveError, one_of, whole_number
from reprieve.limits import Limits
from reprieve.matches import PLAYERS, Games, Match
from reprieve.mixed import MixedStrategy
from reprieve.rules import DEFAULT_LIVES, Goal
from reprieve.strategy import Strategy
from reprieve.task import Lengths
from reprieve.words import Source, load_words

LEAST_RANKED = 20


@dataclass(frozen=True)
class Score:
    """The games of one length, each counted once whatever its word weighs."""

    length: int
    games: int
    won: int
    misses: int  # With every game played to the end, lost or not.
    most_misses: int
    proved: bool | None  # Whether the `optimal` player's strategy was; None for the others.


@dataclass(frozen=True)
class HardWord:
    word: str
    misses: int  # With the game played to the end.
    lost: bool


def score(games: Games) -> Score:
    counts = games.misses.values()
    won = len(counts) - len(games.lost)
    return Score(games.length, len(counts), won, sum(counts), max(counts), games.proved)


def simulate(
    words: Source | Strategy | MixedStrategy = "english",
    length: Lengths = None,
    *,
    player: str = "optimal",
    secrets: Source | None = None,
    seed: int | None = None,
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
) -> list[Score]:
    """Play every secret, by default the listed words, through the referee, and score each length.

    A `Strategy` in place of `words` is played on its own words, by its own rules. So is a
    `MixedStrategy`, whose draws `seed` repeats.
    """
    limits = Limits.starting_now(threads, time_limit, memory)
    one_of("the player", player, PLAYERS)
    goal = Goal(objective, lives)
    return list(map(score, _play(words, length, goal, player, secrets, limits, cache, seed)))


def hardest(
    words: Source | Strategy = "english",
    length: Lengths = None,
    *,
    top: int | None = None,
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
) -> list[HardWord]:
    """The words that the best strategy misses most on: by default all it loses, at least 20."""
    limits = Limits.starting_now(threads, time_limit, memory)
    if isinstance(words, MixedStrategy):
        raise ReprieveError("the hardest words of a mixed strategy are its setter's `secrets`")
    return rank(_play(words, length, Goal(objective, lives), "optimal", None, limits, cache), top)


def _play(
    words: Source | Strategy | MixedStrategy,
    lengths: Lengths,
    goal: Goal,
    player: str,
    secrets: Source | None,
    limits: Limits,
    cache: bool,
    seed: int | None = None,
) -> Iterable[Games]:
    if isinstance(words, Strategy | MixedStrategy):
        whole = words._contents if isinstance(words, Strategy) else words._mixes
        if player != "optimal" or goal not in (Goal(), whole.goal):
            raise ReprieveError("a strategy is its own player, and has its own rules")
        saved = whole.of_lengths(lengths)
        hidden = None if secrets is None else load_words(secrets)
        return Match(saved.words(), hidden, cache=cache).follow(saved, seed)
    listed = load_words(words)
    language, accents = listed._spelling.language, listed._spelling.accents
    hidden = None if secrets is None else load_words(secrets, language=language, accents=accents)
    match = Match(listed, hidden, cache=cache)
    return match.play(match.tasks(goal, lengths), player, limits)


def rank(played: Iterable[Games], top: int | None) -> list[HardWord]:
    if top is not None:
        top = whole_number("top", top, 1)
    ranking: list[HardWord] = []
    for games in played:  # It is cut down after each length, to keep within a memory cap.
        ranking += (HardWord(word, n, word in games.lost) for word, n in games.misses.items())
        ranking.sort(key=lambda hard: (-hard.misses, hard.word))
        del ranking[top or max(LEAST_RANKED, sum(hard.lost for hard in ranking)) :]
    return ranking
