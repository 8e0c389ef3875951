"""What `simulate` and `hardest` share: their options, and a note."""

import argparse
from collections.abc import Iterable

from reprieve.cli import options, output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strategy", metavar="FILE", help="play a saved strategy, on its own words and rules"
    )
    options.add_length(parser)
    options.add_output(parser)
    options.add_request(parser)


def mention_unproved(lengths: Iterable[int]) -> None:
    if unproved := list(map(str, lengths)):
        output.note(f"the strategy played is not proved best for length {', '.join(unproved)}")
