"""What `simulate` and `hardest` share: the games, from a new search or from a file."""

import argparse
from collections.abc import Callable, Iterator

from reprieve.cli import options, output
from reprieve.errors import ReprieveError
from reprieve.matches import Games, Match
from reprieve.mixed.mix import Mixes
from reprieve.saved import read_either
from reprieve.strategy.plan import Contents
from reprieve.words import Reader

_BYTES_TO_PLAY = 800  # For each word of one length: its moves, and its result.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strategy", metavar="FILE", help="play a saved strategy, on its own words and rules"
    )
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser)


def play(
    args: argparse.Namespace,
    player: str,
    secrets: str | None = None,
    seed: int | None = None,
    read: Callable[[str], Contents | Mixes] = read_either,
) -> Iterator[Games]:
    goal, limits = options.goal(args), options.limits(args)
    if secrets == args.words == "-":
        raise ReprieveError("--words and --secrets cannot both be standard input")
    hidden = None
    if secrets is not None:
        hidden = options.mention_skips(Reader(spelling=options.reader(args).spelling).read(secrets))
    if args.strategy is not None:
        saved = read(args.strategy).of_lengths(args.length)
        options.less_resident(args, limits)
        if player != "optimal":
            raise ReprieveError("choose either --player or --strategy")
        match = Match(options.words_of(args, saved), hidden, cache=not args.no_cache)
        yield from match.follow(saved, seed)
        return
    words, unproved = options.words(args), []
    with output.progress(args.quiet) as progress:
        learning = progress.learning if progress else None
        match = Match(words, hidden, learning, cache=not args.no_cache)
        tasks = match.tasks(goal, args.length)
        limits = options.less_resident(
            args, limits, _BYTES_TO_PLAY * max(len(task.words) for task in tasks)
        )
        for games in match.play(tasks, player, limits, progress):
            unproved += [str(games.length)] * (games.proved is False)
            yield games
    if unproved:
        output.note(f"the strategy played is not proved best for length {', '.join(unproved)}")
