"""Find the best strategy for each word length."""

import argparse
import os

from reprieve.atomic import require_writable
from reprieve.cli import options, output
from reprieve.errors import ReprieveError
from reprieve.solver import Solution, solve_tasks, summarise
from reprieve.task import tasks_for

_FIELDS = "length words weight cost lower proved first greedy nodes seconds"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_length(parser)
    options.add_position(parser)
    parser.add_argument("--first", metavar="LETTER", help="force the first guess")
    parser.add_argument(
        "--output", metavar="FILE", help="save the strategy, gzipped if FILE ends in .gz"
    )
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser)


def run(args: argparse.Namespace) -> int:
    goal, limits = options.goal(args), options.limits(args)
    if args.output is not None:
        _check_output(args.output, args.words or "")
    tasks = tasks_for(options.words(args), goal, args.length, args.board, args.missed, args.first)
    scores = output.score_columns(
        goal.objective, len(f"{10 * sum(sum(task.weights) for task in tasks):,}")
    )
    greedy = {f"greedy {heading}": width for heading, width in scores.items()}
    table = output.Table({"length": 3, "words": 7, "first": 1, **scores, **greedy, "proved": 3})
    parts = []
    with output.progress(args.quiet) as progress:
        limits = options.less_resident(args, limits)
        for part in solve_tasks(tasks, limits, progress, cache=not args.no_cache):
            parts.append(part)
            if not args.json:
                table.row(*_cells(summarise([part])))
    whole = summarise(parts)
    if args.output is not None:
        whole.strategy.save(args.output)
    if args.json:
        results = [output.fields(summarise([part]), _FIELDS) for part in parts]
        output.print_json({"objective": goal.objective, "lives": goal.lives, "results": results})
    elif len(parts) > 1:
        table.row(*_cells(whole))
    return 0


def _check_output(path: str, words: str) -> None:
    if path == "-":
        raise ReprieveError("--output must name a file: standard output has the results")
    require_writable(path)
    if os.path.exists(path) and os.path.exists(words) and os.path.samefile(path, words):
        raise ReprieveError("--output would overwrite the word list")


def _cells(solution: Solution) -> list[object]:
    objective, weight = solution.objective, solution.weight
    return [
        *(solution.length or "all", solution.words, solution.first or ""),
        *output.score_cells(objective, solution.cost, weight),
        *output.score_cells(objective, solution.greedy, weight),
        output.proof_cell(objective, solution.cost, solution.lower, weight),
    ]
