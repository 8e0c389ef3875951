"""Play in the terminal: guess the engine's word, or think of one for it to guess."""

import argparse
import re
import sys

from reprieve import opponents
from reprieve.cli import options, output
from reprieve.cli.review import print_review
from reprieve.errors import ReprieveError
from reprieve.hints import DEFAULT_SECONDS, hint_at
from reprieve.insight import doubts, is_unlisted
from reprieve.limits import Limits
from reprieve.notation import read_letter, spaced
from reprieve.reviews import review_game
from reprieve.rules import BLANK, Goal, Position
from reprieve.task import read_start
from reprieve.words import WordList

_GALLOWS = "  +---+\n  |   {}\n  |  {}{}{}\n  |  {} {}\n =+====="
_UNDO = ("u", "undo")
_LIMBS = "O/|\\/\\"
_DRAWN_FROM = (1, 3, 2, 4, 5, 6)  # The sixths of the lives that it takes to draw each limb.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    side = parser.add_mutually_exclusive_group()
    side.add_argument("--setter", choices=opponents.KINDS, default="fair", help="default: fair")
    side.add_argument("--think", action="store_true", help="think of a word for the engine")
    options.add_seed(parser)
    options.add_length(parser)
    parser.add_argument("--quiet", action="store_true", help="show no progress")
    options.add_words(parser)
    options.add_search(parser, DEFAULT_SECONDS)


def run(args: argparse.Namespace) -> int:
    if args.words == "-":
        raise ReprieveError("--words cannot be standard input here, as your moves come from there")
    if sys.stdin is None:
        raise ReprieveError("standard input is closed, and your moves come from there")
    goal, words = options.winning_goal(args), options.words(args)
    try:
        (_think if args.think else _guess)(args, words, goal)
    except EOFError:
        print("\nThe game was left unfinished.")
    return 0


def _limits(args: argparse.Namespace) -> Limits:
    return options.less_resident(args, options.limits(args))


def _draw(position: Position, goal: Goal) -> None:
    sixths = 6 * len(position.missed) // goal.lives
    limbs = (limb if due <= sixths else " " for limb, due in zip(_LIMBS, _DRAWN_FROM, strict=True))
    lines = _GALLOWS.format(*limbs).splitlines()
    missed = " ".join(position.missed) or "none"
    beside = ["", spaced(position.board), "", f"Missed: {missed}", ""]
    beside[4] = f"Lives left: {goal.lives_left(position)}"
    print("", *(f"{a:12}{b}".rstrip() for a, b in zip(lines, beside, strict=True)), sep="\n")


def _guess(args: argparse.Namespace, words: WordList, goal: Goal) -> None:
    game = opponents.new_game(words, args.setter, args.length, goal.lives, args.seed, _limits(args))
    while not game.over:
        _draw(Position(game.board, game.missed), goal)
        try:
            letter = read_letter("a guess", input("Your guess: "), words._spelling)
        except ReprieveError as error:
            print(f"Try again: {error}.")
            continue
        if letter in game.guesses:
            print(f"You have tried {letter} already. That costs nothing.")
        else:
            print(f"{letter} is {'in' if game.guess(letter) else 'not in'} the word.")
    _draw(Position(game.board, game.missed), goal)
    print(f"\nYou {'won' if game.won else 'lost'}. The word was {game.word}.\n")
    with output.progress(args.quiet) as progress:
        review = review_game(
            words,
            goal,
            str(game.word),
            game.guesses,
            _limits(args),
            progress,
            cache=not args.no_cache,
        )
    print_review(review)


def _think(args: argparse.Namespace, words: WordList, goal: Goal) -> None:
    history = [_ask_start(args, words)]
    print("Answer with the letter's places, such as 1 4, or the board; no for a miss; or undo.")
    while True:
        position = history[-1]
        _draw(position, goal)
        is_new = len(history) == 2 or not is_unlisted(words, history[-2:][0])
        if is_doubtful := bool(history[1:]) and is_new and is_unlisted(words, position):
            print("No listed word fits those answers. If that was a slip, answer undo.")
            for doubt in doubts(words, position):
                print(f"  But for the answer about {doubt.letter}: {', '.join(doubt.words)}")
        if (result := goal.result(position)) == "unfinished":
            with output.progress(args.quiet) as progress:
                limits, cache = _limits(args), not args.no_cache
                letter = hint_at(words, goal, position, limits, progress, cache=cache).letter
            if (after := _ask_answer(position, letter, words)) is not None:
                history.append(after)
                continue
        elif not is_doubtful or input("Press Enter if they are right: ").lower() not in _UNDO:
            print(f"\nYour word is {position.board}." if result == "won" else "\nYou win.")
            return
        del history[max(len(history) - 1, 1) :]


def _ask_start(args: argparse.Namespace, words: WordList) -> Position:
    if args.length and len(args.length) == 1:
        return read_start(words, "**", "", args.length)
    while True:
        typed = input("How many letters has your word? For a phrase, such as 4 3: ")
        if re.fullmatch(r"\s*[1-9]\d?([ -][1-9]\d?){0,4}\s*", typed):
            return Position(re.sub(r"\d+", lambda size: BLANK * int(size[0]), typed.strip()))


def _ask_answer(position: Position, letter: str, words: WordList) -> Position | None:
    """None for undo."""
    while True:
        typed = input(f"Where is {letter}? ").strip().lower()
        if typed in _UNDO:
            return None
        if typed in ("", "n", "no", "0", "-"):
            return position.after_miss(letter)
        try:
            return _read_answer(position, letter, typed, words)
        except ReprieveError as error:
            print(f"Try again: {error}.")


def _read_answer(position: Position, letter: str, typed: str, words: WordList) -> Position:
    if re.fullmatch(r"\d{1,3}([\s,]+\d{1,3})*", typed):
        return position.after_hit(letter, [int(place) - 1 for place in re.findall(r"\d+", typed)])
    board = read_start(words, typed, "").board
    places = [place for place, mark in enumerate(board) if mark == letter]
    after = position.after_hit(letter, places) if places else position.after_miss(letter)
    if after.board != board:
        raise ReprieveError(f"that contradicts the board so far, {spaced(position.board)}")
    return after
