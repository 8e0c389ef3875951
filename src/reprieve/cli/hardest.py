"""List the words that the best strategy loses, and rank words by its misses."""

import argparse

from reprieve.cli import matches, options, output
from reprieve.service.matches import LEAST_RANKED, hardest


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--top",
        type=int,
        metavar="N",
        help=f"default: every lost word, and at least {LEAST_RANKED} words",
    )
    matches.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        words, scores = hardest(options.request(args, status), args.top)
    matches.mention_unproved(scores)
    if args.json:
        output.print_json({"words": words, "hidden": words.hidden})
        return 0
    table = output.Table(
        {"word": max((len(hard.word) for hard in words), default=0), "misses": 2, "lost": 3}
    )
    for hard in words:
        table.row(hard.word, hard.misses, "yes" if hard.lost else "no")
    if words.hidden:
        output.note(f"{words.hidden:,} hidden as offensive: --uncensored shows them")
    return 0
