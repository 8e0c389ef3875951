"""What `simulate` and `hardest` share: the games, from a new search or from a file."""

import argparse
from collections.abc import Iterator

from reprieve.cli import options, output
from reprieve.errors import ReprieveError
from reprieve.rules import Goal
from reprieve.simulation import Games, play_strategy, play_tasks
from reprieve.strategy import file
from reprieve.task import tasks_for

_BYTES_TO_PLAY = 800  # For each word of one length: its moves, and its result.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strategy", metavar="FILE", help="play a saved strategy, on its own words and rules"
    )
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser)


def play(args: argparse.Namespace, player: str) -> Iterator[Games]:
    goal, limits = options.goal(args), options.limits(args)
    if args.strategy is not None:
        yield from _play_file(args, player)
        return
    tasks = tasks_for(options.words(args), goal, args.length)
    unproved = []
    with output.progress(args.quiet) as progress:
        limits = options.less_resident(
            args, limits, _BYTES_TO_PLAY * max(len(task.words) for task in tasks)
        )
        for games in play_tasks(tasks, player, limits, progress, cache=not args.no_cache):
            unproved += [str(games.task.length)] * (games.proved is False)
            yield games
    if unproved:
        output.note(f"the strategy played is not proved best for length {', '.join(unproved)}")


def _play_file(args: argparse.Namespace, player: str) -> Iterator[Games]:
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
    if args.words is not None:
        listed = options.words(args)
        for task in (plan.task for plan in contents.plans):
            if task.start.candidates(listed.of_length(task.length)) != task.words:
                raise ReprieveError(f"the strategy is for other words of length {task.length}")
    return play_strategy(contents)
