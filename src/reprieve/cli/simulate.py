"""Play every word with one player, and count its wins and misses."""

import argparse
from collections.abc import Iterable
from dataclasses import asdict

from reprieve.cli import matches, options, output
from reprieve.mixed import as_either
from reprieve.play.matches import PLAYERS
from reprieve.play.scores import Score, score


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--player", choices=PLAYERS, default="optimal", help="default: optimal")
    parser.add_argument(
        "--secrets", metavar="FILE", help="the words to play (default: the list itself)"
    )
    options.add_seed(parser)
    matches.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.player == "model" and args.secrets is None:
        output.note("the model player takes the secret to be unlisted: give it --secrets")
    saved = None if args.strategy is None else as_either(args.strategy)
    scores = map(score, matches.play(args, saved, args.player, args.secrets, args.seed))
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
    for one in scores:
        done.append(one)
        row(one.length, one.games, one.won, one.misses, one.most_misses)
    if len(done) > 1:
        played, won = sum(one.games for one in done), sum(one.won for one in done)
        misses = sum(one.misses for one in done)
        row("all", played, won, misses, max(one.most_misses for one in done))
