"""Finished searches, kept in the user's cache folder. Any trouble with it only costs time."""

import hashlib
import json
from dataclasses import asdict, replace

from reprieve.engine.outcome import Outcome, Solved
from reprieve.game import BLANK, Task
from reprieve.system import cache_folder

VERSION = 1  # It is part of every key. Raise it when an entry's form or meaning changes.
LEAST_SECONDS = 0.05  # A quicker search is not worth a file.
_FOLDER = "reprieve-results"


def key(task: Task) -> str:
    """Equal for tasks that are the same game, whatever list or board they came from."""
    goal = task.goal
    lives = goal.lives_left(task.start) if goal.has_lives else None
    blanks = task.start.board.count(BLANK)
    game = [VERSION, goal.objective, lives, task.first, blanks, task.hidden(), list(task.weights)]
    return hashlib.sha256(json.dumps(game).encode()).hexdigest()


def fetch(task: Task) -> Outcome | None:
    body = cache_folder.read(_FOLDER, key(task))
    return Outcome(**json.loads(body)) if body else None


def is_worth_keeping(solved: Solved) -> bool:
    return solved.outcome.canonical and solved.seconds >= LEAST_SECONDS


def keep(solved: Solved) -> None:
    if is_worth_keeping(solved):
        body = json.dumps(asdict(replace(solved.outcome, nodes=0))).encode()
        cache_folder.write(_FOLDER, key(solved.task), body)
