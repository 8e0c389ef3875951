"""What `simulate` and `hardest` share: the games, from a new search or from a file."""

import argparse
from collections.abc import Iterator

from reprieve.cli import options, output
from reprieve.errors import ReprieveError
from reprieve.matches import Games, Match
from reprieve.rules import Goal
from reprieve.strategy import file
from reprieve.task import task_at
from reprieve.words import Reader, WordList

_BYTES_TO_PLAY = 800  # For each word of one length: its moves, and its result.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strategy", metavar="FILE", help="play a saved strategy, on its own words and rules"
    )
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser)


def play(args: argparse.Namespace, player: str, secrets: str | None = None) -> Iterator[Games]:
    goal, limits = options.goal(args), options.limits(args)
    if secrets == args.words == "-":
        raise ReprieveError("--words and --secrets cannot both be standard input")
    hidden = None
    if secrets is not None:
        hidden = options.mention_skips(Reader(spelling=options.reader(args).spelling).read(secrets))
    if args.strategy is not None:
        yield from _play_file(args, player, hidden)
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


def _play_file(args: argparse.Namespace, player: str, secrets: WordList | None) -> Iterator[Games]:
    contents = file.read(args.strategy).of_lengths(args.length)
    options.less_resident(args, options.limits(args))
    own = contents.goal
    if player != "optimal":
        raise ReprieveError("choose either --player or --strategy")
    if (
        Goal(args.objective or own.objective, own.lives if args.lives is None else args.lives)
        != own
    ):
        raise ReprieveError(f"the strategy is for other rules: {own.objective}, {own.lives} lives")
    listed = options.words(args) if options.names_words(args) else contents.words()
    for task in (plan.task for plan in contents.plans):
        if task_at(listed, own, task.start).words != task.words:
            raise ReprieveError(f"the strategy is for other words of length {task.length}")
    return Match(listed, secrets, cache=not args.no_cache).follow(contents)
