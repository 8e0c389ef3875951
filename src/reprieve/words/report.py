"""How a list was read, and what became of each entry that is not among its words."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from reprieve.game.spelling import fold_case
from reprieve.system.errors import ReprieveWarning, quoted
from reprieve.words.censor import Censor

_MOST_LOOKED_AT = 200  # For examples that may be shown.
_EXAMPLES = 3
_EXAMPLE_LENGTH = 80

Column = tuple[str, str, Sequence[str]]  # Its heading, its role and its first cells.


def printable(text: str) -> str:
    """JSON and some encodings can give half of a surrogate pair, which no output takes."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    examples: list[str]
    lines: list[int] = field(default_factory=list)  # Of the examples, where the file has lines.
    hidden: int = 0  # The offensive entries that would have been among the examples.

    def __str__(self) -> str:
        example = "".join(f", such as {text}" for text in self.shown()[:1])
        return f"{self.count:,} ({self.reason}{example})"

    def shown(self) -> list[str]:
        places = [f" on line {line}" for line in self.lines] or [""] * len(self.examples)
        return [quoted(text) + place for text, place in zip(self.examples, places, strict=True)]


@dataclass
class Report:
    name: str  # Of the source, as a message gives it.
    read_as: list[str] = field(default_factory=list)
    blank_lines: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What the reader had to assume or change.
    uncensored: bool = False  # Whether its examples may be offensive.
    columns: list[Column] = field(default_factory=list)  # Of its first table.
    _losses: set[str] = field(default_factory=set)  # The reasons that are not harmless.

    def tell(self, how: str) -> None:
        self.read_as += [] if how in self.read_as else [how]

    def note(self, text: str) -> None:
        self.notes += [] if text in self.notes else [text]

    def skip(
        self,
        reason: str,
        entries: Sequence[str],
        lines: Sequence[int] = (),
        *,
        harmless: bool = False,
    ) -> None:
        """A skip is `harmless` if it cannot have cost a word that the user wanted."""
        if not entries:
            return
        earlier = next((one for one in self.skipped if one.reason == reason), Skipped("", 0, []))
        examples, places, hidden = self.examples(entries, _EXAMPLES - len(earlier.examples))
        examples = earlier.examples + examples
        lines = earlier.lines + [lines[at] for at in places if at < len(lines)]
        lines = lines if len(lines) == len(examples) else []
        self.skipped = [one for one in self.skipped if one is not earlier]
        count = earlier.count + len(entries)
        self.skipped.append(Skipped(reason, count, examples, lines, earlier.hidden + hidden))
        self._losses |= set() if harmless else {reason}

    def examples(self, entries: Sequence[str], most: int) -> tuple[list[str], list[int], int]:
        """The first that may be shown, their places, and how many were hidden before them."""
        texts = [printable(text[:_EXAMPLE_LENGTH]) for text in islice(entries, _MOST_LOOKED_AT)]
        censor = Censor(None, self.uncensored)
        places, hidden = censor.shown(range(len(texts)), most, lambda at: fold_case(texts[at]))
        return [texts[at] for at in places], places, hidden

    def summary(self, *, harmless_too: bool) -> str:
        """One line, or nothing where there is nothing to say."""
        skipped = [one for one in self.skipped if harmless_too or one.reason in self._losses]
        parts = ["skipped " + ", ".join(map(str, skipped))] if skipped else []
        return f"{self.name}: {'; '.join(parts + self.notes)}" if parts or self.notes else ""

    def warn_of_losses(self, *, harmless_too: bool = False) -> None:
        if summary := self.summary(harmless_too=harmless_too):
            warnings.warn(summary, ReprieveWarning, stacklevel=3)
