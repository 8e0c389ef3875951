"""What passes between the steps of reading: each format gives tables, and those give entries."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from reprieve.system.errors import ReprieveError

MAX_ENTRIES = 20_000_000
SAMPLE = 1000  # The lines or rows that a layout is known by.
DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
LAYOUTS = ("lines", "spaces", "commas", "clues")
EVERY_COLUMN = "all"

Names = tuple[str, ...]


class LayoutChoices(NamedTuple):
    """What the user and the name of the file say about its layout."""

    column: str | None = None
    clue_column: str | None = None
    category_column: str | None = None
    layout: str | None = None
    weighted: bool | None = None
    categories: Collection[str] = ()
    suffix: str = ""

    @property
    def is_sheet(self) -> bool:
        return self.suffix in ("csv", "tsv")


class Table(NamedTuple):
    columns: Sequence[Sequence[str]]
    headings: Sequence[str] | None = None  # None if the first row may be a header.
    lines: Sequence[int] = ()  # Of each row, where the format has lines.
    sections: Mapping[int, str] = {}  # The headings between the rows, by line.
    categories: Names = ()  # Of every row, the narrowest first.
    why_no_counts: str = "it has no counts"  # For the error, should counts be asked for.


class Entries(NamedTuple):
    """As they were written. Beside `texts`, each field is as long as that, or is empty."""

    texts: list[str]
    weights: Sequence[int] = ()
    clues: Sequence[str] = ()
    categories: Sequence[Names] = ()
    lines: Sequence[int] = ()

    def at(self, places: Sequence[int]) -> "Entries":
        return Entries._make([field[at] for at in places] if field else [] for field in self)


def require_entry_limit(entries: int, name: str) -> None:
    if entries > MAX_ENTRIES:
        raise ReprieveError(f"{name} has more than the limit of {MAX_ENTRIES:,} entries")
