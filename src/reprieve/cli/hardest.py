"""List the words that the best strategy loses, and rank words by its misses."""

import argparse
from dataclasses import asdict

from reprieve.cli import games, output
from reprieve.simulation import LEAST_RANKED, rank
from reprieve.strategy import file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--top",
        type=int,
        metavar="N",
        help=f"default: every lost word, and at least {LEAST_RANKED} words",
    )
    games.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    words = rank(games.play(args, "optimal", read=file.read), args.top)
    if args.json:
        output.print_json({"words": list(map(asdict, words))})
        return 0
    table = output.Table({"word": max(len(hard.word) for hard in words), "misses": 2, "lost": 3})
    for hard in words:
        table.row(hard.word, hard.misses, "yes" if hard.lost else "no")
    return 0
