"""Studies across lengths, lives, objectives and first letters, on a Dask cluster."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from reprieve import machine
from reprieve.atomic import AnyPath
from reprieve.errors import ReprieveError, needs_extra, one_of, require_function
from reprieve.limits import Limits, read_seconds, read_size
from reprieve.rules import DEFAULT_LIVES
from reprieve.solver import Solution
from reprieve.task import Lengths
from reprieve.words import Source, load_words

if TYPE_CHECKING:
    from distributed import Client

SPLITS = ("auto", "always", "never")
_LEAST_WORKER_BYTES = 400 << 20


def sweep(
    words: Source = "english",
    length: Lengths = None,
    *,
    output: AnyPath,
    lives: int | Iterable[int] = DEFAULT_LIVES,
    objective: str | Iterable[str] = "wins",
    first: str | Iterable[str] | None = None,
    client: "Client | str | None" = None,
    split: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    progress: Callable[[int, int, int], object] | None = None,
) -> list[Solution]:
    """Solve every combination, keeping each result in the folder `output`, and going on from it.

    `client` is a Dask `Client` or a scheduler's address. Without one, a local cluster gets
    `threads` and `memory`. `time_limit` is for each case, or for each part of one that is split.
    """
    with needs_extra("cluster"):
        from reprieve.sweeps import cluster, report
        from reprieve.sweeps.cases import Grid, lay_out
        from reprieve.sweeps.folder import Folder
        from reprieve.sweeps.run import Run

    one_of("split", split, SPLITS)
    require_function("progress", progress)
    listed, size = load_words(words), _local_size(threads, memory)
    grid = Grid.read(listed, objective, lives, first)
    rows = lay_out(listed, length, grid)
    folder = Folder(output, listed, asdict(grid))
    cases = list({case.name: case for _, case in rows}.values())
    run = Run(cases, folder, read_seconds(time_limit))
    if run.has_work:
        connection: AbstractContextManager[Any] = nullcontext(client)
        if client is None or isinstance(client, str):
            connection = cluster.local(*size) if client is None else cluster.connected(client)
        needed = {case.tasks[0].length for case in cases}
        by_length = {length: listed._of_length(length) for length in needed}
        with connection as own, cluster.Pool(own, by_length, folder.identity) as pool:
            folder.create()
            run.finish(pool, split, progress)
    solutions = [case.solution(goal) for goal, case in rows]
    report.write(folder, solutions)
    return solutions


def _local_size(threads: int | None, memory: int | str | None) -> tuple[int, int]:
    """The workers that fit, and the memory for them all."""
    total = machine.memory() * 3 // 4 if memory is None else read_size(memory)
    if total < _LEAST_WORKER_BYTES:
        raise ReprieveError(f"a worker needs at least {_LEAST_WORKER_BYTES >> 20}M of memory")
    return min(Limits.starting_now(threads).threads, total // _LEAST_WORKER_BYTES), total
