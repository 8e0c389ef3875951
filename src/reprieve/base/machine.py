"""How many cores and how much memory this process may use, within any container."""

import math
import os
import resource
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_CGROUPS = Path("/sys/fs/cgroup")
_OWN_CGROUP = Path("/proc/self/cgroup")


def cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(min([allowed, *_core_quotas(_CGROUPS)]), 1)


def memory() -> int:
    """In bytes."""
    return _memory(_CGROUPS)


# These are read once, as that takes longer than most hints.


@cache
def _core_quotas(root: Path) -> list[int]:
    quotas = list(_limits(root, "cpu.max"))
    quotas.append(_numbers(root / "cpu/cpu.cfs_quota_us", root / "cpu/cpu.cfs_period_us"))
    return [math.ceil(quota[0] / quota[1]) for quota in quotas if len(quota) == 2]


@cache
def _memory(root: Path) -> int:
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for limit in (*_limits(root, "memory.max"), _numbers(root / "memory/memory.limit_in_bytes")):
        limits += limit
    return min(limits)


def resident() -> int:
    """The bytes that the process holds now or, where that is not known, at its peak."""
    pages = _numbers(Path("/proc/self/statm"))
    if pages:
        return pages[1] * os.sysconf("SC_PAGE_SIZE")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def _limits(root: Path, name: str) -> Iterator[list[int]]:
    """A version 2 limit of the process's control group, and of each group above it."""
    lines = _text(_OWN_CGROUP).splitlines()
    own = Path(next((line[4:] for line in lines if line.startswith("0::/")), ""))
    for group in (own, *own.parents):
        yield _numbers(root / group / name)


def _numbers(*paths: Path) -> list[int]:
    """No limit is written as `max` or as -1, and both are left out."""
    return [int(field) for path in paths for field in _text(path).split() if field.isdigit()]


def _text(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
