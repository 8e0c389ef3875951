"""A player against a set of secrets, played through the referee."""

import random
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import compress
from typing import NamedTuple

from reprieve import players, referee
from reprieve.chance import generator
from reprieve.engine import Progress
from reprieve.errors import ReprieveError, ReprieveWarning
from reprieve.limits import Limits
from reprieve.mixed.mix import Mix, Mixes
from reprieve.mixed.odds import Odds
from reprieve.rules import BLANK, Goal, Position
from reprieve.solver import solve_tasks
from reprieve.strategy.plan import Contents, Plan
from reprieve.strategy.replay import replay
from reprieve.task import Lengths, Task, by_length, task_at, tasks_for
from reprieve.unlisted import Learning, Reckoner
from reprieve.words import WordList

PLAYERS = ("optimal", "greedy", "entropy", "model")


class Games(NamedTuple):
    """The secrets of one length, played to the end."""

    length: int
    misses: dict[str, int]
    lost: set[str]
    proved: bool | None


class Match:
    """The player knows `listed`. Where none of those words fits, the letter model takes over."""

    def __init__(
        self,
        listed: WordList,
        secrets: WordList | None = None,
        learning: Learning | None = None,
        *,
        cache: bool,
    ) -> None:
        self._listed, self._secrets, self._cache = listed, secrets, cache
        self._reckoner = Reckoner(listed, learning=learning, cache=cache)

    def tasks(self, goal: Goal, lengths: Lengths) -> list[Task]:
        """One for each shape of the secrets. It has no words if the list lacks that shape."""
        if self._secrets is None:
            return tasks_for(self._listed, goal, lengths)
        shapes = tasks_for(self._secrets, goal, lengths)
        return [task_at(self._listed, goal, shape.start) for shape in shapes]

    def play(
        self, tasks: Sequence[Task], player: str, limits: Limits, progress: Progress | None = None
    ) -> Iterator[Games]:
        searched = [task for task in tasks if task.words]
        solutions = solve_tasks(searched, limits, progress, cache=self._cache)

        def play_task(task: Task) -> Games:
            if player == "model":
                return self._games(task, lambda at, _: self._unlisted(at, trust_list=False), None)
            if player == "optimal" and task.words:
                solved = next(solutions)
                return self._follow(solved.plan(), solved.outcome.lower == solved.outcome.cost)
            make = players.entropy if player == "entropy" else players.greedy
            return self._games(task, make(task.weighted()), None)

        return map(_join, by_length(tasks, map(play_task, tasks)))

    def follow(self, saved: Contents | Mixes, seed: int | None = None) -> Iterator[Games]:
        source = generator(seed)
        if isinstance(saved, Mixes):
            plays = [(mix.task, partial(self._gamble, mix, source)) for mix in saved.games]
        else:
            for plan in saved.plans:
                replay(plan)  # Greedy play must not cover up a missing branch.
            plays = [(plan.task, partial(self._follow, plan, None)) for plan in saved.plans]
        plays.sort(key=lambda play: play[0].length)
        if self._secrets is not None:
            sizes = [len(self._hidden(task)) for task, _ in plays]
            if not any(sizes):
                raise ReprieveError("no secret fits a board that the strategy starts from")
            if others := len(self._secrets) - sum(sizes):
                message = f"{others:,} secrets fit no board of the strategy, and were not played"
                warnings.warn(message, ReprieveWarning, stacklevel=4)
            plays = list(compress(plays, sizes))
        return map(_join, by_length([task for task, _ in plays], (play() for _, play in plays)))

    def _gamble(self, mix: Mix, source: random.Random) -> Games:
        def odds(position: Position, candidates: Sequence[str]) -> Odds:
            if candidates:
                return mix.odds(position, candidates)
            return dict.fromkeys(self._unlisted(position), 1)

        task = mix.task
        ends = referee.play_at_random(odds, source, task.start, task.words, self._hidden(task))
        return _count(task, ends, None)

    def _follow(self, plan: Plan, proved: bool | None) -> Games:
        player = players.following(plan.moves, players.greedy(plan.task.weighted()))
        return self._games(plan.task, player, proved)

    def _hidden(self, task: Task) -> Sequence[str]:
        return task_at(self._secrets, task.goal, task.start).words if self._secrets else task.words

    def _games(self, task: Task, player: referee.Player, proved: bool | None) -> Games:
        def play(position: Position, candidates: Sequence[str]) -> str:
            return player(position, candidates) if candidates else self._unlisted(position)

        hidden = None if self._secrets is None else self._hidden(task)
        return _count(task, referee.play(play, task.start, task.words, hidden), proved)

    def _unlisted(self, position: Position, *, trust_list: bool = True) -> str:
        return next(iter(self._reckoner.reckon(position, trust_list=trust_list)[0]), "")


def _count(task: Task, ends: Iterable[tuple[str, Position]], proved: bool | None) -> Games:
    misses, lost = {}, set()
    for word, end in ends:
        misses[word] = len(end.missed)
        # A word with a letter that the list lacks is never finished.
        if len(end.missed) >= task.goal.lives or BLANK in end.board:
            lost.add(word)
    return Games(task.length, misses, lost, proved)


def _join(shapes: Iterable[Games]) -> Games:
    whole, *rest = shapes
    for games in rest:
        whole.misses.update(games.misses)
        whole.lost.update(games.lost)
        if games.proved is False or whole.proved is None:
            whole = whole._replace(proved=games.proved)
    return whole
