"""Results go to stdout, and progress and notes to stderr."""

import json
import math
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from typing import Any

from reprieve.service.request import Request
from reprieve.service.types import Goal, Position, Progress, plain, spaced

_NOTE_SECONDS = 10
_to_json = json.JSONEncoder(default=plain, check_circular=False).encode


def note(message: str) -> None:
    print(f"reprieve: {message}", file=sys.stderr)


def mention_partial(fits: int) -> None:
    if fits:
        note(f"{fits:,} would fit if a shown letter may be in a blank too: give --partial for that")


def printable(text: str) -> str:
    """A user's text on one line, with no code that a terminal would obey."""
    return "".join(m if m.isprintable() else ascii(m)[1:-1] for m in " ".join(text.split()))


def strong(text: str) -> str:
    """Set apart from its sentence, on a terminal."""
    return f"“{text}”" if sys.stdout.isatty() else text


def print_json(document: object, flush: bool = True) -> None:
    print(_to_json(document), flush=flush)


def print_result(document: object, request: Request) -> None:
    print_json(plain(document) | {"provenance": request.provenance})


def without(record: object, *names: str) -> dict[str, Any]:
    """A result as JSON, less the fields that say nothing here."""
    return {name: value for name, value in plain(record).items() if name not in names}


def percent(part: float, whole: int) -> str:
    """Never rounds to all or to nothing."""
    if not whole:
        return "-"
    share = 100 * part / whole
    return f"{min(max(share, 0.01), 99.99) if 0 < part < whole else share:.2f}%"


def rough(chance: float) -> str:
    """An estimate has no decimals, and is never certain."""
    return "<1%" if chance < 0.005 else f"{min(chance, 0.99):.0%}"


def bounds(lower: float, upper: float) -> str:
    """Rounded outwards."""
    if lower == upper:
        return f"{lower:.4%}"
    low, high = math.floor(lower * 1e6 + 1e-7), math.ceil(upper * 1e6 - 1e-7)
    return f"{low / 1e6:.4%} to {high / 1e6:.4%}"


def mean(total: int, whole: int) -> str:
    return f"{total / whole:.3f}" if whole else "-"


def score_cells(goal: Goal, cost: int, weight: int) -> dict[str, object]:
    """A cost as a table shows it, by heading."""
    if goal.has_lives:
        return {"wins": weight - cost, "rate": percent(weight - cost, weight)}
    if goal.has_weights:
        return {"misses": cost, "mean": mean(cost, weight)}
    return {"most misses": cost, "safe lives": cost + 1}


def score_columns(goal: Goal, weight: int) -> dict[str, int]:
    wide = len(f"{10 * weight:,}")
    widths = {"wins": wide, "rate": 7, "misses": wide, "mean": 6}
    return {heading: widths.get(heading, 2) for heading in score_cells(goal, 0, 0)}


def proof_cell(goal: Goal, cost: int, lower: int, weight: int) -> str:
    bound = f"at most {weight - lower:,} wins" if goal.has_lives else f"at least {lower:,} misses"
    return "yes" if lower == cost else f"no: {bound}"


class Table:
    """Prints each row as soon as it is known, so a long run shows its results as it goes."""

    def __init__(self, widths: Mapping[str, int]) -> None:
        self._widths = {heading: max(width, len(heading)) for heading, width in widths.items()}
        self._started = False

    def row(self, *cells: object) -> None:
        if not self._started:
            self._started = True
            self.row(*self._widths)
        texts = [f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells]
        padded = map(str.rjust, texts, self._widths.values())
        print("  ".join(padded).rstrip(), flush=True)


class Status(ExitStack):
    """The line on a terminal that shows what is being worked on. It is a request's watcher.

    It appears at the first report, and goes at the end of a `with` block.
    """

    def __init__(self, quiet: bool) -> None:
        super().__init__()
        self._quiet, self._is_terminal = quiet, sys.stderr.isatty()
        self._update: Callable[[str], object] | None = None
        self._next_note, self._is_counting = time.monotonic() + _NOTE_SECONDS, False

    def __call__(self, now: Progress) -> None:
        length, done, total = f"length {now.length}", int(now.done), now.total
        match now.stage:
            case "search" if not self._is_counting:  # A count says more than the searches in it.
                self._show(length + f": {now.nodes:,} positions searched" * bool(now.nodes))
            case "learn":
                self._log(f"learning how words are made, which is done once: {now.done:.0%}")
            case "certify":
                self.count(f"{length}: certifying, {now.nodes:,} positions")
            case "mix":
                self.count(
                    f"{length}: {bounds(*now.bounds)}, gap {now.bounds[1] - now.bounds[0]:.5f}"
                )
            case "play":
                self.count(f"{done:,} of {total:,} games played")
            case "grade":
                self.count(f"{done:,} of {total:,} games graded")
            case "sweep":
                self.count(f"{done} of {total} cases done, {now.running} running")

    def count(self, text: str) -> None:
        self._is_counting = True
        self._log(text)

    def _log(self, text: str) -> None:
        """For runs so long that a log should show progress too, a line now and then."""
        self._show(text)
        if not (self._quiet or self._is_terminal) and time.monotonic() > self._next_note:
            self._next_note = time.monotonic() + _NOTE_SECONDS
            note(text)

    def _show(self, text: str) -> None:
        if self._is_terminal and not self._quiet:
            self._update = self._update or self._open()
            self._update(text)

    def _open(self) -> Callable[[str], object]:
        from rich import progress  # Only now: it takes longer to load than most hints take.
        from rich.console import Console

        display = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}"),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        task = self.enter_context(display).add_task("")
        self.callback(setattr, self, "_update", None)
        return lambda text: display.update(task, description=text)


def print_labelled(lines: Iterable[tuple[str, object]]) -> None:
    for label, text in lines:
        print(f"{label + ':':15}{text}")


def position_lines(position: Position, goal: Goal) -> list[tuple[str, object]]:
    return [
        ("Board", spaced(position.board)),
        *[("Given", " ".join(goal.given))] * bool(goal.given),
        *[("Not guessed", " ".join(position.partial))] * bool(position.partial),
        ("Missed", wrong_guesses(goal.missed(position), position.tried)),
    ]


def guess_line(position: Position, letter: str, remark: str = "") -> tuple[str, str]:
    if letter in position.partial:
        remark = "free, as it is shown; afterwards add it to --guessed"
    return "Guess", letter + f" ({remark})" * bool(remark)


def wrong_guesses(missed: str, tried: Iterable[str] = ()) -> str:
    return ", ".join(filter(None, (" ".join(missed), *tried))) or "none"


def some(count: int, words: list[str], hidden: int = 0) -> str:
    more = ["..."] * (count > len(words) + hidden)
    return f"{count:,} ({with_hidden(', '.join([*words, *more]), hidden)})"


def with_hidden(listed: str, hidden: int) -> str:
    """A list of words, and a word on the offensive ones that it leaves out."""
    return "; ".join(filter(None, [listed, f"{hidden:,} hidden" * bool(hidden)]))


def chances(shares: Mapping[str, float], most: int = 8) -> str:
    shown = [f"{key} {100 * share:.3g}%" for key, share in shares.items()][:most]
    return ", ".join(shown) + (f" and {len(shares) - most:,} more" if len(shares) > most else "")
