"""The one way to a search. Nothing else divides time, uses the cache or talks to the core."""

import copy
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from reprieve.engine import book, bridge, results
from reprieve.engine.borrowing import BorrowedEngine
from reprieve.engine.cache import fetch, is_worth_keeping, keep
from reprieve.engine.outcome import NOTHING_TO_GUESS, Solved
from reprieve.engine.pool import EnginePool
from reprieve.engine.results import Best, Opening, Solution
from reprieve.game import Goal, Task, by_length
from reprieve.game.policy import commonest_first
from reprieve.game.rules import BLANK, MAX_LETTERS
from reprieve.system.limits import Limits
from reprieve.system.progress import Progress, Stage, Watcher
from reprieve.words import WordList

if TYPE_CHECKING:
    from reprieve._core import Mixer

HINT_SECONDS = 5.0  # The time limit where someone is waiting for a letter.
_SECONDS_A_WORD = 1e-6  # About what a search takes with no time at all: set-up and greedy play.
# On a list of more words than this, even greedy play after every letter would break a time limit.
_HUGE_LIST = 200_000
_SAMPLE_WORDS = 5000
_LEAST_LETTERS = 2  # Those that are played out whatever the time: the commonest, and a sure miss.
_NO_LETTER = "?"

_Item = TypeVar("_Item")


