"""Find the best strategy for each word length."""

import argparse
from collections.abc import Iterable

from reprieve.cli import options, output
from reprieve.rules import Goal
from reprieve.solver import Solution, Solved, solve_tasks, summarise, tasks_for

_FIELDS = "length words weight cost lower proved first greedy nodes seconds"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser)


def run(args: argparse.Namespace) -> int:
    goal, limits = options.goal(args), options.limits(args)
    tasks = tasks_for(options.words(args), args.length, goal)
    with output.progress(args.quiet) as progress:
        parts = solve_tasks(tasks, options.less_resident(args, limits), progress)
        if not args.json:
            _print_table(goal, parts, sum(sum(task.weights) for task in tasks))
            return 0
        results = [output.fields(summarise([part]), _FIELDS) for part in parts]
    output.print_json({"objective": goal.objective, "lives": goal.lives, "results": results})
    return 0


def _print_table(goal: Goal, parts: Iterable[Solved], weight: int) -> None:
    wide = len(f"{10 * weight:,}")
    scores = {
        "wins": {"wins": wide, "win rate": 8, "greedy wins": wide, "greedy rate": 8},
        "misses": {"misses": wide, "mean": 6, "greedy misses": wide, "greedy mean": 6},
        "worst-case": {"most misses": 2, "lives needed": 2, "greedy most": 2},
    }[goal.objective]
    table = output.Table({"length": 3, "words": 7, "first": 1, **scores, "proved": 3})
    done = []
    for part in parts:
        done.append(part)
        table.row(*_cells(summarise([part])))
    if len(done) > 1:
        table.row(*_cells(summarise(done)))


def _cells(solution: Solution) -> list[object]:
    cost, greedy, weight = solution.cost, solution.greedy, solution.weight
    scores: list[object]
    if solution.objective == "wins":
        scores = [weight - cost, output.percent(weight - cost, weight)]
        scores += [weight - greedy, output.percent(weight - greedy, weight)]
        bound = f"no: at most {weight - solution.lower:,} wins"
    else:
        scores = [cost, cost + 1, greedy]
        if solution.objective == "misses":
            scores = [cost, output.mean(cost, weight), greedy, output.mean(greedy, weight)]
        bound = f"no: at least {solution.lower:,} misses"
    start = [solution.length or "all", solution.words, solution.first or ""]
    return [*start, *scores, "yes" if solution.proved else bound]
