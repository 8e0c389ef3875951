"""Finished searches, kept in the user's cache folder. Any trouble with it only costs time.

Each is a file of its own, put in place whole, so processes need no lock. Its first line is a
checksum of its key and its contents.
"""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from reprieve.atomic import replacing
from reprieve.engine import Outcome
from reprieve.errors import ReprieveError
from reprieve.rules import BLANK
from reprieve.task import Task

VERSION = 1  # It is part of every key. Raise it when an entry's form or meaning changes.
MOST_BYTES = 64 << 20
LEAST_SECONDS = 0.05  # A quicker search is not worth a file.
_BLOCK_BYTES = 4096  # What even the smallest file takes on disk.


def key(task: Task) -> str:
    """Equal for tasks that are the same game, whatever list or board they came from."""
    goal = task.goal
    lives = goal.lives_left(task.start) if goal.objective == "wins" else None
    blanks = task.start.board.count(BLANK)
    game = [VERSION, goal.objective, lives, task.first, blanks, task.hidden(), list(task.weights)]
    return hashlib.sha256(json.dumps(game).encode()).hexdigest()


def fetch(task: Task) -> Outcome | None:
    name = key(task)
    path = _folder() / name
    try:
        with path.open("rb") as file:
            checksum, _, body = file.read(MOST_BYTES).partition(b"\n")
    except OSError:
        return None
    if checksum != _checksum(name, body):
        return None
    with suppress(OSError):
        os.utime(path)  # The least recently used go first.
    return Outcome(**json.loads(body))


def keep(task: Task, outcome: Outcome, seconds: float) -> None:
    if not outcome.canonical or seconds < LEAST_SECONDS:
        return
    name, folder = key(task), _folder()
    body = json.dumps(asdict(replace(outcome, nodes=0))).encode()
    with suppress(OSError, ReprieveError):
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as file:
            file.write(_checksum(name, body) + b"\n" + body)
        _trim(folder)


def _checksum(name: str, body: bytes) -> bytes:
    return hashlib.sha256(name.encode() + body).hexdigest().encode()


def _folder() -> Path:
    """A folder that holds nothing else, as `_trim` deletes from it."""
    if chosen := os.environ.get("REPRIEVE_CACHE_DIR"):
        return Path(chosen) / "reprieve-results"
    import platformdirs  # Only now, to keep it out of the start-up of commands that need none.

    return platformdirs.user_cache_path("reprieve") / "reprieve-results"


def _trim(folder: Path) -> None:
    files = []
    for path in folder.iterdir():
        with suppress(FileNotFoundError):  # Another process may be trimming too.
            status = path.stat()
            files.append((status.st_mtime, max(status.st_size, _BLOCK_BYTES), path))
    kept = 0
    for _, size, path in sorted(files, reverse=True):
        kept += size
        if kept > MOST_BYTES:
            path.unlink(missing_ok=True)
