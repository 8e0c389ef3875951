"""Replay a strategy file on every word, and confirm the cost or the bounds that it claims."""

import argparse

from reprieve.cli import options, output
from reprieve.service import strategies
from reprieve.service.equilibria import MixedStrategy
from reprieve.service.strategies import Certified
from reprieve.service.types import plain

CHECK_FAILED = 1
_WIDTHS = {"length": 2, "words": 7, "cost": 9, "lower": 20, "upper": 20}
_CERTIFIED_WIDTHS = _WIDTHS | {"lower": 9, "optimal": 9}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from solve or equilibrium --output")
    parser.add_argument(
        "--optimal", action="store_true", help="also solve again, to check that none is better"
    )
    parser.add_argument(
        "--certificate", metavar="FILE", help="also check this proof that none is better"
    )
    options.add_output(parser)
    about = (
        "For --optimal, --certificate or a mixed strategy. A check always runs as with --no-cache."
    )
    time = "the check fails if it is not done by then (default: an hour for a certificate, or none)"
    options.add_limits(parser.add_argument_group("search", about), about_time=time)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        request = options.request(args, status, strategy=args.file)
        verdict, saved = strategies.verify(request, args.optimal, args.certificate), request.saved
    how = "every word was played, at the cost claimed"
    meaning = "Replay shows what it achieves, not that none is better: --optimal checks that."
    forced = " after its forced first guess" * any(task.first for task in saved.tasks)
    certified = [result for result in verdict.results if isinstance(result, Certified)]
    if isinstance(saved, MixedStrategy):
        how = "both bounds are those claimed"
        proof = "a new search" if args.certificate is None else "the certificate"
        meaning = f"Replay of every word gave the lower one, and {proof} proved the upper one."
    elif args.optimal:
        meaning = f"A new search proved that none is better{forced}."
    elif certified:
        meaning = f"It is optimal{forced}: the certificate proves that none is better."
    results = plain(verdict.results)
    if not verdict:
        if args.json:
            failure = {"valid": False, "reason": verdict.reason}
            output.print_result(failure | ({"results": results} if results else {}), request)
        else:
            print(f"Failed at {verdict.reason}.")
        return CHECK_FAILED

    if args.json:
        output.print_result({"valid": True, "results": results}, request)
        if not args.quiet:
            output.note(f"The strategy is valid. {meaning}")
        return 0
    widths = _CERTIFIED_WIDTHS if certified else _WIDTHS
    table = output.Table({name: widths[name] for name in results[0]})
    for result in results:
        table.row(*map(_cell, result.values()))
    print(f"The strategy is valid: {how}.\n{meaning}")
    return 0


def _cell(value: object) -> object:
    return "yes" if value is True else value
