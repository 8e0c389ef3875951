"""Rank every first guess by the best result after it."""

import argparse

from reprieve.cli import options, output
from reprieve.service import solving


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_length(parser)
    options.add_position(parser)
    options.add_output(parser)
    options.add_request(parser)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        request = options.request(args, status)
        goal, results = request.goal, []
        scores = output.score_columns(goal, request.word_list.weight)
        table = output.Table({"length": 2, "letter": 1, **scores, "behind": 7, "proved": 3})
        for ranking in solving.openings(request):
            letters = [output.without(opening, "length") for opening in ranking]
            results.append({"length": ranking[0].length, "letters": letters})
            for one in [] if args.json else ranking:
                cells = output.score_cells(goal, one.cost, one.weight).values()
                proof = output.proof_cell(goal, one.cost, one.lower, one.weight)
                table.row(one.length, one.letter, *cells, one.cost - ranking[0].cost, proof)
    if args.json:
        output.print_result({"results": results}, request)
    return 0
