"""The threads, time and memory that a search may take."""

import math
import numbers
import re
import time
from dataclasses import dataclass, replace

from reprieve import machine
from reprieve.errors import ReprieveError, quoted, whole_number

MAX_THREADS = 256
_MOST_BYTES = 1 << 50
_MOST_DEFAULT_BYTES = 8 << 30


@dataclass(frozen=True)
class Limits:
    threads: int
    deadline: float  # On the monotonic clock; infinite for no limit.
    memory: int  # The bytes that the search may add to the process.

    @classmethod
    def starting_now(
        cls, threads: object = None, time_limit: object = None, memory: object = None
    ) -> "Limits":
        """Check what a user asked for. None means what suits the machine, or no time limit."""
        if threads is None:
            threads = min(machine.cores(), MAX_THREADS)
        return cls(
            whole_number("threads", threads, 1, MAX_THREADS),
            time.monotonic() + read_seconds(time_limit),
            _default_memory() if memory is None else read_size(memory),
        )

    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time.monotonic())

    def part(self, fraction: float) -> "Limits":
        """The same limits with only a fraction of the time that is left."""
        return replace(self, deadline=time.monotonic() + fraction * self.seconds_left())


def read_seconds(seconds: object) -> float:
    if seconds is None:
        return math.inf
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, numbers.Real)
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
    return max(0, min(machine.memory() * 3 // 4 - machine.resident(), _MOST_DEFAULT_BYTES))
