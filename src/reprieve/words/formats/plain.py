"""The two layouts that large lists come in, cut up whole with no look at each line.

`layouts` would read them the same way.
"""

import re

from reprieve.game.spelling import MAX_LENGTH
from reprieve.words.entries import DELIMITERS, Table
from reprieve.words.report import Report

MOST_BY_HAND = 10_000  # Lines. Nobody heads the parts of a longer list by their capitals alone.

_WORD = "[A-Za-z\u00c0-\u052f]++"  # Latin, Greek or Cyrillic.
_HEADER = r"(?i:word[\t,;](?:count|frequency))\r?\n"


def read_plain(text: str, report: Report) -> Table | None:
    """None unless each line is only a word, or each only a word and its count."""
    if first_row := re.match(f"(?:{_HEADER})?{_WORD}([\t,; ])[0-9]", text):
        return _with_counts(text, first_row[1], report)
    words = text.splitlines()
    # Apostrophes and hyphens are common in dictionaries, and within a word they lay nothing out.
    letters = "".join(words)
    if not letters.isalpha() and (
        not letters.replace("'", "").replace("-", "").isalpha()
        or re.search(r"(?m)-\r?$|^'.*'", text)
    ):
        return None
    total = len(words)
    while not words[-1]:
        words.pop()
    has_blanks = not all(words)
    may_have_headings = not words[0].islower() and (has_blanks or len(words) <= MOST_BY_HAND)
    if may_have_headings or max(map(len, words)) > MAX_LENGTH:
        return None
    lines = (
        [n for n, word in enumerate(words, 1) if word] if has_blanks else range(1, len(words) + 1)
    )
    report.tell("an entry on each line")
    report.blank_lines = total - len(lines)
    return Table([list(filter(None, words)) if has_blanks else words], None, lines)


def _with_counts(text: str, delimiter: str, report: Report) -> Table | None:
    header = f"(?:(?=....{delimiter}){_HEADER})?"
    if not re.fullmatch(rf"{header}(?:{_WORD}{delimiter}[0-9]{{1,18}}+(?:\r?\n|\Z))++", text):
        return None
    cells = text.replace(delimiter, " ").split()
    is_table = delimiter in DELIMITERS
    report.tell(
        f"a table with {DELIMITERS[delimiter]}" if is_table else "a word and a count on each line"
    )
    return Table(
        [cells[::2], cells[1::2]], None if is_table else ["", ""], range(1, len(cells) // 2 + 1)
    )
