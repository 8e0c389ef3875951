"""Replay a strategy file on every word, and confirm the cost or the bounds that it claims."""

import argparse
from dataclasses import asdict

from reprieve.cli import options, output
from reprieve.mixed.mix import Mixes
from reprieve.saved import read_either
from reprieve.verification import check_bounds, check_costs, check_optimal

CHECK_FAILED = 1
_WIDTHS = {"length": 2, "words": 7, "cost": 9, "lower": 20, "upper": 20}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from solve or equilibrium --output")
    parser.add_argument(
        "--optimal", action="store_true", help="also solve again, to check that none is better"
    )
    options.add_output(parser)
    options.add_limits(parser.add_argument_group("search, for --optimal or a mixed strategy"))


def run(args: argparse.Namespace) -> int:
    limits, saved = options.limits(args), read_either(args.file)
    if isinstance(saved, Mixes):
        with output.progress(args.quiet) as progress:
            verdict = check_bounds(saved, options.less_resident(args, limits), progress)
        how = "both bounds are those claimed"
        meaning = "Replay of every word gave the lower one, and a new search proved the upper one."
    else:
        verdict = check_costs(saved)
        how = "every word was played, at the cost claimed"
        meaning = "Replay shows what it achieves, not that none is better: --optimal checks that."
        if verdict and args.optimal:
            with output.progress(args.quiet) as progress:
                limits = options.less_resident(args, limits)
                verdict = check_optimal(saved, verdict, limits, progress)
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
