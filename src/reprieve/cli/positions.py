"""Write positions from seeded games, with every letter's exact value, as JSON Lines to train on."""

import argparse

from reprieve.cli import options, output
from reprieve.service import training
from reprieve.service.training import PLAYERS, TEST_SHARE

_COUNTED_EVERY = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--count", type=int, required=True, metavar="N", help="how many")
    parser.add_argument(
        "--player", choices=PLAYERS, default="optimal", help="whose games (default: optimal)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--test-share",
        type=float,
        default=TEST_SHARE,
        metavar="FRACTION",
        help="the share of secrets that are kept for testing (default: %(default)s)",
    )
    options.add_length(parser)
    options.add_output(parser)
    options.add_request(parser)


def run(args: argparse.Namespace) -> int:
    results = list[object]()
    with output.Status(args.quiet) as status:
        request = options.request(args, status)
        coming = training.positions(request, args.count, args.player, args.test_share)
        more = {"provenance": request.provenance}
        for done, found in enumerate(coming, 1):
            if args.json:
                results.append(found)
            else:
                output.print_json(vars(found) | more, flush=False)
            if not done % _COUNTED_EVERY:
                status.count(f"{done:,} positions done")
    if args.json:
        output.print_result({"positions": results}, request)
    return 0
