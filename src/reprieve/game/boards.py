"""What a typed or pasted board means. `?`, `.`, `*` and `-` may be blanks or punctuation."""

import re
from collections.abc import Callable

from reprieve.game.rules import BLANK

SLASH = "\\/"  # A real one. Alone, a slash parts the words of a phrase.

_HELD = "\0"  # Stands for a real slash while the others are read.


def is_plain(board: str) -> bool:
    """Only letters and blanks, as programs write it. That needs no closer look."""
    return board.replace(BLANK, "a").isalpha()


def read_board(typed: str, is_listed: Callable[[str], object] | None = None) -> str:
    """Where there are several readings, one that a listed word fits comes before the usual one."""
    if is_plain(typed):
        return typed
    typed = _unformatted(typed)
    board = _joined(typed)
    one_kind, any_kind = _with_one_kind_of_blank(board), _with_any_kind_of_blank(board)
    usual = one_kind if BLANK in board and " " in board else any_kind
    readings = [one_kind, any_kind, _with_one_kind_of_blank(_joined(typed.replace("/", _HELD)))]
    if is_listed is None or len(set(readings)) == 1:
        return usual
    return next(filter(is_listed, readings), usual)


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
        gap = "/" if "/" in typed else r"\s\s+"
        words = ["".join(word.split()) for word in re.split(gap, typed)]
    else:
        words = typed.replace("/", " ").split()
    return " ".join(filter(None, words)).replace(_HELD, "/")


def _with_one_kind_of_blank(board: str) -> str:
    return board if BLANK in board else board.replace(max("?.*-", key=board.count), BLANK)


def _with_any_kind_of_blank(board: str) -> str:
    board = re.sub("[?.*]", BLANK, board)
    return board if BLANK in board else board.replace("-", BLANK)
