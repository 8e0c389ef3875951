"""Make the opening book for `english`, with the default rules. It takes some minutes.

    uv run python scripts/make_book.py

It holds the blank boards whose search is long, and goes on from each position that it holds: by
every guess for the first two, and then by the best. Each is searched on one thread, so that the
same ones are chosen on every machine.
"""

import json
import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from reprieve import book, load_words, machine
from reprieve.atomic import replacing
from reprieve.engine import Engine, Outcome
from reprieve.limits import Limits
from reprieve.rules import Goal
from reprieve.task import Task, tasks_for

FREE_GUESSES = 2
LONG_NODES = 25_000
FEW_WORDS = 400  # No search of so few is long.


def search(task: Task) -> Outcome:
    return Engine(task, Limits.starting_now(threads=1, memory="1G")).solve(math.inf)


def after(task: Task, letters: set[str]) -> Iterator[Task]:
    for letter in letters:
        for position, words in task.start.answers(letter, task.words).items():
            if len(words) > FEW_WORDS and not task.goal.is_lost(position):
                yield Task(task.goal, position, words, [1] * len(words))


def main() -> None:
    english = load_words("english")
    alphabet = set(english.alphabet)
    rows = []
    tasks, guesses = tasks_for(english, Goal()), 0
    with ThreadPoolExecutor(machine.cores()) as pool:
        while tasks:
            print(f"{len(tasks):,} positions after {guesses} guesses", flush=True)
            following = {}
            for task, outcome in zip(tasks, pool.map(search, tasks), strict=True):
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
