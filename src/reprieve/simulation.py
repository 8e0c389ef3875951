"""How a player does when every word is played."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reprieve import players, referee
from reprieve.engine import Task
from reprieve.errors import one_of
from reprieve.limits import Limits
from reprieve.rules import DEFAULT_LIVES, Goal
from reprieve.solver import Progress, plan_of, solve_tasks, tasks_for
from reprieve.words import Source

PLAYERS = ("optimal", "greedy", "entropy")


@dataclass(frozen=True)
class Score:
    """The games of one length, each counted once whatever its word weighs."""

    length: int
    games: int
    won: int
    misses: int  # With every game played to the end, lost or not.
    most_misses: int
    proved: bool | None  # Whether the `optimal` player's strategy was; None for the others.


def simulate(
    words: Source = "english",
    length: int | Iterable[int] | None = None,
    *,
    player: str = "optimal",
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> list[Score]:
    """Play every word through the referee, and score each length."""
    limits = Limits.starting_now(threads, time_limit, memory)
    one_of("the player", player, PLAYERS)
    return list(score_tasks(tasks_for(words, length, Goal(objective, lives)), player, limits))


def score_tasks(
    tasks: Sequence[Task], player: str, limits: Limits, progress: Progress | None = None
) -> Iterator[Score]:
    if player != "optimal":
        make = players.greedy if player == "greedy" else players.entropy
        yield from (_score(task, make(_weights(task)), None) for task in tasks)
        return
    for solved in solve_tasks(tasks, limits, progress):
        plan = plan_of(solved.task, solved.outcome)
        follower = players.following(plan.moves, players.greedy(_weights(solved.task)))
        yield _score(solved.task, follower, plan.lower == plan.cost)


def _weights(task: Task) -> dict[str, int]:
    return dict(zip(task.words, task.weights, strict=True))


def _score(task: Task, player: referee.Player, proved: bool | None) -> Score:
    misses = [len(end.missed) for _, end in referee.play(player, task.start, task.words)]
    won = sum(count < task.goal.lives for count in misses)
    return Score(len(task.start.board), len(misses), won, sum(misses), max(misses), proved)
