"""All that depends on the operating system: cores, memory, processes, signals and consoles.

On Linux the figures come from the kernel's own files, as psutil knows nothing of containers and
takes longer to load than a hint takes.
"""

import io
import math
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen

_CGROUPS = Path("/sys/fs/cgroup")
_OWN_CGROUP = Path("/proc/self/cgroup")


def cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(min([allowed, *_core_quotas(_CGROUPS)]), 1)


def memory() -> int:
    """The bytes that the process may use, within any container."""
    return _memory(_CGROUPS)


def resident(process: int | None = None) -> int:
    """The bytes that a process holds now, by default this one."""
    if sys.platform == "linux":
        return _kilobytes(f"/proc/{process or 'self'}/status", "VmRSS")
    if sys.platform == "emscripten":  # Its memory never shrinks, so its size says little.
        return 0
    import psutil

    with suppress(psutil.NoSuchProcess):
        return int(psutil.Process(process).memory_info().rss)
    return 0


def is_running(process: int) -> bool:
    if sys.platform == "linux":
        return os.path.exists(f"/proc/{process}")
    import psutil

    return bool(psutil.pid_exists(process))


def cap_own_memory(most_bytes: int) -> None:
    """For a worker process. Only Linux holds a process to such a cap."""
    if sys.platform == "linux":
        import resource

        for kind, most in (resource.RLIMIT_DATA, most_bytes), (resource.RLIMIT_CORE, 0):
            with suppress(ValueError):  # It is lower already.
                resource.setrlimit(kind, (most, most))


def command_line(command: str) -> str | list[str]:
    """For `Popen` with no shell. On Windows each program splits its own."""
    if sys.platform == "win32":
        return command
    import shlex

    return list(map(os.path.expanduser, shlex.split(command)))


def kill_family(process: "Popen[bytes]") -> None:
    """A process that was started in a new session, and all that it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        import psutil

        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
        process.kill()


@contextmanager
def blocking_interrupts() -> Iterator[None]:
    """Threads and processes that start meanwhile never see a Ctrl-C, where the system allows."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it later would lift the block.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def prepare_streams() -> None:
    """So that any list's letters get through. Windows would give a pipe a code page of 256."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None and name != "stdin":  # The shell closed it.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper) and stream is getattr(sys, f"__{name}__"):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


# These are read once, as that takes longer than most hints.


@cache
def _core_quotas(root: Path) -> list[int]:
    quotas = [
        *_limits(root, "", "cpu.max"),
        *_limits(root, "cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    ]
    return [math.ceil(quota[0] / quota[1]) for quota in quotas if len(quota) == 2]


@cache
def _memory(root: Path) -> int:
    if sys.platform == "emscripten":  # Only the page can ask the browser.
        return int(os.environ["REPRIEVE_DEVICE_BYTES"])
    if sys.platform != "linux":
        import psutil

        return int(psutil.virtual_memory().total)
    files = ("", "memory.max"), ("", "memory.high"), ("memory", "memory.limit_in_bytes")
    limits = [number for file in files for limit in _limits(root, *file) for number in limit]
    return min([_kilobytes("/proc/meminfo", "MemTotal") or sys.maxsize, *limits])


def _limits(root: Path, controller: str, *names: str) -> Iterator[list[int]]:
    """A limit of the process's control group, and of each group above it.

    Version 1 has a tree for each controller, and version 2 one with no name. No limit is written
    as `max` or as -1, and both are left out.
    """
    rows = [line.split(":", 2) for line in _text(_OWN_CGROUP).splitlines()]
    own = Path(next((row[2][1:] for row in rows if controller in row[1].split(",")), ""))
    for group in (own, *own.parents):
        fields = " ".join(_text(root / controller / group / name) for name in names).split()
        yield [int(field) for field in fields if field.isdigit()]


def _kilobytes(path: str, name: str) -> int:
    found = re.search(rf"{name}:\s*(\d+) kB", _text(Path(path)))
    return 1024 * int(found[1]) if found else 0


def _text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
