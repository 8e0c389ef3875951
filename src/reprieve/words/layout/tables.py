"""From tables to entries: which column has the words, and which their counts, clues and groups."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise, zip_longest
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
    role,
)
from reprieve.words.layout.readings import LEAST, in_doubt, likeness, rivals, score, words_in
from reprieve.words.report import Report

# Whatever looks like a number in some country.
NUMBER = r"[-+]?[.,]?[0-9][0-9.,'’_\u00a0\u202f]*+(?:[eE][-+]?[0-9]++)?%?"
_NUMBER_CELL = rf"{NUMBER}|[0-9]{{1,3}}(?: [0-9]{{3}}){{1,9}}(?:[.,][0-9]+)?"
_is_no_value = re.compile(r"(?i)|-|n/?a|nan|null|none|inf|#[a-z/0]+[!?]?").fullmatch  # And #DIV/0!
_HEADED = {"word": 4, "name": 2, "language": 1, "": 1}  # What a heading says for a column of words.
_FIRST = 1.12  # The words come first more often than not.
_MOST_SHOWN = 30
_ROLES = {"word": "words", "count": "counts", "clue": "clues", "category": "categories"}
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
        others = [(name or "").lower() for name in (choices.clue_column, choices.category_column)]
        table = _without_header(table, [*wanted, *filter(None, others)], choices, report)
    names = [heading.lower() for heading in table.headings or ()]
    if wanted == [EVERY_COLUMN] and EVERY_COLUMN not in names:
        cells = [cell for cells in table.columns if not is_numeric(cells) for cell in cells if cell]
        table, wanted = Table([cells], [""], categories=table.categories), []
    parts = _parts(table, wanted, choices, report)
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
    roles = ["ignored"] * len(columns)
    told = [parts.word], parts.counts if counts else [], parts.clues, parts.categories
    for (one, several), places in zip(_ROLES.items(), told, strict=True):
        if places and len(columns) > 1:
            report.tell(f"{several} in column {_labels(table, places)}")
        for at in places if is_weighted or one != "count" else ():
            roles[at] = one
    first = (cells[:_MOST_SHOWN] for cells in columns)
    report.columns = report.columns or list(zip(table.headings or (), roles, first, strict=False))
    if counts and not is_weighted:
        report.tell(f"counts not used without {argument('weighted')}")
    clues = columns[parts.clues[0]] if parts.clues else ()
    entries = Entries(texts, (), clues, _categories(table, parts), lines)
    if len(texts) > 2 and texts[-1].lower() in ("total", "sum") and _is_total(counts):
        report.skip("row of totals", texts[-1:], lines[-1:])
        return entries.at(range(len(texts) - 1)), counts[:-1] if is_weighted else ()
    return entries, counts if is_weighted else ()


def _parts(table: Table, wanted: Sequence[str], choices: LayoutChoices, report: Report) -> _Parts:
    """`wanted` is the columns of words and of counts, each a heading or a number from 1."""
    columns, headings, option = table.columns, table.headings or (), argument("column")
    if len(wanted) > 2:
        raise ReprieveError(f"{option} takes the column of words, and at most one of counts")
    chosen = [_find(name, headings, "column", report) for name in wanted]
    given = {
        key: [] if name.lower() == "none" else [_find(name, headings, key, report)]
        for key in ("clue_column", "category_column")
        if (name := getattr(choices, key)) is not None
    }
    taken = [*chosen, *chain(*given.values())]
    if len(set(taken)) < len(taken):
        raise ReprieveError(f"a column of {report.name} can have only one role")
    if len(columns) == 1 and taken == chosen[:1]:
        return _Parts(0, [], [], [])
    free = [at for at in range(len(columns)) if at not in taken]
    numeric = [at for at in free if is_numeric(columns[at])]
    textual = [at for at in free if at not in numeric and any(columns[at])]

    def named(name: str, among: Sequence[int]) -> list[int]:
        return [at for at in among if role(headings[at]) == name]

    plain = [at for at in free if headings[at].lower() == "word" and at not in numeric]
    rated = [columns[at] for at in textual], [headings[at] for at in textual]
    words = (chosen or plain)[:1] or [textual[at] for at in word_columns(*rated)] or free[:1]
    if not words:
        raise ReprieveError(f"{report.name} has no column left for the words")
    if len(words) > 1:
        ways = {f"{option} {_labels(table, [at])}": columns[at] for at in words}
        ways[f"{option} {EVERY_COLUMN}"] = [columns[at][0] for at in words]
        raise in_doubt(report, "has several columns of text", ways)
    word = words[0]
    if chosen and textual and not any(headings):
        first = quoted(columns[word][0])
        report.note(f"{first} was read as a word; if it is a heading, give it as {option}")
    others = [at for at in textual if at != word]
    categories = named("category", sorted([*others, *numeric]))
    short = [at for at in others if words_in(columns[at]) < 5 and likeness(columns[at][:1]) > LEAST]
    repeating = [at for at in short if not headings[at] and _repeats(columns[at])]
    categories = given.get("category_column", categories or repeating)
    rest = [at for at in others if at not in categories]
    longer = [at for at in rest if _is_longer(columns[at], columns[word])]
    clues = named("clue", rest) or named("example", rest) or longer or named("language", rest)
    clues = given.get("clue_column", clues)
    counts = [
        at
        for at in numeric
        if role(headings[at]) != "rank" and not (at <= word and _is_numbering(columns[at]))
    ]
    unclaimed = [at for at in counts if at not in categories]
    counts = chosen[1:] or named("count", numeric) or unclaimed or counts
    return _Parts(word, counts if textual or chosen else [], clues[:1], categories)


def word_columns(columns: Columns, headings: Sequence[str] = ()) -> list[int]:
    """The one that has the words, or all that may have."""
    if len(columns) < 2:
        return list(range(len(columns)))
    scores = {
        at: score(cells) * _HEADED.get(role(name), 0.25) * (_FIRST if at == 0 else 1)
        for at, (cells, name) in enumerate(zip_longest(columns, headings, fillvalue=""))
    }
    found = sorted(rivals(scores))
    stems = ([cell.rpartition(" ")[2][:3].lower() for cell in columns[at][:SAMPLE]] for at in found)
    # Forms of one word, as in `der Hund, die Hunde`.
    return found[:1] if mostly([len(set(row)) == 1 for row in zip(*stems, strict=False)]) else found


def mostly(facts: Sequence[object]) -> bool:
    return 2 * sum(map(bool, facts)) > len(facts)


def is_numeric(cells: Sequence[str]) -> bool:
    return mostly(list(map(re.compile(_NUMBER_CELL).fullmatch, filter(None, cells[:SAMPLE]))))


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
    asked_for = {name.strip().lower() for names in choices.categories for name in names.split(",")}
    if (is_asked_for := not asked_for.isdisjoint(map(str.lower, top))) or is_header(top):
        return is_asked_for
    below = [cell for cells in columns for cell in cells[1:SAMPLE] if cell]
    plural = [re.fullmatch(_GROUP_NAME, cell) for cell in top]
    stands_out = min(map(height, top)) > max(map(height, below), default=2)
    if not choices.is_sheet:
        return stands_out and all(plural) and len(below) > len(top)
    is_ragged = len(below) < len(top) * (len(columns[0][:SAMPLE]) - 1)
    are_plural = mostly([cell[-1] in "sS" for cell in below] or [True])
    return (stands_out and is_ragged and words_in(below) < 1.5) or (mostly(plural) > are_plural)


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
    table = table._replace(columns=columns, headings=top, lines=table.lines[1:])
    second = [cells[0] for cells in columns if len(cells) > 2]
    has_second = second[1:] and all(map(role, second)) and is_header(second)
    return _without_header(table, wanted, choices, report) if has_second else table


def _starts_with_header(columns: Columns, top: Sequence[str], choices: LayoutChoices) -> bool:
    below = [cells[1:SAMPLE] for cells in columns]
    numeric = [cell for cell, cells in zip(top, below, strict=True) if is_numeric(cells)]
    if numeric and len(top) > 1:
        named = any(not _is_no_value(cell) for cell in numeric) or is_header(top)
        if top[0].lower() == "word" and re.fullmatch(r"((19|20)\d\d){2,}", "".join(numeric)):
            return True
        return named and not any(re.fullmatch(_NUMBER_CELL, cell) for cell in numeric)
    heights = set(map(height, filter(None, below[0])))
    stands_out = len(below[0]) > 1 and height(top[0]) not in heights and all(map(height, top))
    if len(top) > 1:
        return is_header(top, map(list, zip(*below, strict=True))) or stands_out
    if choices.layout == "lines" or not below[0]:
        return False
    in_order = [top[0], *below[0]] == sorted([top[0], *below[0]])  # As in word, work, worm.
    is_topic = top[0].lower() in TOPICS or re.fullmatch(_GROUP_NAME, top[0])
    if is_topic and heights == {0} and stands_out and len(below[0]) > 4:
        return True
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


def _find(name: str, headings: Sequence[str], option: str, report: Report) -> int:
    name, names = name.strip().lower(), [heading.lower() for heading in headings]
    if name and name in names:
        return names.index(name)
    if re.fullmatch("[0-9]{1,6}", name) and 1 <= int(name) <= len(names):
        return int(name) - 1
    raise ReprieveError(
        f"{report.name} has no column {quoted(name)}: give {argument(option)} a heading,"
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
