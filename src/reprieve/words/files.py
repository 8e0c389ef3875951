"""From a path or standard input to bytes, and from those to text."""

import codecs
import io
import os
import re
import sys

from reprieve.errors import ReprieveError, quoted
from reprieve.words.report import Report
from reprieve.words.spelling import Spelling

MAX_BYTES = 256 << 20  # Both on disk and once expanded.

_MARKS = {  # UTF-32 is first because its mark starts with that of UTF-16.
    "UTF-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "UTF-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "UTF-8": (codecs.BOM_UTF8,),
}
_DOCUMENTS = {
    b"PK\3\4": "a zip file or an office document",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich text file",
    b"\xd0\xcf\x11\xe0": "an office document",
}
_CONTROL_CODE = "[\0-\x08\x0e-\x19\x1b-\x1f]"
_GZIP_MARK = b"\x1f\x8b"
_SAMPLE = 1 << 16


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise _too_large(name_of(path))
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ReprieveError(f"cannot read {name_of(path)}: {error.strerror or error}") from None
    except ValueError as error:
        raise ReprieveError(f"cannot read {name_of(path)}: {error}") from None


def name_of(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == "-" else repr(os.fspath(path))


def decode(data: bytes, report: Report, encoding: str | None, spelling: Spelling) -> str:
    name = report.name
    if len(data) <= MAX_BYTES and data.startswith(_GZIP_MARK):
        data = expanded(data, name, MAX_BYTES)
        report.read_as.append("gzip")
    if len(data) > MAX_BYTES:
        raise _too_large(name)
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise ReprieveError(f"{name} is binary ({kind}): save the words as plain text or CSV")
    if encoding is None:
        encoding, text = _detect(data, report, spelling.custom.code_page)
    else:
        text = _decode_as(data, encoding, name)
    sample = text[:_SAMPLE]
    if "\0" in text or len(re.findall(_CONTROL_CODE, sample)) > len(sample) // 50 + 1:
        raise _binary(name)
    report.read_as.append(encoding)
    return text.replace("\ufeff", "").rstrip("\x1a")  # Joined files keep marks; DOS ends in ^Z.


def expanded(data: bytes, name: str, most_bytes: int) -> bytes:
    """It stops one byte past `most_bytes`."""
    if not data.startswith(_GZIP_MARK):
        return data
    import gzip  # Only now, to keep the start-up short.
    import zlib

    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1)
    except (OSError, EOFError, zlib.error):
        raise ReprieveError(f"{name} is a truncated or damaged gzip file") from None


def _decode_as(data: bytes, encoding: str, name: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ReprieveError(
            f"{name} is not {encoding} at byte {error.start:,}: name its encoding with --encoding"
        ) from None
    except (LookupError, TypeError, ValueError):
        raise ReprieveError(f"{quoted(encoding)} is not a known text encoding") from None


def _detect(data: bytes, report: Report, code_page: str) -> tuple[str, str]:
    """A list has no sentences for a statistical detector to go by, so the rules are fixed."""
    for encoding, marks in _MARKS.items():
        if data.startswith(marks):
            return encoding, _decode_as(data, encoding, report.name)
    if b"\0" in data:
        return _unmarked_utf16(data, report.name)
    try:
        return "UTF-8", data.decode()
    except UnicodeDecodeError as error:
        first = error.start
    sample = data[max(0, first - _SAMPLE) : first + _SAMPLE]
    if len(re.findall(_CONTROL_CODE.encode(), sample)) > len(sample) // 50:
        raise _binary(report.name)
    foreign = len(re.findall(b"[\x80-\xff]", sample))
    in_utf8 = sum(len(mark.encode()) for mark in sample.decode(errors="ignore") if mark > "\x7f")
    if 2 * in_utf8 > foreign:
        raise ReprieveError(
            f"{report.name} is UTF-8 but for byte {first:,}: mend it, or give --encoding"
        )
    if code_page == "Windows-1252" and foreign > len(re.findall(b"[A-Za-z]", sample)) + 2:
        raise ReprieveError(
            f"{report.name} is neither UTF-8 nor Western European text:"
            " name its encoding with --encoding, such as cp1251"
        )
    return code_page, _decode_as(data, code_page, report.name)


def _unmarked_utf16(data: bytes, name: str) -> tuple[str, str]:
    """Every ASCII character, and so every line break, has its zero byte on the same side."""
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > max(10 * min(even, odd), len(data[:_SAMPLE]) // 64, 1):
        encoding = "UTF-16BE" if even > odd else "UTF-16LE"
        try:
            return encoding, data.decode(encoding)
        except UnicodeDecodeError:
            pass
    raise _binary(name)


def _binary(name: str) -> ReprieveError:
    return ReprieveError(f"{name} is a binary file, not a word list")


def _too_large(name: str) -> ReprieveError:
    return ReprieveError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MiB")