@dataclass
class Job:
    """The words, goal and limits of one request, and every search that is made for it.

    The time limit is for each search until the job is `started`. Threads may share a job.
    """

    words: WordList = field(default_factory=WordList.as_spelled)
    goal: Goal = field(default_factory=Goal)
    limits: Limits = field(default_factory=Limits)
    cache: bool = True
    watcher: Watcher | None = None
    pool: EnginePool | None = field(default_factory=EnginePool)  # Its copies share it.

    def solutions(self, tasks: Sequence[Task]) -> Iterator[Solution]:
        """The best strategy for each length, as soon as it is found."""
        solved = self.started().search_each(tasks, listed=True)
        shapes = (results.solution_of(one, self.words) for one in solved)
        return map(results.joined, by_length(tasks, shapes))

    def openings(self, tasks: Sequence[Task]) -> Iterator[list[Opening]]:
        """For each length in turn, every letter of the list that is not guessed yet, best first."""
        parts = self.started().share(tasks, [_LEAST_LETTERS * len(task.words) for task in tasks])
        shapes = (part.search_letters(task, listed=True) for part, task in parts)
        return (results.ranked(self.goal, same) for same in by_length(tasks, shapes))

    def best(self, task: Task) -> Best:
        """For a position of the list. No whole strategy is wanted, so an opening book may serve."""
        if not task.start.partial:
            return _from_book(task) or self._search_first(task, self.limits.started())
        games = [one for one in task.once_asked() if BLANK in one.start.board]
        found, total = self.best_of(games), task.goal.total
        # To guess a shown letter costs nothing, so it comes first if it can tell anything.
        letter = next(iter(task.shown_again()), "") or found[0].letter
        return Best(
            letter, total([0, *(o.cost for o in found)]), total([0, *(o.lower for o in found)])
        )

    def best_of(self, tasks: Sequence[Task]) -> list[Best]:
        """The same for several, within one time limit."""
        known = list(map(_from_book, tasks))
        unknown = [index for index, best in enumerate(known) if not best]
        parts = self._easiest_first(tasks, unknown)
        found = {index: self._search_first(tasks[index], part.limits) for part, index in parts}
        return [best or found[index] for index, best in enumerate(known)]

    def _search_first(self, task: Task, limits: Limits) -> Best:
        with self._borrow(task, "", limits, listed=True) as borrowed:
            found = self._search(task, borrowed, limits, wants_strategy=False).outcome
        return Best(found.first(task), found.cost, found.lower)

    def search_each(
        self, tasks: Sequence[Task], limit: int | None = None, *, listed: bool = False
    ) -> Iterator[Solved]:
        """Within one time limit, and in order as they become ready."""
        ready, yielded = {}, 0
        for part, index in self._easiest_first(tasks, range(len(tasks))):
            ready[index] = part.search(tasks[index], limit, listed=listed)
            while yielded in ready:
                yield ready.pop(yielded)
                yielded += 1

    def _easiest_first(
        self, tasks: Sequence[Task], indices: Sequence[int]
    ) -> Iterator[tuple["Job", int]]:
        """Under a time limit, the easy ones leave their time to the hard ones."""
        if self.seconds_left() < math.inf:
            indices = sorted(indices, key=lambda index: tasks[index].difficulty)
        return self.share(indices, [len(tasks[index].words) for index in indices])

    def search_letters(
        self, task: Task, letters: str | None = None, *, listed: bool = False
    ) -> dict[str, Opening]:
        """Each of these letters, by default all, as the first guess, with one table among them."""
        job, searched, absent = self.started(), letters, []
        if task.start.partial:
            return job._search_partly_shown(task, letters, listed=listed)  # noqa: SLF001
        is_huge = len(self.words) > _HUGE_LIST and len(task.words) > _SAMPLE_WORDS
        if searched is None:
            held = _commonest_first(task, len(task.words) // _SAMPLE_WORDS if is_huge else 1)
            absent = sorted(set(self.words.alphabet).difference(held, task.start.guessed))
            # The letters that no candidate holds all cost the same, so one stands for them all.
            searched = "".join(held + absent[: len(held) < MAX_LETTERS])
        bounds: dict[str, tuple[int, int]] = {}
        needed = _LEAST_LETTERS * _SECONDS_A_WORD * len(task.words)
        with self._borrow(task, searched, job.limits, listed=listed) as borrowed:
            for done, letter in enumerate(searched):
                if is_huge and done and job.seconds_left() < needed:
                    bounds |= dict.fromkeys(searched[done:], (_cost_of_waste(task, borrowed), 0))
                    break
                # The first search fills the table for the others, so it may take half of the time.
                part = job.part(1 / (len(searched) - done if done else 2))
                forced = replace(task, first=letter)
                found = self._search(forced, borrowed, part.limits, wants_strategy=False).outcome
                bounds[letter] = found.cost, found.lower
        weight = task.weight
        return {
            same: Opening(task.length, same, cost, lower, weight)
            for letter, (cost, lower) in bounds.items()
            for same in (absent if letter in absent else letter)
        }

    def every_letter(self, task: Task) -> tuple[dict[str, int], bool]:
        """The cost after each letter not yet guessed, and whether all are proved.

        It is for one of many positions of the list. They share an engine and its dense tables.
        """
        guessed = task.start.guessed
        is_won = task.goal.has_lives and len(task.words) < task.goal.lives_left(task.start)
        if is_won and not task.start.partial:
            # Even after a miss there is a life for each word.
            return {x: 0 for x in self.words.alphabet if x not in guessed}, True
        job = self.started()
        if found := job.part(0.5)._letter_costs(task):  # noqa: SLF001
            costs, wasted = found
            return {x: costs.get(x, wasted) for x in self.words.alphabet if x not in guessed}, True
        openings = job.search_letters(task, listed=True).values()
        return {one.letter: one.cost for one in openings}, all(one.proved for one in openings)

    def _letter_costs(self, task: Task) -> tuple[dict[str, int], int] | None:
        if task.start.partial or task.goal.objective == "worst-case":
            return None
        with self._borrow(task, "", self.limits, listed=True) as borrowed:
            engine, report = borrowed.engine(), self.watcher and self.report
            return engine.letter_costs(self.seconds_left, task, report, borrowed.make_room)

    def _search_partly_shown(
        self, task: Task, letters: str | None, *, listed: bool
    ) -> dict[str, Opening]:
        """The shown letters are asked for free after any first guess, so each answer is a game."""
        start, goal, shapes = task.start, task.goal, []
        others = letters or "".join(
            sorted(set(self.words.alphabet) - {*start.board, *start.missed})
        )
        for part, one in self.share(task.once_asked()):
            if BLANK in one.start.board:
                found = part.search_letters(one, letters, listed=listed)
                free = min(o.cost for o in found.values()), min(o.lower for o in found.values())
            else:  # Nothing is left to guess but the shown letters, so any other misses.
                cost, free = goal.cost(start, start.after_miss(_NO_LETTER), one.weight), (0, 0)
                found = {x: Opening(task.length, x, cost, cost, one.weight) for x in others}
            shapes.append(
                {x: Opening(task.length, x, *free, one.weight) for x in start.partial} | found
            )
        return {opening.letter: opening for opening in results.ranked(goal, shapes)}

    def search(self, task: Task, limit: int | None = None, *, listed: bool = False) -> Solved:
        """With a `limit`, it is enough to show that the cost is no less.

        A task is `listed` if it has the list's own words and weights for its position. Only those
        share their engines with other questions.
        """
        limits = self.limits.started()
        with self._borrow(task, task.first, limits, listed=listed) as borrowed:
            return self._search(task, borrowed, limits, limit)

    def _borrow(self, task: Task, letters: str, limits: Limits, *, listed: bool) -> BorrowedEngine:
        # An engine finds a later position's words by its letters, which a wrong word does not show.
        words = self.words if listed and not task.start.tried else None
        return BorrowedEngine(self.pool, words, task, letters, limits)

    def _search(
        self,
        task: Task,
        borrowed: BorrowedEngine,
        limits: Limits,
        limit: int | None = None,
        *,
        wants_strategy: bool = True,
    ) -> Solved:
        if BLANK not in task.start.board:  # The given letters have spelled the word.
            return Solved(task, NOTHING_TO_GUESS, 0.0)
        began = time.monotonic()
        if self.cache and (outcome := fetch(task)):
            return Solved(task, outcome, time.monotonic() - began)

        def solve(whole: bool) -> Solved:
            request = (
                task.first,
                self.watcher and self.report,
                limit,
                task,
                whole,
                borrowed.make_room,
            )
            found = borrowed.engine().solve(limits.seconds_left(), *request)
            return Solved(task, found, time.monotonic() - began)

        solved = solve(wants_strategy)
        if self.cache and is_worth_keeping(solved):
            # The cache holds whole strategies, and after a long proof those come almost free.
            keep(solved if wants_strategy else solve(True))
        return solved

    def play_out(self, task: Task, letters: str) -> bytes:
        return bridge.play_out(task, self.limits, letters)

    def mixer(self, task: Task) -> tuple["Mixer", str, int]:
        return bridge.open_mixer(task, self.limits)

    def report(self, length: int = 0, nodes: int = 0, stage: Stage = "search", **more: Any) -> None:
        """Tells the watcher, which may raise to cancel the work."""
        if self.watcher:
            self.watcher(Progress(stage, length, nodes, **more))

    def report_learning(self, length: int, done: float) -> None:
        self.report(length, stage="learn", done=done)

    # Time. Each of these gives a Job like this one, with its clock running.

    def seconds_left(self) -> float:
        return self.limits.seconds_left()

    def started(self) -> "Job":
        limits = self.limits.started()
        return self if limits is self.limits else self.replace(limits=limits)

    def with_time(self, seconds: float) -> "Job":
        """With so long from now on, for work that comes on top of the time limit."""
        return self.replace(limits=self.limits.ending_in(seconds))

    def within(self, seconds: float) -> "Job":
        return self.with_time(min(seconds, self.seconds_left()))

    def part(self, fraction: float) -> "Job":
        return self.with_time(fraction * self.seconds_left())

    def share(
        self, items: Sequence[_Item], words: Sequence[int] = ()
    ) -> Iterator[tuple["Job", _Item]]:
        """Each item in turn, with an equal share of the time that those before it have left.

        Where each has so many `words`, enough is left for the later ones to be played greedily.
        """
        job, waiting = self.started(), sum(words)
        for done, item in enumerate(items):
            waiting -= words[done] if words else 0
            left = job.seconds_left()
            spare = max(0.0, left - _SECONDS_A_WORD * waiting)
            yield job.with_time(min(left / (len(items) - done), spare)), item

    def on_one_thread(self) -> "Job":
        limits = copy.copy(self.limits.started())
        limits.threads = 1
        return self.replace(limits=limits)

    def without_pool(self) -> "Job":
        """For a single pass over the lengths, whose tables would only take up memory."""
        return self.replace(pool=None)

    def replace(self, **changes: Any) -> "Job":
        """A job that differs only so."""
        job = object.__new__(type(self))  # `copy.copy` is slow, and each hint takes several.
        vars(job).update(vars(self), **changes)
        return job


def _from_book(task: Task) -> Best | None:
    entry = book.look_up(task)
    return entry and Best(entry.letter, entry.cost, entry.cost)


def _commonest_first(task: Task, step: int) -> list[str]:
    """The letters in the blanks, ordered by the words that are `step` apart."""
    sample = task.words[::step]
    weights = dict(zip(sample, task.weights[::step], strict=True))
    held = commonest_first(task.start, sample, weights)
    rare = task.start.hidden_in(task.words) if step > 1 else ""
    return held + [letter for letter in rare if letter not in held]


def _cost_of_waste(task: Task, borrowed: BorrowedEngine) -> int:
    """Any first guess can be played for this much: pay for a miss, and play greedily."""
    after = replace(task, start=task.start.after_miss(_NO_LETTER))
    rest = 0 if task.goal.is_lost(after.start) else borrowed.engine().solve(0, later=after).cost
    return task.goal.cost(task.start, after.start, task.weight) + rest
