"""What the readers of each layout give: entries as they were written, with any counts."""

from collections.abc import Sequence
from typing import NamedTuple

from reprieve.base.errors import ReprieveError

MAX_ENTRIES = 20_000_000
DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}


class Entries(NamedTuple):
    texts: list[str]
    counts: Sequence[str] | None = None
    why_no_counts: str = "it has no counts"  # For the error, should counts be asked for.


def require_room(entries: int, name: str) -> None:
    if entries > MAX_ENTRIES:
        raise ReprieveError(f"{name} has more than the limit of {MAX_ENTRIES:,} entries")
