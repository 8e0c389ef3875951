"""The threads, time and memory that a search may take."""

import math
import numbers
import re
import time

from reprieve.system import machine, process_memory
from reprieve.system.errors import ReprieveError, quoted, whole_number

MAX_THREADS = 256
_MOST_BYTES = 1 << 50
_MOST_DEFAULT_BYTES = 8 << 30


class Limits:
    """What each question to a `Solver` may take. None is what suits the machine, or no time limit.

    `memory` is in bytes, or such as "500M". It caps what a search adds to the process.
    """

    def __init__(
        self,
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
    ) -> None:
        threads = min(machine.cores(), MAX_THREADS) if threads is None else threads
        self.threads = whole_number("threads", threads, 1, MAX_THREADS)
        self.time_limit = read_seconds(time_limit)
        self.memory = _default_memory() if memory is None else read_size(memory)
        self.deadline: float | None = None  # On the monotonic clock, once that has started.

    def started(self) -> "Limits":
        return self.ending_in(self.time_limit) if self.deadline is None else self

    def ending_in(self, seconds: float) -> "Limits":
        limits = object.__new__(type(self))  # `copy.copy` is slow, and each hint takes several.
        vars(limits).update(vars(self), deadline=time.monotonic() + seconds)
        return limits

    def seconds_left(self) -> float:
        if self.deadline is None:
            return self.time_limit
        return max(0.0, self.deadline - time.monotonic())

    def memory_left(self) -> int:
        return max(0, min(self.memory, process_memory.left_roughly()))


def read_seconds(seconds: object) -> float:
    if seconds is None:
        return math.inf
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, (float, numbers.Real))
        or seconds < 0
        or seconds != seconds
    ):
        raise ReprieveError(f"the time limit must be 0 seconds or more, not {quoted(seconds)}")
    return float(seconds) if seconds < 1e9 else math.inf


def read_size(size: object) -> int:
    """Bytes, from a number of them or from text such as 500M or 4G."""
    if not isinstance(size, str):
        return min(whole_number("memory", size, 1), _MOST_BYTES)
    match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) *([KMGT]?)(?:I?B)?", size.strip().upper())
    if not match or not float(match[1]):
        raise ReprieveError(f"memory must be a size such as 500M or 4G, not {quoted(size)}")
    return min(int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " ")), _MOST_BYTES)


def _default_memory() -> int:
    return max(
        0, min(machine.memory() * 3 // 4 - process_memory.resident_lately(), _MOST_DEFAULT_BYTES)
    )
