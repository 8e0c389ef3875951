"""Folders of checked files, for the caches. Any trouble with one only costs time.

Each entry is a file of its own, put in place whole, so processes need no lock. Its first line is a
checksum of its name and its contents.
"""

import errno
import hashlib
import os
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from reprieve.system.atomic import writing_whole
from reprieve.system.errors import ReprieveWarning

MOST_BYTES = 64 << 20  # In an entry, and in a folder of separate entries.
_BLOCK_BYTES = 4096  # What even the smallest file takes on disk.
_DISK_IS_FULL = errno.ENOSPC, errno.EDQUOT

_mentioned: set[Path] = set()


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


def write(kind: str, name: str, body: bytes) -> None:
    """One entry of many. Only a full disk is worth a warning."""
    path = folder(kind)
    try:
        _write(path, {name: body})
        _trim([[file] for file in path.iterdir()], MOST_BYTES)
    except OSError as error:
        if error.errno in _DISK_IS_FULL:
            _mention(path, error)


def write_folder(kind: str, entries: Mapping[str, bytes], most_bytes: int) -> None:
    """Entries that are slow to make, and of use only together, in the place of all that it had.

    The folders beside it that were used least lately go, until all fit in `most_bytes`.
    """
    path, size = folder(kind), sum(max(len(body), _BLOCK_BYTES) for body in entries.values())
    try:
        path.mkdir(parents=True, exist_ok=True)
        others = [list(other.glob("*")) for other in path.parent.iterdir() if other != path]
        _trim(others, most_bytes - size)  # First, as that may be the room that it needs.
        for outdated in path.glob("[!.]*"):
            if outdated.name not in entries:
                outdated.unlink(missing_ok=True)
        _write(path, entries)
    except OSError as error:
        for name in entries if error.errno in _DISK_IS_FULL else ():
            with suppress(OSError):
                (path / name).unlink()
        _mention(path, error)


def _write(path: Path, entries: Mapping[str, bytes]) -> None:
    path.mkdir(parents=True, exist_ok=True)
    for name, body in entries.items():
        with writing_whole(str(path / name)) as file:
            file.write(_checksum(name, body) + b"\n" + body)


def _mention(path: Path, error: OSError) -> None:
    if path not in _mentioned:
        _mentioned.add(path)
        cause = "the disk is full" if error.errno in _DISK_IS_FULL else error.strerror or error
        message = (
            f"cannot keep this work in {str(path)!r} ({cause}), so it will be done again next"
            " time: REPRIEVE_CACHE_DIR can name another folder"
        )
        warnings.warn(message, ReprieveWarning, stacklevel=3)


def _checksum(name: str, body: bytes) -> bytes:
    digest = hashlib.sha256(name.encode())
    digest.update(body)  # It may be too large to copy lightly.
    return digest.hexdigest().encode()


def _trim(groups: list[list[Path]], most_bytes: int) -> None:
    """A group of files stays or goes together."""
    found = []
    for paths in filter(None, groups):
        with suppress(FileNotFoundError):  # Another process may be trimming too.
            files = [path.stat() for path in paths]
            size = sum(max(file.st_size, _BLOCK_BYTES) for file in files)
            found.append((max(file.st_mtime for file in files), size, paths))
    kept = 0
    for _, size, paths in sorted(found, reverse=True):
        kept += size
        for path in paths if kept > most_bytes else ():
            path.unlink(missing_ok=True)
