"""What `simulate` and `hardest` share: the games, from a new search or from a file."""

import argparse
from collections.abc import Iterable

from reprieve.cli import options, output, request
from reprieve.engine import Solver
from reprieve.equilibria import MixedStrategy
from reprieve.play.scores import Score
from reprieve.strategy import Strategy

BYTES_TO_PLAY = 800  # For each word of one length: its moves, and its result.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strategy", metavar="FILE", help="play a saved strategy, on its own words and rules"
    )
    options.add_length(parser)
    options.add_output(parser)
    options.add_request(parser)


def solver(
    args: argparse.Namespace, status: output.Status, saved: Strategy | MixedStrategy | None
) -> Solver:
    return request.solver(args, status, saved, bytes_a_word=0 if saved else BYTES_TO_PLAY)


def mention_unproved(scores: Iterable[Score]) -> None:
    if unproved := [str(one.length) for one in scores if one.proved is False]:
        output.note(f"the strategy played is not proved best for length {', '.join(unproved)}")
