"""A program that takes a workbook on standard input, and prints its sheets as JSON."""

import io
import json
import sys
from collections.abc import Sequence

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from reprieve.system import machine


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return " ".join(str(cell).split())


def main(most_bytes: int) -> None:
    machine.cap_own_memory(most_bytes)
    print(flush=True)  # It has started, so any failure from here on is the workbook's.
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            rows = [_trimmed(row) for row in sheet.to_python()]
            # So that rows keep their numbers.
            above: list[list[str]] = [[]] * (sheet.start or [0])[0]
            if any(rows):
                sheets.append([about.name, about.visible == SheetVisibleEnum.Visible, above + rows])
    sys.stdout.write(json.dumps(sheets))


def _trimmed(row: Sequence[object]) -> list[str]:
    filled = len(row) - row.count("")
    cells = []
    for cell in row if filled else ():
        cells.append(_text(cell) if cell != "" else "")
        if not (filled := filled - (cell != "")):
            break
    return cells


if __name__ == "__main__":
    main(int(sys.argv[1]))
