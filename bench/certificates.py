"""Certify and check ENABLE's results, and write the sizes and times into the docs.

    uv run --group bench python -m bench.certificates path/to/enable1.txt

That is every length with six lives. Each result that the checker confirms is marked in
docs/results.json and docs/results.md.
"""

import argparse
import tempfile
from pathlib import Path
from typing import NamedTuple

import reprieve
from bench import process, results
from bench.report import publish, table
from reprieve.game.goal import DEFAULT_LIVES, OBJECTIVES

LONGEST_ALONE = 9  # Longer words share a row.


class Row(NamedTuple):
    name: object
    cost: int
    size: int
    plain_seconds: float
    solve_seconds: float
    check_seconds: float
    solve_peak: int
    check_peak: int

    def cells(self) -> list[object]:
        seconds = self.plain_seconds, self.solve_seconds, self.check_seconds
        return [
            *(self.name, self.cost, f"{self.size / 1e6:.2f}"),
            *(f"{part:.1f}" for part in seconds),
            *(self.solve_peak >> 20, self.check_peak >> 20),
        ]


def measure(words: Path, goal: reprieve.Goal, lengths: list[int], cases: results.Cases) -> Row:
    asked = "--objective", goal.objective, "--length", ",".join(map(str, lengths))
    with tempfile.TemporaryDirectory() as folder:
        strategy, proof = Path(folder, "strategy.json"), Path(folder, "proof")
        plain = process.solve(words, *asked, "--output", strategy)
        solved = process.solve(words, *asked, "--output", strategy, "--certificate", proof)
        checked = process.run("verify", strategy, "--certificate", proof)
        size = proof.stat().st_size
    for result in checked.results:
        case = cases[goal.objective, result["length"], DEFAULT_LIVES * goal.has_lives]
        if not (result["optimal"] and result["cost"] == case["cost"]):
            raise SystemExit(f"{result} does not confirm the stored result, {case}")
        case["certified"] = True
    row = Row(
        lengths[0] if len(lengths) == 1 else f"{lengths[0]}–{lengths[-1]}",
        goal.total(result["cost"] for result in checked.results),
        *(size, plain.seconds, solved.seconds, checked.seconds),
        *(solved.peak_bytes, checked.peak_bytes),
    )
    print(*row.cells(), flush=True)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="ENABLE")
    parser.add_argument("--objective", choices=OBJECTIVES, default="wins")
    args = parser.parse_args()
    goal, cases = reprieve.Goal(args.objective), results.load()
    lengths = reprieve.load_words(args.words).lengths
    groups = [[length] for length in lengths if length <= LONGEST_ALONE]
    groups.append([length for length in lengths if length > LONGEST_ALONE])
    rows = [measure(args.words, goal, group, cases) for group in groups]

    _, costs, *amounts, solve_peaks, check_peaks = zip(*rows, strict=True)
    size, plain, solve, check = map(sum, amounts)
    rows.append(
        Row("all", goal.total(costs), size, plain, solve, check, max(solve_peaks), max(check_peaks))
    )
    headings = ["length", "cost", "file, MB", "plain solve, s", "with certificate, s", "verify, s"]
    headings += ["solve, peak MiB", "verify, peak MiB"]
    publish("certificates.md", goal.objective, table(headings, map(Row.cells, rows)))
    results.save(cases)
    publish("results.md", "objectives", results.objectives_table(cases, lengths))


if __name__ == "__main__":
    main()
