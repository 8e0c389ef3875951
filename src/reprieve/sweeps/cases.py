"""The cases of a sweep, and what is known of each."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import product

from reprieve.engine import Outcome, Solved
from reprieve.engine.results import Solution, joined, solution_of
from reprieve.game import Task, by_length
from reprieve.game.goal import MAX_LIVES, OBJECTIVES, Goal
from reprieve.game.notation import read_letters
from reprieve.sweeps.pieces import Done, Piece, name_of, whole
from reprieve.system.errors import ReprieveError, several, some_of, whole_number
from reprieve.words import Lengths, WordList, tasks_for


@dataclass(frozen=True)
class Grid:
    objectives: list[str]
    lives: list[int]
    first: str
    given: str

    @classmethod
    def read(
        cls, words: WordList, objectives: object, lives: object, first: object, given: object
    ) -> "Grid":
        named = some_of("an objective", objectives, OBJECTIVES)
        numbers = sorted({whole_number("lives", number, 1, MAX_LIVES) for number in several(lives)})
        if not named or not numbers:
            raise ReprieveError("a sweep needs an objective and a number of lives")
        letters = read_letters("the first guesses", first or "", words.spelling)
        free = Goal().giving(given, words.spelling).given
        if both := sorted(set(letters) & set(free)):
            raise ReprieveError(f"the first guess {both[0]!r} is given")
        return cls(named, numbers, letters, free)

    def rules(self) -> dict[str, object]:
        """As a folder stores them."""
        return {name: rule for name, rule in asdict(self).items() if rule or name != "given"}


@dataclass
class Case:
    """One length by one set of rules. Its shapes make up one game or more."""

    name: str
    tasks: Sequence[Task]
    done: dict[int, Done] = field(default_factory=dict)  # By game.

    @cached_property
    def games(self) -> list[Sequence[Task]]:
        """Given letters make thousands of small shapes, so all but the commonest go together."""
        if self.tasks[0].goal.given and len(self.tasks) > 1:
            return [self.tasks[:1], self.tasks[1:]]
        return [[task] for task in self.tasks]

    @property
    def is_finished(self) -> bool:
        return len(self.done) == len(self.games)

    @property
    def strategy_name(self) -> str:
        return f"strategies/{self.name}.json.gz"

    def piece(self, game: int) -> Piece:
        return whole(f"{self.name}_shape-{game}" if game else self.name, self.games[game])

    def outcomes(self) -> list[Outcome]:
        """One for each shape."""
        return [outcome for game in sorted(self.done) for outcome in self.done[game].outcomes]

    def solution(self, goal: Goal) -> Solution:
        parts = (
            solution_of(Solved(replace(task, goal=goal), outcome, 0.0))
            for task, outcome in zip(self.tasks, self.outcomes(), strict=True)
        )
        seconds = sum(self.done[game].seconds for game in sorted(self.done))
        return replace(joined(list(parts)), seconds=seconds)


def lay_out(words: WordList, lengths: Lengths, grid: Grid) -> list[tuple[Goal, Case]]:
    """A row for each combination. Rows share a case if they differ in lives that play no part."""
    plain = tasks_for(words, Goal(given=grid.given), lengths)
    cases: dict[str, Case] = {}
    rows = []
    for objective, lives, shapes, first in product(
        grid.objectives, grid.lives, list(by_length(plain, plain)), grid.first or [""]
    ):
        goal = Goal(objective, lives, grid.given)
        parts = [objective, f"lives-{lives}" * goal.has_lives, f"length-{shapes[0].length}"]
        name = "_".join(filter(None, [*parts, first and f"first-{name_of(first)}"]))
        tasks = [replace(task, goal=goal, first=first) for task in shapes]
        rows.append((goal, cases.setdefault(name, Case(name, tasks))))
    return rows
