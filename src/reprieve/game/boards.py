"""What a typed or pasted board means. `?`, `.`, `*` and `-` may be blanks or punctuation."""

import re

from reprieve.game.pasted import with_a_mark_as_blank, with_plain_blanks
from reprieve.game.rules import BLANK, blank_board

SLASH = "\\/"  # A real one. Alone, a slash parts the words of a phrase.

_HELD = "\0"  # Stands for a real slash while the others are read.
_SIZES = r"[1-9][0-9]?(?:(?:[\s,]+|-)[1-9][0-9]?)*"


def is_plain(board: str) -> bool:
    """Only letters and blanks, as programs write it. That needs no closer look."""
    return board.replace(BLANK, "a").isalpha()


def readings(typed: str) -> tuple[list[str], str]:
    """Every board that the text may mean, and the usual one."""
    if is_plain(typed):
        return [typed], typed
    typed = with_plain_blanks(_unformatted(typed))
    board = _joined(typed)
    one_kind, any_kind = _with_one_kind_of_blank(board), _with_any_kind_of_blank(board)
    usual = with_a_mark_as_blank(one_kind if BLANK in board and " " in board else any_kind)
    found = [one_kind, any_kind, _with_one_kind_of_blank(_joined(typed.replace("/", _HELD))), usual]
    return list(dict.fromkeys(found)), usual


def blank_board_of(sizes: str) -> str | None:
    """From its number of letters: `6`, or for a phrase `4 3`, `4-3` or `(4, 3)`."""
    found = re.fullmatch(rf"\(?({_SIZES})(?: letters)?\)?", sizes.strip())
    spaced = found and re.sub(r"[\s,]+", " ", found[1])
    return spaced and re.sub("[0-9]+", lambda size: BLANK * int(size[0]), spaced)


def split_off_sizes(typed: str) -> tuple[str, str | None]:
    """The text before numbers in brackets, as a crossword has them, and their blank board."""
    found = re.fullmatch(rf"(.*\S)\s*(\({_SIZES}(?: letters)?\))", typed, re.DOTALL)
    return (found[1], blank_board_of(found[2])) if found else (typed, None)


def in_shape(board: str, shape: str) -> str | None:
    """The numbers may count the letters or every place, and may say where the words part."""
    blank, places = blank_board(board), list(board)
    counted = (
        blank,
        re.sub("[^ ]", BLANK, blank),
        *(re.sub(m, "", blank) for m in ("[^_ ]", "[^_]")),
    )
    if shape in counted:
        return board
    if blank != BLANK * shape.count(BLANK):
        return None
    return "".join(places.pop(0) if mark == BLANK else mark for mark in shape)


def _unformatted(typed: str) -> str:
    """Without what a chat's Markdown, or a program that prints a list, has put around the marks."""
    typed = re.sub(r"\\+(?=[_*.?!()#+-])|`", "", typed.replace(SLASH, _HELD)).strip()
    if wrapped := re.fullmatch(r'\*\*(.*_.*)\*\*|"(\S(?: +\S)+)"', typed):
        typed = wrapped[1] or wrapped[2]
    if re.fullmatch(r"\[?(['\"]?)[^,]\1(?:, ?\1[^,]\1){2,}\]?", typed):
        return " ".join(re.findall(r"['\"]?([^,])['\"]?(?:, ?|$)", typed.strip("[]")))
    return typed


def _joined(typed: str) -> str:
    """One space between words, and none between the places of a word."""
    if all(len(place) == 1 for place in typed.replace("/", " ").split()):
        least = min(map(len, re.findall(r"\s+", typed)), default=1)  # Wider gaps part words.
        gap = "/" if "/" in typed else rf"\s{{{least + 1},}}"
        words = ["".join(word.split()) for word in re.split(gap, typed)]
    else:
        words = typed.replace("/", " ").split()
    return " ".join(filter(None, words)).replace(_HELD, "/")


def _with_one_kind_of_blank(board: str) -> str:
    return board if BLANK in board else board.replace(max("?.*-", key=board.count), BLANK)


def _with_any_kind_of_blank(board: str) -> str:
    board = re.sub("[?.*]", BLANK, board)
    return board if BLANK in board else board.replace("-", BLANK)
