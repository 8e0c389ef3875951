"""Word lists: from a built-in name, a file, or words in hand."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from reprieve.base.errors import ReprieveError, argument, one_of
from reprieve.game.spelling import MAX_LETTERS, Spelling, language_by_script
from reprieve.words import files
from reprieve.words.collect import checked, collect
from reprieve.words.entries import LAYOUTS, SAMPLE, Asked, Entries
from reprieve.words.exclusions import read_kinds
from reprieve.words.labels import in_categories, read_categories
from reprieve.words.report import Report
from reprieve.words.tasks import read_start, task_at, tasks_for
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
    layout: str | None = None,
) -> WordList:
    """Read a built-in list, a path, `-` for standard input, words, or a map of words to weights.

    A `ReprieveWarning` tells of entries that are not words, and of what had to be assumed.
    """
    column = None if column is None else str(column)
    spelling, kinds = Spelling(language, accents), read_kinds(exclude)
    categories = read_categories(category)
    words = Reader(bool(weighted), spelling, kinds, encoding, column, categories, layout).read(
        source
    )
    if words is not source:
        words.report.warn_of_losses()
    return words


def spelled(source: Source, spelling: Spelling) -> WordList:
    """Words that must agree with others, such as secrets with the list that they are played on."""
    spelling = spelling if isinstance(source, WordList) else spelling.settled()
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
    layout: str | None = None

    def __post_init__(self) -> None:
        if self.layout is not None:
            one_of(argument("layout"), self.layout, LAYOUTS)

    def read(self, source: Source) -> WordList:
        if isinstance(source, str | os.PathLike) and source not in BUILT_IN:
            return self.read_data(*files.read_source(source), path=Path(source))
        if (self.encoding, self.column, self.layout) != (None, None, None):
            names = f"{argument('encoding')}, {argument('column')} and {argument('layout')}"
            raise ReprieveError(f"{names} are for words that come from a file")
        if isinstance(source, str):
            return _built_in(source, self)
        if isinstance(source, WordList):
            return self.narrow(source, Report("the list"))
        texts, weights = checked(source, source if isinstance(source, Mapping) else None)
        if self.weighted and texts and weights is None:
            raise ReprieveError("cannot weight the list: it has no counts")
        return self._listed(Entries(texts, weights or ()), Report("the list"))

    def read_data(
        self, data: bytes, name: str, most_bytes: int | None = None, path: Path | None = None
    ) -> WordList:
        """The ending of `name` helps to tell the format. Beside `path` may be an `.aff` file."""
        from reprieve.words.formats import read_tables  # Only now, to keep start-up short.
        from reprieve.words.tables import to_entries

        report, suffix = Report(name), name.lower().rstrip("'\"").removesuffix(".gz")
        suffix = suffix.rpartition(".")[2] if "." in suffix else ""
        asked = Asked(self.column, self.layout, self.weighted, self.categories, suffix)
        tables, asked = read_tables(
            data, path, asked, report, self.encoding, self.spelling, most_bytes
        )
        return self._listed(to_entries(tables, asked, report), report, from_file=True)

    def _listed(
        self,
        entries: Entries,
        report: Report,
        spelling: Spelling | None = None,
        *,
        from_file: bool = False,
    ) -> WordList:
        if self.categories:
            entries = in_categories(entries, self.categories, report)
        exclude = self.exclude - {"names"} if spelling else self.exclude  # Their case is gone.
        spelling = spelling or _spelling_for(entries.texts, self.spelling, report)
        distinct, weights, labels = collect(entries, spelling, exclude, report, from_file=from_file)
        words = WordList(distinct, weights, spelling, report)
        words.labels = labels
        return words

    def narrow(self, words: WordList, report: Report) -> WordList:
        """A list in hand, read again only if these choices would change it."""
        if self.weighted and words.weights is None:
            raise ReprieveError(f"cannot weight {report.name}: it has no counts; everyday has")
        if self.spelling in (Spelling(), words.spelling) and not (self.exclude or self.categories):
            return words
        texts, (clues, categories) = list(words.entries), words.labels
        entries = Entries(
            texts,
            [words.weights[word] for word in texts] if words.weights else (),
            [clues.get(word, "") for word in texts] if clues else (),
            [tuple(categories.get(word, ())) for word in texts] if categories else (),
        )
        spelling = words.spelling if self.spelling == Spelling() else self.spelling
        return self._listed(entries, report, spelling)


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
    words = (_DATA / "english.txt").read_text(encoding="utf-8").split()
    weights = None
    if name == "everyday":
        numbers = map(int, (_DATA / "everyday-weights.txt").read_bytes().split())
        weights = dict(zip(words, numbers, strict=True))
    report = Report(name, ["built in"])
    return reader.narrow(WordList(words, weights, Spelling(), report), report)
