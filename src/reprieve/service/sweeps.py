"""Studies across lengths, lives, objectives and first letters."""

from collections.abc import Iterable
from typing import Any

from reprieve.engine import Solution
from reprieve.service.request import Request
from reprieve.sweeps import SPLITS, cluster_limits
from reprieve.sweeps import sweep as run_sweep
from reprieve.system.files import AnyPath

__all__ = ["SPLITS"]


def sweep(
    request: Request,
    output: AnyPath,
    objectives: str | Iterable[str],
    lives: int | Iterable[int],
    first: str | Iterable[str] | None,
    client: Any,
    split: str,
) -> list[Solution]:
    """`client` is a Dask `Client`, a scheduler's address, or None for a local cluster."""
    limits = cluster_limits(request.threads, request.time_limit, request.memory)
    job, rules = request.job.replace(limits=limits), (objectives, lives, first, request.given or "")
    return run_sweep(job, request.length, output, rules, client, split)


def table(solutions: list[Solution]) -> list[dict[str, Any]]:
    """The rows of the folder's own table."""
    from reprieve.sweeps.report import rows  # Only now, as it needs the extra `cluster`.

    return rows(solutions)
