"""Finished searches, kept in the user's cache folder. Any trouble with it only costs time."""

import hashlib
import json
from dataclasses import asdict, replace

from reprieve import shelf
from reprieve.engine import Outcome
from reprieve.rules import BLANK
from reprieve.task import Task

VERSION = 1  # It is part of every key. Raise it when an entry's form or meaning changes.
MOST_BYTES = 64 << 20
LEAST_SECONDS = 0.05  # A quicker search is not worth a file.
_FOLDER = "reprieve-results"


def key(task: Task) -> str:
    """Equal for tasks that are the same game, whatever list or board they came from."""
    goal = task.goal
    lives = goal.lives_left(task.start) if goal.objective == "wins" else None
    blanks = task.start.board.count(BLANK)
    game = [VERSION, goal.objective, lives, task.first, blanks, task.hidden(), list(task.weights)]
    return hashlib.sha256(json.dumps(game).encode()).hexdigest()


def fetch(task: Task) -> Outcome | None:
    body = shelf.read(shelf.folder(_FOLDER), key(task), MOST_BYTES)
    return None if body is None else Outcome(**json.loads(body))


def keep(task: Task, outcome: Outcome, seconds: float) -> None:
    if not outcome.canonical or seconds < LEAST_SECONDS:
        return
    body = json.dumps(asdict(replace(outcome, nodes=0))).encode()
    shelf.write(shelf.folder(_FOLDER), key(task), body, MOST_BYTES)
