"""Every first guess, ranked by its cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from reprieve.engine import Engine, Progress
from reprieve.limits import Limits
from reprieve.players import commonest_first
from reprieve.rules import DEFAULT_LIVES, MAX_LETTERS, Goal
from reprieve.task import Lengths, Task, by_length, tasks_for
from reprieve.words import Source, WordList, load_words


@dataclass(frozen=True)
class Opening:
    """The best that can be done after guessing `letter` first."""

    length: int
    letter: str
    cost: int
    lower: int

    @property
    def proved(self) -> bool:
        return self.lower == self.cost


def openings(
    words: Source = "english",
    length: Lengths = None,
    *,
    board: str | None = None,
    missed: str = "",
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> list[Opening]:
    """Every letter of the list that is not guessed yet, by length and then best first."""
    limits, listed = Limits.starting_now(threads, time_limit, memory), load_words(words)
    tasks = tasks_for(listed, Goal(objective, lives), length, board, missed)
    return [opening for ranking in rank_tasks(tasks, listed, limits) for opening in ranking]


def rank_tasks(
    tasks: Sequence[Task], listed: WordList, limits: Limits, progress: Progress | None = None
) -> Iterator[list[Opening]]:
    """A ranking for each length. A letter's cost is that of opening with it on every shape."""
    rankings = (
        _rank(task, listed.alphabet, limits.part(1 / (len(tasks) - done)), progress)
        for done, task in enumerate(tasks)
    )
    total = tasks[0].goal.total
    for shapes in by_length(tasks, rankings):
        letters: dict[str, list[Opening]] = {}
        for opening in chain.from_iterable(shapes):
            letters.setdefault(opening.letter, []).append(opening)
        joined = (
            replace(same[0], cost=total(o.cost for o in same), lower=total(o.lower for o in same))
            for same in letters.values()
        )
        yield sorted(joined, key=lambda opening: opening.cost)


def _rank(
    task: Task, alphabet: Sequence[str], limits: Limits, progress: Progress | None
) -> list[Opening]:
    held = commonest_first(task.start, task.words, task.weighted())
    absent = [
        letter for letter in alphabet if letter not in held and not task.start.has_guessed(letter)
    ]
    # The letters that no candidate holds all cost the same, so one is searched for them all.
    searched = held + absent[: len(held) < MAX_LETTERS]
    engine = Engine(task, limits, other_letters="".join(searched))
    ranking = []
    for done, letter in enumerate(searched):
        # The first search fills the table that the others share, so it may take half of the time.
        seconds = limits.seconds_left() / (len(searched) - done if done else 2)
        outcome = engine.solve(seconds, letter, progress)
        for same in absent if letter in absent else letter:
            ranking.append(Opening(task.length, same, outcome.cost, outcome.lower))
    return ranking
