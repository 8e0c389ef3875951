"""Give the letter with fewest misses for the words still possible (MATLAB Cody 1184)."""

import argparse

from reprieve import cody
from reprieve.cli import options, output
from reprieve.words import files
from reprieve.words.report import Report
from reprieve.words.spelling import Spelling


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="WORD",
        help="the words, with every guessed letter deleted (default: from standard input)",
    )
    options.add_time_limit(parser, cody.DEFAULT_SECONDS)
    parser.add_argument("--json", action="store_true", help="print the letter as a JSON string")


def run(args: argparse.Namespace) -> int:
    words = args.words
    if words in ([], ["-"]):
        words = files.decode(
            files.read_bytes("-"), Report("standard input"), None, Spelling()
        ).split()
    letter = cody.guess(words, time_limit=args.time_limit)
    (output.print_json if args.json else print)(letter)
    return 0
