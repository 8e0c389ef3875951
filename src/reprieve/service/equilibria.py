"""Play that no setter can exploit."""

from reprieve.equilibria import Equilibrium, MixedStrategy, as_mixed, summarise, summarise_each
from reprieve.equilibria.search import DEFAULT_GAP, Search, has_closed
from reprieve.service.request import Request
from reprieve.system.files import AnyPath

__all__ = [
    "DEFAULT_GAP",
    "Equilibrium",
    "MixedStrategy",
    "has_closed",
    "summarise",
    "summarise_each",
]


def search(request: Request, gap: float, output: AnyPath | None, overwrite: bool) -> MixedStrategy:
    """It goes on from the request's strategy, if that has one."""
    rounds = Search(gap, output, overwrite)
    request.load_strategy(as_mixed)
    return rounds.run(
        request.timed_job(), request.length, request.board, request.misses, request.strategy
    )
