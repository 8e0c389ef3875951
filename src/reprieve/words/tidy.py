"""The two layouts that large lists come in, cut up whole with no look at each line.

`layouts` would read them the same way.
"""

import re

from reprieve.game.spelling import MAX_LENGTH
from reprieve.words.entries import DELIMITERS, Entries
from reprieve.words.report import Report

_WORD = "[A-Za-z\u00c0-\u052f]++"  # Latin, Greek or Cyrillic.


def read_tidy(text: str, column: str | None, report: Report) -> Entries | None:
    """None unless each line is only a word, or each only a word and its count."""
    if first_row := re.match(f"{_WORD}([\t,;])[0-9]", text):
        return _with_counts(text, first_row[1], column, report)
    if column is not None:
        return None
    lines = text.splitlines()
    if not "".join(lines).isalpha() or max(map(len, lines)) > MAX_LENGTH:
        return None
    words = list(filter(None, lines))
    report.read_as.append("an entry on each line")
    report.blank_lines = len(lines) - len(words)
    return Entries(words)


def _with_counts(text: str, delimiter: str, column: str | None, report: Report) -> Entries | None:
    if not re.fullmatch(rf"(?:{_WORD}{delimiter}[0-9]{{1,18}}+(?:\r?\n|\Z))++", text):
        return None
    from reprieve.words.tables import choose_columns  # Only now, to keep start-up short.

    cells = text.replace(delimiter, " ").split()
    report.read_as.append(f"a table with {DELIMITERS[delimiter]}")
    return choose_columns([cells[::2], cells[1::2]], column, report)
