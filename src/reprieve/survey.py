"""A whole list, solved a length at a time, to be looked into afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass

from reprieve.engine import Progress
from reprieve.limits import Limits
from reprieve.matches import Match
from reprieve.rules import Goal, Position
from reprieve.simulation import HardWord, rank
from reprieve.solver import Solved, difficulty, solve_tasks, summarise
from reprieve.strategy.forms import Entry, Tree
from reprieve.strategy.plan import Contents
from reprieve.task import by_length, tasks_for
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
        """The easy lengths go first, and leave their time to the hard ones."""
        goal, match = self._goal, Match(self._words, cache=cache)
        tasks = tasks_for(self._words, goal)
        lengths = sorted(by_length(tasks, tasks), key=lambda shapes: difficulty(shapes[0]))
        for done, shapes in enumerate(lengths):
            length = shapes[0].length
            progress(length, 0)
            part = limits.part(1 / (len(lengths) - done))
            solved = list(solve_tasks(shapes, part, progress, cache=cache))
            self._solved += solved
            found = summarise(solved)
            yield Surveyed(
                length=length,
                words=found.words,
                first=found.first or "",
                score=goal.score(found.cost, found.weight),
                bound=goal.score(found.lower, found.weight),
                greedy=goal.score(found.greedy, found.weight),
                proved=found.proved,
                boards=[task.start.board for task in shapes],
            )
            self.hardest += rank(match.follow(found.strategy._contents), MOST_HARD_WORDS)
            self.hardest.sort(key=lambda hard: (-hard.misses, hard.word))
            del self.hardest[MOST_HARD_WORDS:]

    def contents(self) -> Contents:
        plans = (solved.plan() for solved in self._solved)
        return Contents(self._goal, sorted(plans, key=lambda plan: plan.task.length))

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
