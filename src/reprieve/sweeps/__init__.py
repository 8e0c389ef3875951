"""Studies across lengths, lives, objectives and first letters, on a Dask cluster."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from reprieve.engine import Solution, Solver
from reprieve.game.goal import DEFAULT_LIVES
from reprieve.system import machine
from reprieve.system.errors import ReprieveError, needs_extra, one_of, require_function
from reprieve.system.files import AnyPath
from reprieve.system.limits import Limits
from reprieve.words import Lengths, Source

if TYPE_CHECKING:
    from distributed import Client

SPLITS = ("auto", "always", "never")
_LEAST_WORKER_BYTES = 400 << 20

Tally = Callable[[int, int, int], object]  # Gets the cases done, all cases, and the pieces running.


def sweep(
    words: Source = "english",
    length: Lengths = None,
    *,
    output: AnyPath,
    lives: int | Iterable[int] = DEFAULT_LIVES,
    objective: str | Iterable[str] = "wins",
    first: str | Iterable[str] | None = None,
    given: str = "",
    client: "Client | str | None" = None,
    split: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Tally | None = None,
) -> list[Solution]:
    """Solve every combination, keeping each result in the folder `output`, and going on from it.

    `client` is a Dask `Client` or a scheduler's address. Without one, a local cluster gets
    `threads` and `memory`. `time_limit` is for each case, or for each part of one that is split.
    Without `cache`, what the folder already has is solved again. A later run may add lengths and
    lives: it returns its own combinations, and the folder's tables have those of every run.
    """
    with needs_extra("cluster"):
        from reprieve.sweeps import cluster, report
        from reprieve.sweeps.cases import Grid, lay_out
        from reprieve.sweeps.folder import Folder
        from reprieve.sweeps.pool import Pool
        from reprieve.sweeps.run import Run

    one_of("split", split, SPLITS)
    require_function("progress", progress)
    solver = Solver(words, None, _limits(threads, time_limit, memory), cache)
    listed, grid = solver.words, Grid.read(solver.words, objective, lives, first, given)
    rows = lay_out(listed, length, grid)
    folder = Folder(output, listed, grid.rules())
    cases = list({case.name: case for _, case in rows}.values())
    run = Run(solver, cases, folder)
    if run.has_work:
        connection: AbstractContextManager[Any] = nullcontext(client)
        if client is None:
            connection = cluster.local(solver.limits.threads, solver.limits.memory)
        elif isinstance(client, str):
            connection = cluster.connected(client)
        needed = {case.tasks[0].length for case in cases}
        weights = {word: n for length in needed for word, n in listed.weighted(length).items()}
        words = listed.only(list(weights), weights)
        with connection as own, Pool(own, words, folder.identity) as pool:
            folder.create()
            run.finish(pool, split, progress)
    folder.create()  # More lives need no work where they play no part.
    report.write(folder, report.everything(folder, listed, grid, cases))
    return [case.solution(goal) for goal, case in rows]


def _limits(threads: int | None, time_limit: float | None, memory: int | str | None) -> Limits:
    """A thread for each worker of a local cluster that fits, and the memory for them all."""
    limits = Limits(threads, time_limit, machine.memory() * 3 // 4 if memory is None else memory)
    if limits.memory < _LEAST_WORKER_BYTES:
        raise ReprieveError(f"a worker needs at least {_LEAST_WORKER_BYTES >> 20}M of memory")
    limits.threads = min(limits.threads, limits.memory // _LEAST_WORKER_BYTES)
    return limits
