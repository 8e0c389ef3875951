"""How a player does when every word is played, and which words it finds hardest."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from reprieve.play import word_choice
from reprieve.system.confidence import interval
from reprieve.system.errors import whole_number
from reprieve.words import WordList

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
    guesses: Sequence[
        tuple[str, list[str]]
    ] = ()  # If asked for: each secret's, while it had lives.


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
    misses: float  # With the game played to the end. A whole number, unless it is a mean.
    lost: bool  # More often than not.
    chance: float  # That it is guessed within the lives.
    percentile: int  # Among common words of its length. 100 is the hardest.


class HardWords(list[HardWord]):
    """The hardest first."""

    hidden = 0  # The offensive words that it leaves out.
    against = "best"
    unproved: Sequence[int] = ()  # The lengths whose strategy was not proved best in time.


class Scale:
    """The misses on common words."""

    def __init__(self, misses: Iterable[float]) -> None:
        self._misses = sorted(misses)

    def percentile(self, misses: float) -> int:
        """Of the words that are not just as hard, the share that are easier."""
        easier = bisect_left(self._misses, misses)
        others = easier + len(self._misses) - bisect_right(self._misses, misses)
        return round(100 * easier / others) if others else 50


def score(games: Games) -> Score:
    counts = games.misses.values()
    won = len(counts) - len(games.lost)
    figures = len(counts), won, sum(counts), max(counts)
    shown, hidden = tuple(games.faults), games.hidden_faults
    faults = len(shown) + hidden
    return Score(games.length, *figures, games.proved, faults, faulted=shown, hidden=hidden)


class Ranking:
    """The `top` hardest words of the games so far: by default all those lost, and at least 20."""

    def __init__(self, top: int | None, words: WordList) -> None:
        self._top = None if top is None else whole_number("top", top, 1)
        self._list, self._censor, self._words = words, words.censor, list[HardWord]()

    def add(self, games: Games) -> None:
        """The easy words are dropped at once, to keep within a memory cap."""
        common = filter(
            games.misses.__contains__, word_choice.for_a_scale(self._list, games.length)
        )
        scale = Scale(map(games.misses.__getitem__, common))
        percentiles = {count: scale.percentile(count) for count in set(games.misses.values())}
        self._words += (
            HardWord(
                word, count, word in games.lost, float(word not in games.lost), percentiles[count]
            )
            for word, count in games.misses.items()
        )
        self._words.sort(key=lambda hard: (-hard.misses, hard.word))
        shown, hidden = self._censor.shown(self._words, self._top or LEAST_RANKED, _word_of)
        lost = 0 if self._top else sum(hard.lost for hard in self._words)
        del self._words[max(len(shown) + hidden, lost) :]

    def hardest(self) -> HardWords:
        words = HardWords()
        words[:], words.hidden = self._censor.shown(self._words, word=_word_of)
        return words
