"""The opening book: proved letters for the positions of `english` that take long to search.

scripts/make_book.py writes it. Each entry names its game by the start of the cache's key, so it is
never used for other words, weights or rules.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reprieve.engine.cache import key
from reprieve.game import Position, Task

PATH = Path(__file__).parents[1] / "words/data/english-book.json"
VERSION = 1


class Entry(NamedTuple):
    letter: str
    cost: int
    game: str


def game_of(task: Task) -> str:
    return key(task)[:16]


def look_up(task: Task) -> Entry | None:
    entry = entries().get(task.start)
    return entry if entry and entry.game == game_of(task) else None


@cache
def entries() -> dict[Position, Entry]:
    rows = json.loads(PATH.read_bytes())["positions"]
    return {Position(board, missed): Entry(*entry) for board, missed, *entry in rows}
