"""The cells of a workbook, unpacked in a process of their own.

calamine takes memory for every cell between two far-apart ones, and for each repeat of a row, and
ends the process if it cannot have that. So its process has a cap on its memory.
"""

import io
import os
import sys
import time
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from typing import Any

from reprieve.system import machine, process_memory
from reprieve.system.errors import ReprieveError, quoted
from reprieve.system.workers import worker_processes

Sheet = tuple[str, bool, list[list[str]]]  # Its name, whether it is visible, and its rows.

_LEAST_MEMORY, _MOST_MEMORY = 64 << 20, 256 << 20
_MOST_SECONDS = 60


def read_sheets(data: bytes, name: str) -> list[Sheet] | None:
    """Those that have cells, or None if it is no workbook."""
    if sys.platform == "emscripten":  # It has no processes. The site's worker has the limits.
        try:
            return _unpack(data)
        except Exception:  # calamine has errors of many kinds.
            return None
    most = max(min(_MOST_MEMORY, process_memory.left()), _LEAST_MEMORY)
    with worker_processes(1, _silence, RUST_BACKTRACE="0") as pool:  # Tracing could hang.
        if (started := pool.submit(_start, most)).exception():
            raise ReprieveError(
                f"cannot read {name}, as the reader of workbooks did not start in"
                f" {quoted(sys.executable)}: install Reprieve again, or save the words as CSV"
            )
        error = _outcome(reading := pool.submit(_unpack, data), started.result(), most, name)
        if not error:
            return reading.result()
    if most < _MOST_MEMORY:
        needed = machine.resident() + process_memory.RESERVE_BYTES + _MOST_MEMORY
        raise process_memory.TooLittleMemoryError(f"unpacking {name}", needed)
    # Of an .ods with too many cells, calamine says only that it cannot tell the format.
    if isinstance(error, BrokenExecutor | MemoryError) or data.startswith(b"PK"):
        raise ReprieveError(
            f"{name} unpacks past the limit of {_MOST_MEMORY >> 20} MiB, or is damaged: delete any"
            " cells that are far from the words, or save it as CSV"
        )
    return None


def _outcome(work: Future[Any], process: int, most: int, name: str) -> BaseException | None:
    """Only Linux holds a process to a cap, so elsewhere it is watched."""
    deadline = time.monotonic() + _MOST_SECONDS
    while not wait([work], 0.02).done:
        if time.monotonic() > deadline:
            raise ReprieveError(f"{name} takes over {_MOST_SECONDS} s to unpack: save it as CSV")
        if sys.platform != "linux" and machine.resident(process) > most:
            return MemoryError()
    return work.exception()


def _silence() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def _start(most_bytes: int) -> int:
    import python_calamine  # noqa: F401

    machine.cap_own_memory(most_bytes)
    return os.getpid()


def _unpack(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            rows = [_trimmed(row) for row in sheet.to_python()]
            above: list[list[str]] = [[]] * (sheet.start or [0])[0]  # So rows keep their numbers.
            if any(rows):
                sheets.append((about.name, about.visible == SheetVisibleEnum.Visible, above + rows))
    return sheets


def _trimmed(row: Sequence[object]) -> list[str]:
    filled = len(row) - row.count("")
    cells = []
    for cell in row if filled else ():
        cells.append(_text(cell) if cell != "" else "")
        if not (filled := filled - (cell != "")):
            break
    return cells


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return " ".join(str(cell).split())
