"""Find ENABLE's equilibrium for every length, and write the table in docs/equilibrium.md.

uv run --group bench python -m bench.equilibria path/to/enable1.txt
"""

import argparse
import math
import time
from pathlib import Path

import reprieve
from bench.report import publish, table

LEAST_SHOWN = 0.005


def row(words: reprieve.WordList, length: int, seconds: float) -> list[object]:
    began = time.perf_counter()
    found = reprieve.equilibrium(words, length, time_limit=seconds)
    taken = time.perf_counter() - began
    verdict = reprieve.verify(found.strategy)
    if not verdict:
        raise SystemExit(verdict.reason)
    opening = [f"{key} {share:.0%}" for key, share in found.first.items() if share >= LEAST_SHOWN]
    return [
        length,
        f"{math.floor(found.lower * 1e4 + 1e-9) / 1e4:.4f}",
        f"{math.ceil(found.upper * 1e4 - 1e-9) / 1e4:.4f}",
        "proved" if found.proved else f"{found.upper - found.lower:.5f}",
        f"{taken:.0f}",
        ", ".join(opening),
        ", ".join(list(found.secrets)[:5]) if found.lower < 1 else "none can win",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="ENABLE")
    parser.add_argument("--time-limit", type=float, default=240, help="for each length")
    args = parser.parse_args()
    words = reprieve.load_words(args.words)
    rows = [row(words, length, args.time_limit) for length in words.lengths]
    headings = ["length", "lower", "upper", "gap", "s", "opening mix", "the setter's favourites"]
    publish("equilibrium.md", "enable", table(headings, rows))


if __name__ == "__main__":
    main()
