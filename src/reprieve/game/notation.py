"""Boards and letters as people type them, and as the text form of a strategy writes them."""

import re
from collections.abc import Callable, Sequence

from reprieve.game import boards
from reprieve.game.boards import SLASH, is_plain
from reprieve.game.pasted import with_plain_letters, without_headings
from reprieve.game.rules import BLANK, Position
from reprieve.game.spelling import MAX_LENGTH, SHOWN, Spelling, is_letter
from reprieve.system.errors import ReprieveError, argument, quoted

NOTHING = "**"  # A blank board, or no misses.
MAX_BOARD = 8 * MAX_LENGTH  # A phrase that is guessed word by word may be longer than a word.

_MOST_TYPED = 24 * MAX_BOARD  # A chat may write each place as a name.
_PLAIN = Spelling()
# The board of a title may have commas, but then it has no spaces.
_ENTRY = re.compile(r"\[(?:(\S+), |([^,]+),)([^_'\"]*)\]")


def read_position(
    board: object,
    missed: object = "",
    lengths: Sequence[int] = (),
    spelling: Spelling = _PLAIN,
    is_listed: Callable[[str], object] | None = None,
) -> Position:
    """Read `___a__`, `---A--`, `6` or `[---A--, E]`. `**` is a board only if there is one length.

    `is_listed` says whether a word fits a board, which tells punctuation from blanks.
    """
    return read_positions(board, missed, lengths, spelling, is_listed)[0]


def read_positions(
    board: object,
    missed: object = "",
    lengths: Sequence[int] = (),
    spelling: Spelling = _PLAIN,
    is_listed: Callable[[str], object] | None = None,
) -> list[Position]:
    """Each reading that a listed word fits, or else the usual one."""
    shown, shape = as_text("the board", board).strip(), None
    if len(shown) > _MOST_TYPED:
        raise ReprieveError(f"the board has more than the limit of {MAX_BOARD} places")
    if BLANK not in shown:
        shown = shown.replace("—", "--")  # Phones turn two hyphens into a dash.
    wrong = read_letters("the missed letters", missed, spelling)
    if shown.startswith("[") and (entry := _ENTRY.fullmatch(shown)):
        shown = (entry[1] or entry[2]).strip()
        wrong = read_letters("the missed letters", wrong + entry[3].strip(" *"), spelling)
    elif not is_plain(shown):
        shown = with_plain_letters(without_headings(shown))
        shown, shape = boards.split_off_sizes(typed := boards.blank_board_of(shown) or shown)
        if shape and is_listed and is_listed(spelling.apply(typed)):  # A title that ends so.
            shown, shape = typed, None
    if shown == NOTHING and not shape:
        if len(lengths) != 1:
            raise ReprieveError(f"the board {NOTHING} needs a length: give {argument('length')}")
        shown = BLANK * lengths[0]
    found, usual = boards.readings(spelling.apply(shown))
    if shape:
        if not (found := [one for board in found if (one := boards.in_shape(board, shape))]):
            raise ReprieveError(f"the board {quoted(usual)} is not of the length in its brackets")
        usual = boards.in_shape(usual, shape) or found[0]
    listed = list(filter(is_listed, found)) if is_listed and len(found) > 1 else []
    return [_checked(spelling.apply(one), wrong) for one in listed or [usual]]


def read_slots(board: str, missed: str, spelling: Spelling = _PLAIN) -> Position:
    """A board that has one mark for each place, so that nothing in it is ambiguous."""
    wrong = read_letters("the missed letters", missed, spelling)
    return _checked(spelling.apply_to_letters(board), wrong)


def read_shape(shape: object) -> Position:
    """The board that a game starts from: `6`, `4 3`, or `__. _____` with its punctuation."""
    typed = as_text("the shape", shape).strip()
    if BLANK not in (position := read_position(typed or "0", is_listed=typed.__eq__)).board:
        raise ReprieveError("give the number of letters, such as 6, or 4 3 for a phrase")
    return position


def _checked(board: str, missed: str) -> Position:
    if not board:
        raise ReprieveError("the board is empty: write _ for each hidden letter")
    if len(board) > MAX_BOARD:
        raise ReprieveError(f"the board has more than the limit of {MAX_BOARD} places")
    for mark in "" if is_plain(board) else board:
        if mark not in BLANK + SHOWN and not is_letter(mark):
            raise ReprieveError(f"the board has {quoted(mark)}: write _ for each hidden letter")
    for letter in missed:
        if letter in board:
            raise ReprieveError(f"{quoted(letter)} is both revealed and missed")
    return Position(board, missed)


def read_letters(name: str, letters: object, spelling: Spelling = _PLAIN) -> str:
    """Distinct letters in alphabetical order, from `xyz`, `x,y,z`, `X Y Z` or a collection."""
    return "".join(sorted(set(read_sequence(name, letters, spelling))))


def read_sequence(name: str, letters: object, spelling: Spelling = _PLAIN) -> str:
    """Letters in the order given."""
    if isinstance(letters, list | tuple | set | frozenset):
        letters = "".join(f"{as_text(name, letter)} " for letter in letters)
    text = spelling.apply_to_letters(with_plain_letters(as_text(name, letters)))
    if text.isalpha() or not text:
        return text
    # Two signs that stand apart from the rest may be one letter, as the Dutch ij is.
    runs = re.split(r"[\s,;]", text)
    text = "".join(spelling.apply(run) if len(run) == 2 else run for run in runs)
    text = "" if text == NOTHING else text
    for letter in text:
        if not is_letter(letter):
            raise ReprieveError(f"{quoted(letter)} in {name} is not a letter")
    return text


def read_letter(name: str, letter: object, spelling: Spelling = _PLAIN) -> str:
    folded = spelling.apply(as_text(name, letter)).strip()
    if len(folded) != 1 or not is_letter(folded):
        raise ReprieveError(f"{name} must be one letter, not {quoted(letter)}")
    return folded


def misses_among(guessed: object, board: str, spelling: Spelling = _PLAIN) -> str:
    """Of every letter guessed so far, those that a typed board does not show."""
    typed = with_plain_letters(without_headings(as_text("the board", board)))
    shown = boards.readings(spelling.apply(boards.split_off_sizes(typed.strip())[0]))[1]
    shown = boards.blank_board_of(typed) or shown
    letters = read_letters("the guessed letters", guessed, spelling)
    return "".join(letter for letter in letters if letter not in shown)


def write_position(position: Position, spelling: Spelling = _PLAIN) -> str:
    board = position.board
    if not board.strip(BLANK):
        board = NOTHING
    elif not re.search("[-?.*]", board):  # Beside such a mark, a blank must be written otherwise.
        board = board.replace(BLANK, "-")
    missed = spelling.capitals(position.missed) or NOTHING
    return f"[{unspaced(spelling.capitals(board))}, {missed}]"


def unspaced(board: str) -> str:
    """A board or a phrase as one run of marks. It reads back as the same."""
    return board.replace("/", SLASH).replace(" ", "/")


def spaced(board: str) -> str:
    """As people write a board by hand. It reads back as the same."""
    return " ".join(map(unspaced, board))


def as_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ReprieveError(f"{name} must be text, not {quoted(value)}")
    return value
