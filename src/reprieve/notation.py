"""Boards and letters as people type them, and as the text form of a strategy writes them."""

import re
from collections.abc import Sequence

from reprieve.errors import ReprieveError, quoted
from reprieve.rules import BLANK, Position
from reprieve.words.spelling import fold_case

NOTHING = "**"  # A blank board, or no misses.


def read_position(board: object, missed: object = "", lengths: Sequence[int] = ()) -> Position:
    """Read `___a__`, `---A--` or `[---A--, E]`. `**` is a board only if there is one length."""
    shown = fold_case(_text("the board", board).strip())
    wrong = read_letters("the missed letters", missed)
    if entry := re.fullmatch(r"\[([^,]*),(.*)\]", shown):
        shown = entry[1].strip()
        wrong = "".join(sorted(set(wrong + read_letters("the missed letters", entry[2]))))
    if shown == NOTHING:
        if len(lengths) != 1:
            raise ReprieveError(f"the board {NOTHING} needs a length: give one with --length")
        shown = BLANK * lengths[0]
    if BLANK not in shown:
        shown = shown.replace("-", BLANK)
    if not shown:
        raise ReprieveError("the board is empty: write _ for each hidden letter")
    for mark in shown:
        if mark != BLANK and not mark.isalpha():
            raise ReprieveError(f"the board has {quoted(mark)}: write _ for each hidden letter")
    for letter in wrong:
        if letter in shown:
            raise ReprieveError(f"{quoted(letter)} is both revealed and missed")
    return Position(shown, wrong)


def read_letters(name: str, letters: object) -> str:
    """Distinct letters in alphabetical order, from a string or a collection of strings."""
    if isinstance(letters, list | tuple | set | frozenset):
        letters = "".join(_text(name, letter) for letter in letters)
    text = "".join(fold_case(_text(name, letters)).replace(",", " ").split())
    distinct = sorted(set("" if text == NOTHING else text))
    for letter in distinct:
        if not letter.isalpha():
            raise ReprieveError(f"{quoted(letter)} in {name} is not a letter")
    return "".join(distinct)


def read_letter(name: str, letter: object) -> str:
    folded = fold_case(_text(name, letter).strip())
    if len(folded) != 1 or not folded.isalpha():
        raise ReprieveError(f"{name} must be one letter, not {quoted(letter)}")
    return folded


def write_position(position: Position) -> str:
    board = position.board.replace(BLANK, "-") if position.board.strip(BLANK) else NOTHING
    return f"[{capitals(board)}, {capitals(position.missed) or NOTHING}]"


def capitals(text: str) -> str:
    """Upper case, but for letters such as ß and ı whose capitals would read back as others."""
    if text.isascii():
        return text.upper()
    return "".join(mark.upper() if fold_case(mark.upper()) == mark else mark for mark in text)


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ReprieveError(f"{name} must be text, not {quoted(value)}")
    return value
