"""The cases of a sweep, and what is known of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from reprieve.errors import ReprieveError, one_of, quoted, whole_number
from reprieve.notation import read_letters
from reprieve.rules import MAX_LIVES, OBJECTIVES, Goal
from reprieve.solver import Solution, Solved, summarise
from reprieve.sweeps.pieces import Done, Piece, name_of
from reprieve.task import Lengths, Task, by_length, tasks_for
from reprieve.words import WordList


@dataclass(frozen=True)
class Grid:
    objectives: list[str]
    lives: list[int]
    first: str

    @classmethod
    def read(cls, words: WordList, objectives: object, lives: object, first: object) -> "Grid":
        if isinstance(objectives, str):
            objectives = objectives.replace(",", " ").split()
        if not isinstance(objectives, Iterable):
            raise ReprieveError(f"objectives must be a list of names, not {quoted(objectives)}")
        named = {one_of("an objective", name, OBJECTIVES) for name in objectives}
        several = lives if isinstance(lives, Iterable) and not isinstance(lives, str) else [lives]
        numbers = sorted({whole_number("lives", number, 1, MAX_LIVES) for number in several})
        if not named or not numbers:
            raise ReprieveError("a sweep needs an objective and a number of lives")
        letters = read_letters("the first guesses", first or "", words._spelling)
        return cls([name for name in OBJECTIVES if name in named], numbers, letters)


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
        done = [self.done[shape] for shape in range(len(self.tasks))]
        return summarise(
            [
                Solved(replace(task, goal=goal), one.outcomes[0], one.seconds)
                for task, one in zip(self.tasks, done, strict=True)
            ]
        )


def lay_out(words: WordList, lengths: Lengths, grid: Grid) -> list[tuple[Goal, Case]]:
    """A row for each combination. Rows share a case if they differ in lives that play no part."""
    plain = tasks_for(words, Goal(), lengths)
    cases: dict[str, Case] = {}
    rows = []
    for objective, lives, shapes, first in product(
        grid.objectives, grid.lives, list(by_length(plain, plain)), grid.first or [""]
    ):
        goal = Goal(objective, lives)
        parts = [objective, f"lives-{lives}" * (objective == "wins"), f"length-{shapes[0].length}"]
        name = "_".join(filter(None, [*parts, first and f"first-{name_of(first)}"]))
        tasks = [replace(task, goal=goal, first=first) for task in shapes]
        rows.append((goal, cases.setdefault(name, Case(name, tasks))))
    return rows
