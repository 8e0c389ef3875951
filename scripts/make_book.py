"""Make the opening books, or only those named. Each takes some minutes.

    uv run python scripts/make_book.py [english-6 ...]

A position is *opened* by a new Job, as a hint may have nothing to start from. If that search is
long, the book gets the position, and those that likely guesses and then best play lead to. The same
Job answers them, mostly from what it has searched.
"""

import argparse
import json
from collections.abc import Sequence
from typing import NamedTuple

from reprieve import Goal, Limits, load_words
from reprieve.engine import Job, book
from reprieve.game import Position, Task
from reprieve.game.policy import commonest_first
from reprieve.system.files import replacing
from reprieve.words import tasks_for

LONG_NODES = 25_000


class Scope(NamedTuple):
    """The first two count, for each guess of a game, the commonest letters that are followed."""

    answered: Sequence[int]
    opened: Sequence[int]
    few_words: int  # A search of so few is short.


BOOKS = {
    "english-6": Scope([26, 26], [26], 1000),
    "english-10": Scope([26, 12, 8, 8], [6, 3, 2], 500),
    "everyday-6": Scope([], [], 1000),
}


class Writer:
    def __init__(self, name: str) -> None:
        words, lives = name.split("-")
        self._words, self._goal, self._scope = words, Goal(lives=int(lives)), BOOKS[name]
        self._opened: set[Position] = set()
        self._entries: dict[Position, book.Entry] = {}

    def rows(self) -> list[list[object]]:
        for task in tasks_for(self._job().words, self._goal):
            self._open(task)
            print(f"length {task.length}: {len(self._entries):,} positions so far", flush=True)
        return [[*position[:2], *entry] for position, entry in sorted(self._entries.items())]

    def _job(self) -> Job:
        return Job(load_words(self._words), self._goal, Limits(threads=1), cache=False)

    def _open(self, task: Task) -> None:
        if task.start in self._opened:
            return
        self._opened.add(task.start)
        job = self._job()
        if job.search(task, listed=True).outcome.nodes < LONG_NODES:
            return
        guesses = len(task.start.guessed)
        answered, opened = (sum(widths[guesses : guesses + 1]) for widths in self._scope[:2])
        likely = commonest_first(task.start, task.words, task.weighted())
        self._answer(job, task, likely[:answered])
        del job  # Its tables may be large.
        for child in self._after(task, likely[:opened]):
            self._open(child)

    def _answer(self, job: Job, task: Task, letters: Sequence[str] = ()) -> None:
        if task.start not in self._entries:
            outcome = job.search(task, listed=True).outcome
            entry = book.Entry(outcome.first(task), outcome.cost, book.game_of(task))
            self._entries[task.start] = entry
        for child in self._after(task, [self._entries[task.start].letter, *letters]):
            self._answer(job, child)

    def _after(self, task: Task, letters: Sequence[str]) -> list[Task]:
        return [
            child
            for letter in dict.fromkeys(letters)
            for child in task.after(letter)
            if len(child.words) > self._scope.few_words and not task.goal.is_lost(child.start)
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="*", metavar="BOOK", help=", ".join(BOOKS))
    for name in parser.parse_args().books or BOOKS:
        lines = ",\n".join(map(json.dumps, Writer(name).rows()))
        with replacing(book.FOLDER / f"{name}.json") as file:
            file.write(f'{{"version": {book.VERSION}, "positions": [\n{lines}\n]}}\n'.encode())


if __name__ == "__main__":
    main()
