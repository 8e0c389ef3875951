"""Print a strategy file as text or for Graphviz, or look up one position."""

import argparse
import sys

from reprieve.cli import options, output
from reprieve.cli.equilibrium import print_summary
from reprieve.service import strategies
from reprieve.service.equilibria import MixedStrategy, summarise_each
from reprieve.service.strategies import DEFAULT_DEPTH
from reprieve.service.types import MAX_LETTERS, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from solve or equilibrium --output")
    parser.add_argument("--format", choices=("text", "dot"), default="text", help="default: text")
    parser.add_argument(
        "--depth",
        type=int,
        default=DEFAULT_DEPTH,
        metavar="N",
        help="the guesses that dot draws (default: %(default)s)",
    )
    options.add_length(parser)
    options.add_position(parser)
    options.add_output(parser)
    options.add_uncensored(parser)


def run(args: argparse.Namespace) -> int:
    depth = whole_number("--depth", args.depth, 0)
    request = options.request(args, strategy=args.file)
    saved = strategies.load(request)
    is_mixed = isinstance(saved, MixedStrategy)
    if (is_mixed and args.format == "dot") or not (is_mixed or args.json):
        sys.stdout.writelines(
            line + "\n" for line in strategies.printed(request, args.format, depth)
        )
    elif args.json:
        choice = strategies.choice(request)
        output.print_result(
            output.without(choice, "wins" if is_mixed else "probabilities"), request
        )
    elif strategies.names_position(request):
        choice = strategies.choice(request)
        output.print_labelled(
            [
                *output.position_lines(strategies.position(request), saved.goal),
                ("Guess", output.chances(choice.probabilities or {}, MAX_LETTERS)),
                ("Candidates", output.some(choice.candidates, choice.likeliest, choice.hidden)),
            ]
        )
    elif isinstance(saved, MixedStrategy):
        print_summary(summarise_each(saved))
    return 0
