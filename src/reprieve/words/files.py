"""From a path or standard input to bytes, and from those to text."""

import codecs
import re
import sys
from contextlib import suppress

from reprieve.base import files
from reprieve.base.errors import ReprieveError, argument, quoted
from reprieve.game import Spelling
from reprieve.words.report import Report

_UTF_FORMS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_DOCUMENTS = {
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich text file",
}
_CONTROL_CODE = "[\0-\x08\x0e-\x19\x1b-\x1f]"
_SAMPLE = 1 << 16


def read_source(path: files.AnyPath) -> tuple[bytes, str]:
    """The bytes, and the name that messages give them."""
    if path == "-":
        name = "standard input"
        return files.read_stream(sys.stdin.buffer, name) if sys.stdin else b"", name
    return files.read_bytes(path), repr(files.path_name(path))


def decode(stored: bytes, report: Report, encoding: str | None, spelling: Spelling) -> str:
    name, data = report.name, files.expanded(stored, report.name)
    report.read_as += [] if data is stored else ["gzip"]
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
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
    is_wide = b"\0" in data or has_mark(data)  # Wider encodings have zeros in their line ends.
    if not is_wide:
        with suppress(UnicodeDecodeError):  # A short list may pass for anything, but this is sure.
            return "UTF-8", data.decode()
    from charset_normalizer import from_bytes  # Only now, as it takes a while to load.

    code_page, advice = spelling.custom.code_page, f"name its encoding with {argument('encoding')}"
    # A list is no prose, so no measure of how messy it looks may rule an encoding out.
    found = from_bytes(
        data, cp_isolation=_UTF_FORMS if is_wide else [code_page], threshold=1.0
    ).best()
    if found is None:
        raise ReprieveError(f"{report.name} is binary, or not in UTF or {code_page}: {advice}")
    encoding = found.encoding.replace("utf_", "UTF-").replace("_le", "LE").replace("_be", "BE")
    if not (found.bom or encoding == "UTF-8" or (spelling.language and encoding == code_page)):
        report.notes.append(f"it was taken to be {encoding}; if it is not, {advice}")
    return encoding.replace("cp", "Windows-"), str(found)


def _decoded_as(data: bytes, encoding: str, name: str) -> str:
    try:
        if "escape" in codecs.lookup(encoding).name:  # These are for Python's own literals.
            raise LookupError
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ReprieveError(f"{name} is not {encoding} at byte {error.start:,}") from None
    except (LookupError, TypeError, ValueError):
        raise ReprieveError(f"{quoted(encoding)} is not a known text encoding") from None
