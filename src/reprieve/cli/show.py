"""Print a strategy file as text or for Graphviz, or look up one position."""

import argparse
import sys
from collections.abc import Iterable
from itertools import islice

from reprieve.cli import options, output, request
from reprieve.cli.equilibrium import print_summary
from reprieve.equilibria import MixedStrategy, as_either, summarise_each
from reprieve.game.notation import NOTHING
from reprieve.game.rules import MAX_LETTERS, Position
from reprieve.strategy import DEFAULT_DEPTH, Strategy, forms
from reprieve.system.errors import ReprieveError, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from solve or equilibrium --output")
    parser.add_argument("--format", choices=("text", "dot"), default="text", help="default: text")
    parser.add_argument(
        "--depth",
        type=int,
        default=DEFAULT_DEPTH,
        metavar="N",
        help="the guesses that dot draws (default: %(default)s)",
    )
    options.add_length(parser)
    options.add_position(parser)
    options.add_output(parser)
    options.add_uncensored(parser)


def run(args: argparse.Namespace) -> int:
    depth = whole_number("--depth", args.depth, 0)
    saved = as_either(args.file).of_lengths(args.length).with_censor(args.uncensored)
    if isinstance(saved, MixedStrategy):
        _show_mixed(args, saved)
        return 0
    if not _names_position(args) and not args.json:
        if args.format == "dot":
            sys.stdout.write(saved.to_dot(depth))
        else:
            _print(forms.text_lines(saved.games, saved.censor))
        return 0

    position = _position(args, saved)
    plan, letters = saved.locate(position)
    entries = forms.Tree(plan, saved.censor).entries(position, letters, depth)
    if args.json:
        here = plan.task.at(position)
        likeliest, hidden = saved.censor.likeliest(here)
        found = {"candidates": len(here.words), "likeliest": likeliest, "hidden": hidden}
        output.print_json({"letter": letters[:1] or None, **found, "wins": next(entries).wins})
    else:
        _print(forms.dot_lines(entries) if args.format == "dot" else [str(next(entries))])
    return 0


def _show_mixed(args: argparse.Namespace, saved: MixedStrategy) -> None:
    if args.format == "dot":
        raise ReprieveError("a mixed strategy is no tree: look up its positions with --board")
    if not _names_position(args) and not args.json:
        print_summary(summarise_each(saved))
        return
    position = _position(args, saved)
    hint = saved.hint_at(position, 0)
    if args.json:
        found = output.fields(hint, "probabilities candidates likeliest hidden")
        output.print_json({"letter": next(iter(hint.probabilities)), **found})
    else:
        output.print_labelled(
            [
                *output.position_lines(position, saved.goal),
                ("Guess", output.chances(hint.probabilities, MAX_LETTERS)),
                ("Candidates", output.some(hint.candidates, hint.likeliest, hint.hidden)),
            ]
        )


def _names_position(args: argparse.Namespace) -> bool:
    return bool(args.board is not None or args.missed or args.guessed)


def _position(args: argparse.Namespace, saved: Strategy | MixedStrategy) -> Position:
    if _names_position(args):
        return saved.position(args.board or NOTHING, request.missed(args, saved.spelling))
    if len(saved.tasks) > 1:
        how = "--board or --length"
        if len(saved.lengths) == 1:
            shown = (task for task in saved.tasks if not saved.censor.hides_start(task))
            how = "--board" + "".join(
                f", such as {task.start.board!r}" for task in islice(shown, 1)
            )
        raise ReprieveError(f"--json shows one position: choose it with {how}")
    return saved.tasks[0].start


def _print(lines: Iterable[str]) -> None:
    sys.stdout.writelines(line + "\n" for line in lines)
