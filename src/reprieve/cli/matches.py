"""What `simulate` and `hardest` share: the games, from a new search or from a file."""

import argparse
from collections.abc import Iterator

from reprieve.base.errors import ReprieveError
from reprieve.cli import options, output, request
from reprieve.mixed import MixedStrategy
from reprieve.play.matches import Match
from reprieve.play.scores import Games
from reprieve.strategy import Strategy
from reprieve.words import Reader

_BYTES_TO_PLAY = 800  # For each word of one length: its moves, and its result.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strategy", metavar="FILE", help="play a saved strategy, on its own words and rules"
    )
    options.add_length(parser)
    options.add_output(parser)
    options.add_request(parser)


def play(
    args: argparse.Namespace,
    saved: Strategy | MixedStrategy | None,
    player: str = "optimal",
    secrets: str | None = None,
    seed: int | None = None,
) -> Iterator[Games]:
    if secrets == args.words == "-":
        raise ReprieveError("--words and --secrets cannot both be standard input")
    saved, unproved = saved and saved.of_lengths(args.length), []
    with output.Status(args.quiet) as status:
        solver = request.solver(args, status, saved, bytes_a_word=0 if saved else _BYTES_TO_PLAY)
        reader = Reader(spelling=solver.words.spelling)
        hidden = None if secrets is None else request.mention_skips(reader.read(secrets))
        for games in Match(solver, player, saved, seed).against_all(args.length, hidden):
            unproved += [str(games.length)] * (games.proved is False)
            yield games
    if unproved:
        output.note(f"the strategy played is not proved best for length {', '.join(unproved)}")
