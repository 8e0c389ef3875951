"""Which column of a table has the words, and which their counts."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reprieve.base.errors import ReprieveError, argument, quoted
from reprieve.words.counts import NUMBER
from reprieve.words.entries import Entries
from reprieve.words.report import Report

EVERY_COLUMN = "all"

_WORD_HEADINGS = frozenset(
    "word words term token lemma entry phrase answer wort mot palabra kelime слово λέξη".split()  # noqa: SIM905
)
_COUNT_HEADINGS = frozenset(
    "count counts frequency freq weight occurrences n probability anzahl häufigkeit".split()  # noqa: SIM905
)
_RANK_HEADINGS = frozenset({"rank", "id", "index", "no", "nr", "#", "length", "year"})
_NO_VALUE = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "null", "none", "inf"})
_SAMPLE = 1000

_is_number = re.compile(rf"{NUMBER}|[0-9]{{1,3}}(?: [0-9]{{3}}){{1,9}}(?:[.,][0-9]+)?").fullmatch


def is_heading(text: str) -> bool:
    return text.lower() in _WORD_HEADINGS | _COUNT_HEADINGS | _RANK_HEADINGS


def is_numeric(cells: Sequence[str]) -> bool:
    sample = list(filter(None, cells[:_SAMPLE]))
    return 2 * sum(map(bool, map(_is_number, sample))) > len(sample)


def choose_columns(
    columns: Sequence[Sequence[str]],
    choice: str | None,
    report: Report,
    headings: Sequence[str] | None = None,
) -> Entries:
    """`choice` is `WORDS` or `WORDS,COUNTS`, each a heading or a number from 1."""
    wanted = [name.strip().lower() for name in choice.split(",")] if choice else []
    option = argument("column")
    if headings is None:
        headings = [""] * len(columns)
        if _starts_with_header(columns, wanted):
            headings, columns = [cells[0] for cells in columns], [cells[1:] for cells in columns]
            report.skip(
                "header",
                [", ".join(headings)],
                harmless=any(map(is_heading, headings)) or bool(wanted),
            )
    names = [heading.lower() for heading in headings]
    numeric = [index for index, cells in enumerate(columns) if is_numeric(cells)]
    textual = [index for index, cells in enumerate(columns) if index not in numeric and any(cells)]
    if wanted == [EVERY_COLUMN] and EVERY_COLUMN not in names:
        return Entries([cell for index in textual for cell in columns[index] if cell])
    if len(wanted) > 2:
        raise ReprieveError(f"{option} takes the column of words, and at most one of counts")
    chosen = [_find(name, names, report) for name in wanted]

    def labels(indices: Sequence[int]) -> str:
        shown = [quoted(headings[index]) if names[index] else str(index + 1) for index in indices]
        return ", ".join(shown[:8]) + ", ..." * (len(shown) > 8)

    words = chosen[:1] or [index for index in textual if names[index] in _WORD_HEADINGS] or textual
    if len(words) > 1:
        raise ReprieveError(
            f"{report.name} has several columns of text ({labels(words)}): choose one by its"
            f" heading or number with {option}, or take every cell with {option} {EVERY_COLUMN}"
        )
    if not words:
        return Entries(list(columns[0]))
    if len(textual) > 1 and not any(names):
        report.notes.append(
            f"{quoted(columns[words[0]][0])} was read as a word; if it is a heading,"
            f" give it as {option}"
        )
    counts = chosen[1:] or [index for index in numeric if names[index] in _COUNT_HEADINGS]
    counts = counts or [
        index
        for index in numeric
        if names[index] not in _RANK_HEADINGS
        and not (index < words[0] and _is_numbering(columns[index]))
    ]
    if len(columns) > 1:
        report.read_as.append(f"words in column {labels(words)}")
    texts = list(columns[words[0]])
    if len(counts) > 1:
        why = f"it has several columns of numbers ({labels(counts)}): give {option} WORDS,COUNTS"
        return Entries(texts, None, why)
    report.read_as += [f"counts in column {labels(counts)}"] if counts else []
    if not counts:
        return Entries(texts)
    numbers = columns[counts[0]]
    if len(texts) > 2 and texts[-1].lower() in ("total", "sum") and _is_total(numbers):
        report.skip("row of totals", texts[-1:])
        return Entries(texts[:-1], numbers[:-1])
    return Entries(texts, numbers)


def _is_total(cells: Sequence[str]) -> bool:
    if not all(re.fullmatch("[0-9]{1,60}", cell) for cell in cells):
        return False
    return sum(map(int, cells[:-1])) == int(cells[-1])


def _starts_with_header(columns: Sequence[Sequence[str]], wanted: Sequence[str]) -> bool:
    top = [cells[0].lower() for cells in columns]
    if any(name in top and not name.isdigit() and name != EVERY_COLUMN for name in wanted):
        return True
    numeric = [cells[0] for cells in columns if is_numeric(cells[1:])]
    if numeric:
        named = any(cell.lower() not in _NO_VALUE for cell in numeric) or any(map(is_heading, top))
        return named and not any(map(_is_number, numeric))
    return len(top) > 1 and any(map(is_heading, top))


def _find(name: str, names: Sequence[str], report: Report) -> int:
    if name and name in names:
        return names.index(name)
    if re.fullmatch("[0-9]{1,6}", name) and 1 <= int(name) <= len(names):
        return int(name) - 1
    raise ReprieveError(
        f"{report.name} has no column {quoted(name)}: give {argument('column')} a heading,"
        f" or a number from 1 to {len(names)}"
    )


def _is_numbering(cells: Sequence[str]) -> bool:
    """Ranks count up by one, and the throws of a dice list rise and are equally long."""
    sample = cells[:_SAMPLE]
    if not all(re.fullmatch("[0-9]{1,9}", cell) for cell in sample):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(sample)}
    throws = all(re.fullmatch(f"[1-6]{{{max(len(sample[0]), 3)}}}", cell) for cell in sample)
    return steps <= {1} or (throws and min(steps) > 0)
