"""How many cores and how much memory this process may use, within any container."""

import math
import os
import resource
import sys
from functools import cache
from pathlib import Path

_CGROUPS = Path("/sys/fs/cgroup")
_OWN_CGROUP = Path("/proc/self/cgroup")
_STATM = Path("/proc/self/statm")


def cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    old_names = "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"
    for quota in _limits(_CGROUPS, "cpu.max", old_names):
        if len(quota) == 2:
            allowed = min(allowed, math.ceil(quota[0] / quota[1]))
    return max(allowed, 1)


def memory() -> int:
    """In bytes."""
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for limit in _limits(_CGROUPS, "memory.max", ("memory/memory.limit_in_bytes",)):
        limits += limit
    return min(limits)


def resident() -> int:
    """The bytes that the process holds now or, where that is not known, at its peak."""
    pages = _numbers(_STATM)
    if pages:
        return pages[1] * os.sysconf("SC_PAGE_SIZE")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


@cache  # Reading them takes longer than most hints.
def _limits(root: Path, name: str, old_names: tuple[str, ...]) -> list[list[int]]:
    """Version 2's limit on the process's control group and on each above it; and version 1's."""
    lines = _text(_OWN_CGROUP).splitlines()
    own = Path(next((line[4:] for line in lines if line.startswith("0::/")), ""))
    limits = [_numbers(root / group / name) for group in (own, *own.parents)]
    return [*limits, _numbers(*(root / old for old in old_names))]


def _numbers(*paths: Path) -> list[int]:
    """No limit is written as `max` or as -1, and both are left out."""
    return [int(field) for path in paths for field in _text(path).split() if field.isdigit()]


def _text(path: Path) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
