"""The guess in a language model's reply, or in a logged move. A move may be no guess at all."""

import re
from contextlib import suppress

from reprieve.game.guesses import read_guess, read_guesses, require_shape
from reprieve.game.spelling import SHOWN, Spelling
from reprieve.system.errors import ReprieveError

_BRACKETED = re.compile(r"\[([^\[\]\n]*)\]")
_DECORATION = " \t\r\n*`\"'.!"


def guess_in_reply(reply: str, board: str, spelling: Spelling, secret: str) -> str | None:
    """The last letter or word in square brackets, as a model may first go over earlier ones.

    A lone letter needs no brackets. A lone word does, or "Sorry" would cost a life.
    """
    bare = reply.strip(_DECORATION)
    for text in _BRACKETED.findall(reply)[::-1] or [bare] * (len(bare) == 1):
        with suppress(ReprieveError):
            guess = read_guess(text.strip(_DECORATION), board, spelling, [secret])
            require_shape(guess, board)
            return guess
    return None


def read_moves(moves: object, board: str, spelling: Spelling, secret: str) -> list[str | None]:
    """As `read_guesses`, with None for each move that is no guess."""
    if isinstance(moves, list | tuple):
        return [_logged_move(move, board, spelling, secret) for move in moves]
    try:
        return list(read_guesses(moves, board, spelling, secret))
    except ReprieveError:
        found = read_moves(_parted(moves), board, spelling, secret) if type(moves) is str else []
        if not any(found):  # Such as a count of the guesses.
            raise
        return found


def is_one_move(moves: object) -> bool:
    """Whether it cannot well be a whole game."""
    return isinstance(moves, str) and 1 in (len(moves.strip()), len(_BRACKETED.findall(moves)))


def _parted(moves: str) -> list[str]:
    bracketed = _BRACKETED.findall(moves)
    if bracketed and not re.search("[,;]", bracketed[0]):
        return [f"[{one}]" for one in bracketed]
    moves = moves.strip().removeprefix("[").removesuffix("]")
    parts = re.split("[,;]", moves) if re.search("[,;]", moves) else moves.split()
    return list(filter(str.strip, parts if len(parts) > 1 else moves))


def _logged_move(move: object, board: str, spelling: Spelling, secret: str) -> str | None:
    if not isinstance(move, str):
        return None
    if guess := guess_in_reply(move, board, spelling, secret):
        return guess
    with suppress(ReprieveError):
        guess = read_guess(move.strip(), board, spelling, [secret])
        if len(move.split()) == 1 or guess == secret:
            return guess
        require_shape(guess, board)
        return None if set(board).isdisjoint(SHOWN) else guess  # A sentence, not a phrase.
    return None
