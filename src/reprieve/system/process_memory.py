"""The memory of the whole process: that of its machine or container, or a lower cap.

Each stage that needs much asks before it starts.
"""

import math
import time
from contextvars import ContextVar
from functools import lru_cache

from reprieve.system import machine
from reprieve.system.errors import ReprieveError, argument

RESERVE_BYTES = 8 << 20  # For what is too small to ask for: a report, a short strategy.

_cap = ContextVar[float]("cap", default=math.inf)


class TooLittleMemoryError(ReprieveError):
    """`stage` needs the process to have `needed` bytes, or more than it has if that is 0."""

    def __init__(self, stage: str, needed: float = 0, is_capped: bool = False) -> None:
        super().__init__(stage, needed, is_capped)
        self.stage, self.needed = stage, needed
        self._is_capped = is_capped or _cap.get() < machine.memory()

    def __str__(self) -> str:
        size = f": it needs at least {mebibytes(self.needed)}" if self.needed else ""
        return self.complaint() + size

    def complaint(self) -> str:
        limit = argument("memory") if self._is_capped else "the memory of this machine or container"
        return f"{limit} is less than {self.stage} takes"


def mebibytes(size: float) -> str:
    return f"{math.ceil(size / (1 << 20))}M"


def cap(size: int) -> None:
    """For the rest of the current context. Only the command line has a process to itself."""
    _cap.set(size)


def left() -> int:
    return int(min(_cap.get(), machine.memory())) - machine.resident() - RESERVE_BYTES


def left_roughly() -> int:
    """For a run of quick hints, which need not each ask the system unless there is a cap."""
    return left() if _cap.get() < math.inf else machine.memory() - resident_lately() - RESERVE_BYTES


def resident_lately() -> int:
    return _resident_in(second=int(time.monotonic()))


@lru_cache(maxsize=1)
def _resident_in(second: int) -> int:
    return machine.resident()


def require(size: float, stage: str) -> None:
    """`stage` is about to take so many more bytes."""
    if size > left():
        raise TooLittleMemoryError(stage, machine.resident() + RESERVE_BYTES + size)
