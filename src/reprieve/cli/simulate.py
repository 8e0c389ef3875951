"""Play every word with one player, and count its wins and misses."""

import argparse
from collections.abc import Iterable
from dataclasses import asdict

from reprieve.cli import options, output
from reprieve.simulation import PLAYERS, Score, score_tasks
from reprieve.solver import tasks_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--player", choices=PLAYERS, default="optimal", help="default: optimal")
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser)


def run(args: argparse.Namespace) -> int:
    goal, limits = options.goal(args), options.limits(args)
    tasks = tasks_for(options.words(args), args.length, goal)
    with output.progress(args.quiet) as progress:
        scores = score_tasks(tasks, args.player, options.less_resident(args, limits), progress)
        results = list(scores) if args.json else _print_table(scores)
    if unproved := [str(score.length) for score in results if score.proved is False]:
        output.note(f"the strategy played is not proved best for length {', '.join(unproved)}")
    if args.json:
        output.print_json({"player": args.player, "results": list(map(asdict, results))})
    return 0


def _print_table(scores: Iterable[Score]) -> list[Score]:
    table = output.Table(
        {"length": 3, "games": 7, "won": 7, "win rate": 8, "misses": 9, "mean": 6, "most": 2}
    )

    def row(length: object, games: int, won: int, misses: int, most: int) -> None:
        rate, mean = output.percent(won, games), output.mean(misses, games)
        table.row(length, games, won, rate, misses, mean, most)

    done = []
    for score in scores:
        done.append(score)
        row(score.length, score.games, score.won, score.misses, score.most_misses)
    if len(done) > 1:
        games, won = sum(score.games for score in done), sum(score.won for score in done)
        misses = sum(score.misses for score in done)
        row("all", games, won, misses, max(score.most_misses for score in done))
    return done
