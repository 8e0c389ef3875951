"""Say how hard your words are, or rank those of a list by an opponent's misses."""

import argparse

from reprieve.cli import matches, options, output
from reprieve.service.difficulty import LEAST_RANKED, OPPONENTS, hardest


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "secrets",
        nargs="*",
        default=[],
        metavar="WORD",
        help="any words or phrases (default: the whole list)",
    )
    parser.add_argument(
        "--against",
        choices=OPPONENTS,
        help="the best strategy for the list, the advisor, or a player who guesses as people do"
        " (default: best; casual with --familiar; advisor with a clue or an unlisted word)",
    )
    parser.add_argument("--familiar", action="store_true", help="only words that everybody knows")
    options.add_clue(parser)
    options.add_seed(parser)
    parser.add_argument(
        "--top",
        type=int,
        metavar="N",
        help=f"default: {LEAST_RANKED}, or more if the best strategy loses more of the list",
    )
    matches.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        request = options.request(args, status)
        words = hardest(request, args.secrets or None, args.against, args.top, args.familiar)
    matches.mention_unproved(words.unproved)
    if args.json:
        output.print_result(
            {"against": words.against, "words": words, "hidden": words.hidden}, request
        )
        return 0
    is_casual = words.against == "casual"
    widths = {"word": max((len(hard.word) for hard in words), default=0), "misses": 2}
    table = output.Table(widths | {"guessed" if is_casual else "lost": 3, "percentile": 3})
    for hard in words:
        lost = output.rough(hard.chance) if is_casual else "yes" if hard.lost else "no"
        table.row(
            request.word_list.written(hard.word),
            f"{hard.misses:.{is_casual:d}f}",
            lost,
            hard.percentile,
        )
    if words.against != "best":
        output.note(f"these are estimates, from games against the {words.against} player")
    if words.hidden:
        output.note(f"{words.hidden:,} hidden as offensive: --uncensored shows them")
    return 0
