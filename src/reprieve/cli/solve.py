"""Find the best strategy for each word length."""

import argparse

from reprieve.cli import options, output
from reprieve.solver import Solution, Solved, solve_tasks, summarise
from reprieve.task import by_length, tasks_for

_FIELDS = "length words weight cost lower proved first greedy nodes seconds"
_SHAPE_FIELDS = "words weight cost lower proved first"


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
    options.check_output(args)
    tasks = tasks_for(options.words(args), goal, args.length, args.board, args.missed, args.first)
    scores = output.score_columns(
        goal.objective, len(f"{10 * sum(sum(task.weights) for task in tasks):,}")
    )
    greedy = {f"greedy {heading}": width for heading, width in scores.items()}
    table = output.Table({"length": 3, "words": 7, "first": 1, **scores, **greedy, "proved": 3})
    lengths = []
    with output.progress(args.quiet) as progress:
        limits = options.less_resident(args, limits)
        solved = solve_tasks(tasks, limits, progress, cache=not args.no_cache)
        for shapes in by_length(tasks, solved):
            lengths.append(shapes)
            if not args.json:
                table.row(*_cells(summarise(shapes)))
    whole = summarise([part for shapes in lengths for part in shapes])
    if args.output is not None:
        whole.strategy.save(args.output)
    if args.json:
        results = list(map(_result, lengths))
        output.print_json({"objective": goal.objective, "lives": goal.lives, "results": results})
    elif len(lengths) > 1:
        table.row(*_cells(whole))
    if len(tasks) > len(lengths) and not args.json and not args.quiet:
        output.note(
            "spaces, hyphens, apostrophes or digits split a length into shapes, and `first` is"
            " for the commonest: --json has them all"
        )
    return 0


def _result(shapes: list[Solved]) -> dict[str, object]:
    result = output.fields(summarise(shapes), _FIELDS)
    if len(shapes) > 1:
        result["shapes"] = [
            {"board": part.task.start.board} | output.fields(summarise([part]), _SHAPE_FIELDS)
            for part in shapes
        ]
    return result


def _cells(solution: Solution) -> list[object]:
    objective, weight = solution.objective, solution.weight
    return [
        *(solution.length or "all", solution.words, solution.first or ""),
        *output.score_cells(objective, solution.cost, weight),
        *output.score_cells(objective, solution.greedy, weight),
        output.proof_cell(objective, solution.cost, solution.lower, weight),
    ]
