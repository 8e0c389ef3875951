"""What games and chats put around a board, or in the place of its letters and blanks."""

import re
import unicodedata

from reprieve.game.rules import BLANK
from reprieve.game.spelling import SHOWN, is_letter

_LETTER_EMOJI = re.compile(
    r"(?:REGIONAL INDICATOR SYMBOL|.*(?:CIRCLED|SQUARED|FULLWIDTH) LATIN \w+) LETTER (\w)"
)
_COLUMNS = re.compile(r"\bC00(?:[ |]+C\d\d)*[ |]*\s*(?:R00\b)?(.*)")  # As TextArena heads a board.
_RARE_MARKS = "#=+%$@·°&€£¥・"  # Titles have them, but seldom twice.


def with_plain_letters(text: str) -> str:
    """Letters for their emoji, and for the names that a chat copies those by."""

    def letter(mark: re.Match[str]) -> str:
        found = _LETTER_EMOJI.fullmatch(unicodedata.name(mark[0], ""))
        return found[1].lower() if found else mark[0]

    text = re.sub(r":regional_indicator_([a-z]):", r"\1", text)
    return text if text.isascii() else re.sub("[\u2460-\u24ff\uff21-\U0001f1ff]", letter, text)


def without_headings(text: str) -> str:
    """The row under numbered columns, which is one word however far apart its places stand."""
    found = _COLUMNS.search(text) if "C00" in text else None
    return "".join(found[1].replace("|", " ").split()) if found else text


def with_plain_blanks(text: str) -> str:
    """For a board whose blank is a symbol that no word has, such as ⬜ or `:blue_circle:`."""
    if len(names := set(re.findall(":[a-z]{2,}(?:_[a-z]+)+:", text))) == 1:
        text = text.replace(names.pop(), BLANK)
    # One that a keyboard has must be repeated, or it is more likely a slip.
    symbols = {m for m in set(text) if _is_symbol(m) and (not m.isascii() or text.count(m) > 1)}
    return text.replace(symbols.pop(), BLANK) if len(symbols) == 1 and BLANK not in text else text


def with_a_mark_as_blank(board: str) -> str:
    """For a board that shows no other blank, such as `#a#`."""
    repeated = [mark for mark in _RARE_MARKS if board.count(mark) > 1]
    return board.replace(repeated[0], BLANK) if len(repeated) == 1 and BLANK not in board else board


def _is_symbol(mark: str) -> bool:
    kind = unicodedata.category(mark)
    return mark not in SHOWN and not is_letter(mark) and (kind[0] in "SP" or kind == "Nl")
