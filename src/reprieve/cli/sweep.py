"""Solve many lengths, lives, objectives and first letters, on this machine or a Dask cluster."""

import argparse
import logging
from collections.abc import Sequence

from reprieve.cli import options, output
from reprieve.service import sweeps
from reprieve.service.types import DEFAULT_LIVES, OBJECTIVES, Goal, Solution


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--output",
        metavar="DIR",
        required=True,
        help="keeps every result; a later run goes on, and may add lengths or lives",
    )
    options.add_length(parser)
    parser.add_argument(
        "--lives", type=options.numbers, default=[DEFAULT_LIVES], help="such as 4-8 (default: 6)"
    )
    parser.add_argument(
        "--objective", action="append", metavar="NAMES", help=f"of {','.join(OBJECTIVES)}"
    )
    parser.add_argument("--first", metavar="LETTERS", help="force each of these first guesses")
    options.add_given(parser)
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="of a Dask cluster (default: start a local one)"
    )
    parser.add_argument(
        "--split",
        choices=sweeps.SPLITS,
        default="auto",
        help="a case among workers (default: where enough of them would be idle)",
    )
    options.add_output(parser)
    options.add_words(parser)
    about = "Threads and memory are for a local cluster; the time is for each case or part."
    options.add_limits(parser.add_argument_group("search", about))


def run(args: argparse.Namespace) -> int:
    if args.scheduler is not None and (args.threads, args.memory) != (None, None):
        output.note("the workers of an existing cluster keep their own threads and memory")
    rules = ",".join(args.objective or ["wins"]), args.lives, args.first
    logging.disable()  # Dask logs a traceback for each trouble that it goes on to mend or raise.
    try:
        with output.Status(args.quiet) as status:
            request = options.request(args, status, objective=None, lives=None)
            solutions = sweeps.sweep(request, args.output, *rules, args.scheduler, args.split)
    finally:
        logging.disable(logging.NOTSET)
    if args.json:
        output.print_result({"results": sweeps.table(solutions)}, request)
    else:
        _print_table(solutions)
    if not args.quiet:
        output.note(f"the results and the strategies are in {args.output}")
    return 0


def _print_table(solutions: Sequence[Solution]) -> None:
    widths = {"objective": 10, "lives": 2, "length": 2, "words": 7, "first": 1, "cost": 11}
    table = output.Table(widths | {"win rate": 7, "seconds": 7, "proved": 3})
    for one in solutions:
        goal = Goal(one.objective, one.lives)
        table.row(
            *(one.objective, one.lives, one.length, one.words, one.first, one.cost),
            output.score_cells(goal, one.cost, one.weight).get("rate", "-"),
            f"{one.seconds:.1f}",
            output.proof_cell(goal, one.cost, one.lower, one.weight),
        )
