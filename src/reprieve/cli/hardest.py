"""List the words that the best strategy loses, and rank words by its misses."""

import argparse
from dataclasses import asdict

from reprieve.cli import matches, output
from reprieve.play.matches import Match
from reprieve.play.scores import LEAST_RANKED, Ranking, score
from reprieve.strategy import Strategy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--top",
        type=int,
        metavar="N",
        help=f"default: every lost word, and at least {LEAST_RANKED} words",
    )
    matches.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    saved = None if args.strategy is None else Strategy.load(args.strategy).of_lengths(args.length)
    scores = []
    with output.Status(args.quiet) as status:
        solver = matches.solver(args, status, saved)
        ranking = Ranking(args.top, solver.words.censor)
        for games in Match(solver, saved=saved).against_all(args.length):
            scores.append(score(games))
            ranking.add(games)
    words = ranking.hardest()
    matches.mention_unproved(scores)
    if args.json:
        output.print_json({"words": list(map(asdict, words)), "hidden": words.hidden})
        return 0
    table = output.Table(
        {"word": max((len(hard.word) for hard in words), default=0), "misses": 2, "lost": 3}
    )
    for hard in words:
        table.row(hard.word, hard.misses, "yes" if hard.lost else "no")
    if words.hidden:
        output.note(f"{words.hidden:,} hidden as offensive: --uncensored shows them")
    return 0
