"""Rows with named fields, from JSON Lines, JSON or CSV. A bad row does not spoil the others."""

import csv
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from reprieve.game import Spelling
from reprieve.system.errors import ReprieveError, argument, quoted, whole_number
from reprieve.system.files import AnyPath
from reprieve.words.formats import decoding
from reprieve.words.report import Report

Rows = AnyPath | Iterable[Mapping[str, object] | Sequence[object]]

_DELIMITERS = ",;\t| "
_LINES_ABOVE_A_HEADER = 50
_LINES_IN_A_RECORD = 200
_LONGEST_LOOSE_LINE = 2000  # That parser is slow.
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")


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
        if isinstance(source, str | os.PathLike):
            return self.of_data(*decoding.read_source(source), spelling, encoding)
        if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
            raise ReprieveError(f"give a file or a list of rows, not {quoted(source)}")
        if encoding is not None:
            raise ReprieveError(f"{argument('encoding')} is for rows that come from a file")
        return (self._in_hand(place, row) for place, row in enumerate(source, 1))

    def of_data(
        self, data: bytes, name: str, spelling: Spelling, encoding: str | None = None
    ) -> Iterator[Row]:
        text = decoding.decode(data, report := Report(name), encoding, spelling)
        report.warn_of_losses()
        lines = re.split("\r*\n|\r", text)
        top = [line.strip() for line in lines if line.strip()][:_LINES_ABOVE_A_HEADER]
        if not top:
            raise ReprieveError(f"{name} is empty")
        if top[0] == "{" or re.match(r"\[\s*(\{|$)", top[0]):
            return self.of_json("\n".join(lines))
        for number, line in enumerate(lines):
            if line.lstrip().startswith("{"):
                return self.of_lines(lines)
            for delimiter in _DELIMITERS if line.strip() in top else "":
                with suppress(csv.Error):
                    headings = _cells([line], delimiter)[0]
                    if self._has_headings(headings, delimiter):
                        return self._of_table(lines, number + 1, headings, delimiter)
        raise ReprieveError(
            f"{name} is not JSON Lines, and has no row of headings with {' and '.join(self.needed)}"
        )

    def of_lines(self, lines: Iterable[str]) -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            if not line.lstrip().startswith(("#", "//")):
                rows = list(self.of_json(line, number))
                if any(row.trouble for row in rows) and (loose := _loose_object(line)):
                    rows = [self._named(number, one.items()) for one in self._unwrapped(loose)]
                yield from rows

    def of_json(self, text: str, line: int = 1) -> Iterator[Row]:
        """Objects one after another, in an array or not, on any number of lines."""
        at, decode = 0, json.JSONDecoder().raw_decode
        while (gap := _BETWEEN_OBJECTS.match(text, at)) and (start := gap.end()) < len(text):
            line += text.count("\n", at, start)
            try:
                found, at = decode(text, start)
                trouble = "" if isinstance(found, dict) else "it is not a JSON object"
            except (ValueError, RecursionError) as error:
                trouble = f"it is not JSON: {getattr(error, 'msg', 'too large or too deep')}"
            if trouble:
                yield Row(line, {}, trouble)
                following = re.compile(r"\n\s*\{").search(text, start)
                at = following.start() if following else len(text)
            else:
                yield from (self._named(line, one.items()) for one in self._unwrapped(found))
            line += text.count("\n", start, at)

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

    def _of_table(
        self, lines: Sequence[str], at: int, headings: Sequence[str], delimiter: str
    ) -> Iterator[Row]:
        width = max(place for place, heading in enumerate(headings) if heading) + 1
        runs_on = self._places(headings).get(self.runs_on) == width - 1
        while at < len(lines):
            line = at + 1
            try:
                cells, taken = _cells(lines[at : at + _LINES_IN_A_RECORD], delimiter)
            except csv.Error:
                yield Row(line, {}, "its quotation marks do not pair up")
                at += 1
                continue
            at += taken
            is_remark = "".join(cells[:1]).startswith("#") and not any(cells[1:])
            if cells == headings or is_remark or not any(cells):
                continue
            if any(cells[width:]) and not runs_on:
                yield Row(line, {}, f"it has more cells than the {width} headings: quote each list")
                continue
            cells[width - 1 :] = [",".join(filter(None, cells[width - 1 :]))] * (
                len(cells) >= width
            )
            yield self._named(line, zip(headings, map(_unpacked, cells), strict=False))

    def _in_hand(self, place: int, row: object) -> Row:
        if isinstance(row, Mapping):
            return self._named(place, row.items())
        row = [row] if isinstance(row, str) and len(self.needed) == 1 else row
        if isinstance(row, list | tuple) and len(row) <= len(self.names):
            return self._named(place, zip(self.names, row, strict=False))
        return Row(place, {}, f"it is {quoted(row)}, not a row of {', '.join(self.names)}")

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


def _loose_object(line: str) -> dict[str, Any] | None:
    """As it was typed by hand, or printed by Python."""
    import json5

    with suppress(ValueError, RecursionError):
        if len(line) <= _LONGEST_LOOSE_LINE and isinstance(found := json5.loads(line), dict):
            return found
    return None


def _cells(lines: Sequence[str], delimiter: str) -> tuple[list[str], int]:
    """The first record, and the number of lines that it takes."""
    ended = (line.rstrip(" ") + "\n" for line in lines)
    # Hand-aligned columns have spaces after a closing quotation mark.
    tidy = (re.sub(f'" +(?=[{delimiter}])', '"', line) for line in ended)
    reader = csv.reader(tidy, delimiter=delimiter, skipinitialspace=True, strict=True)
    return [cell.strip() for cell in next(reader)], reader.line_num


def _unpacked(cell: str) -> str | list[str]:
    """Data frames save a list as `['e', 'a']`."""
    if re.fullmatch(r"""\[\s*(?:(?:'[^']*'|"[^"]*")[\s,]*)*\]""", cell):
        with suppress(ValueError):
            return list(json.loads(cell))
        return [one[1:-1] for one in re.findall(r"""'[^']*'|"[^"]*\"""", cell)]
    return cell
