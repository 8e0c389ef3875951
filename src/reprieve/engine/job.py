"""The one way to a search. Nothing else divides time, uses the cache or talks to the core."""

import copy
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from reprieve.engine import book, bridge, results
from reprieve.engine.borrowing import BorrowedEngine
from reprieve.engine.bridge import Progress as Progress
from reprieve.engine.cache import fetch, is_worth_keeping, keep
from reprieve.engine.outcome import NOTHING_TO_GUESS, Solved
from reprieve.engine.pool import EnginePool
from reprieve.engine.results import Best, Hint, LetterValue, LetterValues, Opening, Solution
from reprieve.game import Goal, Task, by_length
from reprieve.game.guesses import Tried
from reprieve.game.policy import commonest_first
from reprieve.game.rules import BLANK, MAX_LETTERS, Position
from reprieve.guessers.letter_model.by_parts import Learning, PlayByParts
from reprieve.system.errors import ReprieveError, require_function, require_kind
from reprieve.system.limits import Limits
from reprieve.words import Lengths, Source, load_words, read_start, task_at, tasks_for

if TYPE_CHECKING:
    from reprieve._core import Mixer

HINT_SECONDS = 5.0  # The time limit where someone is waiting for a letter.
_LEARNING_TIME = 0.6  # The part of the time limit that learning a letter model may take.
_SECONDS_A_WORD = 1e-6  # About what a search takes with no time at all: set-up and greedy play.
# On a list of more words than this, even greedy play after every letter would break a time limit.
_HUGE_LIST = 200_000
_SAMPLE_WORDS = 5000
_LEAST_LETTERS = 2  # Those that are played out whatever the time: the commonest, and a sure miss.
_NO_LETTER = "?"

_Item = TypeVar("_Item")


