"""The best strategy for a word list."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reprieve.cache import fetch, keep
from reprieve.engine import Engine, Outcome, Progress
from reprieve.errors import require_function
from reprieve.limits import Limits
from reprieve.rules import BLANK, DEFAULT_LIVES, Goal, Position
from reprieve.strategy import Strategy
from reprieve.strategy.plan import Contents, Plan
from reprieve.task import Lengths, Task, tasks_for
from reprieve.words import Source


@dataclass(frozen=True)
class Solution:
    """A strategy, what it costs, and what no strategy can beat."""

    objective: str
    lives: int
    length: int | None  # None where there are several.
    words: int
    weight: int
    cost: int
    lower: int
    greedy: int  # What always guessing the commonest letter costs.
    first: str | None  # For the commonest shape. None where there are several lengths.
    nodes: int
    seconds: float
    strategy: Strategy = field(repr=False, compare=False)

    @property
    def proved(self) -> bool:
        return self.lower == self.cost


@dataclass(frozen=True)
class Solved:
    task: Task
    outcome: Outcome
    seconds: float

    def plan(self) -> Plan:
        def list_moves() -> Iterator[tuple[Position, str]]:
            return (
                (position, letters) for position, _, letters in self.outcome.branches(self.task)
            )

        return Plan(self.task, self.outcome.cost, self.outcome.lower, list_moves)


def solve(
    words: Source = "english",
    length: Lengths = None,
    *,
    first: str | None = None,
    board: str | None = None,
    missed: str = "",
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Solution:
    """Find the best strategy for the words of one length, of several, or by default of all.

    It starts from `board` and `missed`, and with the guess `first`, where those are given.
    When `time_limit` seconds pass first, it is the best so far, and `proved` may be false.
    """
    goal, limits = Goal(objective, lives), Limits.starting_now(threads, time_limit, memory)
    require_function("progress", progress)
    tasks = tasks_for(words, goal, length, board, missed, first)
    return summarise(list(solve_tasks(tasks, limits, progress, cache=cache)))


def solve_tasks(
    tasks: Sequence[Task], limits: Limits, progress: Progress | None = None, *, cache: bool
) -> Iterator[Solved]:
    """Solve each task within one time limit, and yield them in order as they become ready."""
    # Under a time limit the easy ones go first, and leave their time to the hard ones.
    order = list(range(len(tasks)))
    if limits.seconds_left() < float("inf"):
        order.sort(key=lambda index: difficulty(tasks[index]))
    ready: dict[int, Solved] = {}
    yielded = 0
    for done, index in enumerate(order):
        part = limits.part(1 / (len(tasks) - done))
        ready[index] = _solve_task(tasks[index], part, progress, cache)
        while yielded in ready:
            yield ready.pop(yielded)
            yielded += 1


def _solve_task(task: Task, limits: Limits, progress: Progress | None, cache: bool) -> Solved:
    start = time.monotonic()
    outcome = fetch(task) if cache else None
    if outcome is None:
        outcome = Engine(task, limits).solve(limits.seconds_left(), task.first, progress)
        if cache:
            keep(task, outcome, time.monotonic() - start)
    return Solved(task, outcome, time.monotonic() - start)


def difficulty(task: Task) -> float:
    """A rough guide: many words that crowd a few places are hard to tell apart."""
    return len(task.words) / float(1.5 ** task.start.board.count(BLANK))


def summarise(parts: Sequence[Solved]) -> Solution:
    goal = parts[0].task.goal
    lengths = {part.task.length for part in parts}
    return Solution(
        objective=goal.objective,
        lives=goal.lives,
        length=parts[0].task.length if len(lengths) == 1 else None,
        words=sum(len(part.task.words) for part in parts),
        weight=sum(sum(part.task.weights) for part in parts),
        cost=goal.total(part.outcome.cost for part in parts),
        lower=goal.total(part.outcome.lower for part in parts),
        greedy=goal.total(part.outcome.greedy for part in parts),
        first=parts[0].outcome.first(parts[0].task) if len(lengths) == 1 else None,
        nodes=sum(part.outcome.nodes for part in parts),
        seconds=sum(part.seconds for part in parts),
        strategy=Strategy(Contents(goal, [part.plan() for part in parts])),
    )
