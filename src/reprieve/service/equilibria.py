"""Play that no setter can exploit."""

import math
import os

from reprieve.certificates import writing
from reprieve.equilibria import Equilibrium, MixedStrategy, as_mixed, summarise, summarise_each
from reprieve.equilibria.bounds import against
from reprieve.equilibria.search import DEFAULT_GAP, Search, has_closed
from reprieve.service.request import Request
from reprieve.strategy import Strategy
from reprieve.system.files import AnyPath, path_name

__all__ = [
    "DEFAULT_GAP",
    "Equilibrium",
    "MixedStrategy",
    "has_closed",
    "summarise",
    "summarise_each",
]


def search(
    request: Request,
    gap: float,
    output: AnyPath | None,
    overwrite: bool,
    certificate: AnyPath | None = None,
) -> MixedStrategy:
    """It goes on from the request's strategy, if that has one."""
    rounds = Search(gap, output, overwrite)
    inputs = [path_name(one) for one in [request.strategy] if isinstance(one, str | os.PathLike)]
    request.load_strategy(as_mixed)
    job = request.timed_job()
    if certificate is not None:
        writing.require_place(certificate, output, overwrite, [*job.words.origin.files, *inputs])
    found = rounds.run(job, request.length, request.board, request.misses, request.strategy)
    if certificate is not None:
        # Of all that `output` holds: it may have other lengths, or better odds from an earlier run.
        saved = found if output is None else MixedStrategy.load(output)
        patient = job.with_time(math.inf)
        plans = [patient.search(against(mix.task, mix.secrets)).plan() for mix in saved.games]
        writing.certify(request.job, Strategy(plans), certificate)
    return found
