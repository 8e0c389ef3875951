"""From the text of a file to its entries, whichever way they are laid out."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence

from reprieve.base.errors import ReprieveError, quoted
from reprieve.game.spelling import JOINERS, MAX_LENGTH, Spelling, is_letter
from reprieve.words.counts import NUMBER
from reprieve.words.entries import DELIMITERS, Entries, require_room
from reprieve.words.report import Report
from reprieve.words.structured import read_structured
from reprieve.words.tables import choose_columns, is_heading, is_numeric

MAX_LINE = 100_000  # Characters, on a line that has no commas, semicolons or tabs.

_BLANK = "".join(DELIMITERS) + ' "\u00a0'  # An empty row of a spreadsheet is made of these.
_COMMENT = ("#", "//", "%", "```")
_MOST_TITLE_LINES = 20
_MOST_COLUMNS = 200
_SAMPLE = 1000

_counted = re.compile(rf"([^\t,;|]*[^\s,;|:=])\s?[:=]?[ \u00a0]++({NUMBER})").fullmatch
_numbered = re.compile(r"([0-9]{1,20})(?:([.):])\s*+|[ ]++)([^\d\t,;|\s][^\t,;|]*)").fullmatch
_bulleted = re.compile(r"[-*•]\s+(.*)").fullmatch


def read_entries(text: str, column: str | None, report: Report) -> Entries:
    if (entries := read_structured(text, column, report)) is not None:
        return entries
    lines, first_block = _content(text, report)
    if len(lines) > 1 and lines[0].isdigit() and _is_hunspell(lines, report.name):
        return _stems(lines, report)
    title = _title_length(lines, first_block)
    report.skip("title", lines[:title])
    lines = lines[title:]
    if not lines:
        return Entries([])
    if all(map(_bulleted, lines)):
        lines = [line[1:].strip() for line in lines]
    if (entries := _beside_numbers(lines, column, report)) is not None:
        return entries
    if delimiter := _delimiter(lines):
        return _delimited(lines, delimiter, column, report)
    return _one_on_each_line(lines, column, report)


def _content(text: str, report: Report) -> tuple[list[str], int]:
    """The lines that are not blank or comments, and how many stand apart at the top."""
    raw = text.splitlines()
    for line in raw if max(map(len, raw), default=0) > MAX_LINE else ():
        if len(line) > MAX_LINE and not any(mark in line for mark in DELIMITERS):
            raise ReprieveError(
                f"{report.name} has a line of {len(line):,} characters with no commas,"
                f" and the limit is {MAX_LINE:,}"
            )
    lines = [line.strip(" \u00a0") for line in raw if line.strip(_BLANK) and not line.isspace()]
    report.blank_lines = len(raw) - len(lines)
    if any(mark in text for mark in _COMMENT):
        report.skip("comment", list(filter(_is_comment, lines)), harmless=True)
        lines = [line.partition(" #")[0].rstrip(" ") for line in lines if not _is_comment(line)]
    top = "".join(
        "x" if line.strip(_BLANK) else " "
        for line in raw[: 4 * _MOST_TITLE_LINES]
        if not _is_comment(line)
    ).split()
    # Where every line stands apart, as in a double-spaced file, that says nothing.
    return lines, len(top[0]) if len(top) > 1 and max(map(len, top[1:])) > 1 else 0


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(_COMMENT)


def _is_hunspell(lines: Sequence[str], name: str) -> bool:
    return ".dic" in name.lower() or any("/" in line for line in lines[:_SAMPLE])


def _stems(lines: Sequence[str], report: Report) -> Entries:
    report.read_as.append("a Hunspell dictionary")
    report.notes.append("these are Hunspell stems, and their affixes are not expanded")
    report.skip("header", lines[:1], harmless=True)
    report.skip("comment", [line for line in lines if line[0] == "\t"], harmless=True)
    flags = re.compile(r"[/\t]| [a-z]{2}:")
    return Entries([flags.split(line, 1)[0] for line in lines[1:] if line[0] != "\t"])


def _title_length(lines: Sequence[str], first_block: int) -> int:
    """How many lines at the top are of another kind than every line below them."""
    traits: list[Callable[[str], bool]] = [_has_punctuation]
    if 0 < first_block <= _MOST_TITLE_LINES:
        block, body = lines[:first_block], lines[first_block:]
        traits += [
            lambda line: " " in line.strip(),
            lambda line: not _counted(line.strip()) and not _is_header(line),
            lambda line: not _numbered(line.strip()),
            lambda line: not any(mark in line.strip(_BLANK) for mark in DELIMITERS),
        ]
        if len(block) < len(body) and any(
            all(map(trait, block)) and not any(map(trait, body)) for trait in traits
        ):
            return first_block
        if _has_punctuation(block[0]) and not any(map(_has_punctuation, body[:2])):
            return first_block if all(" " in line for line in block) else 1
    for length, line in enumerate(lines[:_MOST_TITLE_LINES]):
        if not _has_punctuation(line):
            return length
    return 0


def _has_punctuation(line: str) -> bool:
    """Whether it reads as prose. A row of a table may too, but then so do the rows below."""
    if re.fullmatch("sep=.", line):
        return True
    cells = re.split(r"[\t;|]|,(?! )", line[:_SAMPLE].strip(_BLANK))
    if len(cells) > 1 or " " not in cells[0] or _counted(cells[0]) or _numbered(cells[0]):
        return False
    marks = set(Spelling().apply(cells[0]))
    return not _bulleted(line) and not all(is_letter(m) or m in JOINERS + ',"' for m in marks)


def _is_header(line: str) -> bool:
    return " " in line and all(map(is_heading, line.split()))


def _beside_numbers(lines: list[str], column: str | None, report: Report) -> Entries | None:
    """Lines such as `1. badger` and `badger 700`. Each kind of number must be on every line."""
    header = lines[:1] if len(lines) > 1 and _is_header(lines[0]) else []
    texts = [line.strip() for line in lines[len(header) :]]
    before, after, listed = [], [], False
    if (numbered := _split_all(_numbered, texts)) is not None:
        numbers, marks, texts = numbered
        listed = any(marks)  # With a full stop, it is a numbering whatever the numbers are.
        before = [] if listed else [numbers]
    if (counted := _split_all(_counted, texts)) is not None:
        texts, after = counted[0], counted[1:]
    if not (before or after or listed):
        return None
    report.read_as.append("a word and a count on each line" if after else "numbered lines")
    report.skip("header", header, harmless=True)
    columns = [*before, _unquoted(texts), *after]
    headings = header[0].split() if header else []
    headings = headings if len(headings) == len(columns) else [""] * len(columns)
    return choose_columns(columns, column, report, headings)


def _split_all(
    match: Callable[[str], re.Match[str] | None], lines: Sequence[str]
) -> list[list[str]] | None:
    columns: list[list[str]] = []
    for line in lines:
        if not (found := match(line)):
            return None
        columns = columns or [[] for _ in found.groups()]
        for cells, cell in zip(columns, found.groups(), strict=True):
            cells.append(cell)
    return columns


def _delimiter(lines: Sequence[str]) -> str | None:
    """The one that most lines have. A stray comma in a list of phrases is none."""
    sample = [line.strip() for line in lines[:_SAMPLE]]
    holders = {mark: sum(mark in line for line in sample) for mark in DELIMITERS}
    best = max(holders, key=lambda mark: holders[mark])
    return best if 2 * holders[best] >= len(sample) else None


def _delimited(lines: list[str], delimiter: str, column: str | None, report: Report) -> Entries:
    text = delimiter.join(lines)
    require_room(text.count(delimiter) // 2, report.name)
    # A regular table is known by its first rows, and is cut up far quicker as a whole.
    regular = '"' not in text and len({line.count(delimiter) for line in lines}) == 1
    regular = regular and all(line.rpartition(delimiter)[2].strip() for line in lines)
    rows = [_cells(line, delimiter, report) for line in lines[: _SAMPLE if regular else None]]
    sample = rows[:_SAMPLE]
    width = Counter(map(len, reversed(sample))).most_common(1)[0][0]
    usual = [row for row in sample if len(row) == width]
    has_numbers = 1 < width <= _MOST_COLUMNS and any(map(is_numeric, zip(*usual, strict=True)))
    top = next((at for at, row in enumerate(rows[:_MOST_TITLE_LINES]) if len(row) > 1), 0)
    named = list(map(is_heading, rows[top]))
    has_header = len(named) > 1 and (any if len(rows) > top + 1 else all)(named)
    has_header = has_header and len(rows[top]) >= max(map(len, rows))
    if has_numbers or has_header:
        if not has_header and not all(" " in line.strip(_BLANK) for line in lines[:top]):
            top = 0  # Those are words that lack their counts.
        report.skip("title", lines[:top])
        rows = rows[top:]
    elif column is None and (len(rows) == 1 or any(len(row) != width for row in rows)):
        report.read_as.append(f"words separated by {DELIMITERS[delimiter]}")
        return Entries(_unquoted([cell for row in rows for cell in row if cell]))
    width = max(map(len, rows))
    if width > _MOST_COLUMNS:
        raise ReprieveError(f"{report.name} has more than the limit of {_MOST_COLUMNS} columns")
    report.read_as.append(f"a table with {DELIMITERS[delimiter]}")
    require_room(width * len(rows) // 10, report.name)
    if regular:
        cells = list(map(str.strip, text.split(delimiter)))
        columns = [cells[at::width] for at in range(width)]
    else:
        columns = [[row[at] if at < len(row) else "" for row in rows] for at in range(width)]
    return choose_columns(list(map(_unquoted, columns)), column, report)


def _cells(line: str, delimiter: str, report: Report) -> list[str]:
    """Each line is a row of its own, so that a stray quote cannot swallow those below it."""
    try:
        reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        cells = list(map(str.strip, next(reader) if '"' in line else line.split(delimiter)))
    except csv.Error as error:
        raise ReprieveError(f"cannot read {quoted(line)} in {report.name}: {error}") from None
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _one_on_each_line(lines: list[str], column: str | None, report: Report) -> Entries:
    lines = [line.strip().rstrip(",;") for line in lines]
    sample = lines[:_SAMPLE]
    if 2 * sum(len(line) > MAX_LENGTH and " " in line for line in sample) >= len(sample):
        report.read_as.append("words separated by spaces")
        require_room(sum(line.count(" ") for line in lines), report.name)
        return Entries([word for line in lines for word in line.split()])
    report.read_as.append("an entry on each line")
    if " " in lines[0] and not any(" " in line for line in lines[1:]):
        advice = "start it with # if it is a title" if lines[1:] else "words need commas or lines"
        report.notes.append(f"{quoted(lines[0])} was read as a phrase; {advice}")
    entries = choose_columns([_unquoted(lines)], column, report)
    counted = sum(map(bool, map(_counted, sample)))
    if 2 * counted <= len(sample):
        return entries
    odd = next(line for line in lines if not _counted(line))
    report.notes.append(f"{quoted(odd)} ends in no count, so the numbers are part of the words")
    return Entries(entries.texts, None, f"{quoted(odd)} ends in no count")


def _unquoted(cells: list[str]) -> list[str]:
    """Apostrophes count as quotes only if they are round every entry."""
    if "".join(cells).isalnum():
        return cells
    quotes = "'" if all(len(cell) > 2 and cell[0] == cell[-1] == "'" for cell in cells) else '"“”'
    return [
        cell[1:-1] if len(cell) > 2 and cell[0] in quotes and cell[-1] in quotes else cell
        for cell in cells
    ]
