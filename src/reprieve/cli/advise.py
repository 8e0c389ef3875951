"""Give the letter most likely to win against a person, who may pick any word, name or phrase."""

import argparse

from reprieve.cli import options, output
from reprieve.service import hints
from reprieve.service.types import HINT_SECONDS

_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help=options.BOARD_HELP)
    options.add_missed(parser)
    options.add_partial(parser)
    options.add_tried(parser)
    options.add_clue(parser)
    options.add_length(parser)
    options.add_output(parser)
    about = "the likeliest secrets: a file, or - (default: none)"
    options.add_request(parser, HINT_SECONDS, about, only_wins=True)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        request = options.request(args, status, default_words=None)
        advice = hints.advise(request)
    output.mention_partial(advice.partial_fits)
    if args.json:
        output.print_result(advice, request)
        return 0
    lines: list[tuple[str, object]] = [
        *output.position_lines(request.position, request.goal),
        ("Lives left", advice.lives_left),
    ]
    if advice.letter:
        hits = {one.letter: one.hit for one in sorted(advice.letters, key=lambda one: -one.hit)}
        lines += [output.guess_line(request.position, advice.letter)]
        lines += [("Why", advice.reason)] if advice.reason else []
        lines += [("Chance to win", f"about {output.rough(advice.chance)}")]
        lines += [("Chance to hit", _listed(hits))]
    else:
        lines += [("Guess", f"none, as the game is {request.goal.result(request.position)}")]
    likeliest = {one.word + "*" * (not one.known): one.probability for one in advice.likeliest}
    is_any_made_up = not all(one.known for one in advice.likeliest[:_SHOWN])
    lines += [
        ("Likeliest", output.with_hidden(_listed(likeliest), advice.hidden) or "nothing"),
        ("Unknown word", output.rough(advice.unlisted) + " (* is made up)" * is_any_made_up),
    ]
    output.print_labelled(lines)
    return 0


def _listed(chances: dict[str, float]) -> str:
    return ", ".join(
        f"{key} {output.rough(chance)}" for key, chance in list(chances.items())[:_SHOWN]
    )
