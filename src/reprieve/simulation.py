"""How a player does when every word is played, and which words it finds hardest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reprieve import players, referee
from reprieve.engine import Progress
from reprieve.errors import ReprieveError, one_of, whole_number
from reprieve.limits import Limits
from reprieve.rules import DEFAULT_LIVES, Goal
from reprieve.solver import solve_tasks
from reprieve.strategy import Strategy
from reprieve.strategy.plan import Contents, Plan
from reprieve.strategy.replay import replay
from reprieve.task import Lengths, Task, tasks_for
from reprieve.words import Source

PLAYERS = ("optimal", "greedy", "entropy")
LEAST_RANKED = 20


@dataclass(frozen=True)
class Score:
    """The games of one length, each counted once whatever its word weighs."""

    length: int
    games: int
    won: int
    misses: int  # With every game played to the end, lost or not.
    most_misses: int
    proved: bool | None  # Whether the `optimal` player's strategy was; None for the others.


@dataclass(frozen=True)
class HardWord:
    word: str
    misses: int  # With the game played to the end.
    lost: bool


class Games(NamedTuple):
    """The words of one task, played."""

    task: Task
    misses: dict[str, int]
    proved: bool | None

    def score(self) -> Score:
        counts = self.misses.values()
        won = sum(count < self.task.goal.lives for count in counts)
        return Score(self.task.length, len(counts), won, sum(counts), max(counts), self.proved)


def simulate(
    words: Source | Strategy = "english",
    length: Lengths = None,
    *,
    player: str = "optimal",
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
) -> list[Score]:
    """Play every word through the referee, and score each length.

    A `Strategy` in place of `words` is played on its own words, by its own rules.
    """
    limits = Limits.starting_now(threads, time_limit, memory)
    one_of("the player", player, PLAYERS)
    return [
        games.score()
        for games in _play(words, length, Goal(objective, lives), player, limits, cache)
    ]


def hardest(
    words: Source | Strategy = "english",
    length: Lengths = None,
    *,
    top: int | None = None,
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
) -> list[HardWord]:
    """The words that the best strategy misses most on: by default all it loses, at least 20."""
    limits = Limits.starting_now(threads, time_limit, memory)
    return rank(_play(words, length, Goal(objective, lives), "optimal", limits, cache), top)


def _play(
    words: Source | Strategy, lengths: Lengths, goal: Goal, player: str, limits: Limits, cache: bool
) -> Iterator[Games]:
    if isinstance(words, Strategy):
        if player != "optimal" or goal not in (Goal(), words._contents.goal):
            raise ReprieveError("a strategy is its own player, and has its own rules")
        return play_strategy(words._contents.of_lengths(lengths))
    return play_tasks(tasks_for(words, goal, lengths), player, limits, cache=cache)


def rank(played: Iterable[Games], top: int | None) -> list[HardWord]:
    if top is not None:
        top = whole_number("top", top, 1)
    ranking: list[HardWord] = []
    for games in played:  # It is cut down after each length, to keep within a memory cap.
        lives = games.task.goal.lives
        ranking += (HardWord(word, count, count >= lives) for word, count in games.misses.items())
        ranking.sort(key=lambda hard: (-hard.misses, hard.word))
        del ranking[top or max(LEAST_RANKED, sum(hard.lost for hard in ranking)) :]
    return ranking


def play_tasks(
    tasks: Sequence[Task],
    player: str,
    limits: Limits,
    progress: Progress | None = None,
    *,
    cache: bool,
) -> Iterator[Games]:
    if player == "optimal":
        for solved in solve_tasks(tasks, limits, progress, cache=cache):
            yield _follow(solved.plan(), solved.outcome.lower == solved.outcome.cost)
    else:
        make = players.greedy if player == "greedy" else players.entropy
        yield from (_games(task, make(task.weighted()), None) for task in tasks)


def play_strategy(contents: Contents) -> Iterator[Games]:
    for plan in contents.plans:
        replay(plan)  # Greedy play must not cover up a missing branch.
    return (_follow(plan, None) for plan in contents.plans)


def _follow(plan: Plan, proved: bool | None) -> Games:
    return _games(
        plan.task, players.following(plan.moves, players.greedy(plan.task.weighted())), proved
    )


def _games(task: Task, player: referee.Player, proved: bool | None) -> Games:
    ends = referee.play(player, task.start, task.words)
    return Games(task, {word: len(end.missed) for word, end in ends}, proved)
