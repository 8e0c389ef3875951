"""From nested lists and objects, as JSON, code and XML give them, to tables."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from reprieve.system.errors import argument, quoted
from reprieve.words.entries import EVERY_COLUMN, SAMPLE, LayoutChoices, Names, Table
from reprieve.words.layout.headings import is_titled, parts_of, role
from reprieve.words.layout.readings import CLEAR, in_doubt, words_in
from reprieve.words.layout.tables import is_numeric, mostly, word_columns
from reprieve.words.report import Report

_ASIDES = frozenset({"meta", "metadata", "info", "config", "settings", "tags", "authors"})
_WRAPPERS = frozenset({"data", "items", "entries", "list", "results"})
_MOST_FIELDS = 100
_is_the_list = re.compile(
    r"(?:(?:all|my|the|secret|game|possible|list|of) )*"
    r"(?:words?|answers|puzzles|wordlist)(?: (?:list|bank|array|pool))?"
).fullmatch


class Object(list[tuple[str, object]]):
    """Its members. A dict would drop a repeated key silently."""


def read_nested(
    value: object, choices: LayoutChoices, report: Report
) -> tuple[list[Table], LayoutChoices]:
    """`column` may name one of several lists, and is then used up."""
    name = (choices.column or "").lower()
    if (chosen := _member(value, name)) is not None:
        report.tell(f"the list {quoted(choices.column)}")
        value, choices = chosen, choices._replace(column=None)
    tables = list(_tables(value, (), name == EVERY_COLUMN, report))
    return tables, choices._replace(column=None) if name == EVERY_COLUMN and tables[1:] else choices


def leave_out(names: list[str], report: Report) -> None:
    if names:
        report.skip("another list", names)
        report.note(f"{argument('column')} takes another list by its name")


def _member(value: object, name: str) -> object:
    for key, member in value if name and isinstance(value, Object) else ():
        found = member if key.lower() == name else _member(member, name)
        if isinstance(found, list):
            return found
    return None


def _tables(value: object, path: Names, takes_all: bool, report: Report) -> Iterator[Table]:
    if isinstance(value, Object):
        yield from _of_object(value, path, takes_all, report)
    elif isinstance(value, list):
        records = [item for item in value if isinstance(item, Object)]
        rows = [item for item in value if type(item) is list]
        if records and all(_is_group(record) for record in records):
            for record in records:
                yield from _of_object(record, path, takes_all, report, is_named=True)
        elif records:
            yield _of_records(records, path)
        if rows and (table := _of_rows(rows, path)):
            yield table
        else:
            for row in rows:
                yield from _tables(row, path, takes_all, report)
        others = [item for item in value if not isinstance(item, list)]
        report.skip("not text", [json.dumps(item) for item in others if not isinstance(item, str)])
        yield Table([[item for item in others if isinstance(item, str)]], [""], categories=path)


def _of_object(
    members: Object, path: Names, takes_all: bool, report: Report, *, is_named: bool = False
) -> Iterator[Table]:
    inner = [(key, member) for key, member in members if isinstance(member, list)]
    if _is_record(members):
        yield _of_records([members], path)
        return
    if not inner:
        if not mostly([role(key) == "name" or key in _ASIDES for key, _ in members]) or not path:
            pairs = [[key for key, _ in members], [_cell(member) for _, member in members]]
            yield _of_pairs(pairs, path)
        return
    are_lists = not any(isinstance(one, Object) for _, one in members)
    if not (takes_all and are_lists) and _are_words(members):
        if are_lists:
            option = f"{argument('column')} {EVERY_COLUMN}"
            report.note(
                f"{quoted(members[0][0])} was read as a word; if it is a category, give {option}"
            )
        records = [
            Object([("", key), *(one if isinstance(one, Object) else [("clue", one)])])
            for key, one in members
        ]
        table = _of_records(records, path)
        has_words = "word" in map(role, table.headings or ())
        headings = [key or ("id" if has_words else "word") for key in table.headings or ()]
        yield table._replace(headings=headings)
        return
    for wanted in ("category", "name") if is_named or len(inner) == 1 else ("category",):
        names = [one for key, one in members if role(key) == wanted and isinstance(one, str)]
        if names and (is_named or wanted == "category" or (path and path[0].isdigit())):
            path = (names[0], *path)
            break
    beside = [(key, one) for key, one in inner if _is_beside(key, one, inner)]
    lists = [pair for pair in inner if pair not in beside]
    lists, beside = (lists, beside) if lists else (beside, [])
    if not takes_all:
        inside = [pair for pair in lists if pair[0].lower() not in _ASIDES]
        chosen = _main_lists(inside or lists, report)
        leave_out(
            [key for key, one in lists if one and not any(one is c for _, c in chosen)], report
        )
        lists = chosen
    tables: list[Table] = []
    for key, member in lists:
        is_alone = len(lists) == 1 and (role(key) == "word" or not (path or is_named))
        is_plain = is_alone or key.lower() in _WRAPPERS
        tables += _tables(member, path if is_plain or not key else (key, *path), takes_all, report)
    for key, member in beside:
        tables = _with_column(tables, key, member, report)
    yield from tables


def _main_lists(lists: list[tuple[str, Any]], report: Report) -> list[tuple[str, Any]]:
    """Those that are called just the words, or else all of the kind that has most of the text."""
    sizes = [len("".join(leaves(one))) if lists[1:] else 1 for _, one in lists]
    named = [at for at, (key, _) in enumerate(lists) if _is_the_list(" ".join(parts_of(key)))]
    if named := [at for at in named if 4 * sizes[at] >= max(sizes)]:
        return [lists[at] for at in named]
    tables = [at for at, (_, one) in enumerate(lists) if _has_rows(one)]
    kinds = tables, sorted(set(range(len(lists))).difference(tables))
    less, more = sorted(kinds, key=lambda kind: sum(sizes[at] for at in kind))
    if CLEAR * sum(sizes[at] for at in less) > sum(sizes[at] for at in more):
        ways = {f"{argument('column')} {quoted(key)}": list(leaves(one)) for key, one in lists}
        raise in_doubt(report, "has lists of different kinds", ways)
    return [lists[at] for at in more]


def _has_rows(value: object) -> bool:
    """Whether it says something of each word, and is no bare list, nor a group of such."""
    if isinstance(value, Object):
        return mostly([isinstance(one, str) or _has_rows(one) for _, one in value[:SAMPLE]])
    return isinstance(value, list) and mostly([isinstance(one, list) for one in value[:SAMPLE]])


def _is_beside(key: str, member: object, lists: Sequence[tuple[str, object]]) -> bool:
    """Whether it gives the clues or categories of another list."""
    cells = [one for _, one in member] if isinstance(member, Object) else member
    is_flat = isinstance(cells, list) and all(isinstance(cell, str) for cell in cells)
    names_categories = role(key) == "category" and parts_of(key)[-1].startswith(("categ", "topic"))
    named = (role(k) == "word" or _has_rows(one) or k in leaves(member) for k, one in lists)
    return role(key) == "clue" or (names_categories and is_flat and any(named))


def _with_column(tables: list[Table], key: str, member: object, report: Report) -> list[Table]:
    """It is matched to plain lists of words by its keys, or else by its order."""
    tables = [table for table in tables if any(table.columns)]
    cells, found = list(leaves(member)), []
    by_word = {k.lower(): _cell(one) for k, one in member} if isinstance(member, Object) else {}
    words = [word for table in tables for word in table.columns[0]]
    if not by_word.keys().isdisjoint(map(str.lower, words)):
        cells = [by_word.get(word.lower(), "") for word in words]
    elif role(key) == "category" and len(cells) == len(tables):
        named = zip(tables, cells, strict=True)
        return [table._replace(categories=(name, *table.categories)) for table, name in named]
    if len(cells) != len(words):
        leave_out([key], report)
        return tables
    rest = iter(cells)
    for table in tables:
        headings = ["word"] if len(table.columns) == 1 else table.headings or ()
        columns = [*table.columns, [next(rest) for _ in table.columns[0]]]
        found.append(table._replace(columns=columns, headings=[*headings, key]))
    return found


def leaves(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from leaves(item[1] if isinstance(value, Object) else item)


def _is_record(members: Object) -> bool:
    """Whether it is one word, with whatever is said of it."""
    texts = [key for key, one in members[:SAMPLE] if isinstance(one, str) and not is_numeric([one])]
    has_word = "word" in map(role, texts)
    is_named = mostly([role(key) for key, _ in members[:SAMPLE]]) or len(members) < 3
    holds_words = any(key.lower() == "words" and isinstance(one, list) for key, one in members)
    return has_word and is_named and len(members) < 12 and not holds_words


def _is_group(record: Object) -> bool:
    lists = [role(key) for key, member in record if isinstance(member, list)]
    has_word = any(role(key) == "word" and isinstance(one, str) for key, one in record)
    return (
        not has_word
        and any(one in ("word", "") for one in lists)
        and ("word" in lists or not any(role(key) in ("clue", "count") for key, _ in record))
    )


def _are_words(members: Object) -> bool:
    """Whether the keys are words, each with a record or with a few clues, and not categories."""
    sample = members[:SAMPLE]
    if all(isinstance(one, Object) for _, one in sample):
        fields = [field for _, one in sample for field in one]  # type: ignore[attr-defined]
        lists = [key for key, one in fields if isinstance(one, list) and role(key) in ("word", "")]
        keys = [key for key, _ in fields]
        is_named = mostly(list(map(role, keys))) and not mostly([key == "cat" for key in keys])
        return not lists and (is_named or 2 * len(set(keys)) <= len(keys))
    clues = [list(leaves(one)) for _, one in sample]
    cells = [cell for some in clues for cell in some]
    return (
        all(type(one) is list and not any(isinstance(i, list) for i in one) for _, one in sample)
        and max(map(len, clues)) <= min(len(sample), 5)
        and words_in(cells) > 2.6
        and not mostly([is_titled(cell) for cell in cells])
        and not mostly([key.endswith("s") or role(key) for key, _ in sample])
    )


def _of_records(records: list[Object], path: Names) -> Table:
    fields = [dict(record) for record in records]
    headings = list(dict.fromkeys(key for record in fields for key in record))
    are_own = len(headings) == len(records) and not all(map(role, headings))
    if are_own and all(len(record) == 1 for record in records):  # Each maps a word to its clue.
        return _of_pairs([headings, [_cell(record[0][1]) for record in records]], path)
    lacks_words = all(role(key) in ("clue", "category") for key in headings)
    headings = ["word"] * lacks_words + headings[:_MOST_FIELDS]
    columns = [[_cell(record.get(key), role(key)) for record in fields] for key in headings]
    return Table(columns, headings, categories=path)


def _of_rows(rows: list[list[object]], path: Names) -> Table | None:
    """None if each is a list of words, and not a word with what is said of it."""
    if any(isinstance(cell, Object) for row in rows for cell in row) or max(map(len, rows)) > 20:
        return None
    if any(type(cell) is list for row in rows for cell in row):
        if not all(len(row) == 2 and isinstance(row[0], str) for row in rows):
            return None
        lists = [(str(row[0]), list(leaves(row[1]))) for row in rows]
        if not _are_words(Object(lists)):
            stacked = [[word, name] for name, words in lists for word in words]
            return Table(list(zip(*stacked, strict=True)), ["word", "category"], categories=path)
    columns = [list(map(_cell, cells)) for cells in zip_longest(*rows)]
    top = [cells[0] for cells in columns]
    if any(map(is_numeric, columns)) or (len(rows) > 1 and all(map(role, top)) and top[1:]):
        return Table(columns, categories=path)
    if len(rows) < 2 or not 1 < len(columns) < 9 or not mostly(columns[1]):
        return None
    if len(columns) == 2 and all(columns[1]):
        return _of_pairs(columns, path)
    is_table = len(word_columns(columns)) == 1
    return Table(columns, [""] * len(columns), categories=path) if is_table else None


def _of_pairs(columns: list[list[str]], path: Names) -> Table:
    """Where nothing else tells them apart, the word comes before its clue."""
    is_plain = any(map(is_numeric, columns)) or not any(columns[1])
    is_plain = is_plain or len(word_columns(columns)) == 1
    return Table(columns, ["", ""] if is_plain else ["word", "clue"], categories=path)


def _cell(value: object, its_role: str = "") -> str:
    if isinstance(value, str):
        return value.strip()
    texts = list(leaves(value)) if type(value) is list else []
    return "; ".join(texts[:1] if its_role == "category" else texts)
