"""Play in the terminal: guess the engine's word, or think of one for it to guess."""

import argparse
import getpass
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial

from reprieve.cli import options, output
from reprieve.cli.review import print_review
from reprieve.service import games, reviews
from reprieve.service.games import Setter, ThinkGame, Turn
from reprieve.service.request import Request
from reprieve.service.types import HINT_SECONDS, ReprieveError, spaced

_GALLOWS = "  +---+\n  |   {}\n  |  {}{}{}\n  |  {} {}\n =+====="
_QUIT = "quit"
_UNDO = ("u", "undo")
_NO = ("", "n", "no", "0", "-")
_LIMBS = "O/|\\/\\"
_DRAWN_FROM = (1, 3, 2, 4, 5, 6)  # The sixths of the lives that it takes to draw each limb.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    side = parser.add_mutually_exclusive_group()
    side.add_argument("--setter", choices=games.SETTERS, default="fair", help="default: fair")
    side.add_argument(
        "--word",
        nargs="?",
        const="",
        help="a friend's word to guess; with none here, it is typed unseen",
    )
    side.add_argument("--think", action="store_true", help="think of a word for the engine")
    parser.add_argument(
        "--rounds",
        type=lambda text: text if text == "all" else options.count(text),
        metavar="N|all",
        help="play several words: each comes once, and lost ones come back at the end",
    )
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
    options.add_request(parser, HINT_SECONDS, only_wins=True)


def run(args: argparse.Namespace) -> int:
    if args.words == "-":
        raise ReprieveError("--words cannot be standard input here, as your moves come from there")
    if sys.stdin is None:
        raise ReprieveError("standard input is closed, and your moves come from there")
    if args.listed and not args.think:
        raise ReprieveError("--listed is for --think")
    if args.clue and not args.think and args.word is None:
        raise ReprieveError("--clue is for --think and --word")
    if args.rounds is not None and (args.think or args.word is not None):
        raise ReprieveError("--rounds is for the words of a list, not for --think or --word")
    status = output.Status(args.quiet)
    request = options.request(args, status)
    request.job.goal.require_lives("this command")
    try:
        play = _think if args.think else _one_game if args.rounds is None else _rounds
        play(args, request, status)
    except EOFError:  # Ctrl-D, or quit.
        print("\nThe game was left unfinished.")
    return 0


def _ask(question: str) -> str:
    if (typed := input(question).strip()).lower() == _QUIT:
        raise EOFError
    return typed


def _draw(game: Setter | Turn, lives: int, tried: Sequence[str] = ()) -> None:
    sixths = 6 * (lives - game.lives_left) // lives
    limbs = (limb if due <= sixths else " " for limb, due in zip(_LIMBS, _DRAWN_FROM, strict=True))
    lines = _GALLOWS.format(*limbs).splitlines()
    missed = output.wrong_guesses(game.missed, tried)
    beside = ["", spaced(game.board), "", f"Missed: {missed}", f"Lives left: {game.lives_left}"]
    print("", *(f"{a:12}{b}".rstrip() for a, b in zip(lines, beside, strict=True)), sep="\n")


def _one_game(args: argparse.Namespace, request: Request, status: output.Status) -> None:
    _guess(game := _new_game(args, request), request)
    try:
        with status:
            review = reviews.review_game(request, game)
    except ReprieveError as error:  # The game itself went well.
        output.note(str(error))
    else:
        print_review(review)


def _rounds(args: argparse.Namespace, request: Request, _: output.Status) -> None:
    is_won: dict[str, bool] = {}  # Whenever it was dealt.
    try:
        for number, game in enumerate(games.games_in_turn(request, args.setter, args.rounds), 1):
            print(f"Round {number}")
            word = _guess(game, request)
            is_won[word] = is_won.get(word, True) and game.won
    finally:
        for label, kind in (("Won", True), ("To practise", False)):
            if words := [word for word, won in is_won.items() if won == kind]:
                output.print_labelled([(label, ", ".join(words))])


def _guess(game: Setter, request: Request) -> str:
    """Plays a game to its end, and gives the word as the list wrote it."""
    goal = request.goal
    about = {"Category": game.category, "Clue": game.clue, "Given": " ".join(goal.given)}
    output.print_labelled((label, output.printable(text)) for label, text in about.items() if text)
    print(f"Guess a letter or the whole word, or type {_QUIT} to leave.")
    while not game.over:
        _draw(game, goal.lives, game.position.tried)
        try:
            guess = _ask_guess(game)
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
    word = output.printable(request.word_list.written(str(game.word)))
    print(f"\nYou {'won' if game.won else 'lost'}. The word was {output.strong(word)}.\n")
    return word


def _ask_guess(game: Setter) -> str:
    """Where quit could be the word, it is taken as a guess only if the player says so."""
    if (typed := input("Your guess: ")).strip().lower() == _QUIT:
        could_be = game.position.candidates([_QUIT]) if len(game.board) == len(_QUIT) else []
        if (
            not could_be
            or input("Is that your guess? If not, you leave. [y/N] ")[:1].lower() != "y"
        ):
            raise EOFError
    return game.read(typed)


def _new_game(args: argparse.Namespace, request: Request) -> Setter:
    if args.word is None:
        return games.new_game(request, args.setter)
    ask = getpass.getpass if sys.stdin.isatty() else input
    while not args.word:
        try:
            return games.friends_game(request, ask("The word to hide: "))
        except ReprieveError:  # Its message might show the word.
            print("Try again: that is no word that this game can hide.")
    return games.friends_game(request, args.word)


def _think(args: argparse.Namespace, request: Request, status: output.Status) -> None:
    start = partial(games.think_game, request, listed=args.listed)
    start(1)  # Bad options are refused before any question.
    if args.board is not None or request.misses:
        guesser = start(None)
    else:
        guesser = start(args.length[0]) if len(args.length or ()) == 1 else _ask_shape(start)
    print(
        "Answer with the letter's places, such as 1 4, or the board; no for a miss; undo; or quit."
    )
    while True:
        with status:
            turn = guesser.turn
        _draw(turn, request.goal.lives)
        if guesser.doubtful:
            print("No word that I expected fits those answers. If that was a slip, answer undo.")
            for doubt in turn.doubts:
                words = output.with_hidden(", ".join(doubt.words), doubt.hidden)
                print(f"  But for the answer about {doubt.letter}: {words}")
        if turn.letter:
            _ask_answer(guesser, turn.letter)
        elif guesser.doubtful and _ask("Press Enter if they are right: ").lower() in _UNDO:
            guesser.undo()
        else:
            print(f"\nYour word is {turn.board}." if turn.result == "won" else "\nYou win.")
            return


def _ask_shape(start: Callable[[str], ThinkGame]) -> ThinkGame:
    while True:
        typed = _ask("How many letters has your word? For a phrase, such as 4 3: ")
        try:
            return start(typed)
        except ReprieveError as error:
            print(f"Try again: {error}.")


def _ask_answer(guesser: ThinkGame, letter: str) -> None:
    while (typed := _ask(f"Where is {letter}? ").lower()) not in _UNDO:
        try:
            if re.fullmatch(r"\d{1,3}([\s,]+\d{1,3})*", typed) and typed not in _NO:
                return guesser.answer(list(map(int, re.findall(r"\d+", typed))))
            return guesser.answer(() if typed in _NO else typed)
        except ReprieveError as error:
            print(f"Try again: {error}.")
    return guesser.undo()
