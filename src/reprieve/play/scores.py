"""How a player does when every word is played, and which words it finds hardest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from reprieve.system.confidence import interval
from reprieve.system.errors import whole_number
from reprieve.words.censor import Censor

LEAST_RANKED = 20

_word_of = attrgetter("word")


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
    faults: Sequence[Fault] = ()  # Those that may be shown.
    hidden_faults: int = 0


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
    faulted: tuple[Fault, ...] = field(default=(), repr=False, compare=False)
    # For a bot, the scores of these two players on the same secrets.
    optimal: "Score | None" = field(default=None, repr=False, compare=False)
    greedy: "Score | None" = field(default=None, repr=False, compare=False)
    hidden: int = field(default=0, repr=False)  # The faults on offensive words, not in `faulted`.

    @property
    def interval(self) -> tuple[float, float]:
        """Of the win rate, at 95%."""
        return interval(self.won, self.games)


@dataclass(frozen=True)
class HardWord:
    word: str
    misses: int  # With the game played to the end.
    lost: bool


class HardWords(list[HardWord]):
    """The hardest first."""

    hidden = 0  # The offensive words that it leaves out.


def score(games: Games) -> Score:
    counts = games.misses.values()
    won = len(counts) - len(games.lost)
    figures = len(counts), won, sum(counts), max(counts)
    shown, hidden = tuple(games.faults), games.hidden_faults
    faults = len(shown) + hidden
    return Score(games.length, *figures, games.proved, faults, faulted=shown, hidden=hidden)


class Ranking:
    """The `top` hardest words of the games so far: by default all those lost, and at least 20."""

    def __init__(self, top: int | None, censor: Censor) -> None:
        self._top = None if top is None else whole_number("top", top, 1)
        self._censor, self._words = censor, list[HardWord]()

    def add(self, games: Games) -> None:
        """The easy words are dropped at once, to keep within a memory cap."""
        self._words += (HardWord(word, n, word in games.lost) for word, n in games.misses.items())
        self._words.sort(key=lambda hard: (-hard.misses, hard.word))
        shown, hidden = self._censor.shown(self._words, self._top or LEAST_RANKED, _word_of)
        lost = 0 if self._top else sum(hard.lost for hard in self._words)
        del self._words[max(len(shown) + hidden, lost) :]

    def hardest(self) -> HardWords:
        words = HardWords()
        words[:], words.hidden = self._censor.shown(self._words, word=_word_of)
        return words
