"""How a word list was read, and what it holds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from reprieve.game.spelling import fold_case
from reprieve.service.request import Request
from reprieve.system.plain import NOT_IN_JSON
from reprieve.words import WordList, load_words
from reprieve.words.labels import on_one_line
from reprieve.words.report import Skipped
from reprieve.words.wordlist import choose_lengths

__all__ = ["load_words"]

_PREVIEW, _LONGEST_CELL, _MOST_WRITTEN = 5, 80, 5000


@dataclass(frozen=True)
class Entry:
    word: str
    written: str
    clue: str | None
    category: str | None
    weight: int


@dataclass(frozen=True)
class ShownColumn:
    heading: str
    role: str  # "word", "clue", "category", "count" or "ignored".
    cells: list[str]  # The first few.


@dataclass(frozen=True)
class ListSummary:
    words: int
    weight: int
    alphabet: str
    sizes: dict[int, int]  # The words of each length.
    categories: dict[str, int]
    clues: int
    offensive: list[str]  # Those that setters deal, as the list is short.
    folding: str  # What became of letters that the alphabet lacks.
    skipped: list[Skipped]
    read_as: list[str]
    blank_lines: int
    notes: list[str]
    preview: list[Entry]  # The first of the file.
    columns: list[ShownColumn]  # Of the file's first table, if it has several.
    clued: list[Entry] = field(metadata=NOT_IN_JSON)  # An example, if there is one.


def chosen_words(request: Request) -> list[str]:
    """Those of the lengths asked for, in no order."""
    return _of_lengths(request.word_list, request)


def describe(request: Request) -> tuple[ListSummary, list[str]]:
    """With the words themselves. It warns of nothing, as the summary has it all."""
    words = request.reader.read("english" if request.words is None else request.words)
    some = _of_lengths(words, request)
    return summary(words, some), some


def _of_lengths(words: WordList, request: Request) -> list[str]:
    if request.length is None:
        return list(words.entries)
    lengths = choose_lengths(words.lengths, request.length, "the list")
    return [word for word in words.entries if len(word) in lengths]


def summary(words: WordList, some: list[str] | None = None) -> ListSummary:
    """The counts are for `some` of the words, by default all."""
    chosen, report = words if some is None else words.only(some), words.report
    clued = [word for word in words.labels.clues if word in chosen]
    return ListSummary(
        words=len(chosen),
        weight=sum(words.weights[w] for w in chosen.entries) if words.weights else len(chosen),
        alphabet=words.alphabet,
        sizes=dict(sorted(Counter(map(len, chosen.entries)).items())),
        categories=chosen.categories,
        clues=len(clued),
        offensive=chosen.offensive,
        folding=words.spelling.folding,
        skipped=words.skipped,
        read_as=report.read_as,
        blank_lines=report.blank_lines,
        notes=report.notes,
        preview=_examples(words, chosen.entries, _PREVIEW),
        columns=_columns(words),
        clued=_examples(words, clued, 1),
    )


def sample(words: WordList, size: int) -> list[Entry]:
    """Spread over the whole list."""
    return _examples(words, islice(words.entries, 0, None, max(len(words) // size, 1)), size)


def _examples(words: WordList, among: Iterable[str], most: int) -> list[Entry]:
    shown, _ = words.censor.shown(among, most, lambda w: fold_case(f"{w} {words.clue(w) or ''}"))
    return [
        Entry(
            word,
            words.written(word),
            words.clue(word),
            words.category(word),
            (words.weights or {}).get(word, 1),
        )
        for word in shown
    ]


def _columns(words: WordList) -> list[ShownColumn]:
    columns = words.report.columns
    rows = zip(*(cells for _, _, cells in columns), strict=False)
    shown, _ = words.censor.shown(rows, _PREVIEW, lambda row: fold_case(" ".join(row)))
    return [
        ShownColumn(
            on_one_line(heading[:_LONGEST_CELL]),
            role,
            [on_one_line(row[at][:_LONGEST_CELL]) for row in shown],
        )
        for at, (heading, role, _) in enumerate(columns if columns[1:] else ())
    ]


def as_written(words: WordList) -> dict[str, str]:
    """The words that are written otherwise than they are played. None of a dictionary's."""
    some = words.entries if len(words) <= _MOST_WRITTEN and words.labels.written else ()
    shown, _ = words.censor.shown(some)
    return {word: written for word in shown if (written := words.written(word)) != word}
