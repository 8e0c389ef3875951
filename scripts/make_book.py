"""Make the opening books, or only those named. Each takes some minutes.

    uv run python scripts/make_book.py [english-6 ...]

A book holds the blank boards whose search is long, and goes on from each position that it holds: by
the guesses that people are likely to make, and by the best. Its searches share no table, as a hint
may have none to start from.
"""

import argparse
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from reprieve import Goal, Limits, Solver
from reprieve.base import machine
from reprieve.base.files import replacing
from reprieve.engine import book
from reprieve.game import Position
from reprieve.game.policy import commonest_first
from reprieve.game.task import Task
from reprieve.words.tasks import tasks_for

# For each guess from the first: how many of the commonest letters are followed, beside the best.
BOOKS = {"english-6": [26, 26], "english-10": [26, 3], "everyday-6": []}
LONG_NODES = 25_000
FEW_WORDS = 400  # No search of so few is long.


def after(task: Task, letters: set[str]) -> Iterator[Task]:
    for letter in letters:
        for child in task.after(letter):
            if len(child.words) > FEW_WORDS and not task.goal.is_lost(child.start):
                yield child


def rows_of(name: str, pool: ThreadPoolExecutor) -> Iterator[list[object]]:
    words, lives = name.split("-")
    solver = Solver(words, Goal(lives=int(lives)), Limits(threads=1), cache=False)
    tasks, widths = tasks_for(solver.words, solver.goal), iter(BOOKS[name])
    while tasks:
        print(f"{name}: searching {len(tasks):,} positions", flush=True)
        following, width = dict[Position, Task](), next(widths, 0)
        for task, outcome, _ in pool.map(solver.search, tasks):
            if outcome.nodes < LONG_NODES:
                continue
            best = outcome.first(task)
            yield [*task.start, *book.Entry(best, outcome.cost, book.game_of(task))]
            likely = commonest_first(task.start, task.words, task.weighted())[:width]
            following |= {child.start: child for child in after(task, {best, *likely})}
        tasks = list(following.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="*", metavar="BOOK", help=", ".join(BOOKS))
    with ThreadPoolExecutor(machine.cores()) as pool:
        for name in parser.parse_args().books or BOOKS:
            rows = sorted(rows_of(name, pool))
            lines = ",\n".join(map(json.dumps, rows))
            with replacing(book.FOLDER / f"{name}.json") as file:
                file.write(f'{{"version": {book.VERSION}, "positions": [\n{lines}\n]}}\n'.encode())
            print(f"{name}: {len(rows):,} positions in the book")


if __name__ == "__main__":
    main()
