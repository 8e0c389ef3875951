"""How a player does when every word is played, and which words it finds hardest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reprieve.base.confidence import interval
from reprieve.base.errors import whole_number

LEAST_RANKED = 20


@dataclass(frozen=True)
class Fault:
    """A game that a bot lost by breaking the protocol or the rules, and where it did."""

    word: str
    board: str
    missed: str
    reason: str


class Games(NamedTuple):
    """The secrets of one length, played to the end."""

    length: int
    misses: dict[str, int]
    lost: set[str]
    proved: bool | None
    faults: Sequence[Fault] = ()


@dataclass(frozen=True)
class Score:
    """The games of one length, each counted once whatever its word weighs."""

    length: int
    games: int
    won: int
    misses: int  # With every game played to the end, lost or not.
    most_misses: int
    proved: bool | None  # Whether the `optimal` player's strategy was; None for the others.
    faults: int = 0
    interval: tuple[float, float] = (0.0, 1.0)  # Of the win rate, at 95%. It is worked out.
    faulted: tuple[Fault, ...] = field(default=(), repr=False, compare=False)
    # For a bot, the scores of these two players on the same secrets.
    optimal: "Score | None" = field(default=None, repr=False, compare=False)
    greedy: "Score | None" = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "interval", interval(self.won, self.games))


@dataclass(frozen=True)
class HardWord:
    word: str
    misses: int  # With the game played to the end.
    lost: bool


def score(games: Games) -> Score:
    counts = games.misses.values()
    won = len(counts) - len(games.lost)
    figures = len(counts), won, sum(counts), max(counts)
    return Score(
        games.length, *figures, games.proved, len(games.faults), faulted=tuple(games.faults)
    )


def rank(played: Iterable[Games], top: int | None) -> list[HardWord]:
    if top is not None:
        top = whole_number("top", top, 1)
    ranking: list[HardWord] = []
    for games in played:  # It is cut down after each length, to keep within a memory cap.
        ranking += (HardWord(word, n, word in games.lost) for word, n in games.misses.items())
        ranking.sort(key=lambda hard: (-hard.misses, hard.word))
        del ranking[top or max(LEAST_RANKED, sum(hard.lost for hard in ranking)) :]
    return ranking
