"""Run the benchmark and write its figures to the docs. Run nothing else meanwhile.

uv run --group bench python -m bench path/to/enable1.txt
"""

import argparse
import platform
import re
from collections.abc import Callable
from pathlib import Path

from bench import bots, hints, load, peer, reviews, search, sweeps
from bench.report import publish
from reprieve._core import newest_instructions  # noqa: PLC2701
from reprieve.system import machine


def describe_machine() -> str:
    cpu = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu.read_text()) if cpu.exists() else None
    return (
        f"Measured on {model[1] if model else platform.machine()}, {machine.cores()} cores,"
        f" the {newest_instructions().name} build, Python {platform.python_version()}."
    )


PARTS: dict[str, Callable[[Path], str]] = {
    "machine": lambda _: describe_machine(),
    "wins": search.wins,
    "whole-list": search.whole_list,
    "many-lives": search.many_lives,
    "growth": search.growth,
    "peer": lambda _: peer.compare(),
    "hints": lambda _: hints.measure(),
    "reviews": lambda _: reviews.measure(),
    "first-hints": lambda _: reviews.first_hints(),
    "grade": lambda _: bots.grading(),
    "gym": lambda _: bots.stepping(),
    "load": lambda _: load.measure(),
    "sweeps": sweeps.scaling,
    "splitting": sweeps.splitting,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("words", type=Path, help="ENABLE")
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
args = parser.parse_args()
for part in args.only:
    publish(
        "bots.md" if part in ("grade", "gym") else "benchmarks.md", part, PARTS[part](args.words)
    )
