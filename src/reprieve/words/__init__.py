"""Word lists: from a built-in name, a file, or words in hand."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from reprieve.base.errors import ReprieveError, argument
from reprieve.game.spelling import Spelling
from reprieve.words import files
from reprieve.words.collect import checked, collect
from reprieve.words.entries import Entries, require_room
from reprieve.words.exclusions import read_kinds
from reprieve.words.labels import choose_categories, read_categories
from reprieve.words.report import Report
from reprieve.words.tasks import read_start, task_at, tasks_for
from reprieve.words.tidy import read_tidy
from reprieve.words.wordlist import Lengths, WordList

__all__ = ["Lengths", "Reader", "Source", "WordList", "read_start", "task_at", "tasks_for"]

Source = WordList | str | os.PathLike[str] | Mapping[str, int] | Iterable[str]

BUILT_IN = ("english", "everyday")
_DATA = Path(__file__).parent / "data"


def load_words(
    source: Source = "english",
    *,
    weighted: bool = False,
    language: str | None = None,
    accents: str | None = None,
    exclude: str | Iterable[str] = (),
    encoding: str | None = None,
    column: str | int | None = None,
    category: str | Iterable[str] | None = None,
) -> WordList:
    """Read a built-in list, a path, `-` for standard input, words, or a map of words to weights.

    A `ReprieveWarning` tells of entries that are not words, and of what had to be assumed.
    """
    choices = weighted, language, accents, exclude, encoding, column, category
    if isinstance(source, WordList) and choices == (False, None, None, (), None, None, None):
        return source
    column = None if column is None else str(column)
    spelling, kinds = Spelling(language, accents), read_kinds(exclude)
    reader = Reader(bool(weighted), spelling, kinds, encoding, column, read_categories(category))
    words = reader.read(source)
    if words is not source:
        words.report.warn_of_losses()
    return words


def spelled(source: Source, spelling: Spelling) -> WordList:
    """Words that must agree with others, such as secrets with the list that they are played on."""
    return load_words(source, language=spelling.language, accents=spelling.accents)


@dataclass(frozen=True)
class Reader:
    """The choices of how to read. It warns of nothing: each list carries its report."""

    weighted: bool = False
    spelling: Spelling = Spelling()  # noqa: RUF009
    exclude: frozenset[str] = frozenset()
    encoding: str | None = None
    column: str | None = None
    categories: Collection[str] = ()  # As `read_categories` gives them. Empty for all.

    def read(self, source: Source) -> WordList:
        if isinstance(source, str | os.PathLike) and source not in BUILT_IN:
            return self.read_data(*files.read_source(source))
        if self.encoding is not None or self.column is not None:
            names = f"{argument('encoding')} and {argument('column')}"
            raise ReprieveError(f"{names} are for words that come from a file")
        if isinstance(source, str):
            return _built_in(source, self)
        if isinstance(source, WordList):
            return self.narrow(source, Report("the list"))
        entries, weights = checked(source, source if isinstance(source, Mapping) else None)
        if weights is None:
            return self._collect(Entries(entries), Report("the list"))
        return self._listed(entries, weights, Report("the list"))

    def read_data(self, data: bytes, name: str, most_bytes: int | None = None) -> WordList:
        report = Report(name)
        text = files.decode(data, report, self.encoding, self.spelling, most_bytes)
        require_room(max(text.count("\n"), text.count("\r")) - 1, name)
        if (entries := read_tidy(text, self.column, report)) is None:
            from reprieve.words.layouts import read_entries  # Only now, to keep start-up short.

            entries = read_entries(text, self.column, report)
        return self._collect(entries, report)

    def _collect(self, entries: Entries, report: Report) -> WordList:
        weights = None
        if self.weighted and entries.texts:
            if entries.counts is None:
                raise ReprieveError(f"cannot weight {report.name}: {entries.why_no_counts}")
            from reprieve.words.counts import whole_weights

            weights = whole_weights(entries.texts, entries.counts, report)
        elif entries.counts is not None:
            report.read_as.append(f"counts not used without {argument('weighted')}")
        return self._listed(entries.texts, weights, report)

    def _listed(self, entries: list[str], weights: list[int] | None, report: Report) -> WordList:
        if self.categories:
            choose_categories(self.categories, (), report.name)
        found = collect(entries, weights, self.spelling, self.exclude, report)
        return WordList(*found, self.spelling, report)

    def narrow(self, words: WordList, report: Report) -> WordList:
        """A list in hand, read again only if these choices would change it."""
        if self.weighted and words.weights is None:
            raise ReprieveError(f"cannot weight {report.name}: it has no counts; everyday has")
        if self.categories:
            choose_categories(self.categories, words.categories, report.name)
        if self.spelling in (Spelling(), words.spelling) and not self.exclude:
            return words
        entries = list(words.entries)
        weights = [words.weights[word] for word in entries] if words.weights else None
        spelling = words.spelling if self.spelling == Spelling() else self.spelling
        found = collect(entries, weights, spelling, self.exclude - {"names"}, report)
        return WordList(*found, spelling, report)


@lru_cache(maxsize=8)
def _built_in(name: str, reader: Reader) -> WordList:
    words = (_DATA / "english.txt").read_text(encoding="utf-8").split()
    weights = None
    if name == "everyday":
        numbers = map(int, (_DATA / "everyday-weights.txt").read_bytes().split())
        weights = dict(zip(words, numbers, strict=True))
    report = Report(name, ["built in"])
    return reader.narrow(WordList(words, weights, Spelling(), report), report)
