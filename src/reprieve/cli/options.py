"""The options that several commands share."""

import argparse
import os
import re
from dataclasses import replace

from reprieve import machine
from reprieve.atomic import require_writable
from reprieve.cli.output import note
from reprieve.errors import ReprieveError, quoted
from reprieve.limits import Limits
from reprieve.mixed.mix import Mixes
from reprieve.rules import DEFAULT_LIVES, OBJECTIVES, Goal
from reprieve.strategy.plan import Contents
from reprieve.task import require_words
from reprieve.words import BUILT_IN, Reader, WordList
from reprieve.words.exclusions import KINDS, read_kinds
from reprieve.words.spelling import ACCENTS, LANGUAGES, Spelling

BOARD_HELP = "what is revealed: a__le, a??le, A--LE or 'a _ _ l e'; or ** with --length"
# What Python may still take after the words are read: the candidates, a strategy, a report.
_RESERVE_BYTES = 8 << 20


def add_words(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("words")
    group.add_argument(
        "--words",
        metavar="SOURCE",
        help="a file, - for standard input, english (default), or everyday (english, weighted)",
    )
    group.add_argument("--weighted", action="store_true", help="weigh words by the list's counts")
    group.add_argument(
        "--language", metavar="CODE", help=f"spell by its custom: {', '.join(LANGUAGES)}"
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
        help="of a table, by heading or by number from 1; or all",
    )


def reader(args: argparse.Namespace) -> Reader:
    spelling, kinds = Spelling(args.language, args.accents), read_kinds(",".join(args.exclude))
    return Reader(args.weighted, spelling, kinds, args.encoding, args.column)


def source(args: argparse.Namespace) -> str:
    return "english" if args.words is None else str(args.words)


def words(args: argparse.Namespace) -> WordList:
    return mention_skips(reader(args).read(source(args)))


def words_of(args: argparse.Namespace, saved: Contents | Mixes) -> WordList:
    """A saved strategy has its own words and rules, and any that are named must be those."""
    saved.goal.require_same(args.objective, args.lives)
    if args.words is None and reader(args) in (Reader(), Reader(spelling=saved.tasks[0].spelling)):
        return saved.words()
    listed = words(args)
    require_words(listed, saved.tasks)
    return listed


def mention_skips(listed: WordList) -> WordList:
    if summary := listed._report.summary(harmless_too=listed._report.name not in BUILT_IN):
        note(summary)
    return listed


def check_output(args: argparse.Namespace) -> None:
    """Before the search, so that no work is lost."""
    if args.output == "-":
        raise ReprieveError("--output must name a file: standard output has the results")
    if args.output is not None:
        require_writable(args.output)
        paths = args.output, args.words or ""
        if all(map(os.path.exists, paths)) and os.path.samefile(*paths):
            raise ReprieveError("--output would overwrite the word list")


def add_length(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--length", type=numbers, help="such as 6, 2-8 or 3,5 (default: all)")


def numbers(text: str) -> list[int]:
    found: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,4})(?:-(\d{1,4}))?\s*", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not like 6, 2-8 or 3,5")
        found += range(int(match[1]), int(match[2] or match[1]) + 1)
    return found


def add_position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", help=f"{BOARD_HELP} (default: blank)")
    add_missed(parser)


def add_missed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--missed", default="", metavar="LETTERS", help="the wrong guesses")


def add_search(parser: argparse.ArgumentParser, seconds: float | None = None) -> None:
    group = parser.add_argument_group("search")
    group.add_argument(
        "--objective",
        choices=OBJECTIVES,
        help="most words won (default), fewest misses in all, or fewest on the hardest word",
    )
    group.add_argument(
        "--lives",
        type=int,
        metavar="N",
        help=f"the miss that loses (default: {DEFAULT_LIVES})",
    )
    add_limits(group, seconds)


def add_limits(group: argparse._ActionsContainer, seconds: float | None = None) -> None:
    group.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    add_time_limit(group, seconds)
    group.add_argument(
        "--memory",
        metavar="SIZE",
        help="a cap on the whole process, such as 500M or 4G (default: what fits the machine)",
    )
    group.add_argument("--no-cache", action="store_true", help="use nothing computed earlier")


def add_time_limit(parser: argparse._ActionsContainer, seconds: float | None) -> None:
    parser.add_argument(
        "--time-limit",
        type=float,
        default=seconds,
        metavar="SECONDS",
        help=f"settle for the best found by then (default: {seconds or 'none'})",
    )


def goal(args: argparse.Namespace) -> Goal:
    return Goal(args.objective or "wins", DEFAULT_LIVES if args.lives is None else args.lives)


def winning_goal(args: argparse.Namespace) -> Goal:
    if args.objective not in (None, "wins"):
        raise ReprieveError("this command is for the objective wins alone")
    return goal(args)


def limits(args: argparse.Namespace) -> Limits:
    """Starts the clock. Pass the result through `less_resident` once the words are read."""
    return Limits.starting_now(args.threads, args.time_limit, args.memory)


def less_resident(args: argparse.Namespace, limits: Limits, reserve: int = 0) -> Limits:
    """`--memory` caps the whole process, so the search gets what the process has not taken."""
    if args.memory is None:
        return limits
    needed = machine.resident() + _RESERVE_BYTES + reserve
    if limits.memory < needed:
        raise ReprieveError(
            f"--memory {args.memory} is less than the {(needed >> 20) + 1}M"
            " that Python and these words take"
        )
    return replace(limits, memory=limits.memory - needed)


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same random draws")


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.add_argument("--quiet", action="store_true", help="show no progress")
