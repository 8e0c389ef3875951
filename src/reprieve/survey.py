"""A whole list, solved a length at a time, to be looked into afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass

from reprieve.engine import Progress
from reprieve.limits import Limits
from reprieve.matches import Match
from reprieve.rules import Goal, Position
from reprieve.simulation import HardWord, rank
from reprieve.solver import Solved, solve_tasks, summarise
from reprieve.strategy.forms import Entry, Tree
from reprieve.strategy.plan import Contents
from reprieve.task import tasks_for
from reprieve.words import WordList

MOST_HARD_WORDS = 40


@dataclass(frozen=True)
class Surveyed:
    """The scores are win rates, mean misses or most misses, as the objective has it."""

    length: int
    words: int
    first: str
    score: float
    bound: float  # What no strategy can beat.
    greedy: float
    proved: bool
    boards: list[str]  # Where play starts: one for each shape.


class Survey:
    def __init__(self, words: WordList, goal: Goal) -> None:
        self._words, self._goal = words, goal
        self._solved: list[Solved] = []
        self._opened: tuple[int, Contents, dict[str, Tree]] | None = None  # A tree is large.
        self.hardest: list[HardWord] = []

    def run(self, limits: Limits, progress: Progress, *, cache: bool) -> Iterator[Surveyed]:
        """Longest first, as long words are easy and leave their time to the others."""
        goal, match = self._goal, Match(self._words, cache=cache)
        tasks, lengths = tasks_for(self._words, goal), self._words.lengths
        while tasks:
            length = tasks[-1].length
            shapes = [task for task in tasks if task.length == length]
            del tasks[-len(shapes) :]
            progress(length, 0)
            part = limits.part(1 / (lengths.index(length) + 1))
            solved = list(solve_tasks(shapes, part, progress, cache=cache))
            self._solved[:0] = solved
            found = summarise(solved)
            scores = (goal.score(n, found.weight) for n in (found.cost, found.lower, found.greedy))
            yield Surveyed(
                length,
                found.words,
                found.first or "",
                next(scores),
                next(scores),
                next(scores),
                found.proved,
                [task.start.board for task in shapes],
            )
            self.hardest += rank(match.follow(found.strategy._contents), MOST_HARD_WORDS)
            self.hardest.sort(key=lambda hard: (-hard.misses, hard.word))
            del self.hardest[MOST_HARD_WORDS:]

    def contents(self) -> Contents:
        return Contents(self._goal, [solved.plan() for solved in self._solved])

    def branch(self, position: Position) -> list[Entry]:
        """A position of the strategy, and then the unfinished ones that its guess leads to."""
        length, opened = len(position.board), self._opened
        if opened is None or opened[0] != length:
            opened = self._opened = length, self.contents().of_lengths(length), {}
        _, contents, trees = opened
        plan, letters = contents.locate(position)
        if plan.task.start.board not in trees:
            trees[plan.task.start.board] = Tree(plan)
        return list(trees[plan.task.start.board].entries(position, letters, 1))
