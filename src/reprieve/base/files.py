"""Files: read within a limit, perhaps gzipped, and written whole or not at all."""

import errno
import gzip
import io
import os
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from reprieve.base.errors import ReprieveError, quoted

AnyPath = str | os.PathLike[str]

MAX_BYTES = 256 << 20  # Both on disk and once expanded.


class TooLargeError(ReprieveError):
    def __init__(self, name: str, most_bytes: int) -> None:
        super().__init__(f"{name} is larger than the limit of {most_bytes >> 20} MiB")


def read_bytes(path: AnyPath) -> bytes:
    """It stops one byte past the limit, for `expanded` to refuse."""
    name = path_name(path)
    try:
        with open(name, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise TooLargeError(repr(name), MAX_BYTES)
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ReprieveError(f"cannot read {name!r}: {error.strerror or error}") from None


def expanded(data: bytes, name: str, most_bytes: int | None = None) -> bytes:
    """The same object, unless it is gzipped."""
    most_bytes = most_bytes or MAX_BYTES
    if len(data) <= most_bytes and data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1)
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
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on disk."""
    with _draft_for(path) as (file, target):
        yield file
        file.flush()
        os.fsync(file.fileno())
        os.replace(file.name, target)


def require_writable(path: AnyPath) -> None:
    """Fail now, as writing would later."""
    with _draft_for(path):
        pass


def path_name(path: object) -> str:
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    with suppress(UnicodeError):
        if isinstance(name, str) and name and b"\0" not in os.fsencode(name):
            return name
    raise ReprieveError(f"{quoted(path)} is not the name of a file")


@contextmanager
def _draft_for(path: AnyPath) -> Iterator[tuple[BinaryIO, str]]:
    name = path_name(path)
    target = os.path.realpath(name)  # A link stays a link.
    draft = os.path.join(os.path.dirname(target), f".reprieve-{os.urandom(8).hex()}.draft")
    try:
        mode = _mode_to_keep(name)
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, mode)
            yield file, target
    except OSError as error:
        raise ReprieveError(f"cannot write {name!r}: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _mode_to_keep(name: str) -> int | None:
    if name.endswith(os.sep):
        raise OSError("it names a folder")
    try:
        mode = os.stat(name).st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("it is a folder or a device, not a plain file")
    if not os.access(name, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return stat.S_IMODE(mode)
