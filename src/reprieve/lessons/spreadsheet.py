"""A class's results as CSV: a row for each pupil, and a column for each word."""

import csv
import io
import re
from typing import BinaryIO

from reprieve.lessons.results import OUTCOMES, ClassResults
from reprieve.system.outputs import FileKind

_MARK = "\ufeff"  # Without it, Excel would not take the file for UTF-8.
_HEADINGS = ["lesson", "pupil", "played", "won"]
_NO_TEXT = re.compile(r'[\s"]*[-+=@＝＋－＠]|\s*[0-9][0-9\W]*$')  # A formula, a number or a date.


def _is_own(file: BinaryIO) -> bool:
    """A table that the teacher has added to is no longer Reprieve's."""
    text = file.read().decode(errors="replace")
    rows = [row for row in csv.reader(io.StringIO(text[1:])) if row[:4] != _HEADINGS]
    is_bare = all(cell in OUTCOMES or cell.isdigit() for row in rows for cell in row[2:])
    return is_bare and text.startswith(_MARK + ",".join(_HEADINGS))


TABLE = FileKind("a table of results", _is_own)


def as_csv(results: ClassResults) -> str:
    writer = csv.writer(text := io.StringIO())
    for lesson in results.lessons:
        title, words = _as_text(lesson.title), lesson.words
        writer.writerow([*_HEADINGS, *(_as_text(one.word) for one in words)])
        for pupil in lesson.pupils:
            writer.writerow([title, _as_text(pupil.name), pupil.played, pupil.won, *pupil.outcomes])
        writer.writerow([title, "(played by)", "", "", *(one.played for one in words)])
        writer.writerow([title, "(won by)", "", "", *(one.won for one in words)])
    return _MARK + text.getvalue()


def _as_text(cell: str) -> str:
    """Where semicolons part the cells, as in much of Europe, a cell may begin after each."""
    return ";".join("'" * bool(_NO_TEXT.match(part)) + part for part in cell.split(";"))
