"""List every known word or phrase that fits a board."""

import argparse
from collections.abc import Callable

from reprieve.cli import options, output
from reprieve.service import hints
from reprieve.service.hints import SORTS, Found, FoundPart
from reprieve.service.types import spaced


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help=options.BOARD_HELP)
    options.add_missed(parser)
    options.add_partial(parser)
    parser.add_argument("--contains", default="", metavar="LETTERS", help="letters that it holds")
    options.add_tried(parser)
    options.add_given(parser)
    options.add_clue(parser)
    parser.add_argument("--sort", choices=SORTS, default=SORTS[0], help="default: likely")
    parser.add_argument("--top", type=int, metavar="N", help="only the first N (default: all)")
    options.add_output(parser)
    options.add_words(parser, "look only there: a file, - or english (default: all known words)")
    options.add_resources(parser)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        request = options.request(args, status, default_words=None)
        found = hints.find(request, args.contains, args.sort, args.top)
    output.mention_partial(found.partial_fits)
    if args.json:
        output.print_result(found, request)
        return 0
    written = request.word_list.written if args.words else str
    print(_listing(found, written), *(_listing(one, written) for one in found.parts), sep="\n\n")
    return 0


def _listing(found: Found | FoundPart, written: Callable[[str], str]) -> str:
    fit = {0: "No known word fits", 1: "1 word fits"}.get(found.count, f"{found.count:,} words fit")
    lines = (f"{written(one.word)}  {output.rough(one.probability):>4}" for one in found.words)
    return "\n".join([output.with_hidden(f"{fit} {spaced(found.board)}", found.hidden), *lines])
