"""Boards and letters as people type them, and as the text form of a strategy writes them."""

import re
from collections.abc import Sequence

from reprieve.base.errors import ReprieveError, argument, quoted
from reprieve.game.rules import BLANK, Position
from reprieve.game.spelling import MAX_LENGTH, SHOWN, Spelling, fold_case, is_letter

NOTHING = "**"  # A blank board, or no misses.
MAX_BOARD = 8 * MAX_LENGTH  # A phrase that is solved word by word may be longer than a word.

_PLAIN = Spelling()


def read_position(
    board: object, missed: object = "", lengths: Sequence[int] = (), spelling: Spelling = _PLAIN
) -> Position:
    """Read `___a__`, `---A--` or `[---A--, E]`. `**` is a board only if there is one length."""
    shown = spelling.apply(_text("the board", board)).strip()
    wrong = read_letters("the missed letters", missed, spelling)
    if shown.startswith("[") and (entry := re.fullmatch(r"\[([^,]*),(.*)\]", shown)):
        shown = entry[1].strip()
        wrong = read_letters("the missed letters", [wrong, entry[2].strip(" *")])
    if shown == NOTHING:
        if len(lengths) != 1:
            raise ReprieveError(f"the board {NOTHING} needs a length: give {argument('length')}")
        shown = BLANK * lengths[0]
    return _checked(_read_board(shown), wrong)


def read_slots(board: str, missed: str, spelling: Spelling = _PLAIN) -> Position:
    """A board that has one mark for each place, so that nothing in it is ambiguous."""
    return _checked(spelling.apply(board), read_letters("the missed letters", missed, spelling))


def read_shape(shape: object) -> Position:
    """A blank board from its number of letters: `6`, or `4 3` for a phrase, or `4-3`."""
    sizes = re.sub(r"[\s,]+", " ", _text("the shape", shape).strip())
    if not re.fullmatch("[1-9][0-9]?([ -][1-9][0-9]?)*", sizes):
        raise ReprieveError("give the number of letters, such as 6, or 4 3 for a phrase")
    return _checked(re.sub("[0-9]+", lambda size: BLANK * int(size[0]), sizes), "")


def _checked(board: str, missed: str) -> Position:
    if not board:
        raise ReprieveError("the board is empty: write _ for each hidden letter")
    if len(board) > MAX_BOARD:
        raise ReprieveError(f"the board has more than the limit of {MAX_BOARD} places")
    for mark in "" if _is_plain(board) else board:
        if mark not in BLANK + SHOWN and not is_letter(mark):
            raise ReprieveError(f"the board has {quoted(mark)}: write _ for each hidden letter")
    for letter in missed:
        if letter in board:
            raise ReprieveError(f"{quoted(letter)} is both revealed and missed")
    return Position(board, missed)


def _is_plain(board: str) -> bool:
    """Only letters and blanks, as programs write it. That needs no closer look."""
    return board.replace(BLANK, "a").isalpha()


def _read_board(typed: str) -> str:
    if _is_plain(typed):
        return typed
    # Phones turn three full stops into an ellipsis, and two hyphens into a dash.
    typed = re.sub("[?.*]", BLANK, typed.replace("…", "...").replace("—", "--"))
    if BLANK not in typed:
        typed = typed.replace("-", BLANK)
    if all(len(place) == 1 for place in typed.replace("/", " ").split()):
        gap = "/" if "/" in typed else r"\s\s+"
        words = ["".join(word.split()) for word in re.split(gap, typed)]
    else:
        words = typed.replace("/", " ").split()
    return " ".join(filter(None, words))


def read_letters(name: str, letters: object, spelling: Spelling = _PLAIN) -> str:
    """Distinct letters in alphabetical order, from a string or a collection of strings."""
    return "".join(sorted(set(read_sequence(name, letters, spelling))))


def read_sequence(name: str, letters: object, spelling: Spelling = _PLAIN) -> str:
    """Letters in the order given, written as `xyz`, `x,y,z` or `X Y Z`."""
    if isinstance(letters, list | tuple | set | frozenset):
        letters = " ".join(_text(name, letter) for letter in letters)
    text = spelling.apply(_text(name, letters))
    if text.isalpha() or not text:
        return text
    text = re.sub(r"[\s,;]", "", text)
    text = "" if text == NOTHING else text
    for letter in text:
        if not is_letter(letter):
            raise ReprieveError(f"{quoted(letter)} in {name} is not a letter")
    return text


def read_letter(name: str, letter: object, spelling: Spelling = _PLAIN) -> str:
    folded = spelling.apply(_text(name, letter)).strip()
    if len(folded) != 1 or not is_letter(folded):
        raise ReprieveError(f"{name} must be one letter, not {quoted(letter)}")
    return folded


def write_position(position: Position) -> str:
    board = position.board
    if not board.strip(BLANK):
        board = NOTHING
    elif "-" not in board:  # Beside a real hyphen, a blank must be written otherwise.
        board = board.replace(BLANK, "-")
    return f"[{capitals(board).replace(' ', '/')}, {capitals(position.missed) or NOTHING}]"


def spaced(board: str) -> str:
    """As people write a board by hand. It reads back as the same."""
    return " ".join(board.replace(" ", "/"))


def capitals(text: str) -> str:
    """Upper case, but for letters such as ß and ı whose capitals would read back as others."""
    if text.isascii():
        return text.upper()
    return "".join(mark.upper() if fold_case(mark.upper()) == mark else mark for mark in text)


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ReprieveError(f"{name} must be text, not {quoted(value)}")
    return value