class Solver:
    """Answers questions about one list and one goal. The limits are for each question.

    It keeps what it has searched for later questions, and any number of threads may ask at once.

    `progress(length, nodes)` is called as it works, and `learning(fraction)` in its place while a
    letter model is learned. Either may raise to stop the work.
    """

    def __init__(
        self,
        words: Source = "english",
        goal: Goal | None = None,
        limits: Limits | None = None,
        cache: bool = True,
        progress: Progress | None = None,
        learning: Learning | None = None,
        *,
        uncensored: bool = False,
    ) -> None:
        require_kind("goal", goal, Goal)
        require_kind("limits", limits, Limits)
        require_function("progress", progress)
        require_function("learning", learning)
        self.words, self.limits = load_words(words, uncensored=uncensored), limits or Limits()
        self.goal = (goal or Goal()).giving(None, self.words.spelling)
        self.cache, self.progress, self.learning = cache, progress, learning
        self.shelf: EnginePool | None = EnginePool()  # Its copies share it.

    # The public questions.

    def solutions(
        self,
        length: Lengths = None,
        *,
        board: str | None = None,
        missed: str = "",
        first: str | None = None,
    ) -> Iterator[Solution]:
        """The best strategy for each length, as soon as it is found."""
        solver = self.started()
        tasks = tasks_for(self.words, self.goal, length, board, missed, first)
        solved = solver.search_each(tasks, listed=True)
        shapes = (results.solution_of(one, self.words) for one in solved)
        return map(results.joined, by_length(tasks, shapes))

    def openings(
        self, length: Lengths = None, *, board: str | None = None, missed: str = ""
    ) -> Iterator[list[Opening]]:
        """For each length in turn, every letter of the list that is not guessed yet, best first."""
        solver = self.started()
        tasks = tasks_for(self.words, self.goal, length, board, missed)
        parts = solver.share(tasks, [_LEAST_LETTERS * len(task.words) for task in tasks])
        shapes = (part.search_letters(task, listed=True) for part, task in parts)
        return (results.ranked(self.goal, same) for same in by_length(tasks, shapes))

    def hint(
        self, board: str, missed: str = "", *, length: int | None = None, tried: Tried = None
    ) -> Hint:
        """The best letter now. Of equally good letters it gives the one likeliest to hit."""
        return self.hint_at(read_start(self.words, board, missed, length, tried))

    def letter_values(
        self, board: str, missed: str = "", *, length: int | None = None, tried: Tried = None
    ) -> LetterValues:
        """The chance to win after each letter, best first."""
        return self.values_at(read_start(self.words, board, missed, length, tried))

    # The same for a position that is already read, and the searches behind them.

    def hint_at(self, position: Position) -> Hint:
        solver, task = self.started(), self._unfinished(position)
        if task.words:
            best = _from_book(task) or self._search_first(task, solver.limits)
            method = "exact" if best.lower == best.cost else "bounded"
            return results.hint_of(task, self.words.censor, best.letter, method, best)
        chances, parts = solver.reckoner(task.length).reckon(task.start)
        if not chances:
            raise ReprieveError(
                "no listed word fits, and every letter of the list has been guessed"
            )
        return results.hint_of(task, self.words.censor, next(iter(chances)), "model", parts=parts)

    def values_at(self, position: Position) -> LetterValues:
        self.goal.require_lives("a letter's chance to win")
        solver, task = self.started(), self._unfinished(position)
        if not task.weight:
            chances, _ = solver.reckoner(task.length).reckon(task.start)
            return LetterValues("hit", [LetterValue(key, p, p) for key, p in chances.items()])
        (best,) = solver.part(0.5).best([task])
        openings = results.ranked(self.goal, [solver.search_letters(task, listed=True)])
        return results.values_of(task, best, openings)

    def _unfinished(self, position: Position) -> Task:
        position.require_playable()
        self.goal.require_unfinished(position)
        return task_at(self.words, self.goal, self.goal.at(position))

    def best(self, tasks: Sequence[Task]) -> list[Best]:
        """For positions of the list. No whole strategy is wanted, so an opening book may serve."""
        known = list(map(_from_book, tasks))
        unknown = [index for index, best in enumerate(known) if not best]
        parts = self._easiest_first(tasks, unknown)
        found = {index: self._search_first(tasks[index], part.limits) for part, index in parts}
        return [best or found[index] for index, best in enumerate(known)]

    def _search_first(self, task: Task, limits: Limits) -> Best:
        with self._loan(task, "", limits, listed=True) as loan:
            found = self._search(task, loan, limits, wants_strategy=False).outcome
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
    ) -> Iterator[tuple["Solver", int]]:
        """Under a time limit, the easy ones leave their time to the hard ones."""
        if self.seconds_left() < math.inf:
            indices = sorted(indices, key=lambda index: tasks[index].difficulty)
        return self.share(indices, [len(tasks[index].words) for index in indices])

    def search_letters(
        self, task: Task, letters: str | None = None, *, listed: bool = False
    ) -> dict[str, Opening]:
        """Each of these letters, by default all, as the first guess, with one table among them."""
        solver, searched, absent = self.started(), letters, []
        is_huge = len(self.words) > _HUGE_LIST and len(task.words) > _SAMPLE_WORDS
        if searched is None:
            held = _commonest_first(task, len(task.words) // _SAMPLE_WORDS if is_huge else 1)
            absent = sorted(set(self.words.alphabet).difference(held, task.start.guessed))
            # The letters that no candidate holds all cost the same, so one stands for them all.
            searched = "".join(held + absent[: len(held) < MAX_LETTERS])
        bounds: dict[str, tuple[int, int]] = {}
        needed = _LEAST_LETTERS * _SECONDS_A_WORD * len(task.words)
        with self._loan(task, searched, solver.limits, listed=listed) as loan:
            for done, letter in enumerate(searched):
                if is_huge and done and solver.seconds_left() < needed:
                    bounds |= dict.fromkeys(searched[done:], (_cost_of_waste(task, loan), 0))
                    break
                # The first search fills the table for the others, so it may take half of the time.
                part = solver.part(1 / (len(searched) - done if done else 2))
                forced = replace(task, first=letter)
                found = self._search(forced, loan, part.limits, wants_strategy=False).outcome
                bounds[letter] = found.cost, found.lower
        weight = task.weight
        return {
            same: Opening(task.length, same, cost, lower, weight)
            for letter, (cost, lower) in bounds.items()
            for same in (absent if letter in absent else letter)
        }

    def search(self, task: Task, limit: int | None = None, *, listed: bool = False) -> Solved:
        """With a `limit`, it is enough to show that the cost is no less.

        A task is `listed` if it has the list's own words and weights for its position. Only those
        share their engines with other questions.
        """
        limits = self.limits.started()
        with self._loan(task, task.first, limits, listed=listed) as loan:
            return self._search(task, loan, limits, limit)

    def _loan(self, task: Task, letters: str, limits: Limits, *, listed: bool) -> BorrowedEngine:
        # An engine finds a later position's words by its letters, which a wrong word does not show.
        words = self.words if listed and not task.start.tried else None
        return BorrowedEngine(self.shelf, words, task, letters, limits)

    def _search(
        self,
        task: Task,
        loan: BorrowedEngine,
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
            request = task.first, self.progress, limit, task, whole, loan.make_room
            found = loan.engine().solve(limits.seconds_left(), *request)
            return Solved(task, found, time.monotonic() - began)

        solved = solve(wants_strategy)
        if self.cache and is_worth_keeping(solved):
            # The cache holds whole strategies, and after a long proof those come almost free.
            keep(solved if wants_strategy else solve(True))
        return solved

    def reckoner(self, length: int) -> PlayByParts:
        """For where no listed word fits."""
        seconds = _LEARNING_TIME * self.seconds_left()
        return PlayByParts(self.words, seconds, self.teller(length), cache=self.cache)

    def teller(self, length: int) -> Learning:
        """For the progress of learning."""
        return self.learning or (lambda _: self.report(length))

    def play_out(self, task: Task, letters: str) -> bytes:
        return bridge.play_out(task, self.limits, letters)

    def mixer(self, task: Task) -> tuple["Mixer", str, int]:
        return bridge.open_mixer(task, self.limits)

    def report(self, length: int) -> None:
        """Progress, for work that is no search."""
        if self.progress:
            self.progress(length, 0)

    # Time. Each of these gives a Solver like this one, with its clock running.

    def seconds_left(self) -> float:
        return self.limits.seconds_left()

    def started(self) -> "Solver":
        limits = self.limits.started()
        return self if limits is self.limits else self.but(limits=limits)

    def afresh(self, seconds: float) -> "Solver":
        """For work that comes on top of the time limit."""
        return self.but(limits=self.limits.ending_in(seconds))

    def within(self, seconds: float) -> "Solver":
        return self.afresh(min(seconds, self.seconds_left()))

    def part(self, fraction: float) -> "Solver":
        return self.afresh(fraction * self.seconds_left())

    def share(
        self, items: Sequence[_Item], words: Sequence[int] = ()
    ) -> Iterator[tuple["Solver", _Item]]:
        """Each item in turn, with an equal share of the time that those before it have left.

        Where each has so many `words`, enough is left for the later ones to be played greedily.
        """
        solver, waiting = self.started(), sum(words)
        for done, item in enumerate(items):
            waiting -= words[done] if words else 0
            left = solver.seconds_left()
            spare = max(0.0, left - _SECONDS_A_WORD * waiting)
            yield solver.afresh(min(left / (len(items) - done), spare)), item

    def on_one_thread(self) -> "Solver":
        limits = copy.copy(self.limits.started())
        limits.threads = 1
        return self.but(limits=limits)

    def forgetful(self) -> "Solver":
        """For a single pass over the lengths, whose tables would only take up memory."""
        return self.but(shelf=None)

    def but(self, **changes: Any) -> "Solver":
        solver = object.__new__(type(self))  # `copy.copy` is slow, and each hint takes several.
        vars(solver).update(vars(self), **changes)
        return solver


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


def _cost_of_waste(task: Task, loan: BorrowedEngine) -> int:
    """Any first guess can be played for this much: pay for a miss, and play greedily."""
    after = replace(task, start=task.start.after_miss(_NO_LETTER))
    rest = 0 if task.goal.is_lost(after.start) else loan.engine().solve(0, later=after).cost
    return task.goal.cost(task.start, after.start, task.weight) + rest
