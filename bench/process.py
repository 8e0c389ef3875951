"""Timing a command as a whole process."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

REPRIEVE = str(Path(sys.executable).with_name("reprieve"))

# A child's peak memory starts from its parent's, so a bare interpreter starts it and reports it.
_METER = """
import os, sys
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
_, status, usage = os.wait4(child, 0)
print(usage.ru_maxrss if sys.platform == "darwin" else usage.ru_maxrss * 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Run:
    results: list[dict[str, Any]]
    seconds: float
    peak_bytes: int

    def total(self, field: str) -> Any:
        return sum(result[field] for result in self.results)

    @property
    def peak(self) -> str:
        return f"{self.peak_bytes >> 20:,}"


def solve(words: Path, *options: object) -> Run:
    return run("solve", "--words", words, *options)


def run(*arguments: object) -> Run:
    command = [REPRIEVE, *arguments, "--no-cache", "--json", "--quiet"]
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-S", "-c", _METER, *map(str, command)])
    seconds = time.perf_counter() - start
    answer, peak = output.splitlines()
    return Run(json.loads(answer)["results"], seconds, int(peak))
