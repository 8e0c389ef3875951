"""Names the fields of rows, as `words/formats` reads them from JSON or CSV.

A bad row does not spoil the others.
"""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from reprieve.analysis.json_rows import objects_in, objects_on_lines
from reprieve.game import Spelling
from reprieve.system.errors import ReprieveError, argument, quoted, whole_number
from reprieve.system.files import MAX_BYTES, AnyPath
from reprieve.words.formats import decoding
from reprieve.words.formats.delimited import cells_of, join_quoted_lines
from reprieve.words.report import Report

Rows = AnyPath | Iterable[Mapping[str, object] | Sequence[object]]

_DELIMITERS = ",;\t| "
_LINES_ABOVE_A_HEADER = 50


class Row(NamedTuple):
    line: int  # From 1. For rows in hand it is their place.
    fields: dict[str, Any]
    trouble: str = ""  # Why it has no fields.


class Form(NamedTuple):
    """The fields of a kind of row. Each has other names that it may go by, likeliest first."""

    names: Mapping[str, Sequence[str]]
    needed: Sequence[str]
    runs_on: str  # The field whose commas people leave unquoted.

    def read(self, source: Rows, spelling: Spelling, encoding: str | None = None) -> Iterator[Row]:
        if isinstance(source, str) and source == "-" and sys.stdin:
            return self._of_standard_input(spelling, encoding)
        if isinstance(source, str | os.PathLike):
            return self._of_data(*decoding.read_source(source), spelling, encoding)
        if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
            raise ReprieveError(f"give a file or a list of rows, not {quoted(source)}")
        if encoding is not None:
            raise ReprieveError(f"{argument('encoding')} is for rows that come from a file")
        return (self._in_hand(place, row) for place, row in enumerate(source, 1))

    def _of_standard_input(self, spelling: Spelling, encoding: str | None) -> Iterator[Row]:
        """JSON Lines are read as they come, so that a program can take turns."""
        stream = sys.stdin.buffer
        first = stream.readline(MAX_BYTES + 1)
        if first.startswith(b"{") and first.rstrip().endswith(b"}") and encoding is None:
            lines = chain([first], iter(lambda: stream.readline(MAX_BYTES), b""))
            return self._of_objects(objects_on_lines(one.decode(errors="replace") for one in lines))
        return self._of_data(
            first + stream.read(MAX_BYTES + 1), "standard input", spelling, encoding
        )

    def _of_data(
        self, data: bytes, name: str, spelling: Spelling, encoding: str | None = None
    ) -> Iterator[Row]:
        text = decoding.decode(data, report := Report(name), encoding, spelling)
        report.warn_of_losses()
        lines = re.split("\r*\n|\r", text)
        top = [line.strip() for line in lines if line.strip()][:_LINES_ABOVE_A_HEADER]
        if not top:
            raise ReprieveError(f"{name} is empty")
        if top[0] == "{" or re.match(r"\[\s*(\{|$)", top[0]):
            return self._of_objects(objects_in("\n".join(lines)))
        for number, line in enumerate(lines):
            if line.lstrip().startswith("{"):
                return self._of_objects(objects_on_lines(lines))
            for delimiter in _DELIMITERS if line.strip() in top else "":
                if self._has_headings(cells_of(line, delimiter, report), delimiter):
                    return self._of_table(lines, number + 1, delimiter, report)
        raise ReprieveError(
            f"{name} is not JSON Lines, and has no row of headings with {' and '.join(self.needed)}"
        )

    def _of_objects(self, objects: Iterable[tuple[int, dict[str, Any] | str]]) -> Iterator[Row]:
        for line, found in objects:
            if isinstance(found, str):
                yield Row(line, {}, found)
            else:
                yield from (self._named(line, one.items()) for one in self._unwrapped(found))

    def _unwrapped(self, found: dict[str, Any]) -> list[dict[str, Any]]:
        """The rows may be a document's one array of objects."""
        arrays = [
            value
            for value in found.values()
            if value and isinstance(value, list) and all(isinstance(one, dict) for one in value)
        ]
        return arrays[0] if len(arrays) == 1 and not self._places(list(found)) else [found]

    def _has_headings(self, cells: Sequence[str], delimiter: str) -> bool:
        places = self._places(cells)
        # Spaces also part the words of a title, which may well name the fields.
        is_whole = delimiter != " " or len(places) == len(list(filter(None, cells)))
        return is_whole and all(name in places for name in self.needed)

    def _of_table(self, lines: list[str], at: int, delimiter: str, report: Report) -> Iterator[Row]:
        width = len(headings := cells_of(lines[at - 1], delimiter, report))
        runs_on = self._places(headings).get(self.runs_on) == width - 1
        join_quoted_lines(lines, delimiter, report)
        for line, text in enumerate(lines[at:], at + 1):
            if text.count('"') % 2 and re.search(f'(^|[{delimiter}]) *"', text):
                yield Row(line, {}, "its quotation marks do not pair up")
                continue
            cells = cells_of(text, delimiter, report) if text.strip() else []
            is_remark = "".join(cells[:1]).startswith("#") and not any(cells[1:])
            if cells == headings or is_remark or not any(cells):
                continue
            if any(cells[width:]) and not runs_on:
                yield Row(line, {}, f"it has more cells than the {width} headings: quote each list")
                continue
            cells += [""] * min(width - len(cells), text.count(delimiter) + 1 - len(cells))
            if len(cells) > width:
                cells[width - 1 :] = [",".join(filter(None, cells[width - 1 :]))]
            yield self._named(line, zip(headings, map(_unpacked, cells), strict=False))

    def _in_hand(self, place: int, row: object) -> Row:
        if isinstance(row, Mapping):
            return self._named(place, row.items())
        row = [row] if isinstance(row, str) and len(self.needed) == 1 else row
        if isinstance(row, list | tuple) and len(row) <= len(self.names):
            return self._named(place, zip(self.names, row, strict=False))
        return Row(place, {}, f"it is {quoted(row)}, not a row of {', '.join(self.needed)}")

    def _named(self, line: int, items: Iterable[tuple[object, object]]) -> Row:
        pairs = [(key, value) for key, value in items if value is not None]
        places = self._places([key for key, _ in pairs])
        fields = {name: pairs[place][1] for name, place in places.items()}
        if absent := [name for name in self.needed if name not in fields]:
            return Row(line, {}, f"it has no {' and no '.join(absent)}")
        return Row(line, fields)

    def _places(self, headings: Sequence[object]) -> dict[str, int]:
        plain = ["_".join(re.findall(r"[^\W_]+", str(heading).lower())) for heading in headings]
        places = {}
        for name, others in self.names.items():
            if known := [one for one in (name, *others) if one in plain]:
                places[name] = plain.index(known[0])
        return places


def whole_number_in(row: Row, name: str) -> int | None:
    """From 1, or None where the row has none. A table has it as text, perhaps as `6.0`."""
    if (value := row.fields.get(name, "")) == "":
        return None
    digits = re.fullmatch(r"([0-9]{1,9})(\.0+)?", str(value))
    return whole_number(name, int(digits[1]) if digits else value, 1)


def _unpacked(cell: str) -> str | list[str]:
    """Data frames save a list as `['e', 'a']`."""
    if re.fullmatch(r"""\[\s*(?:(?:'[^']*'|"[^"]*")[\s,]*)*\]""", cell):
        with suppress(ValueError):
            return list(json.loads(cell))
        return [one[1:-1] for one in re.findall(r"""'[^']*'|"[^"]*\"""", cell)]
    return cell
