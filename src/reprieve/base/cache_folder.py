"""Folders of checked files, for the caches. Any trouble with one only costs time.

Each entry is a file of its own, put in place whole, so processes need no lock. Its first line is a
checksum of its name and its contents.
"""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from reprieve.base.errors import ReprieveError
from reprieve.base.files import replacing

MOST_BYTES = 64 << 20  # In an entry, and by default in a folder.
_BLOCK_BYTES = 4096  # What even the smallest file takes on disk.


def folder(name: str) -> Path:
    """A folder that holds nothing else, as `write` deletes from it."""
    if chosen := os.environ.get("REPRIEVE_CACHE_DIR"):
        return Path(chosen) / name
    import platformdirs  # Only now, to keep it out of the start-up of commands that need none.

    return platformdirs.user_cache_path("reprieve") / name


def read(kind: str, name: str) -> bytes | None:
    path = folder(kind) / name
    try:
        with path.open("rb") as file:
            checksum, body = file.readline(100).rstrip(), file.read(MOST_BYTES)
    except OSError:
        return None
    if checksum != _checksum(name, body):
        return None
    with suppress(OSError):
        os.utime(path)  # The least recently used go first.
    return body


def write(kind: str, entries: Mapping[str, bytes], most_bytes: int | None = None) -> None:
    path = folder(kind)
    with suppress(OSError, ReprieveError):
        path.mkdir(parents=True, exist_ok=True)
        for name, body in entries.items():
            with replacing(path / name) as file:
                file.write(_checksum(name, body) + b"\n" + body)
        _trim(path, most_bytes or MOST_BYTES)


def _checksum(name: str, body: bytes) -> bytes:
    digest = hashlib.sha256(name.encode())
    digest.update(body)  # It may be too large to copy lightly.
    return digest.hexdigest().encode()


def _trim(folder: Path, most_bytes: int) -> None:
    files = []
    for path in folder.iterdir():
        with suppress(FileNotFoundError):  # Another process may be trimming too.
            status = path.stat()
            files.append((status.st_mtime, max(status.st_size, _BLOCK_BYTES), path))
    kept = 0
    for _, size, path in sorted(files, reverse=True):
        kept += size
        if kept > most_bytes:
            path.unlink(missing_ok=True)
