"""Print a strategy file as text or for Graphviz, or look up one position."""

import argparse
import sys
from collections.abc import Iterable

from reprieve.cli import options, output
from reprieve.errors import ReprieveError, whole_number
from reprieve.notation import NOTHING, read_position
from reprieve.rules import Position
from reprieve.strategy import DEFAULT_DEPTH, file, forms
from reprieve.strategy.plan import Contents
from reprieve.task import Task


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from solve --output")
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


def run(args: argparse.Namespace) -> int:
    depth = whole_number("--depth", args.depth, 0)
    contents = file.read(args.file).of_lengths(args.length)
    if args.board is None and not args.missed and not args.json:
        as_dot = args.format == "dot"
        _print(
            forms.dot_lines(forms.top_entries(contents, depth))
            if as_dot
            else forms.text_lines(contents)
        )
        return 0

    position = _position(args, contents)
    plan, letters = contents.locate(position)
    entries = forms.Tree(plan).entries(position, letters, depth)
    if args.json:
        here = Task.of(contents.goal, position, plan.task.weighted())
        found = {"candidates": len(here.words), "likeliest": here.likeliest()}
        output.print_json({"letter": letters[:1] or None, **found, "wins": next(entries).wins})
    else:
        _print(forms.dot_lines(entries) if args.format == "dot" else [str(next(entries))])
    return 0


def _position(args: argparse.Namespace, contents: Contents) -> Position:
    if args.board is not None or args.missed:
        return read_position(args.board or NOTHING, args.missed, contents.lengths)
    if len(contents.plans) > 1:
        raise ReprieveError("--json shows one position: choose it with --board or --length")
    return contents.plans[0].task.start


def _print(lines: Iterable[str]) -> None:
    sys.stdout.writelines(line + "\n" for line in lines)
