"""What runs on a Dask worker. It needs no file: the words come in a plugin."""

import time
from collections.abc import Sequence
from typing import Any

from distributed import WorkerPlugin, get_worker

from reprieve.engine import Job, Outcome, Solved
from reprieve.game import Task
from reprieve.strategy import file
from reprieve.sweeps.pieces import Done, Piece
from reprieve.system import machine
from reprieve.system.errors import ReprieveError
from reprieve.system.files import gzipped
from reprieve.system.limits import Limits
from reprieve.system.version import VERSION
from reprieve.words import WordList, task_at

# Dask pauses a worker at 80% of its memory, and Python needs some.
_MEMORY_SHARE = 0.5


class Words(WorkerPlugin):
    """Dask sends a plugin to each worker once, also to one that joins or restarts later."""

    def __init__(self, name: str, words: WordList) -> None:
        self.name, self.words, self.version = name, words, VERSION


def _words_and_tasks(words_name: str, piece: Piece) -> tuple[WordList, list[Task]]:
    worker: Any = get_worker()
    sent = worker.plugins[words_name]
    if sent.version != VERSION:
        raise ReprieveError(mismatch(worker.address, VERSION, sent.version))
    return sent.words, [task_at(sent.words, piece.goal, at, piece.first) for at in piece.positions]


def mismatch(address: str, theirs: str | None, ours: str) -> str:
    found = f"Reprieve {theirs}" if theirs else "no Reprieve"
    return f"the worker at {address} has {found}, and this is version {ours}: install the same"


def solve(words_name: str, piece: Piece, time_limit: float) -> Done:
    """On one thread, as the worker runs a piece on each of its threads."""
    worker: Any = get_worker()
    key, began = worker.get_current_task(), time.monotonic()
    memory = worker.memory_manager.memory_limit or machine.memory()
    limits = Limits(1, time_limit, int(_MEMORY_SHARE * memory / worker.state.nthreads)).started()

    def stop_if_unwanted(*_: object) -> None:
        """Dask cannot interrupt a thread, and a search may have hours to go."""
        state = getattr(worker.state.tasks.get(key), "state", "cancelled")
        if state == "cancelled" or worker.status.name.startswith("clos"):
            raise ReprieveError("the piece was called off")

    words, tasks = _words_and_tasks(words_name, piece)
    job = Job(words, piece.goal, limits, cache=False, watcher=stop_if_unwanted)
    outcomes = [solved.outcome for solved in job.search_each(tasks, piece.limit)]
    return Done(outcomes, time.monotonic() - began, time_limit)


def render(words_name: str, shapes: Piece, outcomes: Sequence[Outcome]) -> bytes:
    """A case's strategy file. This is slow enough to be worth sharing out too."""
    words, tasks = _words_and_tasks(words_name, shapes)
    plans = [Solved(task, one, 0).plan() for task, one in zip(tasks, outcomes, strict=True)]
    return b"".join(gzipped(["".join(file.pieces(plans, words.sha256)).encode()]))
