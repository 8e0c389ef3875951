"""Score a played game against perfect play, guess by guess."""

import argparse
from dataclasses import asdict

from reprieve.analysis.reviews import Review, review_game
from reprieve.cli import options, output, request
from reprieve.game.notation import spaced


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="the secret")
    parser.add_argument("guesses", metavar="GUESSES", help="in the order made: eatr or e,a,t,r")
    options.add_output(parser)
    options.add_request(parser)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        review = review_game(request.solver(args, status), args.word, args.guesses)
    if args.json:
        output.print_json(asdict(review) | {"worst": review.worst})
    else:
        print_review(review)
    return 0


def print_review(review: Review) -> None:
    widths = {"board": 2 * len(review.word) - 1, "words": 6, "guess": 1, "answer": 4, "before": 7}
    table = output.Table(widths | {"after": 7, "best": 1, "verdict": 11})
    for guess in review.guesses:
        table.row(
            *(spaced(guess.board), guess.candidates, guess.letter, "hit" if guess.hit else "miss"),
            *(output.percent(chance, 1) for chance in (guess.chance_before, guess.chance_after)),
            *(guess.best, guess.verdict + "*" * (not guess.proved)),
        )
    print("Before and after: the chance to win with best play, the answer being still unknown.")
    if not all(guess.proved for guess in review.guesses):
        print("* Not proved in time: these are the chances of the best play found.")
    print(review.summary)
