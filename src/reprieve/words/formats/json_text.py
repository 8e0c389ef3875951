"""JSON as programs write it, and as people do."""

import json
from contextlib import suppress
from typing import Any

from reprieve.words.formats.nested import Object
from reprieve.words.report import Report

_MOST_LOOSE = 50_000  # Characters. The reader of code gives the same, ten times as fast as json5.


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


def _told(value: object, kind: str, report: Report) -> object:
    report.tell(kind)
    return value
