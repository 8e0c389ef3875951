"""Lists written as JSON, or as an array in MATLAB or another programming language."""

import json
import re
from collections.abc import Iterator

from reprieve.base.errors import ReprieveError, argument, quoted
from reprieve.words.entries import Entries, require_room
from reprieve.words.report import Report
from reprieve.words.tables import EVERY_COLUMN, choose_columns, is_numeric

_COMMENT = r"(?:%|#|//|```)[^\r\n]*+"
_START = re.compile(
    rf"(?:\s++|{_COMMENT})*+(?:(?:\w++ )?\w++\s*+=\s*+)?"
    rf"(?=[\[{{](?:\s++|{_COMMENT}|\.\.\.)*+(?:[\"'\[{{\]}}]|(?:null|-?[0-9.]++)\s*+,))"
)
_TOKEN = re.compile(
    rf"""'((?:[^'\r\n]|'')*+)'|"([^"\r\n]*+)"|[\s,;\[{{]++|\.\.\.|{_COMMENT}|([\]}}])|(.)"""
)


class _Object(list[tuple[str, object]]):
    """The members of a JSON object. A dict would drop a repeated key silently."""


def read_structured(text: str, column: str | None, report: Report) -> Entries | None:
    """None if the text does not start as an array or an object does."""
    start = _START.match(text)
    if not start:
        return None
    text = text[start.end() :].rstrip().removesuffix("```").rstrip().removesuffix(";")
    require_room(text.count(",") // 2, report.name)
    try:
        document = json.loads(
            text, object_pairs_hook=_Object, parse_int=str, parse_float=str, parse_constant=str
        )
        report.read_as.append("JSON")
        return _from_json(document, column, report)
    except RecursionError:
        raise ReprieveError(f"{report.name} is nested too deeply to be a word list") from None
    except json.JSONDecodeError as error:
        strings = _quoted_strings(text)
        if strings is None:
            raise ReprieveError(f"{report.name} is truncated or damaged JSON: {error}") from None
    report.read_as.append("an array of quoted words")
    return Entries(strings)


def _quoted_strings(text: str) -> list[str] | None:
    """None unless the text is only strings, commas and comments, within brackets."""
    strings, closed = [], False
    for token in _TOKEN.finditer(text):
        single, double, bracket, other = token.groups()
        if other:
            return None
        if single is not None or double is not None:
            strings.append(double if single is None else single.replace("''", "'"))
            closed = False
        closed = closed or bool(bracket)
    return strings if closed else None


def _from_json(document: object, column: str | None, report: Report) -> Entries:
    found = list(_collections(document, ""))
    keys = [key.lower() for key, _ in found]
    if len(found) > 1 and column == EVERY_COLUMN:
        parts = [_from_collection(items, None, report) for _, items in found]
        return Entries([text for part in parts for text in part.texts])
    wanted = (column or "words").lower()
    if keys.count(wanted) == 1:
        found, column = [found[keys.index(wanted)]], None
    if len(found) > 1:
        raise ReprieveError(
            f"{report.name} has several lists ({', '.join(map(quoted, keys[:8]))}): choose one"
            f" with {argument('column')}, or take them all with {argument('column')} {EVERY_COLUMN}"
        )
    key, items = found[0]
    report.read_as += [f"the list {quoted(key)}"] if key else []
    return _from_collection(items, column, report)


def _collections(value: object, key: str) -> Iterator[tuple[str, list[object]]]:
    """Each array, and each object that holds no array or object, with the key that it is under."""
    if isinstance(value, _Object):
        inner = [(name, member) for name, member in value if isinstance(member, list)]
        for name, member in inner:
            yield from _collections(member, name)
        if not inner:
            yield key, [list(member) for member in value]
    elif isinstance(value, list):
        yield key, value


def _from_collection(items: list[object], column: str | None, report: Report) -> Entries:
    records = [dict(item) for item in items if isinstance(item, _Object)]
    if records and len(records) == len(items):
        headings = list(dict.fromkeys(key for record in records[:100] for key in record))[:100]
        columns = [[_cell(record.get(key)) for record in records] for key in headings]
        return choose_columns(columns, column, report, headings) if headings else Entries([])
    rows = [item for item in items if type(item) is list]
    if rows and len(rows) == len(items) and len(set(map(len, rows))) == 1 and rows[0]:
        columns = [list(map(_cell, cells)) for cells in zip(*rows, strict=True)]
        if any(map(is_numeric, columns)) or len(rows) > 1:
            return choose_columns(columns, column, report)
    cells = [cell for item in items for cell in (item if type(item) is list else [item])]
    report.skip("not text", [json.dumps(cell) for cell in cells if not isinstance(cell, str)])
    return Entries([cell for cell in cells if isinstance(cell, str)])


def _cell(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""
