"""Rank every first guess by its exact cost."""

import argparse

from reprieve.cli import options, output, request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_length(parser)
    options.add_position(parser)
    options.add_output(parser)
    options.add_request(parser)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        solver = request.solver(args, status).forgetful()
        goal, results = solver.goal, []
        scores = output.score_columns(goal, solver.words.weight)
        table = output.Table({"length": 2, "letter": 1, **scores, "behind": 7, "proved": 3})
        missed = request.missed(args, solver.words.spelling)
        for ranking in solver.openings(args.length, board=args.board, missed=missed):
            letters = [output.fields(opening, "letter cost lower proved") for opening in ranking]
            results.append({"length": ranking[0].length, "letters": letters})
            for one in [] if args.json else ranking:
                cells = output.score_cells(goal, one.cost, one.weight).values()
                proof = output.proof_cell(goal, one.cost, one.lower, one.weight)
                table.row(one.length, one.letter, *cells, one.cost - ranking[0].cost, proof)
    if args.json:
        output.print_json({"results": results})
    return 0
