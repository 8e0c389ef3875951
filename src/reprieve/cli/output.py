"""Results go to stdout, and progress and notes to stderr."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

_NOTE_SECONDS = 10


def note(message: str) -> None:
    print(f"reprieve: {message}", file=sys.stderr)


def print_json(document: object) -> None:
    print(json.dumps(document))


def fields(record: object, names: str) -> dict[str, object]:
    return {name: getattr(record, name) for name in names.split()}


def percent(part: float, whole: int) -> str:
    """Never rounds to all or to nothing."""
    if not whole:
        return "-"
    share = 100 * part / whole
    return f"{min(max(share, 0.01), 99.99) if 0 < part < whole else share:.2f}%"


def mean(total: int, whole: int) -> str:
    return f"{total / whole:.3f}" if whole else "-"


def score_columns(objective: str, width: int) -> dict[str, int]:
    """The headings and widths for `score_cells`."""
    if objective == "wins":
        return {"wins": width, "rate": 7}
    return (
        {"misses": width, "mean": 6}
        if objective == "misses"
        else {"most misses": 2, "safe lives": 2}
    )


def score_cells(objective: str, cost: int, weight: int) -> list[object]:
    if objective == "wins":
        return [weight - cost, percent(weight - cost, weight)]
    return [cost, mean(cost, weight) if objective == "misses" else cost + 1]


def proof_cell(objective: str, cost: int, lower: int, weight: int) -> str:
    if lower == cost:
        return "yes"
    return (
        f"no: at most {weight - lower:,} wins"
        if objective == "wins"
        else f"no: at least {lower:,} misses"
    )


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


class Status:
    """The line that shows what is being worked on. Calling it reports on a search."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self.show = show

    def __call__(self, length: int, nodes: int) -> None:
        self.show(f"length {length}: {nodes:,} positions searched")

    def learning(self, done: float) -> None:
        self.show(f"learning the letter model: {done:.0%}")


@contextmanager
def progress(quiet: bool) -> Iterator[Status | None]:
    """On a terminal only."""
    if quiet or not sys.stderr.isatty():
        yield None
        return
    # Imported here because it takes longer than most hints do.
    from rich import progress as bars
    from rich.console import Console

    columns = bars.SpinnerColumn(), bars.TextColumn("{task.description}"), bars.TimeElapsedColumn()
    with bars.Progress(
        *columns,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as display:
        task = display.add_task("working")
        yield Status(lambda text: display.update(task, description=text))


def teller(status: Status | None) -> Callable[[str], object]:
    """For runs so long that a log should show progress too: off a terminal, a line now and then."""
    due = time.monotonic() + _NOTE_SECONDS

    def tell(text: str) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _NOTE_SECONDS
            note(text)

    return status.show if status else tell


def print_labelled(lines: Iterable[tuple[str, object]]) -> None:
    for label, text in lines:
        print(f"{label + ':':15}{text}")


def some(count: int, words: list[str]) -> str:
    return f"{count:,} ({', '.join(words)}{', ...' * (count > len(words))})"


def chances(shares: Mapping[str, float], most: int = 8) -> str:
    shown = [f"{key} {100 * share:.3g}%" for key, share in shares.items()][:most]
    return ", ".join(shown) + (f" and {len(shares) - most:,} more" if len(shares) > most else "")
