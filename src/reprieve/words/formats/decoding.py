"""From a path or standard input to bytes, and from those to text."""

import codecs
import math
import os
import re
import sys
from typing import TYPE_CHECKING

from reprieve.game import Spelling
from reprieve.system import files
from reprieve.system.errors import ReprieveError, argument, quoted
from reprieve.words.formats.code_pages import believable, code_pages_of
from reprieve.words.report import Report

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_UTF_FORMS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_DOCUMENTS = {  # By how each begins.
    rb"%PDF-": "a PDF file",
    rb"\{\\rtf": "a rich text file",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0{4}|II\*\0|MM\0\*|RIFF....WEBP": "a picture",
    rb"\0\0..ftyp": "a picture or a film",
}
_CONTROL_CODE = "[\0-\x08\x0e-\x19\x1b-\x1f]"
_SAMPLE = 1 << 16


def read_source(path: files.AnyPath) -> tuple[bytes, str]:
    """The bytes, and the name that messages give them."""
    if path == "-":
        name = "standard input"
        return files.read_stream(sys.stdin.buffer, name) if sys.stdin else b"", name
    return files.read_bytes(path), repr(files.path_name(path))


def behind(path: files.AnyPath) -> tuple[str, ...]:
    """The files that a source is read from: for a Hunspell dictionary, its `.aff` file too."""
    name = "/dev/stdin" if path == "-" else os.path.abspath(path)
    return tuple({name, re.sub(r"(?i)\.dic(\.gz)?$", ".aff", name)})


def decode(stored: bytes, report: Report, encoding: str | None, spelling: Spelling) -> str:
    name, data = report.name, files.expanded(stored, report.name)
    report.read_as += [] if data is stored else ["gzip"]
    for start, kind in _DOCUMENTS.items():
        if re.match(start, data, re.DOTALL):
            raise ReprieveError(f"{name} is binary ({kind}): save the words as plain text or CSV")
    if encoding is None:
        encoding, text = _detected(data, report, spelling)
    else:
        text = _decoded_as(data, encoding, name)
    report.read_as.append(encoding)
    return text.replace("\ufeff", "").rstrip("\x1a")  # Joined files keep marks; DOS ends in ^Z.


def decode_words(stored: bytes, report: Report, encoding: str | None, spelling: Spelling) -> str:
    """Any bytes could pass for a list of words, so those that are no text are refused."""
    text = decode(stored, report, encoding, spelling)
    sample = text[:_SAMPLE]
    if "\0" in text or len(re.findall(_CONTROL_CODE, sample)) > len(sample) // 50 + 1:
        raise ReprieveError(f"{report.name} is a binary file, not a word list")
    return text


def has_mark(data: bytes) -> bool:
    return data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _detected(data: bytes, report: Report, spelling: Spelling) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # Only now, as it takes a while to load.

    # A list is no prose, so no measure of how messy it looks may rule an encoding out.
    allowed = _UTF_FORMS + code_pages_of(spelling.language)
    found = from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False)
    readings = {str(match): match.could_be_from_charset for match in found if _is_text(match)}
    sure = [text for text, names in readings.items() if names[0] in _UTF_FORMS]
    sure.sort(key=lambda text: "\0" in text)  # UTF-16 may be valid UTF-8 too, but for its zeros.
    texts = sure[:1] or believable(readings, spelling.language)
    advice = f"name its encoding with {argument('encoding')}"
    if len(texts) != 1:
        if b"\0\0\0\0" in data:  # No encoding would make text of that.
            raise ReprieveError(f"{report.name} is a binary file, not a word list")
        advice += f", or give its {argument('language')}" * (not spelling.language)
        raise ReprieveError(f"{report.name} is binary, or its encoding is in doubt: {advice}")
    names = readings[texts[0]]  # They all give this text.
    encoding = (
        ("cp1252" if "cp1252" in names and not sure else names[0])
        .upper()
        .replace("_LE", "LE")
        .replace("_BE", "BE")
        .replace("_", "-")
    )
    encoding = re.sub("^CP(?=125)", "Windows-", encoding)
    if not (sure or spelling.language):
        report.notes.append(f"it was taken to be {encoding}; if it is not, {advice}")
    return encoding, texts[0]


def _is_text(match: "CharsetMatch") -> bool:
    """Any bytes can be read as UTF-16, but only those that are have its line ends."""
    text, is_wide = str(match), match.encoding.startswith(("utf_16", "utf_32"))
    has_lines = "\0" not in text and (text.isascii() or "\n" in text or "\r" in text)
    return match.bom or not is_wide or has_lines


def _decoded_as(data: bytes, encoding: str, name: str) -> str:
    try:
        if "escape" in codecs.lookup(encoding).name:  # These are for Python's own literals.
            raise LookupError
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ReprieveError(f"{name} is not {encoding} at byte {error.start:,}") from None
    except (LookupError, TypeError, ValueError):
        raise ReprieveError(f"{quoted(encoding)} is not a known text encoding") from None
