"""Boards such as ---A-- look like options, so they are rewritten before the parser sees them."""

import re
from collections.abc import Collection, Sequence

from reprieve.rules import BLANK

_DASHED_BOARD = re.compile(r"-(?:-|[^\W\d_])*")
_LIKE_AN_OPTION = re.compile(r"--[a-z]{3,}(?:-[a-z]{3,})*")


def protect_boards(argv: Sequence[str], options: Collection[str]) -> list[str]:
    protected = []
    for before, word, after in zip(["", *argv], argv, [*argv[1:], ""], strict=False):
        if word == "--":  # The blank board of two letters, unless a board follows it.
            is_board = before in ("--board", "hint") and (not after or after in options)
        elif before == "--board":
            is_board = word not in options
        else:
            # A mistyped option should be reported as one, unless it stands just where a board does.
            placed = before == "hint" or not (word == "-" or _LIKE_AN_OPTION.fullmatch(word))
            is_board = argv[0] == "hint" and word not in options and placed
        protected.append(
            word.replace("-", BLANK) if is_board and _DASHED_BOARD.fullmatch(word) else word
        )
    return protected
