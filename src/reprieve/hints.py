"""The best letter at one position."""

from dataclasses import dataclass

from reprieve import book
from reprieve.engine import Progress
from reprieve.errors import ReprieveError
from reprieve.limits import Limits
from reprieve.rules import DEFAULT_LIVES, Goal
from reprieve.solver import solve_tasks
from reprieve.task import Task, tasks_for
from reprieve.words import Source

DEFAULT_SECONDS = 5.0


@dataclass(frozen=True)
class Hint:
    """`cost` and `lower` count from this position on."""

    board: str
    missed: str
    lives_left: int
    candidates: int
    weight: int
    letter: str
    method: str  # "exact", or "bounded" where the time limit came first.
    cost: int
    lower: int
    chance: float | None  # To win with the strategy in hand; None for the other objectives.
    likeliest: list[str]

    @property
    def proved(self) -> bool:
        return self.method == "exact"


def hint(
    board: str,
    missed: str = "",
    words: Source = "english",
    *,
    length: int | None = None,
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = DEFAULT_SECONDS,
    memory: int | str | None = None,
    cache: bool = True,
) -> Hint:
    """The best letter to guess now. Of equally good letters it gives the one likeliest to hit.

    Only the board `**` needs a `length`.
    """
    if board is None:
        raise ReprieveError("a hint needs a board")
    limits = Limits.starting_now(threads, time_limit, memory)
    (task,) = tasks_for(words, Goal(objective, lives), length, board, missed)
    return advise(task, limits, cache=cache)


def advise(task: Task, limits: Limits, progress: Progress | None = None, *, cache: bool) -> Hint:
    if cache and (entry := book.look_up(task)):
        letter, cost, lower = entry.letter, entry.cost, entry.cost
    else:
        outcome = next(solve_tasks([task], limits, progress, cache=cache)).outcome
        letter, cost, lower = outcome.first(task), outcome.cost, outcome.lower
    weight = sum(task.weights)
    return Hint(
        board=task.start.board,
        missed=task.start.missed,
        lives_left=task.goal.lives_left(task.start),
        candidates=len(task.words),
        weight=weight,
        letter=letter,
        method="exact" if lower == cost else "bounded",
        cost=cost,
        lower=lower,
        chance=1 - cost / weight if task.goal.objective == "wins" and weight else None,
        likeliest=task.likeliest(),
    )
