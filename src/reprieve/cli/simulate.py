"""Play every word with one player, and count its wins and misses."""

import argparse
from collections.abc import Iterable
from dataclasses import asdict

from reprieve.cli import games, output
from reprieve.simulation import PLAYERS, Score


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--player", choices=PLAYERS, default="optimal", help="default: optimal")
    games.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    scores = (played.score() for played in games.play(args, args.player))
    if args.json:
        player = args.player if args.strategy is None else "strategy"
        output.print_json({"player": player, "results": list(map(asdict, scores))})
    else:
        _print_table(scores)
    return 0


def _print_table(scores: Iterable[Score]) -> None:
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
        played, won = sum(score.games for score in done), sum(score.won for score in done)
        misses = sum(score.misses for score in done)
        row("all", played, won, misses, max(score.most_misses for score in done))
