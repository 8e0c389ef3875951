"""JSON objects one after another, as logs have them. A bad one does not stop the rest."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

_LONGEST_LOOSE_LINE = 2000
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")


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
