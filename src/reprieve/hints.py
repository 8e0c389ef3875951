"""The best letter at one position."""

from dataclasses import dataclass
from functools import partial

from reprieve.engine import Engine, Task
from reprieve.errors import ReprieveError
from reprieve.limits import Limits
from reprieve.notation import read_position
from reprieve.rules import DEFAULT_LIVES, Goal
from reprieve.solver import Progress
from reprieve.words import Source, load_words

DEFAULT_SECONDS = 5.0
MOST_LISTED = 20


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
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = DEFAULT_SECONDS,
    memory: int | str | None = None,
) -> Hint:
    """The best letter to guess now. Of equally good letters it gives the one likeliest to hit."""
    limits = Limits.starting_now(threads, time_limit, memory)
    return advise(task_at(board, missed, words, Goal(objective, lives)), limits)


def task_at(board: str, missed: str, source: Source, goal: Goal) -> Task:
    position = read_position(board, missed)
    goal.require_unfinished(position)
    task = Task.of(goal, position, load_words(source).of_length(len(position.board)))
    if not task.words:
        raise ReprieveError(f"no listed word fits {position}")
    return task


def advise(task: Task, limits: Limits, progress: Progress | None = None) -> Hint:
    report = partial(progress, len(task.start.board)) if progress else None
    outcome = Engine(task, limits).solve(limits.seconds_left(), progress=report)
    weight = sum(task.weights)
    by_weight = sorted(range(len(task.words)), key=task.weights.__getitem__, reverse=True)
    return Hint(
        board=task.start.board,
        missed=task.start.missed,
        lives_left=task.goal.lives_left(task.start),
        candidates=len(task.words),
        weight=weight,
        letter=outcome.first(task),
        method="exact" if outcome.lower == outcome.cost else "bounded",
        cost=outcome.cost,
        lower=outcome.lower,
        chance=1 - outcome.cost / weight if task.goal.objective == "wins" and weight else None,
        likeliest=[task.words[index] for index in by_weight[:MOST_LISTED]],
    )
