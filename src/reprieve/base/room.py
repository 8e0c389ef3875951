"""A cap on the memory of the whole process. Each stage that needs much asks before it starts."""

import math
from contextvars import ContextVar

from reprieve.base import machine
from reprieve.base.errors import ReprieveError, argument

RESERVE_BYTES = 8 << 20  # For what is too small to ask for: a report, a short strategy.

_cap = ContextVar[int | None]("cap", default=None)


def cap(size: int) -> None:
    """For the rest of the current context. Only the command line has a process to itself."""
    _cap.set(size)


def is_capped() -> bool:
    return _cap.get() is not None


def left() -> float:
    return math.inf if (size := _cap.get()) is None else size - machine.resident() - RESERVE_BYTES


def require(size: float, stage: str) -> None:
    """`stage` is about to take so many more bytes."""
    if (cap := _cap.get()) is not None and (short := size - left()) > 0:
        needed = math.ceil((cap + short) / (1 << 20))
        raise ReprieveError(f"{argument('memory')} is less than the {needed}M that {stage} takes")
