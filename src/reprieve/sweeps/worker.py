"""What runs on a Dask worker. It needs no file: the words come in a plugin."""

import gzip
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from distributed import WorkerPlugin, get_worker

import reprieve
from reprieve import machine
from reprieve.engine import Engine, Outcome
from reprieve.errors import ReprieveError
from reprieve.limits import Limits
from reprieve.solver import Solved
from reprieve.strategy import file
from reprieve.strategy.plan import Contents
from reprieve.sweeps.pieces import Done, Piece
from reprieve.task import Task
from reprieve.words.spelling import Spelling

# Dask pauses a worker at 80% of its memory, and Python needs some.
_MEMORY_SHARE = 0.5


class Words(WorkerPlugin):
    """Dask sends a plugin to each worker once, also to one that joins or restarts later."""

    def __init__(self, name: str, by_length: Mapping[int, Mapping[str, int]]) -> None:
        self.name, self.by_length, self.version = name, by_length, reprieve.__version__


def _tasks(words_name: str, piece: Piece) -> list[Task]:
    worker: Any = get_worker()
    words = worker.plugins[words_name]
    if words.version != reprieve.__version__:
        raise ReprieveError(mismatch(worker.address, reprieve.__version__, words.version))
    return [
        Task.of(piece.goal, at, words.by_length[len(at.board)], piece.first)
        for at in piece.positions
    ]


def mismatch(address: str, theirs: str | None, ours: str) -> str:
    found = f"Reprieve {theirs}" if theirs else "no Reprieve"
    return f"the worker at {address} has {found}, and this is version {ours}: install the same"


def solve(words_name: str, piece: Piece, time_limit: float) -> Done:
    """On one thread, as the worker runs a piece on each of its threads."""
    worker: Any = get_worker()
    key, began = worker.get_current_task(), time.monotonic()
    memory = worker.memory_manager.memory_limit or machine.memory()
    limits = Limits(1, began + time_limit, int(_MEMORY_SHARE * memory / worker.state.nthreads))

    def stop_if_unwanted(*_: object) -> None:
        """Dask cannot interrupt a thread, and a search may have hours to go."""
        state = getattr(worker.state.tasks.get(key), "state", "cancelled")
        if state == "cancelled" or worker.status.name.startswith("clos"):
            raise ReprieveError("the piece was called off")

    tasks = _tasks(words_name, piece)
    outcomes: list[Outcome] = []
    for task in reversed(tasks):  # The small ones leave their time to the large.
        seconds = limits.seconds_left() / (len(tasks) - len(outcomes))
        outcome = Engine(task, limits).solve(seconds, task.first, stop_if_unwanted, piece.limit)
        outcomes.append(outcome)
    return Done(outcomes[::-1], time.monotonic() - began, time_limit)


def render(
    words_name: str, shapes: Piece, outcomes: Sequence[Outcome], spelling: Spelling
) -> bytes:
    """A case's strategy file. This is slow enough to be worth sharing out too."""
    tasks = [replace(task, spelling=spelling) for task in _tasks(words_name, shapes)]
    plans = [Solved(task, one, 0).plan() for task, one in zip(tasks, outcomes, strict=True)]
    text = "".join(file.pieces(Contents(shapes.goal, plans)))
    return gzip.compress(text.encode(), compresslevel=3, mtime=0)
