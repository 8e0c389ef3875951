"""From a path or standard input to text."""

import codecs
import os
import sys

from reprieve.errors import ReprieveError, quoted

MAX_BYTES = 256 << 20


def read_text(path: str | os.PathLike[str]) -> str:
    name = name_of(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ReprieveError(f"cannot read {name}: {error.strerror or error}") from None
    except ValueError as error:
        raise ReprieveError(f"cannot read {name}: {error}") from None
    if len(data) > MAX_BYTES:
        raise ReprieveError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MiB")
    return _decode(data, name)


def name_of(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == "-" else repr(os.fspath(path))


def _decode(data: bytes, name: str) -> str:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not is_utf16 and b"\0" in data:
        raise ReprieveError(f"{name} is a binary file, not a word list")
    try:
        return data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise ReprieveError(
            f"{name} is binary, or text that is not UTF-8: see byte {quoted(error.start)}"
        ) from None
