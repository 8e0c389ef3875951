"""The options that several commands share."""

import argparse
import re
from typing import Any

from reprieve.service.request import Request
from reprieve.service.types import (
    ACCENTS,
    BUILT_IN,
    DEFAULT_LIVES,
    KINDS,
    LAYOUTS,
    OBJECTIVES,
    ReprieveError,
    Watcher,
    quoted,
)

_MOST_IN_A_RANGE, _MOST_DIGITS = 10_000, 4000
_WORDS_HELP = "a file, - for standard input, english (default), or everyday (english, weighted)"
_OBJECTIVE_HELP = "most words won (default), fewest misses in all, or fewest on the hardest word"
BOARD_HELP = "what is revealed: a__le, a??le, A--LE or 'a _ _ l e'; or the number of letters"


def request(args: argparse.Namespace, watcher: Watcher | None = None, **more: Any) -> Request:
    """The options have the names of the request's fields."""
    given = vars(args)
    lists = {name: ",".join(given[name]) for name in ("exclude", "tried") if name in given}
    more |= {"cache": not given.get("no_cache"), "watcher": watcher, "tells_every_skip": True}
    return Request.of(given | lists, **more)


def request_for_rows(args: argparse.Namespace, watcher: Watcher) -> Request:
    """With a built-in list, --encoding is for the rows alone."""
    if args.file == args.words == "-":
        raise ReprieveError("--words and FILE cannot both be standard input")
    return request(
        args, watcher, encoding=None if args.words in (None, *BUILT_IN) else args.encoding
    )


def add_rows(parser: argparse.ArgumentParser, fields: str) -> None:
    parser.add_argument(
        "file", metavar="FILE", help=f"JSON Lines or CSV with {fields}; - for standard input"
    )


def add_words(parser: argparse.ArgumentParser, about: str = _WORDS_HELP) -> None:
    group = parser.add_argument_group("words")
    group.add_argument("--words", metavar="SOURCE", help=about)
    group.add_argument(
        "--weighted",
        action=argparse.BooleanOptionalAction,
        help="weigh words by the list's counts (default: if a column is headed as counts)",
    )
    add_uncensored(group)
    group.add_argument(
        "--category",
        action="append",
        default=[],
        metavar="NAME[,NAME]",
        help="keep only the words of these categories",
    )
    group.add_argument(
        "--language", metavar="CODE", help="spell by its custom: any ISO code, such as de or tha"
    )
    group.add_argument(
        "--accents",
        choices=ACCENTS,
        help="whether é is a letter of its own, or an e (default: the language's custom, or keep)",
    )
    group.add_argument(
        "--exclude", action="append", default=[], metavar="KINDS", help=f"of {','.join(KINDS)}"
    )
    group.add_argument("--encoding", help="of the file, such as cp1251 (default: detect it)")
    group.add_argument(
        "--column",
        metavar="WORDS[,COUNTS]",
        help="of a table, by heading or by number from 1; one list or sheet, by name; or all",
    )
    for name, what in ("clue", "clues"), ("category", "categories"):
        about = (
            f"the column of {what}, by heading or by number from 1; or none (default: detect it)"
        )
        group.add_argument(f"--{name}-column", metavar="COLUMN", help=about)
    group.add_argument(
        "--layout",
        choices=LAYOUTS,
        help="what parts the entries of a text file, where that is in doubt (default: detect it)",
    )


def add_uncensored(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--uncensored", action="store_true", help="show and deal offensive words too"
    )


def add_overwrite(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help="replace a file that is not Reprieve's own of that kind, but never an input",
    )


def add_length(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--length", type=numbers, help="such as 6, 2-8 or 3,5 (default: all)")


def numbers(text: str) -> list[int]:
    found: set[int] = set()
    for part in text.split(","):
        if not (match := re.fullmatch(r"\s*(\d+)(?:-(\d+))?\s*", part)):
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not like 6, 2-8 or 3,5")
        first, last = count(match[1]), count(match[2] or match[1])
        if max(first, last) > _MOST_IN_A_RANGE:
            raise argparse.ArgumentTypeError(f"{quoted(part)} goes past {_MOST_IN_A_RANGE:,}")
        if first > last:
            raise argparse.ArgumentTypeError(f"{quoted(part)} runs backwards, unlike 2-8")
        found.update(range(first, last + 1))
    return sorted(found)


def count(text: str) -> int:
    """`int` would call a number with thousands of digits no number at all."""
    if not re.fullmatch(r"\s*[+-]?\d+(?:_\d+)*\s*", text):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number")
    if len(text) > _MOST_DIGITS:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is too large")
    return int(text)


def add_position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", help=f"{BOARD_HELP} (default: blank)")
    add_missed(parser)


def add_missed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--missed", default="", metavar="LETTERS", help="the wrong guesses")
    parser.add_argument(
        "--guessed", default="", metavar="LETTERS", help="or every guess, the hits among them"
    )


def add_partial(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--partial",
        action="store_true",
        help="a blank may hold a letter that the board shows, unless --guessed has that letter",
    )


def add_tried(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tried",
        action="append",
        default=[],
        metavar="WORD[,WORD]",
        help="whole words that were wrong, each of which has cost a life",
    )


def add_lives(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--lives", type=int, metavar="N", help=f"the miss that loses (default: {DEFAULT_LIVES})"
    )


def add_given(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--given",
        metavar="LETTERS",
        help="letters that are answered at the start, and cost nothing",
    )


def add_request(
    parser: argparse.ArgumentParser,
    seconds: float | None = None,
    words: str = _WORDS_HELP,
    *,
    only_wins: bool = False,
) -> None:
    """The words, the rules and the limits."""
    add_words(parser, words)
    group = parser.add_argument_group("search")
    group.add_argument(
        "--objective",
        choices=OBJECTIVES,
        help=argparse.SUPPRESS if only_wins else _OBJECTIVE_HELP,
    )
    add_lives(group)
    add_given(group)
    add_limits(group, seconds)


def add_limits(
    group: argparse._ActionsContainer, seconds: float | None = None, about_time: str | None = None
) -> None:
    group.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    add_time_limit(group, seconds, about_time)
    add_resources(group)


def add_resources(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--memory",
        metavar="SIZE",
        help="a cap on the whole process, such as 500M or 4G (default: what fits the machine)",
    )
    group.add_argument("--no-cache", action="store_true", help="use nothing from earlier runs")


def add_time_limit(
    parser: argparse._ActionsContainer, seconds: float | None, about: str | None = None
) -> None:
    parser.add_argument(
        "--time-limit",
        type=float,
        default=seconds,
        metavar="SECONDS",
        help=about or f"settle for the best found by then (default: {seconds or 'none'})",
    )


def add_clue(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clue", metavar="TEXT", help="a category, or a sentence about the secret")


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same random draws")


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.add_argument("--quiet", action="store_true", help="show no progress")
