"""Spreadsheets. Each sheet is read as the same cells in a TSV file would be."""

import csv
import io
import zipfile
import zlib

from reprieve.system import files
from reprieve.system.errors import ReprieveError, quoted
from reprieve.words.entries import EVERY_COLUMN, LayoutChoices, Table
from reprieve.words.formats.layouts import read_text
from reprieve.words.formats.nested import leave_out
from reprieve.words.formats.sheets import read_sheets
from reprieve.words.report import Report

_ASIDES = ("instructions", "readme", "read me", "notes", "about", "help", "settings", "scores")


def read_workbook(
    data: bytes, choices: LayoutChoices, most_bytes: int, report: Report
) -> tuple[list[Table], LayoutChoices]:
    """`column` may name one of several sheets, and is then used up."""
    if data.startswith(b"PK"):
        _check_archive(data, most_bytes, report.name)
    if (sheets := read_sheets(data, report.name)) is None:
        raise _no_workbook(report.name)
    report.tell("a workbook")
    wanted = (choices.column or "").lower()
    chosen = [sheet for sheet in sheets if sheet[0].lower() == wanted and len(sheets) > 1]
    if chosen:
        choices = choices._replace(column=None)
    elif wanted != EVERY_COLUMN:
        chosen = [sheet for sheet in sheets if sheet[1] and sheet[0].lower() not in _ASIDES]
        leave_out([sheet[0] for sheet in sheets if chosen and sheet not in chosen], report)
    chosen, choices, tables = chosen or sheets, choices._replace(suffix="tsv"), []
    for name, _, rows in chosen:
        text = io.StringIO()
        csv.writer(text, "excel-tab").writerows(rows)
        table = read_text(text.getvalue(), choices, report, marks="\t")
        tables.append(table._replace(categories=(name,) if len(chosen) > 1 else ()))
    report.tell(f"the sheet{'s' * (len(chosen) > 1)} {', '.join(quoted(s[0]) for s in chosen[:8])}")
    return tables, choices


def _check_archive(data: bytes, most_bytes: int, name: str) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise files.TooLargeError(f"{name}, once unpacked,", most_bytes)
            names = set(archive.namelist())
            is_open_sheet = "mimetype" in names and b"spreadsheet" in archive.read("mimetype")
            if not is_open_sheet and names.isdisjoint(("xl/workbook.xml", "xl/workbook.bin")):
                raise _no_workbook(name)
            if archive.testzip():  # Which shows that the sizes are true.
                raise zipfile.BadZipFile
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise _no_workbook(name) from None


def _no_workbook(name: str) -> ReprieveError:
    return ReprieveError(
        f"{name} is binary (a zip file or an office document) and no workbook that can be read:"
        " save the words as plain text, CSV, .xlsx or .ods"
    )
