"""The cases of a sweep, and what is known of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from reprieve.base.errors import ReprieveError, several, some_of, whole_number
from reprieve.engine import Solved
from reprieve.engine.results import Solution, joined, solution_of
from reprieve.game import Task, by_length
from reprieve.game.goal import MAX_LIVES, OBJECTIVES, Goal
from reprieve.game.notation import read_letters
from reprieve.sweeps.pieces import Done, Piece, name_of
from reprieve.words import Lengths, WordList, tasks_for


@dataclass(frozen=True)
class Grid:
    objectives: list[str]
    lives: list[int]
    first: str

    @classmethod
    def read(cls, words: WordList, objectives: object, lives: object, first: object) -> "Grid":
        named = some_of("an objective", objectives, OBJECTIVES)
        numbers = sorted({whole_number("lives", number, 1, MAX_LIVES) for number in several(lives)})
        if not named or not numbers:
            raise ReprieveError("a sweep needs an objective and a number of lives")
        letters = read_letters("the first guesses", first or "", words.spelling)
        return cls(named, numbers, letters)


@dataclass
class Case:
    """One length by one set of rules. Each of its shapes is a game."""

    name: str
    tasks: Sequence[Task]
    done: dict[int, Done] = field(default_factory=dict)  # By shape.

    @property
    def is_finished(self) -> bool:
        return len(self.done) == len(self.tasks)

    @property
    def strategy_name(self) -> str:
        return f"strategies/{self.name}.json.gz"

    def game_name(self, shape: int) -> str:
        return f"{self.name}_shape-{shape}" if shape else self.name

    def shapes(self) -> Piece:
        starts = tuple(task.start for task in self.tasks)
        return Piece(self.name, self.tasks[0].goal, starts, self.tasks[0].first)

    def solution(self, goal: Goal) -> Solution:
        parts = (
            Solved(replace(task, goal=goal), self.done[shape].outcomes[0], self.done[shape].seconds)
            for shape, task in enumerate(self.tasks)
        )
        return joined(list(map(solution_of, parts)))


def lay_out(words: WordList, lengths: Lengths, grid: Grid) -> list[tuple[Goal, Case]]:
    """A row for each combination. Rows share a case if they differ in lives that play no part."""
    plain = tasks_for(words, Goal(), lengths)
    cases: dict[str, Case] = {}
    rows = []
    for objective, lives, shapes, first in product(
        grid.objectives, grid.lives, list(by_length(plain, plain)), grid.first or [""]
    ):
        goal = Goal(objective, lives)
        parts = [objective, f"lives-{lives}" * goal.has_lives, f"length-{shapes[0].length}"]
        name = "_".join(filter(None, [*parts, first and f"first-{name_of(first)}"]))
        tasks = [replace(task, goal=goal, first=first) for task in shapes]
        rows.append((goal, cases.setdefault(name, Case(name, tasks))))
    return rows
