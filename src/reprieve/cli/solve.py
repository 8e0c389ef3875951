"""Find the best strategy for each word length."""

import argparse

from reprieve.cli import options, output
from reprieve.service import solving
from reprieve.service.types import Goal, Solution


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
    def print_row(solution: Solution) -> None:
        if not args.json:
            table.row(*_cells(goal, solution))

    with output.Status(args.quiet) as status:
        request = options.request(args, status)
        goal, files = request.goal, (args.output, args.certificate, args.overwrite)
        scores = output.score_columns(goal, request.word_list.weight)
        greedy = {f"greedy {heading}": width for heading, width in scores.items()}
        table = output.Table({"length": 3, "words": 7, "first": 1, **scores, **greedy, "proved": 3})
        whole, lengths = solving.solve(request, args.first, *files, print_row)
    if args.json:
        results = list(map(_result, lengths))
        output.print_result(
            {"objective": goal.objective, "lives": goal.lives, "results": results}, request
        )
    elif len(lengths) > 1:
        print_row(whole)
    if len(whole.strategy.games) > len(lengths) and not args.json and not args.quiet:
        output.note(
            "spaces, punctuation or given letters split a length into shapes, and `first` is"
            " for the commonest: --json has them all"
        )
    return 0


def _result(solution: Solution) -> dict[str, object]:
    unused = ["shapes", "hidden"] * (len(solution.strategy.games) == 1)
    unused += ["certified"] * (solution.certified is None)
    return output.without(solution, "objective", "lives", *unused)


def _cells(goal: Goal, solution: Solution) -> list[object]:
    return [
        *(solution.length or "all", solution.words, solution.first or ""),
        *output.score_cells(goal, solution.cost, solution.weight).values(),
        *output.score_cells(goal, solution.greedy, solution.weight).values(),
        output.proof_cell(goal, solution.cost, solution.lower, solution.weight),
    ]
