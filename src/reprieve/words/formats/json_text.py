"""JSON as programs write it, and as people do."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from reprieve.words.formats.nested import Object
from reprieve.words.report import Report

_MOST_LOOSE = 50_000  # Characters. The reader of code gives the same, ten times as fast as json5.
_LONGEST_LOOSE_LINE = 2000
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")


def _as_written(number: str, base: int = 10) -> str:
    return number


_HOOKS: dict[str, Any] = {
    "object_pairs_hook": Object,
    **dict.fromkeys(("parse_int", "parse_float", "parse_constant"), _as_written),
}


def read_json(text: str, report: Report) -> object:
    """None if it is no kind of JSON, or is left to the reader of code."""
    with suppress(ValueError):
        return _told(json.loads(text, **_HOOKS), "JSON", report)
    with suppress(ValueError):
        rows = ",".join(filter(str.strip, text.split("\n")))
        return _told(json.loads(f"[{rows}]", **_HOOKS), "JSON lines", report)
    if len(text) <= _MOST_LOOSE:
        import json5  # Only now, as it takes a while to load.

        with suppress(ValueError):
            return _told(json5.loads(text, **_HOOKS), "JSON with comments or loose commas", report)
    return None


def objects_in(text: str, line: int = 1) -> Iterator[tuple[int, dict[str, Any] | str]]:
    """Objects one after another, in an array or not, with their lines. A bad one is its cause."""
    at, decode = 0, json.JSONDecoder().raw_decode
    while (gap := _BETWEEN_OBJECTS.match(text, at)) and (start := gap.end()) < len(text):
        line += text.count("\n", at, start)
        try:
            found, at = decode(text, start)
            found = found if isinstance(found, dict) else "it is not a JSON object"
        except (ValueError, RecursionError) as error:
            found = f"it is not JSON: {getattr(error, 'msg', 'too large or too deep')}"
        yield line, found
        if isinstance(found, str):
            following = re.compile(r"\n\s*\{").search(text, start)
            at = following.start() if following else len(text)
        line += text.count("\n", start, at)


def objects_on_lines(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any] | str]]:
    """The same for JSON Lines, which may have been typed by hand or printed by Python."""
    for number, line in enumerate(lines, 1):
        found = [] if line.lstrip().startswith(("#", "//")) else list(objects_in(line, number))
        if any(isinstance(one, str) for _, one in found) and len(line) <= _LONGEST_LOOSE_LINE:
            import json5

            with suppress(ValueError, RecursionError):
                found = [(number, loose)] if isinstance(loose := json5.loads(line), dict) else found
        yield from found


def _told(value: object, kind: str, report: Report) -> object:
    report.tell(kind)
    return value
