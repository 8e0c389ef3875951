"""Solve ENABLE for every objective, and write docs/results.json, its tables and its plot.

    uv run --group bench python -m bench.results path/to/enable1.txt

Proved values in results.json are kept, so a run with a longer --time-limit closes more gaps.
"""

import argparse
import json
from pathlib import Path

import reprieve
from bench.report import DOCS, publish, table
from reprieve.sweeps import report
from reprieve.system.files import replacing

STORE = DOCS / "results.json"
FORMAT_VERSION = 1
LIVES = range(1, 11)
LONGEST_SHOWN = 14

Case = dict[str, int]
Cases = dict[tuple[str, int, int], Case]  # By objective, length and lives (0 if they play no part).


def load() -> Cases:
    rows = json.loads(STORE.read_text())["cases"] if STORE.exists() else []
    return {(row.pop("objective"), row.pop("length"), row.pop("lives")): row for row in rows}


def save(cases: Cases) -> None:
    names = "objective", "length", "lives"
    rows = (json.dumps(dict(zip(names, key, strict=True)) | cases[key]) for key in sorted(cases))
    lines = ",\n".join(rows)
    with replacing(STORE) as file:
        file.write(f'{{"version": {FORMAT_VERSION}, "cases": [\n{lines}\n]}}\n'.encode())


def compute(words: reprieve.WordList, cases: Cases, seconds: float) -> None:
    goals = [("misses", 0), ("worst-case", 0), *(("wins", lives) for lives in LIVES)]
    for objective, lives in goals:
        for length in words.lengths:
            known = cases.get((objective, length, lives))
            if known and known["lower"] == known["cost"]:
                continue
            limit = seconds if lives > 6 else None
            found = reprieve.solve(
                words, length, objective=objective, lives=lives or 1, time_limit=limit, cache=False
            )
            cases[objective, length, lives] = {
                "words": found.words,
                "cost": min(found.cost, known["cost"] if known else found.cost),
                "lower": max(found.lower, known["lower"] if known else 0),
                "greedy": found.greedy,
            }
            save(cases)


def span(low: int, high: int) -> str:
    return f"{low:,}" if low == high else f"*{low:,}–{high:,}*"


def wins(case: Case) -> str:
    return span(case["words"] - case["cost"], case["words"] - case["lower"])


def marked(text: str, case: Case) -> str:
    """bench.certificates notes which results it has certified."""
    return text + " ✓" * case.get("certified", False)


def objectives_table(cases: Cases, lengths: list[int]) -> str:
    rows = []
    for length in lengths:
        won, misses = cases["wins", length, 6], cases["misses", length, 0]
        worst, words = cases["worst-case", length, 0], won["words"]
        rows.append(
            [
                *(length, words, marked(wins(won), won), words - won["greedy"]),
                marked(span(misses["lower"], misses["cost"]), misses),
                *(f"{misses['cost'] / words:.3f}", misses["greedy"]),
                *(marked(span(worst["lower"], worst["cost"]), worst), worst["greedy"]),
            ]
        )
    headings = ["length", "words", "wins", "greedy", "misses", "a word", "greedy"]
    return table([*headings, "worst case", "greedy"], rows)


def lives_table(cases: Cases, lengths: list[int]) -> str:
    rows = [
        [length, *(wins(cases["wins", length, lives]) for lives in LIVES)] for length in lengths
    ]
    return table(["length", "1 life", *LIVES[1:]], rows)


def singulars_table(path: Path, cases: Cases) -> str:
    words, rows = reprieve.load_words(path, exclude=["plurals"]), []
    for length in range(2, LONGEST_SHOWN + 1):
        found, whole = reprieve.solve(words, length, cache=False), cases["wins", length, 6]
        rates = 1 - found.cost / found.words, 1 - whole["cost"] / whole["words"]
        rows.append(
            [length, found.words, found.words - found.cost, *(f"{rate:.2%}" for rate in rates)]
        )
    return table(["length", "words", "wins", "rate", "rate with plurals"], rows)


def plot(cases: Cases, lengths: list[int]) -> None:
    rates = {
        (length, lives): (1 - case["cost"] / case["words"], 1 - case["lower"] / case["words"])
        for (objective, length, lives), case in cases.items()
        if objective == "wins" and length in lengths
    }
    with replacing(DOCS / "lives.svg") as file:
        file.write(report.plot(rates, "Best play on ENABLE"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="ENABLE")
    parser.add_argument("--time-limit", type=float, default=30, help="for each case past 6 lives")
    args = parser.parse_args()
    words, cases = reprieve.load_words(args.words), load()
    compute(words, cases, args.time_limit)
    shown = [length for length in words.lengths if length <= LONGEST_SHOWN]
    publish("results.md", "objectives", objectives_table(cases, words.lengths))
    publish("results.md", "lives", lives_table(cases, shown))
    publish("results.md", "singulars", singulars_table(args.words, cases))
    plot(cases, shown)


if __name__ == "__main__":
    main()
