"""What one search finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reprieve.game import BLANK, Position, Task
from reprieve.strategy.plan import Plan


@dataclass(frozen=True)
class Outcome:
    """The cache and the folder of a sweep store these fields."""

    cost: int
    lower: int
    greedy: int
    nodes: int
    canonical: bool  # Whether every finished search gives this same strategy.
    letters: str  # The strategy, in the order that `branches` reads it.

    def branches(self, task: Task) -> Iterator[tuple[Position, Sequence[str], str]]:
        """Each position of the strategy, its candidates and its letters, parents first.

        With one candidate the letters are all that it still hides. Otherwise there is one.
        """
        letters = iter(self.letters)
        stack = [(task.start, task.words)]
        while stack:
            position, words = stack.pop()
            if BLANK not in position.board or task.goal.is_lost(position):
                continue
            if len(words) == 1 and not (position == task.start and self.letters):
                yield position, words, position.hidden_in(words)
                continue
            letter = next(letters)
            yield position, words, letter
            stack += reversed(position.answers(letter, words).items())

    def first(self, task: Task) -> str:
        return self.letters[:1] or next((move[0] for *_, move in self.branches(task)), "")


NOTHING_TO_GUESS = Outcome(cost=0, lower=0, greedy=0, nodes=0, canonical=True, letters="")


class Solved(NamedTuple):
    task: Task
    outcome: Outcome
    seconds: float

    def plan(self) -> Plan:
        def list_moves() -> Iterator[tuple[Position, str]]:
            return ((at, letters) for at, _, letters in self.outcome.branches(self.task))

        return Plan(self.task, self.outcome.cost, self.outcome.lower, list_moves)
