"""Benchmarks of the search. None uses a stored result or the opening book."""

import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import reprieve
from bench.process import Run, solve
from bench.report import table
from reprieve.system import machine

BASELINE_SECONDS = 20
MOST_PAIRS = 9
REPEAT_SECONDS = 12
LENGTHS = range(3, 10)
HARDEST = [(4, 10), (5, 8), (5, 9), (5, 10), (6, 7), (6, 8), (6, 9), (6, 10), (7, 7), (7, 8)]


def wins(words: Path) -> str:
    listed = reprieve.load_words(words)
    rows: list[list[object]] = []
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder) / "method_2001"
        source = Path(__file__).with_name("method_2001.cpp")
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, "-O3", "-std=c++17", source, "-o", baseline], check=True)
        for length in LENGTHS:
            pairs = _on_one_and_all_threads(words, length)
            one, every = pairs[0]
            seconds = [[run.total("seconds") for run in pair] for pair in pairs]
            alone, together = map(median, zip(*seconds, strict=True))
            speed_up = median(slow / fast for slow, fast in seconds)
            rows.append(
                [
                    *(length, one.total("words") - one.total("cost"), one.total("nodes")),
                    *(f"{alone:.2f}", f"{together:.2f}", f"{speed_up:.2f}", every.peak),
                    *_method_2001(baseline, list(listed.of_length(length)), alone),
                ]
            )
    headings = ["length", "wins", "nodes", "1 thread, s", f"{machine.cores()} threads, s"]
    headings += ["speed-up", "peak MiB", "2001: wins", "2001: s", "2001 / 1 thread"]
    return table(headings, rows)


def _on_one_and_all_threads(words: Path, length: int) -> list[tuple[Run, Run]]:
    """Pairs of runs, repeated where they are short enough for one hiccup to spoil them."""
    pairs: list[tuple[Run, Run]] = []
    while len(pairs) < MOST_PAIRS and sum(one.seconds for one, _ in pairs) < REPEAT_SECONDS:
        options = words, "--length", length
        pairs.append((solve(*options, "--threads", 1), solve(*options)))
    return pairs


def _method_2001(program: Path, words: list[str], our_seconds: float) -> list[object]:
    start = time.perf_counter()
    try:
        output = subprocess.check_output(
            [program, "6"], input="\n".join(words), text=True, timeout=BASELINE_SECONDS
        )
    except subprocess.TimeoutExpired:
        return ["-", f"> {BASELINE_SECONDS}", f"> {BASELINE_SECONDS / our_seconds:.1f}"]
    seconds = time.perf_counter() - start
    return [
        len(words) - json.loads(output)["cost"],
        f"{seconds:.2f}",
        f"{seconds / our_seconds:.1f}",
    ]


def whole_list(words: Path) -> str:
    cases = [
        "--objective wins",
        "--objective misses",
        *(f"--objective misses --memory {size}" for size in ("1G", "250M", "150M")),
        "--objective worst-case",
        "--length 7 --memory 500M",
        "--length 7 --memory 100M",
        *(f"--length 7 --lives 8 --time-limit {seconds}" for seconds in (1, 3, 9)),
        "--length 7 --objective misses --time-limit 1",
    ]
    runs = ((case, solve(words, *case.split())) for case in cases)
    rows = [[f"`{case}`", _bounds(run, case), f"{run.seconds:.1f}", run.peak] for case, run in runs]
    return table(["options", "cost", "process, s", "peak MiB"], rows)


def many_lives(words: Path) -> str:
    rows = []
    for length, lives in HARDEST:
        run = solve(words, "--length", length, "--lives", lives, "--memory", "2G")
        rows.append([length, lives, _bounds(run, "wins"), f"{run.seconds:.1f}", run.peak])
    return table(["length", "lives", "words lost", "process, s", "peak MiB"], rows)


def _bounds(run: Run, case: str) -> str:
    total = max if "worst-case" in case else sum
    cost = total(result["cost"] for result in run.results)
    if all(result["proved"] for result in run.results):
        return f"{cost:,}, proved"
    return f"{total(result['lower'] for result in run.results):,} to {cost:,}"


def growth(words: Path) -> str:
    six = list(reprieve.load_words(words).of_length(6))
    random.Random(0).shuffle(six)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder) / "sample.txt"
        for percent in (10, 25, 50, 75, 100):
            sample.write_text("\n".join(six[: len(six) * percent // 100]), encoding="utf-8")
            run = solve(sample, "--threads", 1)
            figures = run.total("words"), run.total("nodes"), f"{run.total('seconds'):.2f}"
            rows.append([f"{percent}%", *figures, run.peak])
    return table(["share", "words", "nodes", "1 thread, s", "peak MiB"], rows)
