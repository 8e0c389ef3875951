"""The opening books: proved letters for positions of the built-in lists that take long to search.

scripts/make_book.py writes one for each list and number of lives. Each entry names its game by the
start of the cache's key, so it is never used for other words, weights or rules.
"""

import json
import os
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from reprieve.engine.cache import key
from reprieve.game import Position, Task

FOLDER = Path(__file__).parents[1] / "words/data/books"
VERSION = 1


class Entry(NamedTuple):
    letter: str
    cost: int
    game: str


def game_of(task: Task) -> str:
    return key(task)[:16]


def look_up(task: Task) -> Entry | None:
    found = [book[task.start] for book in _books_for(task.goal.lives) if task.start in book]
    if not found or os.environ.get("REPRIEVE_NO_BOOK", "0") not in ("", "0"):
        return None
    game = game_of(task)
    return next((entry for entry in found if entry.game == game), None)


def read(path: Path) -> dict[Position, Entry]:
    rows = json.loads(path.read_bytes())["positions"]
    return {Position(board, missed): Entry(*entry) for board, missed, *entry in rows}


@lru_cache
def _books_for(lives: int) -> list[dict[Position, Entry]]:
    return list(map(read, FOLDER.glob(f"*-{lives}.json")))
