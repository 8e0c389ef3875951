"""Lines with commas, semicolons, tabs or bars: a table, or rows of words."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from reprieve.system.errors import ReprieveError, argument, quoted
from reprieve.words.entries import DELIMITERS, SAMPLE, LayoutChoices, Table, require_entry_limit
from reprieve.words.formats.outline import BLANK, MOST_TITLE_LINES, Outline, is_remark
from reprieve.words.layout.headings import height, is_header, role
from reprieve.words.layout.readings import words_in
from reprieve.words.layout.tables import is_numeric, mostly, names_groups, word_columns
from reprieve.words.report import Report

MOST_COLUMNS, MAX_CELL = 200, csv.field_size_limit()
_MOST_LINES_IN_A_ROW = 100

_QUOTED = re.compile(r'(?<![^\n\t,;| ])"[^"]*+(?:""[^"]*+)*+"(?![^\n\t,;| ])')
_GAP = re.compile("  +")
_is_saying = re.compile(
    r"[^\W\da-z](?:[^,]|, )*[!?]|[^\W\da-z][^\s,]* [^,]*(?:, [a-z][^,]*){1,2}"
).fullmatch


def join_quoted_lines(lines: list[str], marks: str, report: Report) -> None:
    """Bring each row onto its first line. A stray quote does not swallow the lines below it.

    The delimiter is one of `marks`.
    """
    delimiter = _delimiter(lines, marks) or marks[-1]
    for at, line in enumerate(lines):
        if line.count('"') % 2 and not line.startswith("#"):
            following = lines[at : at + _MOST_LINES_IN_A_ROW]
            # Hand-aligned columns have spaces after a closing quotation mark.
            tight = (re.sub(f'" +(?=[{delimiter}]|$)', '"', text) for text in following)
            rows = csv.reader(tight, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                next(rows)
            except csv.Error as error:
                if "limit" in str(error):
                    raise _too_long(report) from None
                continue
            taken = rows.line_num
            lines[at : at + taken] = [" ".join(following[:taken]), *[""] * (taken - 1)]
            report.blank_lines -= taken - 1


def read_rows(outline: Outline, choices: LayoutChoices, marks: str) -> Table | None:
    """None if the lines are not parted."""
    report = outline.report
    if re.fullmatch("sep=.", outline.texts[0].strip('"')):
        outline.drop([0], "title", harmless=True)
    delimiter = _delimiter(outline.texts, marks)
    if not delimiter and 2 * sum("  " in t.strip() for t in outline.texts) > len(outline.texts) > 1:
        delimiter, outline.texts = "\t", [_GAP.sub("\t", text) for text in outline.texts]
    if not delimiter or (delimiter == "," and _are_sayings(outline, choices)):
        return None
    require_entry_limit(sum(text.count(delimiter) for text in outline.texts) // 2, report.name)
    rows = [cells_of(text, delimiter, report) for text in outline.texts[:SAMPLE]]
    runs_on = outline.texts[0].endswith(",") and ", " in outline.texts[0] and not choices.is_sheet
    header = None if runs_on else _header_row(rows, choices)
    if header is None:
        _take_headings(outline, delimiter)
        outline.take_title(lambda text: delimiter in text.strip(BLANK))
    else:
        outline.drop(range(header), "title")
    rows = [cells_of(text, delimiter, report) for text in outline.texts[:SAMPLE]]
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    if header is None and (
        (runs_on and choices.column is None and not is_numeric([r[-1] for r in rows if r]))
        or not _is_table(rows, width, choices, bool(outline.sections))
    ):
        report.tell(f"words separated by {DELIMITERS[delimiter]}")
        rows = [cells_of(text, delimiter, report) for text in outline.texts]
        table = outline.scattered(rows)
        return table._replace(columns=[unquoted(list(table.columns[0]))])
    report.tell(f"a table with {DELIMITERS[delimiter]}")
    return _table(outline, delimiter, rows, header is not None, width)


def _table(
    outline: Outline, delimiter: str, sample: list[list[str]], has_header: bool, width: int
) -> Table:
    report, text = outline.report, delimiter.join(outline.texts)
    if max(map(len, sample)) > MOST_COLUMNS:
        raise ReprieveError(f"{report.name} has more than the limit of {MOST_COLUMNS} columns")
    # A regular table is known by its first rows, and is cut up far quicker as a whole.
    is_long = len(outline.texts) > 10 * SAMPLE and '"' not in text
    if is_long and {line.count(delimiter) for line in outline.texts} == {width - 1}:
        cells = list(map(str.strip, text.split(delimiter)))
        return outline.table([unquoted(cells[at::width]) for at in range(width)])
    by_line = {
        line: cells_of(text, delimiter, report)
        for line, text in zip(outline.lines, outline.texts, strict=True)
    }
    roles = list(map(role, sample[0])) if has_header else []
    if has_header:  # Files that were joined, and sheets with a part for each week, repeat it.
        again = [at for at, row in enumerate(by_line.values()) if at and row == sample[0]]
        outline.drop(again if is_header(sample[0]) else [], "header again", harmless=True)
    if not has_header or any(roles):
        word = roles.index("word") if "word" in roles else 0
        rows = [by_line[line] for line in outline.lines]
        words = [row[min(word, len(row) - 1)] if len(row) > 1 else None for row in rows]
        outline.tops.update(outline.lines[1:2] if has_header else ())
        outline.take_odd_lines(["", *words[1:]] if has_header else words)
    rows = [by_line[line] for line in outline.lines]
    clue = next((at for at, name in enumerate(roles) if name in ("clue", "example")), None)
    if clue is not None:
        width = len(roles)
    elif width > 1 and words_in([row[width - 1] for row in sample if len(row) >= width]) >= 2:
        clue = width - 1
    for row in rows if clue is not None else ():
        if clue is not None and (extra := len(row) - width) > 0:  # Its commas were not quoted.
            row[clue : clue + extra + 1] = [f"{delimiter} ".join(row[clue : clue + extra + 1])]
    widest = max(map(len, rows), default=0)
    if widest > MOST_COLUMNS:
        raise ReprieveError(f"{report.name} has more than the limit of {MOST_COLUMNS} columns")
    require_entry_limit(widest * len(rows) // 10, report.name)
    return outline.table([unquoted(list(cells)) for cells in zip_longest(*rows, fillvalue="")])


def _delimiter(lines: Sequence[str], marks: str) -> str | None:
    """The one that the header or most lines have. A stray comma in a list of phrases is none."""
    text = _QUOTED.sub("x", "\n".join(lines[:SAMPLE]))
    sample = [line.strip().rstrip(",;") for line in text.split("\n") if line.strip(BLANK)]
    for line in sample[:MOST_TITLE_LINES]:
        for mark in marks:
            if len(cells := line.split(mark)) > 1 and all(map(role, cells)) and is_header(cells):
                return mark
    holders = {mark: sum(mark in line for line in sample) for mark in marks}
    best = max(holders, key=lambda mark: holders[mark])
    # Where a clue follows a tab or a bar, it may well have commas.
    best = next((mark for mark in marks if 5 * holders[mark] >= 4 * holders[best]), best)
    is_usual = 2 * holders[best] >= len(sample) or text.count(best) > 2 * len(sample)
    return best if holders[best] and is_usual else None


def _are_sayings(outline: Outline, choices: LayoutChoices) -> bool:
    lines = [line for line in outline.texts[:SAMPLE] if "," in line]
    sample = outline.texts[:SAMPLE]
    # Rows of words have commas up to the last line, and end in no full stop.
    has_others = any(" " in t and "," not in t for t in sample[1:-1]) or any(
        t[-1] in "!?" for t in sample
    )
    are_titles = has_others and all(height(t) and t.count(",") < 3 and t[-1] != "," for t in sample)
    if (
        choices.column
        or choices.is_sheet
        or not (are_titles or mostly(list(map(_is_saying, lines))))
    ):
        return False
    is_alone = len(outline.texts) == 1 and lines[0][-1] not in ".!?"
    if is_alone or not all(line.count(",") == line.count(", ") for line in lines):
        return False
    if mostly([line[-1] not in "!?" or " " not in line.partition(",")[0] for line in lines]):
        option = f"{argument('layout')} commas"
        outline.report.note(f"{quoted(lines[0])} was read as a phrase; {option} splits such lines")
    return True


def _take_headings(outline: Outline, delimiter: str) -> None:
    """Names that each stand alone above rows, from the top on."""
    if delimiter in outline.texts[0].strip(BLANK):
        return
    names = {at: t for at, t in enumerate(outline.texts) if delimiter not in t.strip(BLANK)}
    lead = all(at + 1 not in names and at + 1 < len(outline.texts) for at in names)
    if len(names) > 1 and lead and all(height(name) and name[-1] != "," for name in names.values()):
        is_apart = all(map(outline.is_top, names)) or not height(outline.texts[1])
        outline.head(names if is_apart else {})


def _header_row(rows: Sequence[list[str]], choices: LayoutChoices) -> int | None:
    """Its place, below any title."""
    wide = [at for at, row in enumerate(rows[:MOST_TITLE_LINES]) if sum(map(bool, row)) > 1]
    for at in wide:
        row, below = rows[at], rows[at + 1 :]
        roles = set(map(role, row)) - {""}
        is_whole = len(row) >= max(map(len, below), default=0) and bool(below)
        is_plain = len(roles) > 1 and all(map(role, filter(None, row))) and "word" in roles
        if is_plain and (choices.is_sheet or (at == wide[0] and (below or len(row) == 2))):
            return at
        if at != wide[0] and not (choices.is_sheet and is_remark(" ".join(rows[wide[0]]))):
            continue
        if any(is_numeric([cell]) for cell in row):
            continue
        if is_header(row, below) and (is_whole or ("clue" in roles and len(row) < 4 and below)):
            return at
        columns = list(zip_longest(*rows[at:], fillvalue=""))
        if is_whole and names_groups([name for name in row if name], columns, choices):
            return at
    return None


def _is_table(
    rows: Sequence[list[str]], width: int, choices: LayoutChoices, has_sections: bool
) -> bool:
    """Whether rows with no header have columns that differ in kind, or may have."""
    usual = [row for row in rows if len(row) == width]
    columns = list(zip(*usual, strict=True))
    if choices.column is not None or (1 < width <= MOST_COLUMNS and any(map(is_numeric, columns))):
        return True
    if len(rows) == 1 or width == 1:
        return False
    if width <= 12 and mostly([len(row) == width for row in rows]):
        is_even = len(usual) == len(rows)
        has_parts = len(word_columns([cells for cells in columns if any(cells)])) == 1
        is_pair = is_even and width == 2 and not has_sections
        if is_pair or (has_parts and (len(usual) > 2 or (is_even and width < 4))):
            return True
    clued = [row for row in rows if len(row) > 1]
    if len(clued) > 2 and words_in([row[1] for row in clued]) >= 2 * words_in(
        [r[0] for r in clued]
    ):
        return True
    return len(usual) == len(rows) and choices.is_sheet and width < 5


def cells_of(line: str, delimiter: str, report: Report) -> list[str]:
    rows = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    try:
        cells = next(rows) if '"' in line or len(line) > MAX_CELL else line.split(delimiter)
    except csv.Error:  # The line has no line end, so nothing else can be wrong.
        raise _too_long(report) from None
    cells = list(map(str.strip, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _too_long(report: Report) -> ReprieveError:
    return ReprieveError(f"{report.name} has a cell past the limit of {MAX_CELL:,} characters")


def unquoted(cells: list[str]) -> list[str]:
    """Apostrophes count as quotes only if they are round every entry."""
    text = "".join(cells)
    if not any(mark in text for mark in "'\"“"):
        return cells
    quotes = "'" if all(len(cell) > 2 and cell[0] == cell[-1] == "'" for cell in cells) else '"“”'
    return [
        cell[1:-1].replace('""', '"')
        if len(cell) > 2 and cell[0] in quotes and cell[-1] in quotes
        else cell
        for cell in cells
    ]
