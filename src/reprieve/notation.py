"""Boards and letters as people type them."""

from reprieve.errors import ReprieveError, quoted
from reprieve.rules import BLANK, Position
from reprieve.words.spelling import fold_case


def read_position(board: object, missed: object = "") -> Position:
    shown = fold_case(_text("the board", board).strip())
    if not shown:
        raise ReprieveError("the board is empty: write _ for each hidden letter")
    for mark in shown:
        if mark != BLANK and not mark.isalpha():
            raise ReprieveError(f"the board has {quoted(mark)}: write _ for each hidden letter")
    wrong = read_letters("the missed letters", missed)
    for letter in wrong:
        if letter in shown:
            raise ReprieveError(f"{quoted(letter)} is both revealed and missed")
    return Position(shown, wrong)


def read_letters(name: str, letters: object) -> str:
    """Distinct letters in alphabetical order, from a string or a collection of strings."""
    if isinstance(letters, list | tuple | set | frozenset):
        letters = "".join(_text(name, letter) for letter in letters)
    distinct = sorted(set("".join(fold_case(_text(name, letters)).replace(",", " ").split())))
    for letter in distinct:
        if not letter.isalpha():
            raise ReprieveError(f"{quoted(letter)} in {name} is not a letter")
    return "".join(distinct)


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ReprieveError(f"{name} must be text, not {quoted(value)}")
    return value
