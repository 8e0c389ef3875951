"""Give the letter with fewest misses for the words still possible (MATLAB Cody 1184)."""

import argparse

from reprieve.analysis import cody
from reprieve.cli import options, output
from reprieve.engine import HINT_SECONDS
from reprieve.game import Spelling
from reprieve.words.formats import decoding
from reprieve.words.report import Report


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
    words = args.words
    if words in ([], ["-"]):
        data, name = decoding.read_source("-")
        words = decoding.decode_words(data, report := Report(name), None, Spelling()).split()
        report.warn_of_losses()
    letter = cody.guess(words, time_limit=args.time_limit)
    (output.print_json if args.json else print)(letter)
    return 0
