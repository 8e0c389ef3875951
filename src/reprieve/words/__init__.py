"""Word lists: from a built-in name, a file, or words in hand."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from reprieve.game.spelling import MAX_LETTERS, Spelling, language_by_script
from reprieve.system.errors import ReprieveError, argument, one_of
from reprieve.words import built_in
from reprieve.words.built_in import BUILT_IN as BUILT_IN
from reprieve.words.collect import checked, collect
from reprieve.words.entries import LAYOUTS, SAMPLE, Entries, LayoutChoices
from reprieve.words.exclusions import read_kinds
from reprieve.words.formats import decoding
from reprieve.words.labels import in_categories, read_categories
from reprieve.words.report import Report
from reprieve.words.tasks import read_start, task_at, tasks_for
from reprieve.words.wordlist import Lengths, Origin, WordList

__all__ = ["Lengths", "Reader", "Source", "WordList", "read_start", "task_at", "tasks_for"]

Source = WordList | str | os.PathLike[str] | Mapping[str, int] | Iterable[str]


def load_words(
    source: Source = "english",
    *,
    weighted: bool | None = None,
    language: str | None = None,
    accents: str | None = None,
    exclude: str | Iterable[str] = (),
    encoding: str | None = None,
    column: str | int | None = None,
    clue_column: str | int | None = None,
    category_column: str | int | None = None,
    category: str | Iterable[str] | None = None,
    layout: str | None = None,
    uncensored: bool = False,
) -> WordList:
    """Read a built-in list, a path, `-` for standard input, words, or a map of words to weights.

    A column that is headed as counts gives the weights, unless `weighted` is false.
    A `ReprieveWarning` tells of entries that are not words, and of what had to be assumed.
    """
    return Reader.of(locals()).load(source)


@dataclass(frozen=True)
class Reader:
    """The choices of how to read. Each list carries its report."""

    weighted: bool | None = None  # None leaves it to the heading of a column of counts.
    spelling: Spelling = Spelling()  # noqa: RUF009
    exclude: frozenset[str] = frozenset()
    encoding: str | None = None
    column: str | None = None
    categories: Collection[str] = ()  # As `read_categories` gives them. Empty for all.
    layout: str | None = None
    uncensored: bool = False
    clue_column: str | None = None
    category_column: str | None = None

    def __post_init__(self) -> None:
        if self.layout is not None:
            one_of(argument("layout"), self.layout, LAYOUTS)

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "Reader":
        """From the options of `load_words`, by their names, as a user gave them."""
        weighted, names = options["weighted"], ("column", "clue_column", "category_column")
        column, *others = (None if options[name] is None else str(options[name]) for name in names)
        return cls(
            None if weighted is None else bool(weighted),
            Spelling(options["language"], options["accents"]),
            read_kinds(options["exclude"] or ()),
            options["encoding"],
            column,
            read_categories(options["category"]),
            options["layout"],
            bool(options["uncensored"]),
            *others,
        )

    def load(self, source: Source, *, tells_all: bool = False) -> WordList:
        """As `read`, with a warning of what was lost or assumed, or of all that was skipped."""
        words = self.read(source)
        if not (isinstance(source, WordList) and words.report is source.report):
            words.report.warn_of_losses(harmless_too=tells_all and not words.origin.built_in)
        return words

    def read(self, source: Source) -> WordList:
        if isinstance(source, str | os.PathLike) and source not in BUILT_IN:
            words = self.read_data(*decoding.read_source(source), path=Path(source))
            words.origin = words.origin._replace(files=decoding.behind(source))
            return words
        for name in "encoding", "column", "clue_column", "category_column", "layout":
            if getattr(self, name) is not None:
                raise ReprieveError(f"{argument(name)} is for words that come from a file")
        if isinstance(source, str):
            return _built_in(source, self)
        if isinstance(source, WordList):
            return self.narrow(source, self._report("the list"))
        texts, weights = checked(source, source if isinstance(source, Mapping) else None)
        if self.weighted and texts and weights is None:
            raise ReprieveError("cannot weight the list: it has no counts")
        return self._listed(Entries(texts, weights or ()), self._report("the list"))

    def _report(self, name: str) -> Report:
        return Report(name, uncensored=self.uncensored)

    def read_data(
        self, data: bytes, name: str, most_bytes: int | None = None, path: Path | None = None
    ) -> WordList:
        """The ending of `name` helps to tell the format. Beside `path` may be an `.aff` file."""
        from reprieve.words.formats.detect import read_tables  # Only now, to keep start-up short.
        from reprieve.words.layout.tables import to_entries

        report, suffix = self._report(name), name.lower().rstrip("'\"").removesuffix(".gz")
        suffix = suffix.rpartition(".")[2] if "." in suffix else ""
        columns = self.column, self.clue_column, self.category_column
        choices = LayoutChoices(*columns, self.layout, self.weighted, self.categories, suffix)
        tables, choices = read_tables(
            data, path, choices, report, self.encoding, self.spelling, most_bytes
        )
        return self._listed(to_entries(tables, choices, report), report, from_file=True)

    def _listed(
        self,
        entries: Entries,
        report: Report,
        spelling: Spelling | None = None,
        *,
        from_file: bool = False,
    ) -> WordList:
        origin = Origin(len(entries.texts), excluded=self.exclude)
        if self.weighted is False:
            entries = entries._replace(weights=())
        if self.categories:
            entries = in_categories(entries, self.categories, report)
        exclude = self.exclude - {"names"} if spelling else self.exclude  # Their case is gone.
        spelling = spelling or _spelling_for(entries.texts, self.spelling, report)
        distinct, weights, labels = collect(entries, spelling, exclude, report, from_file=from_file)
        words = WordList.as_spelled(distinct, weights, spelling, report)
        words.labels, words.origin, words.uncensored = labels, origin, self.uncensored
        return words

    def narrow(self, words: WordList, report: Report) -> WordList:
        """A list in hand, read again only if these choices would change it."""
        if self.weighted and words.weights is None:
            raise ReprieveError(f"cannot weight {report.name}: it has no counts; everyday has")
        loses_weights = self.weighted is False and words.weights is not None
        is_narrowed = self.exclude or self.categories or loses_weights
        if self.spelling in (Spelling(), words.spelling) and not is_narrowed:
            return words.with_censor(self.uncensored)
        labels = words.labels
        labels = labels.within(self.categories, report.name) if self.categories else labels
        texts, clues, categories = list(words.entries), labels.clues, labels.categories
        entries = Entries(
            texts,
            [words.weights[word] for word in texts] if words.weights else (),
            [clues.get(word, "") for word in texts] if clues else (),
            [tuple(categories.get(word, ())) for word in texts] if categories else (),
        )
        spelling = words.spelling if self.spelling == Spelling() else self.spelling
        narrowed = self._listed(entries, report, spelling)
        narrowed.labels = narrowed.labels._replace(listings=labels.listings, written=labels.written)
        narrowed.origin = words.origin._replace(excluded=words.origin.excluded | self.exclude)
        return narrowed.with_censor(words.uncensored)


def _spelling_for(texts: list[str], chosen: Spelling, report: Report) -> Spelling:
    if chosen != Spelling() or "".join(texts[:: len(texts) // SAMPLE + 1]).isascii():
        return chosen
    spelling = chosen.for_script(text := "\n".join(texts))
    option = argument("language")
    if spelling != chosen:
        report.note(
            f"it has over {MAX_LETTERS} letters, so it was read as {option} {spelling.language}"
        )
    elif language := language_by_script(text):
        report.tell(f"{option} {language} would play it as its speakers do")
    return spelling


@lru_cache(maxsize=8)
def _built_in(name: str, reader: Reader) -> WordList:
    weights = built_in.everyday_weights() if name == "everyday" else None
    report = Report(name, ["built in"], uncensored=reader.uncensored)
    words = WordList.as_spelled(built_in.entries(), weights, Spelling(), report)
    words.origin = Origin(len(words), name)
    return reader.narrow(words, report)
