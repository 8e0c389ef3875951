"""Give the letter with fewest misses for the words still possible (MATLAB Cody 1184)."""

import argparse

from reprieve.cli import options, output
from reprieve.service import cody
from reprieve.service.types import HINT_SECONDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="WORD",
        help="the words, with every guessed letter deleted (default: from standard input)",
    )
    options.add_time_limit(parser, HINT_SECONDS)
    parser.add_argument("--json", action="store_true", help="print the letter as a JSON string")


def run(args: argparse.Namespace) -> int:
    words = cody.words_on_standard_input() if args.words in ([], ["-"]) else args.words
    letter = cody.guess(words, time_limit=args.time_limit)
    (output.print_json if args.json else print)(letter)
    return 0
