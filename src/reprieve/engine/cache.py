"""Finished searches, kept in the user's cache folder. Any trouble with it only costs time."""

import hashlib
import json
from dataclasses import asdict, replace

from reprieve.base import cache_folder
from reprieve.engine.outcome import Outcome, Solved
from reprieve.game import BLANK, Task

VERSION = 1  # It is part of every key. Raise it when an entry's form or meaning changes.
LEAST_SECONDS = 0.05  # A quicker search is not worth a file.
_FOLDER = "reprieve-results"
_FIRST_ONLY = "-first"  # Ends the name of an entry that has only its strategy's first letter.


def key(task: Task) -> str:
    """Equal for tasks that are the same game, whatever list or board they came from."""
    goal = task.goal
    lives = goal.lives_left(task.start) if goal.has_lives else None
    blanks = task.start.board.count(BLANK)
    game = [VERSION, goal.objective, lives, task.first, blanks, task.hidden(), list(task.weights)]
    return hashlib.sha256(json.dumps(game).encode()).hexdigest()


def fetch(task: Task, wants_strategy: bool) -> Outcome | None:
    name = key(task)
    body = cache_folder.read(_FOLDER, name)
    if not (body or wants_strategy):
        body = cache_folder.read(_FOLDER, name + _FIRST_ONLY)
    return Outcome(**json.loads(body)) if body else None


def keep(solved: Solved, has_strategy: bool) -> None:
    if solved.outcome.canonical and solved.seconds >= LEAST_SECONDS:
        body = json.dumps(asdict(replace(solved.outcome, nodes=0))).encode()
        cache_folder.write(_FOLDER, {key(solved.task) + _FIRST_ONLY * (not has_strategy): body})
