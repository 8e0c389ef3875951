"""Make the opening book for `english`, with the default rules. It takes some minutes.

    uv run python scripts/make_book.py

It holds the blank boards whose search is long, and goes on from each position that it holds: by
every guess for the first two, and then by the best. Each is searched on one thread, so that the
same ones are chosen on every machine.
"""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from reprieve import Limits, Solver
from reprieve.base import machine
from reprieve.base.files import replacing
from reprieve.engine import book
from reprieve.game.task import Task
from reprieve.words.tasks import tasks_for

FREE_GUESSES = 2
LONG_NODES = 25_000
FEW_WORDS = 400  # No search of so few is long.


def after(task: Task, letters: set[str]) -> Iterator[Task]:
    for letter in letters:
        for child in task.after(letter):
            if len(child.words) > FEW_WORDS and not task.goal.is_lost(child.start):
                yield child


def main() -> None:
    solver = Solver("english", limits=Limits(threads=1, memory="1G"), cache=False)
    alphabet = set(solver.words.alphabet)
    rows = []
    tasks, guesses = tasks_for(solver.words, solver.goal), 0
    with ThreadPoolExecutor(machine.cores()) as pool:
        while tasks:
            print(f"{len(tasks):,} positions after {guesses} guesses", flush=True)
            following = {}
            for task, outcome, _ in pool.map(solver.search, tasks):
                if outcome.nodes < LONG_NODES:
                    continue
                best = outcome.first(task)
                rows.append([*task.start, *book.Entry(best, outcome.cost, book.game_of(task))])
                unguessed = alphabet.difference(*task.start)
                for child in after(task, unguessed if guesses < FREE_GUESSES else {best}):
                    following[child.start] = child
            tasks, guesses = list(following.values()), guesses + 1
    lines = ",\n".join(map(json.dumps, sorted(rows)))
    with replacing(book.PATH) as file:
        file.write(f'{{"version": {book.VERSION}, "positions": [\n{lines}\n]}}\n'.encode())
    print(f"{len(rows):,} positions in the book")


if __name__ == "__main__":
    main()
