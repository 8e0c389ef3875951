"""A sweep's results as JSON, as CSV and as a plot."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure

from reprieve.engine import Solution
from reprieve.game import Goal
from reprieve.sweeps.cases import Case, Grid, lay_out
from reprieve.sweeps.folder import VERSION, Folder
from reprieve.words import WordList

_FIELDS = "objective lives length words weight cost lower proved first greedy nodes seconds"

Rates = Mapping[tuple[int, int], tuple[float, float]]  # By length and lives: reached, and bound.


def rows(solutions: Sequence[Solution]) -> list[dict[str, object]]:
    return [{name: getattr(one, name) for name in _FIELDS.split()} for one in solutions]


def everything(
    folder: Folder, words: WordList, grid: Grid, latest: Sequence[Case]
) -> list[Solution]:
    """The cases of the latest run, and those that earlier ones finished."""
    combinations = lay_out(words, folder.lengths(), replace(grid, lives=folder.lives))
    known = {case.name: case for case in latest}
    for _, case in combinations:
        if known.setdefault(case.name, case) is case and not case.is_finished:
            for number in range(len(case.games)):
                if done := folder.fetch(case.piece(number), "left out"):
                    case.done[number] = done
    cases = ((goal, known[case.name]) for goal, case in combinations)
    return [case.solution(goal) for goal, case in cases if case.is_finished]


def write(folder: Folder, solutions: Sequence[Solution]) -> None:
    results, table = rows(solutions), io.StringIO()
    document = {"version": VERSION, "results": results, "provenance": folder.provenance}
    folder.write("results.json", json.dumps(document).encode())
    writer = csv.DictWriter(table, _FIELDS.split())
    writer.writeheader()
    writer.writerows(results)
    folder.write("results.csv", table.getvalue().encode())
    rates: dict[tuple[int, int], tuple[float, float]] = {}
    for one in solutions:
        if Goal(one.objective).has_lives and one.weight and one.length:
            rate, bound = rates.get((one.length, one.lives), (0.0, 0.0))  # Of another first letter.
            own = 1 - one.cost / one.weight, 1 - one.lower / one.weight
            rates[one.length, one.lives] = max(rate, own[0]), max(bound, own[1])
    if rates:
        folder.write("wins.svg", plot(rates, "Best play"))


def plot(rates: Rates, title: str) -> bytes:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    all_lives = sorted({lives for _, lives in rates})
    for index, lives in enumerate(all_lives):
        lengths = sorted(length for length, own in rates if own == lives)
        reached = [100 * rates[length, lives][0] for length in lengths]
        bounds = [100 * rates[length, lives][1] for length in lengths]
        colour = colormaps["viridis"](0.9 * index / max(len(all_lives) - 1, 1))
        marker = "osD^v"[index % 5]
        axes.plot(lengths, reached, marker=marker, markersize=4, color=colour, label=lives)
        axes.vlines(lengths, reached, bounds, color="red")
    ticks = sorted({length for length, _ in rates})
    axes.set(xlabel="length", ylabel="won, %", xticks=ticks, ylim=(0, 102))
    axes.set_title(f"{title} (a red bar rises to the bound where a value is not proved)", size=10)
    axes.grid(alpha=0.3)
    figure.legend(title="lives", loc="outside right center", reverse=True)
    image = io.BytesIO()
    with rc_context({"svg.hashsalt": "reprieve", "svg.fonttype": "none"}):
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return image.getvalue()
