"""A list of distinct words with their weights."""

import copy
import hashlib
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from reprieve.game.spelling import Spelling, letters_of
from reprieve.game.task import MOST_LISTED, Task
from reprieve.system.errors import ReprieveError, quoted, several, whole_number
from reprieve.words import built_in
from reprieve.words.censor import Censor
from reprieve.words.collect import checked, collect
from reprieve.words.entries import Entries
from reprieve.words.index import Index
from reprieve.words.labels import Labels, on_one_line
from reprieve.words.report import Report, Skipped

MAX_TOTAL_WEIGHT = 1 << 53
SCREENED_FROM = 1000  # Entries. Somebody chose each word of a shorter list, so all are dealt.

Lengths = int | Iterable[int] | None


_HASHED_AT_ONCE = 1 << 14


class Origin(NamedTuple):
    """Where a list came from. Any part of the list has the same."""

    entries: int  # Before any were left out.
    built_in: str | None = None  # Its name.
    files: tuple[str, ...] = ()  # No output may replace these.
    excluded: frozenset[str] = frozenset()  # The kinds of word that were left out.


class WordList:
    """Words as `load_words` read them. Iterating gives them in alphabetical order."""

    def __init__(self, entries: Collection[str], weights: Mapping[str, int] | None = None) -> None:
        """Entries are spelled, merged and checked as `load_words` does."""
        texts, counts = checked(entries, weights or None)
        report = Report("the list")
        if texts:
            texts, weights, _ = collect(Entries(texts, counts or ()), Spelling(), (), report)
            report.warn_of_losses()
        self._fill(texts, weights, Spelling(), report)

    @classmethod
    def as_spelled(
        cls,
        entries: Collection[str] = (),
        weights: Mapping[str, int] | None = None,
        spelling: Spelling = Spelling(),  # noqa: B008
        report: Report | None = None,
    ) -> "WordList":
        """From words that are already distinct, checked and in this spelling."""
        words = cls.__new__(cls)
        cls._fill(words, entries, weights, spelling, report or Report("the list"))
        return words

    def _fill(
        self,
        entries: Collection[str],
        weights: Mapping[str, int] | None,
        spelling: Spelling,
        report: Report,
    ) -> None:
        self.spelling, self.report, self.labels = spelling, report, Labels()
        self.entries = entries  # Most runs want one length, so they are sorted only then.
        self.weights = weights
        self.origin, self.uncensored = Origin(len(entries)), False
        self._indexes: dict[int, Index] = {}
        if weights and sum(weights.values()) > MAX_TOTAL_WEIGHT:
            raise ReprieveError("the weights would overflow: they may add up to at most 2^53")

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.entries))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._words

    def __repr__(self) -> str:
        return f"<WordList of {len(self):,} words>"

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self.entries)

    @cached_property
    def lengths(self) -> list[int]:
        return sorted(set(map(len, self.entries)))

    @cached_property
    def alphabet(self) -> str:
        return "".join(sorted(letters_of("".join(self.entries))))

    @cached_property
    def sha256(self) -> str:
        """Of a line for each word in order, with a tab and its weight where that is not 1."""
        words, weights, digest = sorted(self.entries), self.weights, hashlib.sha256()
        for start in range(0, len(words), _HASHED_AT_ONCE):
            lines = words[start : start + _HASHED_AT_ONCE]
            if weights:
                lines = [w if weights[w] == 1 else f"{w}\t{weights[w]}" for w in lines]
            digest.update("\n".join(lines).encode() + b"\n")
        return digest.hexdigest()

    @cached_property
    def censor(self) -> Censor:
        if self.origin.built_in:
            return Censor("en", self.uncensored)
        return Censor.of(self.entries, self.spelling, self.uncensored)

    @property
    def is_screened(self) -> bool:
        """Whether setters hold back its offensive words."""
        return self.origin.entries >= SCREENED_FROM and not self.uncensored

    @property
    def offensive(self) -> list[str]:
        """The offensive entries that setters deal, as the list is short, or is uncensored."""
        return [] if self.is_screened else sorted(filter(Censor(self.censor.language).hides, self))

    def likeliest(self, task: Task, most: int = MOST_LISTED) -> tuple[list[str], int]:
        """The candidates to show, and how many are hidden. `english` goes by `everyday`."""
        weights = []
        if self.origin.built_in and not self.weights:
            known = built_in.everyday_weights(task.length)
            weights = [known.get(word, 0) for word in task.words]
        return self.censor.shown(task.by_weight(weights), most)

    def with_censor(self, uncensored: bool) -> "WordList":
        """The same words. Once a list is uncensored, it stays so."""
        if self.uncensored or not uncensored:
            return self
        words = copy.copy(self)
        words.uncensored = True
        vars(words).pop("censor", None)
        return words

    @property
    def weight(self) -> int:
        return sum(self.weights.values()) if self.weights else len(self)

    @property
    def skipped(self) -> list[Skipped]:
        """The entries that were left out or merged, counted by reason."""
        return list(self.report.skipped)

    @property
    def categories(self) -> dict[str, int]:
        """How many words each category has, in the order of the file."""
        listed = (names for word, names in self.labels.categories.items() if word in self)
        return dict(Counter(name for names in listed for name in names))

    def clue(self, word: str) -> str | None:
        """The clue that the list gives a word, as it was written."""
        return self.labels.clues.get(self._spelled(word))

    def category(self, word: str) -> str | None:
        """The category that the word is listed under. Of several, the one that its clue is for."""
        return self.labels.category(self._spelled(word))

    def written(self, word: str) -> str:
        """The entry as the list had it, with its capitals and accents."""
        spelled = self._spelled(word)
        return on_one_line(unicodedata.normalize("NFC", self._written.get(spelled, spelled)))

    @cached_property
    def _written(self) -> dict[str, str]:
        entries = self.labels.written
        spelled = (" ".join(word.split()) for word in self.spelling.apply(entries).split("\0"))
        return dict(reversed(list(zip(spelled, entries.split("\0"), strict=True))))

    def _spelled(self, word: str) -> str:
        if not isinstance(word, str):
            raise ReprieveError(f"a word must be text, not {quoted(word)}")
        return " ".join(self.spelling.apply(word).split())

    def of_length(self, length: int) -> dict[str, int]:
        """The words of one length, in alphabetical order, with their weights."""
        length = whole_number("a length", length, 1, 1 << 32)
        if words := self.weighted(length):
            return dict(words)
        raise ReprieveError(f"the list has no words of length {length}")

    def only(self, words: Collection[str], weights: Mapping[str, int] | None = None) -> "WordList":
        """Words that are already in this list's spelling."""
        some = self.as_spelled(words, weights, self.spelling, Report(self.report.name))
        some.labels, some.origin, some.uncensored = self.labels, self.origin, self.uncensored
        some.censor = self.censor  # A few words may not show their language.
        return some

    def weighted(self, length: int) -> Mapping[str, int]:
        """As `of_length`, but shared, and empty where there are none."""
        return self.index(length).weighted

    def index(self, length: int) -> Index:
        if length not in self._indexes:
            words = sorted(self._entries_of(length))
            weights = (
                list(map(self.weights.__getitem__, words)) if self.weights else [1] * len(words)
            )
            self._indexes[length] = Index(length, words, weights)
        return self._indexes[length]

    def _entries_of(self, length: int) -> list[str]:
        """One length is picked out quicker than all are sorted, but several are not."""
        if not self._indexes:
            return [word for word in self.entries if len(word) == length]
        start, end = (bisect_left(self._shortest_first, n, key=len) for n in (length, length + 1))
        return self._shortest_first[start:end]

    @cached_property
    def _shortest_first(self) -> list[str]:
        return sorted(self.entries, key=len)


def read_lengths(wanted: int | Iterable[int]) -> list[int]:
    return sorted({whole_number("a length", length, 1, 10_000) for length in several(wanted)})


def choose_lengths(present: list[int], wanted: Lengths, owner: str) -> list[int]:
    """The lengths asked for that have words. It is an error only if none has."""
    lengths = present if wanted is None else read_lengths(wanted)
    if found := [length for length in lengths if length in present]:
        return found
    which = f"length {lengths[0]}" if len(lengths) == 1 else "those lengths"
    raise ReprieveError(f"{owner} has no words of {which}")
