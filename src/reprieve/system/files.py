"""Files: read within a limit, perhaps gzipped, and written whole or not at all."""

import gzip
import io
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import BinaryIO

from reprieve.system import process_memory
from reprieve.system.atomic import writing_whole
from reprieve.system.errors import ReprieveError, quoted

AnyPath = str | os.PathLike[str]

MAX_BYTES = 256 << 20  # Both on disk and once expanded.
STREAMED = ContextVar("STREAMED", default=0)  # The most bytes read from a stream, such as a pipe.


class TooLargeError(ReprieveError):
    def __init__(self, name: str, most_bytes: int) -> None:
        super().__init__(f"{name} is larger than the limit of {most_bytes >> 20} MiB")


def read_bytes(path: AnyPath) -> bytes:
    """It stops one byte past the limit, for `expanded` to refuse."""
    name = path_name(path)
    try:
        with open(name, "rb") as file:
            if (size := os.fstat(file.fileno()).st_size) > MAX_BYTES:
                raise TooLargeError(repr(name), MAX_BYTES)
            process_memory.require(size, f"reading {name!r}")
            return read_stream(file, repr(name))
    except OSError as error:
        raise ReprieveError(f"cannot read {name!r}: {error.strerror or error}") from None


def read_stream(
    stream: BinaryIO | gzip.GzipFile, name: str, most_bytes: int | None = None
) -> bytes:
    """Its size is not known beforehand. It stops one byte past the limit, or at a cap on memory."""
    most_bytes = most_bytes or MAX_BYTES
    allowed = int(min(most_bytes, max(process_memory.left(), 0)))
    data = stream.read(allowed + 1)
    STREAMED.set(max(STREAMED.get(), len(data)))
    if allowed < min(len(data), most_bytes):
        raise process_memory.TooLittleMemoryError(f"reading {name}")
    return data


def expanded(data: bytes, name: str, most_bytes: int | None = None) -> bytes:
    """The same object, unless it is gzipped."""
    most_bytes = most_bytes or MAX_BYTES
    if len(data) <= most_bytes and data.startswith(b"\x1f\x8b"):
        try:
            data = read_stream(gzip.GzipFile(fileobj=io.BytesIO(data)), name, most_bytes)
        except (OSError, EOFError, zlib.error):
            raise ReprieveError(f"{name} is a truncated or damaged gzip file") from None
    if len(data) > most_bytes:
        raise TooLargeError(name, most_bytes)
    return data


def gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """No name or time goes into the header, so that equal contents are equal files."""
    packer = zlib.compressobj(wbits=31)
    yield from map(packer.compress, chunks)
    yield packer.flush()


@contextmanager
def replacing(path: AnyPath, *, dry_run: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on disk."""
    name = path_name(path)
    try:
        with writing_whole(name, dry_run=dry_run) as file:
            yield file
    except OSError as error:
        raise ReprieveError(f"cannot write {name!r}: {error.strerror or error}") from None


def require_writable(path: AnyPath) -> None:
    """Fail now, as writing would later."""
    with replacing(path, dry_run=True):
        pass


def path_name(path: object) -> str:
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    with suppress(UnicodeError):
        if isinstance(name, str) and name and b"\0" not in os.fsencode(name):
            return name
    raise ReprieveError(f"{quoted(path)} is not the name of a file")
