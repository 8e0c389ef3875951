"""Studies across lengths, lives, objectives and first letters, on a Dask cluster."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from reprieve.engine import Job, Solution
from reprieve.game.goal import DEFAULT_LIVES as DEFAULT_LIVES
from reprieve.system import machine
from reprieve.system.errors import ReprieveError, needs_extra, one_of
from reprieve.system.errors import require_function as require_function
from reprieve.system.files import AnyPath
from reprieve.system.limits import Limits
from reprieve.words import Lengths
from reprieve.words import Source as Source

SPLITS = ("auto", "always", "never")
_LEAST_WORKER_BYTES = 400 << 20


def sweep(
    job: Job,
    length: Lengths,
    output: AnyPath,
    rules: tuple[object, object, object, object],
    client: Any,
    split: str,
) -> list[Solution]:
    """Solves every combination of the `rules`: objectives, lives, first guesses and given letters.

    The job's limits are for a local cluster, as `cluster_limits` gives them.
    """
    with needs_extra("cluster"):
        from reprieve.sweeps import cluster, report
        from reprieve.sweeps.cases import Grid, lay_out
        from reprieve.sweeps.folder import Folder
        from reprieve.sweeps.pool import Pool
        from reprieve.sweeps.run import Run

    one_of("split", split, SPLITS)
    listed, grid = job.words, Grid.read(job.words, *rules)
    rows = lay_out(listed, length, grid)
    folder = Folder(output, listed, grid.rules())
    cases = list({case.name: case for _, case in rows}.values())
    run = Run(job, cases, folder)
    if run.has_work:
        connection: AbstractContextManager[Any] = nullcontext(client)
        if client is None:
            connection = cluster.local(job.limits.threads, job.limits.memory)
        elif isinstance(client, str):
            connection = cluster.connected(client)
        needed = {case.tasks[0].length for case in cases}
        weights = {word: n for length in needed for word, n in listed.weighted(length).items()}
        words = listed.only(list(weights), weights)
        with connection as own, Pool(own, words, folder.identity) as pool:
            folder.create()
            run.finish(pool, split)
    folder.create()  # More lives need no work where they play no part.
    report.write(folder, report.everything(folder, listed, grid, cases))
    return [case.solution(goal) for goal, case in rows]


def cluster_limits(
    threads: int | None, time_limit: float | None, memory: int | str | None
) -> Limits:
    """A thread for each worker of a local cluster that fits, and the memory for them all."""
    limits = Limits(threads, time_limit, machine.memory() * 3 // 4 if memory is None else memory)
    if limits.memory < _LEAST_WORKER_BYTES:
        raise ReprieveError(f"a worker needs at least {_LEAST_WORKER_BYTES >> 20}M of memory")
    limits.threads = min(limits.threads, limits.memory // _LEAST_WORKER_BYTES)
    return limits
