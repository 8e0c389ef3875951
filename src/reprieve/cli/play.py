"""Play in the terminal: guess the engine's word, or think of one for it to guess."""

import argparse
import getpass
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial

from reprieve.analysis.reviews import review_of
from reprieve.cli import options, output, request
from reprieve.cli.review import print_review
from reprieve.engine import HINT_SECONDS, Solver
from reprieve.game.guesses import read_guess, require_shape
from reprieve.game.notation import spaced
from reprieve.play import setters
from reprieve.play.guesser import Guesser, Turn
from reprieve.system.errors import ReprieveError
from reprieve.words import read_start

_GALLOWS = "  +---+\n  |   {}\n  |  {}{}{}\n  |  {} {}\n =+====="
_UNDO = ("u", "undo")
_NO = ("", "n", "no", "0", "-")
_LIMBS = "O/|\\/\\"
_DRAWN_FROM = (1, 3, 2, 4, 5, 6)  # The sixths of the lives that it takes to draw each limb.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    side = parser.add_mutually_exclusive_group()
    side.add_argument("--setter", choices=setters.KINDS, default="fair", help="default: fair")
    side.add_argument(
        "--word",
        nargs="?",
        const="",
        help="a friend's word to guess; with none here, it is typed unseen",
    )
    side.add_argument("--think", action="store_true", help="think of a word for the engine")
    options.add_clue(parser)
    parser.add_argument(
        "--listed",
        action="store_true",
        help="with --think: the word is on the list, so play proved",
    )
    options.add_seed(parser)
    options.add_length(parser)
    options.add_position(parser)
    parser.add_argument("--quiet", action="store_true", help="show no progress")
    options.add_request(parser, HINT_SECONDS)


def run(args: argparse.Namespace) -> int:
    if args.words == "-":
        raise ReprieveError("--words cannot be standard input here, as your moves come from there")
    if sys.stdin is None:
        raise ReprieveError("standard input is closed, and your moves come from there")
    if args.listed and not args.think:
        raise ReprieveError("--listed is for --think")
    if args.clue and not args.think and args.word is None:
        raise ReprieveError("--clue is for --think and --word")
    status = output.Status(args.quiet)
    solver = request.solver(args, status, is_timed=False)  # The time limit is for each step.
    solver.goal.require_lives("this command")
    try:
        (_think if args.think else _guess)(args, solver, status)
    except EOFError:
        print("\nThe game was left unfinished.")
    return 0


def _draw(game: setters.Setter | Turn, lives: int, tried: Sequence[str] = ()) -> None:
    sixths = 6 * (lives - game.lives_left) // lives
    limbs = (limb if due <= sixths else " " for limb, due in zip(_LIMBS, _DRAWN_FROM, strict=True))
    lines = _GALLOWS.format(*limbs).splitlines()
    missed = output.wrong_guesses(game.missed, tried)
    beside = ["", spaced(game.board), "", f"Missed: {missed}", f"Lives left: {game.lives_left}"]
    print("", *(f"{a:12}{b}".rstrip() for a, b in zip(lines, beside, strict=True)), sep="\n")


def _guess(args: argparse.Namespace, solver: Solver, status: output.Status) -> None:
    game, goal = _new_game(args, solver), solver.goal
    about = {"Category": game.category, "Clue": game.clue, "Given": " ".join(goal.given)}
    output.print_labelled((label, output.printable(text)) for label, text in about.items() if text)
    while not game.over:
        _draw(game, goal.lives, game.position.tried)
        try:
            guess = read_guess(input("Your guess: "), game.board, solver.words.spelling)
            require_shape(guess, game.board)
        except ReprieveError as error:
            print(f"Try again: {error}.")
            continue
        if game.position.has_guessed(guess):
            known = f"{guess} is given" if guess in set(goal.given) else f"You have tried {guess}"
            print(f"{known} already. That costs nothing.")
        else:
            where = "in the word" if len(guess) == 1 else "the word"
            print(f"{guess} is {where}." if game.guess(guess) else f"{guess} is not {where}.")
    _draw(game, goal.lives, game.position.tried)
    print(f"\nYou {'won' if game.won else 'lost'}. The word was {output.strong(str(game.word))}.\n")
    try:
        with status:
            review = review_of(solver, game)
    except ReprieveError as error:  # The game itself went well.
        output.note(str(error))
    else:
        print_review(review)


def _new_game(args: argparse.Namespace, solver: Solver) -> setters.Setter:
    start = args.board, request.missed(args, solver.words.spelling)
    if args.word is None:
        return setters.new_game(solver, args.setter, args.length, args.seed, *start)
    ask = getpass.getpass if sys.stdin.isatty() else input
    while not (word := args.word):
        try:
            return setters.friends_game(solver, ask("The word to hide: "), args.clue, *start)
        except ReprieveError:  # Its message might show the word.
            print("Try again: that is no word that this game can hide.")
    return setters.friends_game(solver, word, args.clue, *start)


def _think(args: argparse.Namespace, solver: Solver, status: output.Status) -> None:
    start = partial(Guesser, solver=solver, clue=args.clue, listed=args.listed)
    start(1)  # Bad options are refused before any question.
    missed = request.missed(args, solver.words.spelling)
    if args.board is not None:
        position = read_start(solver.words, args.board, missed, args.length)
        solver.goal.require_unfinished(position)
        guesser = start(solver.goal.at(position))
    elif missed:
        raise ReprieveError("with --think, the missed letters need --board")
    else:
        guesser = start(args.length[0]) if len(args.length or ()) == 1 else _ask_shape(start)
    print("Answer with the letter's places, such as 1 4, or the board; no for a miss; or undo.")
    while True:
        with status:
            turn = guesser.turn
        _draw(turn, solver.goal.lives)
        if guesser.doubtful:
            print("No word that I expected fits those answers. If that was a slip, answer undo.")
            for doubt in turn.doubts:
                words = output.with_hidden(", ".join(doubt.words), doubt.hidden)
                print(f"  But for the answer about {doubt.letter}: {words}")
        if turn.letter:
            _ask_answer(guesser, turn.letter)
        elif guesser.doubtful and input("Press Enter if they are right: ").lower() in _UNDO:
            guesser.undo()
        else:
            print(f"\nYour word is {turn.board}." if turn.result == "won" else "\nYou win.")
            return


def _ask_shape(start: Callable[[str], Guesser]) -> Guesser:
    while True:
        typed = input("How many letters has your word? For a phrase, such as 4 3: ")
        try:
            return start(typed)
        except ReprieveError as error:
            print(f"Try again: {error}.")


def _ask_answer(guesser: Guesser, letter: str) -> None:
    while (typed := input(f"Where is {letter}? ").strip().lower()) not in _UNDO:
        try:
            if re.fullmatch(r"\d{1,3}([\s,]+\d{1,3})*", typed) and typed not in _NO:
                return guesser.answer(list(map(int, re.findall(r"\d+", typed))))
            return guesser.answer(() if typed in _NO else typed)
        except ReprieveError as error:
            print(f"Try again: {error}.")
    return guesser.undo()
