"""What a `Solver` answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from reprieve.engine.outcome import Solved
from reprieve.game import Goal, Task
from reprieve.guessers.letter_model.by_parts import Part
from reprieve.strategy import Strategy
from reprieve.words import WordList
from reprieve.words.censor import Censor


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
    strategy: Strategy = field(repr=False, compare=False)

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
        strategy=Strategy(plans).made_from(parts[0].strategy.source),
    )


class Best(NamedTuple):
    """The best letter found for a position, and the bounds on its cost."""

    letter: str
    cost: int
    lower: int


@dataclass(frozen=True)
class Hint:
    """`cost` and `lower` count from this position on."""

    board: str
    missed: str
    lives_left: int
    candidates: int
    weight: int
    letter: str
    method: str  # "exact", "bounded" (out of time), "model" (no listed word fits) or "mixed".
    cost: int | None  # None for the last two.
    lower: int | None
    chance: float | None  # To win with the strategy in hand; None for the other objectives.
    likeliest: list[str]
    parts: list[Part] = field(default_factory=list)  # What the model made of each word.
    probabilities: dict[str, float] = field(default_factory=dict)  # What a mix drew from.
    hidden: int = 0  # The offensive words that `likeliest` leaves out.

    @property
    def proved(self) -> bool:
        return self.method == "exact"


def hint_of(
    task: Task, censor: Censor, letter: str, method: str, best: Best | None = None, **more: Any
) -> Hint:
    likeliest, hidden = censor.likeliest(task)
    goal, weight = task.goal, task.weight
    return Hint(
        board=task.start.board,
        missed=goal.missed(task.start),
        lives_left=goal.lives_left(task.start),
        candidates=len(task.words),
        weight=weight,
        letter=letter,
        method=method,
        cost=best.cost if best else None,
        lower=best.lower if best else None,
        chance=goal.score(best.cost, weight) if best and goal.has_lives and weight else None,
        likeliest=likeliest,
        hidden=hidden,
        **more,
    )


@dataclass(frozen=True)
class Opening:
    """The best that can be done after guessing `letter` first."""

    length: int
    letter: str
    cost: int
    lower: int
    weight: int = field(default=0, repr=False, compare=False)  # Of the words that it is for.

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


@dataclass(frozen=True)
class LetterValue:
    """A strategy in hand reaches `chance`, and none can pass `most`."""

    letter: str
    chance: float
    most: float


@dataclass(frozen=True)
class LetterValues:
    to: str  # The chances are to "win" or, where no listed word fits, to "hit".
    letters: list[LetterValue]  # Best first.


def values_of(task: Task, best: Best, openings: Sequence[Opening]) -> LetterValues:
    """`best` may come from the opening book, and know more than a hurried search."""
    values, weight = [], task.weight
    for opening in openings:
        cost = min(opening.cost, best.cost) if opening.letter == best.letter else opening.cost
        lower = max(opening.lower, best.lower)
        values.append(LetterValue(opening.letter, 1 - cost / weight, 1 - lower / weight))
    values.sort(key=lambda value: (-value.chance, value.letter != best.letter))
    return LetterValues("win", values)
