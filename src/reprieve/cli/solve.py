"""Find the best strategy for each word length."""

import argparse
from dataclasses import asdict

from reprieve.analysis.solve_files import SolveFiles
from reprieve.cli import options, output, request
from reprieve.engine.job import Progress
from reprieve.engine.results import Solution, joined
from reprieve.game import Goal
from reprieve.words import tasks_for

_FIELDS = "length words weight cost lower proved first greedy nodes seconds"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_length(parser)
    options.add_position(parser)
    parser.add_argument("--first", metavar="LETTER", help="force the first guess")
    parser.add_argument(
        "--output", metavar="FILE", help="save the strategy, gzipped if FILE ends in .gz"
    )
    parser.add_argument(
        "--certificate", metavar="FILE", help="also write a proof that no strategy is better"
    )
    options.add_overwrite(parser)
    options.add_output(parser)
    options.add_request(parser)


def run(args: argparse.Namespace) -> int:
    files = SolveFiles(args.output, args.certificate, args.overwrite)
    with output.Status(args.quiet) as status:
        solver = request.solver(args, status).forgetful()
        goal, lengths = solver.goal, []
        scores = output.score_columns(goal, solver.words.weight)
        greedy = {f"greedy {heading}": width for heading, width in scores.items()}
        table = output.Table({"length": 3, "words": 7, "first": 1, **scores, **greedy, "proved": 3})
        missed = request.missed(args, solver.words.spelling)
        start = {"board": args.board, "missed": missed, "first": args.first}
        files.require_writable(solver, lambda: tasks_for(solver.words, goal, args.length, **start))
        for solution in solver.solutions(args.length, **start):
            lengths.append(solution)
            if not args.json:
                table.row(*_cells(goal, solution))
    whole = joined(lengths)
    with output.Status(args.quiet) as status:
        proved = files.write(solver.but(progress=_teller(status)), whole.strategy)
    results = list(map(_result, lengths)) if args.json else []
    for result, bound in zip(results, proved.values(), strict=False):
        result["certified"] = bound
    if args.json:
        output.print_json({"objective": goal.objective, "lives": goal.lives, "results": results})
    elif len(lengths) > 1:
        table.row(*_cells(goal, whole))
    if len(whole.strategy.games) > len(lengths) and not args.json and not args.quiet:
        output.note(
            "spaces, punctuation or given letters split a length into shapes, and `first` is"
            " for the commonest: --json has them all"
        )
    return 0


def _teller(status: output.Status) -> Progress:
    return lambda length, steps: status.tell(f"length {length}: certifying, {steps:,} positions")


def _result(solution: Solution) -> dict[str, object]:
    shapes = {"shapes": list(map(asdict, solution.shapes)), "hidden": solution.hidden}
    return output.fields(solution, _FIELDS) | (shapes if len(solution.strategy.games) > 1 else {})


def _cells(goal: Goal, solution: Solution) -> list[object]:
    return [
        *(solution.length or "all", solution.words, solution.first or ""),
        *output.score_cells(goal, solution.cost, solution.weight).values(),
        *output.score_cells(goal, solution.greedy, solution.weight).values(),
        output.proof_cell(goal, solution.cost, solution.lower, solution.weight),
    ]
