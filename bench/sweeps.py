"""Sweeps on one worker and on two, and what splitting one case could gain on more."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from bench.process import REPRIEVE
from bench.report import table

PAIRS = 5
# Without cached bytecode, every process would first compile Dask.
_ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


def _sweep(words: Path, workers: int, *options: object) -> tuple[float, dict[str, float]]:
    """The whole command's seconds, and those of each part."""
    with tempfile.TemporaryDirectory() as folder:
        command = [REPRIEVE, "sweep", "--words", words, "--output", folder, "--threads", workers]
        began = time.perf_counter()
        subprocess.check_output(list(map(str, [*command, "--quiet", *options])), env=_ENVIRONMENT)
        seconds = time.perf_counter() - began
        paths = Path(folder).glob("parts/*.json")
        return seconds, {path.stem: json.loads(path.read_text())["seconds"] for path in paths}


def scaling(words: Path) -> str:
    _sweep(words, 1, "--length", 2)  # It fills the cache of bytecode.
    pairs = [[_sweep(words, n, "--lives", "1-6")[0] for n in (1, 2)] for _ in range(PAIRS)]
    rows = [[f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"] for one, two in pairs]
    median = statistics.median(one / two for one, two in pairs)
    return (
        f"{table(['1 worker, s', '2 workers, s', 'speed-up'], rows)}\n\nThe median is {median:.2f}."
    )


def _span(seconds: Sequence[float], workers: int) -> float:
    """When the last part would end, if each went to the first free worker, longest first."""
    loads = [0.0] * workers
    for part in sorted(seconds, reverse=True):
        loads[loads.index(min(loads))] += part
    return max(loads)


def splitting(words: Path) -> str:
    rows = []
    for length in (6, 7):
        (whole,) = _sweep(words, 1, "--length", length, "--split", "never")[1].values()
        parts = _sweep(words, 1, "--length", length, "--split", "always")[1]
        groups = [seconds for name, seconds in parts.items() if ".groups-" in name]
        letters = [seconds for name, seconds in parts.items() if ".letter-" in name]
        measured = whole, sum(groups + letters), max(groups), max(letters)
        gains = (whole / (_span(groups, n) + _span(letters, n)) for n in (2, 8, 64))
        rows.append([length, len(groups + letters), *(f"{n:.1f}" for n in (*measured, *gains))])
    headings = [
        "length",
        "parts",
        "whole, s",
        "all parts, s",
        "largest group, s",
        "largest letter, s",
    ]
    return table([*headings, *(f"estimate, {n} workers" for n in (2, 8, 64))], rows)
