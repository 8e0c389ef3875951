"""Files that are written whole or not at all: under a temporary name, and then renamed."""

import errno
import os
import re
import stat
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import BinaryIO

from reprieve.system import machine

# It names the host and the process that write it.
_TEMPORARY = re.compile(r"\.reprieve-(\w{8})-(\d{1,9})-[0-9a-f]{16}\.draft")
_ABANDONED_SECONDS = 24 * 3600


@contextmanager
def writing_whole(name: str, *, dry_run: bool = False) -> Iterator[BinaryIO]:
    """A dry run raises the `OSError` that the real thing would, and leaves `name` as it is."""
    target = os.path.realpath(name)  # A link stays a link.
    folder, mode = os.path.dirname(target), _mode_to_keep(name)
    _clear_abandoned(folder)
    unique = f"{_host()}-{os.getpid()}-{os.urandom(8).hex()}"
    temporary = os.path.join(folder, f".reprieve-{unique}.draft")
    try:
        if dry_run and mode is not None:
            _require_replaceable(target, temporary)
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not dry_run:
            os.replace(temporary, target)  # Only now, as Windows cannot rename an open file.
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def _mode_to_keep(name: str) -> int | None:
    if name.endswith((os.sep, "/")):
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


def _require_replaceable(target: str, temporary: str) -> None:
    folder = os.stat(os.path.dirname(target))
    owners = 0, folder.st_uid, os.stat(target).st_uid
    if folder.st_mode & stat.S_ISVTX and os.geteuid() not in owners:
        raise OSError("it is another user's, in a folder where only its owner may replace it")
    try:
        os.link(target, temporary)  # Like a rename, a link cannot pass from one mount to another.
        os.unlink(temporary)
    except OSError as error:
        if error.errno == errno.EXDEV:
            raise OSError(
                "it is mounted alone, so it cannot be replaced: mount its folder"
            ) from None


def _clear_abandoned(folder: str) -> None:
    """A process that is killed cannot remove its file, so the next to write there does."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if found := _TEMPORARY.fullmatch(entry.name):
                with suppress(OSError):
                    is_old = time.time() - entry.stat().st_mtime > _ABANDONED_SECONDS
                    if is_old or (found[1] == _host() and not machine.is_running(int(found[2]))):
                        os.unlink(entry)


@lru_cache
def _host() -> str:
    import socket

    return f"{zlib.crc32(socket.gethostname().encode()):08x}"
