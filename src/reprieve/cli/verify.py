"""Replay a strategy file on every word, and confirm the cost or the bounds that it claims."""

import argparse
from dataclasses import asdict

from reprieve.analysis.verification import check
from reprieve.cli import options, output, request
from reprieve.mixed import MixedStrategy, as_either

CHECK_FAILED = 1
_WIDTHS = {"length": 2, "words": 7, "cost": 9, "lower": 20, "upper": 20}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from solve or equilibrium --output")
    parser.add_argument(
        "--optimal", action="store_true", help="also solve again, to check that none is better"
    )
    options.add_output(parser)
    about = "For --optimal or a mixed strategy. A check always runs as with --no-cache."
    options.add_limits(parser.add_argument_group("search", about))


def run(args: argparse.Namespace) -> int:
    saved = as_either(args.file)
    with output.Status(args.quiet) as status:
        verdict = check(request.solver(args, status, saved), saved, optimal=args.optimal)
    how = "every word was played, at the cost claimed"
    meaning = "Replay shows what it achieves, not that none is better: --optimal checks that."
    if isinstance(saved, MixedStrategy):
        how = "both bounds are those claimed"
        meaning = "Replay of every word gave the lower one, and a new search proved the upper one."
    elif args.optimal:
        forced = " after its forced first guess" * any(task.first for task in saved.tasks)
        meaning = f"A new search proved that none is better{forced}."
    if not verdict:
        if args.json:
            output.print_json({"valid": False, "reason": verdict.reason})
        else:
            print(f"Failed at {verdict.reason}.")
        return CHECK_FAILED

    results = [asdict(result) for result in verdict.results]
    if args.json:
        output.print_json({"valid": True, "results": results})
        if not args.quiet:
            output.note(f"The strategy is valid. {meaning}")
        return 0
    table = output.Table({name: _WIDTHS[name] for name in results[0]})
    for result in results:
        table.row(*result.values())
    print(f"The strategy is valid: {how}.\n{meaning}")
    return 0
