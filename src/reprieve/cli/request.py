"""From the options of a command to the words and the Solver that they ask for."""

import argparse
from collections import Counter
from typing import Any

from reprieve.cli.output import Status, note
from reprieve.engine import Solver
from reprieve.game import Goal, Position, Spelling
from reprieve.game.notation import misses_among, read_letters
from reprieve.guessers.advisor import own_words
from reprieve.strategy.saved import Saved, words_and_goal
from reprieve.system import process_memory
from reprieve.system.limits import Limits
from reprieve.words import Reader, WordList, read_start
from reprieve.words.exclusions import read_kinds
from reprieve.words.labels import read_categories


def solver(
    args: argparse.Namespace,
    status: Status,
    saved: Saved[Any] | None = None,
    *,
    bytes_a_word: int = 0,
    is_timed: bool = True,
    needs_words: bool = True,
) -> Solver:
    """`bytes_a_word` is what the command needs, beside the search, for each word of a length."""
    limits = Limits(args.threads, args.time_limit, args.memory)
    limits = limits.started() if is_timed else limits
    if "words" in args:
        reader = _reader(args, saved.spelling if saved else None)
        plain = Reader(spelling=reader.spelling, uncensored=args.uncensored)
        is_own = (
            saved and args.words is None and reader == plain and plain.spelling == saved.spelling
        )
        if args.words is None and not needs_words:
            named: WordList | None = own_words(None, reader)
        else:
            named = None if is_own else words(args, reader)
        rules = args.objective, args.lives, saved, args.given, args.uncensored
        listed, goal = words_and_goal(named, *rules)
    else:  # A check has all that it needs in the strategy.
        listed, goal = WordList([]), saved.goal if saved else Goal()
    if bytes_a_word * len(listed) > process_memory.left():
        sizes = Counter(map(len, listed.entries))
        chosen = (size for length, size in sizes.items() if length in (args.length or sizes))
        process_memory.require(bytes_a_word * max(chosen, default=0), "Python with these words")
    return Solver(listed, goal, limits, not args.no_cache, status, status.learning)


def missed(args: argparse.Namespace, spelling: Spelling) -> str:
    """From --missed and --guessed."""
    if not args.guessed:
        return str(args.missed)
    wrong = read_letters("the missed letters", args.missed, spelling)
    return wrong + misses_among(args.guessed, args.board or "", spelling)


def position(args: argparse.Namespace, words: WordList) -> Position:
    tried = ",".join(args.tried)
    return read_start(words, args.board, missed(args, words.spelling), args.length, tried)


def _reader(args: argparse.Namespace, spelling: Spelling | None = None) -> Reader:
    if spelling is None or (args.language, args.accents) != (None, None):
        spelling = Spelling(args.language, args.accents)
    kinds = read_kinds(",".join(args.exclude))
    categories = read_categories(args.category)
    layout = args.encoding, args.column, categories, args.layout
    return Reader(args.weighted, spelling, kinds, *layout, args.uncensored)


def read_words(args: argparse.Namespace, reader: Reader | None = None) -> WordList:
    return (reader or _reader(args)).read("english" if args.words is None else args.words)


def words(args: argparse.Namespace, reader: Reader | None = None) -> WordList:
    return mention_skips(read_words(args, reader))


def mention_skips(listed: WordList) -> WordList:
    if summary := listed.report.summary(harmless_too=not listed.origin.built_in):
        note(summary)
    return listed
