"""From tables to entries: which column has the words, and which their counts, clues and groups."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from reprieve.system.errors import ReprieveError, argument, quoted, switched_off
from reprieve.words.entries import EVERY_COLUMN, SAMPLE, Entries, LayoutChoices, Names, Table
from reprieve.words.layout.headings import (
    SECTION,
    TOPICS,
    heads_weights,
    heads_words,
    height,
    is_header,
    is_titled,
    role,
)
from reprieve.words.report import Report

# Whatever looks like a number in some country.
NUMBER = r"[-+]?[.,]?[0-9][0-9.,'’_\u00a0\u202f]*+(?:[eE][-+]?[0-9]++)?%?"
_NUMBER_CELL = rf"{NUMBER}|[0-9]{{1,3}}(?: [0-9]{{3}}){{1,9}}(?:[.,][0-9]+)?"
_NO_VALUE = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "null", "none", "inf"})
_GROUP_NAME = rf"{SECTION}.*|(?i:easy|medium|hard)|[A-Z].*[^isu]s|[A-Z]{{3,}}S"

Columns = Sequence[Sequence[str]]


class _Parts(NamedTuple):
    """The places of the columns that play each part."""

    word: int
    counts: list[int]
    clues: list[int]
    categories: list[int]


def to_entries(tables: Sequence[Table], choices: LayoutChoices, report: Report) -> Entries:
    found = [_entries(table, choices, report) for table in tables if any(table.columns)]
    entries, counts = found[0] if len(found) == 1 else _joined(found)
    if not (counts and entries.texts):
        return entries
    if len(counts) < len(entries.texts):
        raise ReprieveError(
            f"only some of the lists in {report.name} have counts{way_out(choices)}"
        )
    from reprieve.words.layout.counts import weighed  # Only now, to keep start-up short.

    return weighed(entries, counts, report, way_out(choices))


def way_out(choices: LayoutChoices) -> str:
    """For a refusal of counts that nobody asked for."""
    return "" if choices.weighted else f": {switched_off('weighted')} ignores the counts"


def _joined(found: list[tuple[Entries, Sequence[str]]]) -> tuple[Entries, Sequence[str]]:
    parts = [entries for entries, _ in found]
    joined = Entries(
        [text for part in parts for text in part.texts],
        clues=list(chain(*(part.clues or [""] * len(part.texts) for part in parts))),
        categories=list(chain(*(part.categories or [()] * len(part.texts) for part in parts))),
        lines=list(chain(*(part.lines for part in parts))),
    )
    return joined, [count for _, counts in found for count in counts]


def _entries(table: Table, choices: LayoutChoices, report: Report) -> tuple[Entries, Sequence[str]]:
    wanted = [name.strip().lower() for name in choices.column.split(",")] if choices.column else []
    if table.headings is None and _are_groups(table.columns, choices):
        report.tell("a category in each column")
        table = _stacked(table)
    if table.headings is None:
        table = _without_header(table, wanted, choices, report)
    names = [heading.lower() for heading in table.headings or ()]
    if wanted == [EVERY_COLUMN] and EVERY_COLUMN not in names:
        cells = [cell for cells in table.columns if not is_numeric(cells) for cell in cells if cell]
        table, wanted = Table([cells], [""], categories=table.categories), []
    parts = _parts(table, wanted, report)
    columns, lines, texts = table.columns, table.lines, list(table.columns[parts.word])
    why = table.why_no_counts
    if len(parts.counts) > 1:
        why = f"it has several columns of numbers ({_labels(table, parts.counts)}):"
        why += f" give {argument('column')} WORDS,COUNTS"
    headed = [
        at
        for at in parts.counts
        if len(wanted) > 1
        or (
            heads_weights((table.headings or names)[at])
            and not (names[at] == "n" and _is_numbering(columns[at]))
        )
    ]
    is_weighted = bool(headed) if choices.weighted is None else choices.weighted
    if choices.weighted is None and headed and len(parts.counts) > 1:
        parts = parts._replace(counts=headed[:1])
        if len(headed) > 1:
            report.note(f"the weights are column {_labels(table, headed[:1])}, the first of counts")
    counts = columns[parts.counts[0]] if len(parts.counts) == 1 else ()
    if choices.weighted and texts and not counts:
        raise ReprieveError(f"cannot weight {report.name}: {why}")
    told = [parts.word], parts.counts if counts else [], parts.clues, parts.categories
    for what, places in zip(("words", "counts", "clues", "categories"), told, strict=True):
        if places and len(columns) > 1:
            report.tell(f"{what} in column {_labels(table, places)}")
    if counts and not is_weighted:
        report.tell(f"counts not used without {argument('weighted')}")
    clues = columns[parts.clues[0]] if parts.clues else ()
    entries = Entries(texts, (), clues, _categories(table, parts), lines)
    if len(texts) > 2 and texts[-1].lower() in ("total", "sum") and _is_total(counts):
        report.skip("row of totals", texts[-1:], lines[-1:])
        return entries.at(range(len(texts) - 1)), counts[:-1] if is_weighted else ()
    return entries, counts if is_weighted else ()


def _parts(table: Table, wanted: Sequence[str], report: Report) -> _Parts:
    """`wanted` is the columns of words and of counts, each a heading or a number from 1."""
    columns, headings, option = table.columns, table.headings or (), argument("column")
    if len(wanted) > 2:
        raise ReprieveError(f"{option} takes the column of words, and at most one of counts")
    chosen = [_find(name, [heading.lower() for heading in headings], report) for name in wanted]
    if len(columns) == 1 and len(chosen) < 2:
        return _Parts(0, [], [], [])
    numeric = [at for at, cells in enumerate(columns) if is_numeric(cells)]
    textual = [at for at, cells in enumerate(columns) if at not in numeric and any(cells)]

    def named(name: str, among: Sequence[int]) -> list[int]:
        return [at for at in among if role(headings[at]) == name]

    words = (
        chosen[:1]
        or [at for at, name in enumerate(headings) if name.lower() == "word" and at not in numeric]
        or named("word", textual)
        or named("name", textual)
        or named("", textual)
        or textual
        or [0]
    )
    if len(words) > 1 and (word := word_column([columns[at] for at in words])) is not None:
        words = [words[word]]
    if len(words) > 1:
        raise ReprieveError(
            f"{report.name} has several columns of text ({_labels(table, words)}): choose one by"
            f" its heading or number with {option}, or take every cell with {option} {EVERY_COLUMN}"
        )
    word = words[0]
    if chosen and len(textual) > 1 and not any(headings):
        first = quoted(columns[word][0])
        report.note(f"{first} was read as a word; if it is a heading, give it as {option}")
    others = [at for at in textual if at != word]
    categories = named("category", sorted([*others, *numeric]))
    categories = categories or [at for at in others if not headings[at] and _repeats(columns[at])]
    rest = [at for at in others if at not in categories]
    longer = [at for at in rest if _is_longer(columns[at], columns[word])]
    clues = named("clue", rest) or named("example", rest) or longer
    counts = [
        at
        for at in numeric
        if role(headings[at]) != "rank" and not (at <= word and _is_numbering(columns[at]))
    ]
    unclaimed = [at for at in counts if at not in categories]
    counts = chosen[1:] or named("count", numeric) or unclaimed or counts
    return _Parts(word, counts if textual or chosen else [], clues[:1], categories)


def word_column(columns: Columns) -> int | None:
    """The one with the words, if the others are plainly clues or categories."""
    distinct = [at for at, cells in enumerate(columns) if not _repeats(cells)]
    word = min(distinct or range(len(columns)), key=lambda at: words_in(columns[at]))
    first, rows = columns[0], list(filter(None, columns[word][:SAMPLE]))
    # A word that is listed with several clues repeats, as a category does.
    if _is_longer(rows, first) and not mostly(list(map(is_titled, rows))):
        word = 0 if 3 * len(set(first[:SAMPLE])) > len(first[:SAMPLE]) else word
    others = [at for at in distinct if at != word]
    if all(_is_longer(columns[at], columns[word]) for at in others):
        return word
    return None


def mostly(facts: Sequence[object]) -> bool:
    return 2 * sum(map(bool, facts)) > len(facts)


def is_numeric(cells: Sequence[str]) -> bool:
    return mostly(list(map(re.compile(_NUMBER_CELL).fullmatch, filter(None, cells[:SAMPLE]))))


def words_in(cells: Sequence[str]) -> float:
    sample = list(filter(None, cells[:SAMPLE]))
    return len(" ".join(sample).split()) / max(len(sample), 1)


def _is_longer(cells: Sequence[str], than: Sequence[str]) -> bool:
    return words_in(cells) >= 1.5 * words_in(than) + 0.1


def _repeats(cells: Sequence[str]) -> bool:
    sample = list(filter(None, cells[:SAMPLE]))
    return len(sample) > 2 and 3 * len(set(sample)) <= 2 * len(sample)


def _categories(table: Table, parts: _Parts) -> Sequence[Names]:
    columns = []
    for at in parts.categories:
        cells = table.columns[at]
        filled = list(filter(None, cells))
        if at < parts.word and len(set(filled)) == len(filled):  # Merged cells, named once.
            cells = list(accumulate(cells, _or_above))
        columns.append(cells)
    if table.sections:
        starts = sorted(table.sections)
        names = ["", *map(table.sections.__getitem__, starts)]
        columns.append([names[bisect(starts, line)] for line in table.lines])
    if not columns:
        return [table.categories] * len(table.columns[0]) if table.categories else ()
    return [(*filter(None, row), *table.categories) for row in zip(*columns, strict=True)]


def _or_above(above: str, cell: str) -> str:
    return cell or above


def _are_groups(columns: Columns, choices: LayoutChoices) -> bool:
    """Whether each column is a list of its own, under its name."""
    if len(columns) < 2 or choices.column is not None or any(map(is_numeric, columns)):
        return False
    return names_groups([cells[0] for cells in columns if any(cells)], columns, choices)


def names_groups(top: Sequence[str], columns: Columns, choices: LayoutChoices) -> bool:
    if len(top) < 2 or not all(top) or (not all(map(role, top)) and is_header(top)):
        return False
    if all(re.fullmatch(rf"{SECTION}.*|(?i:easy|medium|hard)( words)?", name) for name in top):
        return True
    if is_header(top):
        return False
    asked_for = {name.strip().lower() for names in choices.categories for name in names.split(",")}
    below = [cell for cells in columns for cell in cells[1:SAMPLE] if cell]
    plural = [re.fullmatch(_GROUP_NAME, cell) for cell in top]
    stands_out = min(map(height, top)) > max(map(height, below), default=2)
    if not choices.is_sheet and asked_for.isdisjoint(map(str.lower, top)):
        return stands_out and all(plural) and len(below) > len(top)
    is_ragged = len(below) < len(top) * (len(columns[0][:SAMPLE]) - 1)
    return (
        not asked_for.isdisjoint(map(str.lower, top))
        or (stands_out and is_ragged and words_in(below) < 1.5)
        or (mostly(plural) and not mostly([cell[-1] in "sS" for cell in below] or [True]))
    )


def _stacked(table: Table) -> Table:
    places = [(cells, at) for cells in table.columns for at in range(1, len(cells)) if cells[at]]
    columns = [cells[at] for cells, at in places], [cells[0] for cells, _ in places]
    lines = [table.lines[at] for _, at in places] if table.lines else ()
    return table._replace(columns=columns, headings=["word", "category"], lines=lines)


def _without_header(
    table: Table, wanted: Sequence[str], choices: LayoutChoices, report: Report
) -> Table:
    top = [cells[0] for cells in table.columns]
    is_wanted = any(
        name in map(str.lower, top) and not name.isdigit() and name != EVERY_COLUMN
        for name in wanted
    )
    if not (is_wanted or _starts_with_header(table.columns, top, choices)):
        return table._replace(headings=[""] * len(top))
    report.skip("header", [", ".join(top)], table.lines[:1], harmless=is_wanted or is_header(top))
    columns = [cells[1:] for cells in table.columns]
    return table._replace(columns=columns, headings=top, lines=table.lines[1:])


def _starts_with_header(columns: Columns, top: Sequence[str], choices: LayoutChoices) -> bool:
    below = [cells[1:SAMPLE] for cells in columns]
    numeric = [cell for cell, cells in zip(top, below, strict=True) if is_numeric(cells)]
    if numeric and len(top) > 1:
        named = any(cell.lower() not in _NO_VALUE for cell in numeric) or is_header(top)
        if top[0].lower() == "word" and re.fullmatch(r"((19|20)\d\d){2,}", "".join(numeric)):
            return True
        return named and not any(re.fullmatch(_NUMBER_CELL, cell) for cell in numeric)
    heights = set(map(height, filter(None, below[0])))
    stands_out = len(below[0]) > 1 and height(top[0]) not in heights and all(map(height, top))
    if len(top) > 1:
        return is_header(top) or (stands_out and choices.column is None)
    if choices.layout == "lines" or not below[0]:
        return False
    in_order = [top[0], *below[0]] == sorted([top[0], *below[0]])  # As in word, work, worm.
    if role(top[0]) != "word":
        stands_out = stands_out or (top[0].islower() and len(below[0]) > 1 and 0 not in heights)
        return choices.is_sheet and (
            top[0].lower() in ("name", "title", "text")
            or (stands_out and len(heights) == 1)
            or (top[0].lower() in TOPICS and not in_order and TOPICS.isdisjoint(below[0]))
        )
    if " " in top[0]:
        return choices.is_sheet and (stands_out or heads_words(top[0], below[0]))
    is_plain = top[0].lower() in ("word", "words")
    return (stands_out and (is_plain or choices.is_sheet)) or (
        choices.is_sheet and not in_order and (is_plain or is_header(top))
    )


def _labels(table: Table, places: Sequence[int]) -> str:
    headings = table.headings or ()
    shown = [quoted(headings[at]) if headings[at] else str(at + 1) for at in places]
    return ", ".join(shown[:8]) + ", ..." * (len(shown) > 8)


def _find(name: str, names: Sequence[str], report: Report) -> int:
    if name and name in names:
        return names.index(name)
    if re.fullmatch("[0-9]{1,6}", name) and 1 <= int(name) <= len(names):
        return int(name) - 1
    raise ReprieveError(
        f"{report.name} has no column {quoted(name)}: give {argument('column')} a heading,"
        f" or a number from 1 to {len(names)}"
    )


def _is_total(cells: Sequence[str]) -> bool:
    if not cells or not all(re.fullmatch("[0-9]{1,60}", cell) for cell in cells):
        return False
    return sum(map(int, cells[:-1])) == int(cells[-1])


def _is_numbering(cells: Sequence[str]) -> bool:
    """Ranks count up by one, and the throws of a dice list rise and are equally long."""
    sample = [cell.rstrip(".") for cell in cells[:SAMPLE] if cell]
    if not all(re.fullmatch("[0-9]{1,9}", cell) for cell in sample):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(sample)}
    throws = all(re.fullmatch(f"[1-6]{{{max(len(sample[0]), 3)}}}", cell) for cell in sample)
    return steps <= {1} or (throws and min(steps) > 0)
