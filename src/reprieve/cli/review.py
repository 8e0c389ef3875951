"""Score a played game against perfect play, guess by guess."""

import argparse

from reprieve.cli import options, output
from reprieve.service import reviews
from reprieve.service.reviews import Review, percent
from reprieve.service.types import spaced


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="the secret")
    parser.add_argument(
        "guesses", metavar="GUESSES", help="in the order made: eatr, or e,a,t,otter with a word"
    )
    options.add_clue(parser)
    options.add_output(parser)
    options.add_request(parser, only_wins=True)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        review = reviews.review(request := options.request(args, status), args.word, args.guesses)
    if args.json:
        output.print_result(output.without(review, "summary", "notes"), request)
    else:
        print_review(review)
    return 0


def print_review(review: Review) -> None:
    longest = max((len(guess.letter) for guess in review.guesses), default=1)
    widths = {"board": 2 * len(review.word) - 1, "words": 6, "guess": longest, "answer": 4}
    table = output.Table(widths | {"before": 7, "after": 7, "best": 1, "verdict": 11})
    is_hurried = [review.listed and not (review.clued or one.proved) for one in review.guesses]
    for guess, hurried in zip(review.guesses, is_hurried, strict=True):
        table.row(
            *(spaced(guess.board), guess.candidates, guess.letter, "hit" if guess.hit else "miss"),
            *map(percent, (guess.chance_before, guess.chance_after)),
            *(guess.best, guess.verdict + "*" * hurried),
        )
    print(*review.notes, sep="\n")
    if any(is_hurried):
        print("* Not proved in time: these are the chances of the best play found.")
    print(review.summary)
