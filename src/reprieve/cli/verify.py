"""Replay a strategy file on every word, and confirm the cost that it claims."""

import argparse
from dataclasses import asdict

from reprieve.cli import options, output
from reprieve.strategy import file
from reprieve.verification import check_costs, check_optimal

CHECK_FAILED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from solve --output")
    parser.add_argument(
        "--optimal", action="store_true", help="also solve again, to check that none is better"
    )
    options.add_output(parser)
    options.add_limits(parser.add_argument_group("search, for --optimal"))


def run(args: argparse.Namespace) -> int:
    limits, contents = options.limits(args), file.read(args.file)
    verdict = check_costs(contents)
    if verdict and args.optimal:
        with output.progress(args.quiet) as progress:
            verdict = check_optimal(
                contents, verdict, options.less_resident(args, limits), progress
            )
    if not verdict:
        if args.json:
            output.print_json({"valid": False, "reason": verdict.reason})
        else:
            print(f"Failed at {verdict.reason}.")
        return CHECK_FAILED

    meaning = "Replay shows what it achieves, not that none is better: --optimal checks that."
    if args.optimal:
        forced = " after its forced first guess" * any(plan.task.first for plan in contents.plans)
        meaning = f"A new search proved that none is better{forced}."
    if args.json:
        output.print_json({"valid": True, "results": list(map(asdict, verdict.results))})
        if not args.quiet:
            output.note(f"The strategy is valid. {meaning}")
        return 0
    table = output.Table({"length": 2, "words": 7, "cost": 9})
    for result in verdict.results:
        table.row(result.length, result.words, result.cost)
    print(f"The strategy is valid: every word was played, at the cost claimed.\n{meaning}")
    return 0
