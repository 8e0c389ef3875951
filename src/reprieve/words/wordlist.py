"""A list of distinct words with their weights."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from reprieve.errors import ReprieveError, whole_number
from reprieve.words.report import Report, Skipped
from reprieve.words.spelling import Spelling, letters_of

MAX_TOTAL_WEIGHT = 1 << 53


class WordList:
    """Words as `load_words` read them. Iterating gives them in alphabetical order."""

    def __init__(
        self,
        entries: Collection[str],
        weights: Mapping[str, int] | None = None,
        spelling: Spelling | None = None,
        report: Report | None = None,
    ) -> None:
        # Distinct, as those that come with a reader's report are already. Most runs want one
        # length, so they are sorted only then.
        self._entries = entries if report else list(dict.fromkeys(entries))
        self._weights = weights
        self._spelling = spelling or Spelling()
        self._report = report or Report("the list")
        self._by_length: dict[int, dict[str, int]] = {}
        if weights and sum(weights.values()) > MAX_TOTAL_WEIGHT:
            raise ReprieveError("the weights would overflow: they may add up to at most 2^53")

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._entries))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._words

    def __repr__(self) -> str:
        return f"<WordList of {len(self):,} words>"

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self._entries)

    @cached_property
    def lengths(self) -> list[int]:
        return sorted(set(map(len, self._entries)))

    @cached_property
    def alphabet(self) -> str:
        return "".join(sorted(letters_of("".join(self._entries))))

    @property
    def weight(self) -> int:
        return sum(self._weights.values()) if self._weights else len(self)

    @property
    def skipped(self) -> list[Skipped]:
        """The entries that were left out or merged, counted by reason."""
        return list(self._report.skipped)

    def of_length(self, length: int) -> dict[str, int]:
        """The words of one length, in alphabetical order, with their weights."""
        length = whole_number("a length", length, 1, 1 << 32)
        if words := self._of_length(length):
            return dict(words)
        raise ReprieveError(f"the list has no words of length {length}")

    def _only(self, words: Sequence[str]) -> "WordList":
        """Some of the words, with no weights."""
        return WordList(words, None, self._spelling, Report(self._report.name))

    def _of_length(self, length: int) -> Mapping[str, int]:
        if length not in self._by_length:
            words = sorted([word for word in self._entries if len(word) == length])
            weights = self._weights
            self._by_length[length] = {word: weights[word] if weights else 1 for word in words}
        return self._by_length[length]


def read_lengths(wanted: int | Iterable[int]) -> list[int]:
    several = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    return sorted({whole_number("a length", length, 1, 10_000) for length in several})


def choose_lengths(present: list[int], wanted: int | Iterable[int] | None, owner: str) -> list[int]:
    """The lengths asked for that have words. It is an error only if none has."""
    lengths = present if wanted is None else read_lengths(wanted)
    if found := [length for length in lengths if length in present]:
        return found
    which = f"length {lengths[0]}" if len(lengths) == 1 else "those lengths"
    raise ReprieveError(f"{owner} has no words of {which}")
