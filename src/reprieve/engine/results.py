"""What a search finds, as users see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reprieve.engine.outcome import Solved
from reprieve.game import Goal
from reprieve.strategy import Strategy
from reprieve.system.plain import NOT_IN_JSON
from reprieve.words import WordList


@dataclass(frozen=True)
class Shape:
    """The words of a length that start from one board, with its punctuation and given letters."""

    board: str
    words: int
    weight: int
    cost: int
    lower: int
    proved: bool
    first: str


@dataclass(frozen=True)
class Solution:
    """A strategy, what it costs, and what no strategy can beat."""

    objective: str
    lives: int
    length: int | None  # None where there are several.
    words: int
    weight: int
    cost: int
    lower: int
    greedy: int  # What always guessing the commonest letter costs.
    first: str | None  # For the commonest shape. None where there are several lengths.
    nodes: int
    seconds: float
    strategy: Strategy = field(repr=False, compare=False, metadata=NOT_IN_JSON)
    certified: int | None = field(default=None, repr=False)  # The bound that a certificate proves.

    @property
    def proved(self) -> bool:
        return self.lower == self.cost

    @property
    def hidden(self) -> int:
        """The shapes that are left out, as the given letters would spell an offensive word."""
        return sum(map(self.strategy.censor.hides_start, self.strategy.tasks))

    @property
    def shapes(self) -> list[Shape]:
        return [
            Shape(
                *(plan.task.start.board, len(plan.task.words), plan.task.weight),
                *(plan.cost, plan.lower, plan.lower == plan.cost),
                first=next((letters[0] for _, letters in plan.list_moves()), ""),
            )
            for plan in self.strategy.games
            if not self.strategy.censor.hides_start(plan.task)
        ]


def solution_of(solved: Solved, words: WordList | None = None) -> Solution:
    task, found, seconds = solved
    return Solution(
        objective=task.goal.objective,
        lives=task.goal.lives,
        length=task.length,
        words=len(task.words),
        weight=task.weight,
        cost=found.cost,
        lower=found.lower,
        greedy=found.greedy,
        first=found.first(task),
        nodes=found.nodes,
        seconds=seconds,
        strategy=Strategy([solved.plan()]).made_from(words),
    )


def joined(parts: Sequence[Solution]) -> Solution:
    """Of several shapes or lengths."""
    plans = [plan for part in parts for plan in part.strategy.games]
    goal, is_one_length = plans[0].task.goal, len({part.length for part in parts}) == 1
    return replace(
        parts[0],
        length=parts[0].length if is_one_length else None,
        words=sum(part.words for part in parts),
        weight=sum(part.weight for part in parts),
        cost=goal.total(part.cost for part in parts),
        lower=goal.total(part.lower for part in parts),
        greedy=goal.total(part.greedy for part in parts),
        first=parts[0].first if is_one_length else None,
        nodes=sum(part.nodes for part in parts),
        seconds=sum(part.seconds for part in parts),
        strategy=parts[0].strategy.with_games(plans),
    )


class Best(NamedTuple):
    """The best letter found for a position, and the bounds on its cost."""

    letter: str
    cost: int
    lower: int


@dataclass(frozen=True)
class Opening:
    """The best that can be done after guessing `letter` first."""

    length: int
    letter: str
    cost: int
    lower: int
    weight: int = field(default=0, repr=False, compare=False, metadata=NOT_IN_JSON)  # Of its words.

    @property
    def proved(self) -> bool:
        return self.lower == self.cost


def ranked(goal: Goal, shapes: Sequence[dict[str, Opening]]) -> list[Opening]:
    """Best first. A letter's cost is that of opening with it on every shape of a length."""
    openings = (
        replace(
            opening,
            cost=goal.total(shape[letter].cost for shape in shapes),
            lower=goal.total(shape[letter].lower for shape in shapes),
            weight=sum(shape[letter].weight for shape in shapes),
        )
        for letter, opening in shapes[0].items()
    )
    return sorted(openings, key=lambda opening: opening.cost)
