"""How a list was read, and what became of each entry that is not among its words."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field

from reprieve.base.errors import ReprieveWarning, quoted

_EXAMPLES = 3
_EXAMPLE_LENGTH = 80


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    examples: list[str]

    def __str__(self) -> str:
        return f"{self.count:,} ({self.reason}, such as {quoted(self.examples[0])})"


@dataclass
class Report:
    name: str  # Of the source, as a message gives it.
    read_as: list[str] = field(default_factory=list)
    blank_lines: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What the reader had to assume or change.
    _losses: list[Skipped] = field(default_factory=list)

    def skip(self, reason: str, entries: Sequence[str], *, harmless: bool = False) -> None:
        """A skip is `harmless` if it cannot have cost a word that the user wanted."""
        if entries:
            examples = [entry[:_EXAMPLE_LENGTH] for entry in entries[:_EXAMPLES]]
            self.skipped.append(Skipped(reason, len(entries), examples))
            self._losses += [] if harmless else self.skipped[-1:]

    def summary(self, *, harmless_too: bool) -> str:
        """One line, or nothing where there is nothing to say."""
        skipped = self.skipped if harmless_too else self._losses
        parts = ["skipped " + ", ".join(map(str, skipped))] if skipped else []
        return f"{self.name}: {'; '.join(parts + self.notes)}" if parts or self.notes else ""

    def warn_of_losses(self) -> None:
        if summary := self.summary(harmless_too=False):
            warnings.warn(summary, ReprieveWarning, stacklevel=3)
