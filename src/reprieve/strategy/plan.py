"""What a strategy is made of: a plan for each position that it starts from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from reprieve.errors import ReprieveError
from reprieve.rules import BLANK, Goal, Position
from reprieve.task import Lengths, Task, words_in
from reprieve.words import WordList
from reprieve.words.wordlist import choose_lengths


@dataclass(frozen=True)
class Plan:
    task: Task
    cost: int
    lower: int
    list_moves: Callable[[], Iterable[tuple[Position, str]]]  # Most callers want only the cost.

    @cached_property
    def moves(self) -> dict[Position, str]:
        """The letters to guess from each position, in turn, for as long as they hit.

        There are several only where one word is left.
        """
        return dict(self.list_moves())

    def line(self, board: str) -> Iterator[tuple[Position, str]]:
        """Each position on the way to `board`, with the letters still to guess from there.

        A letter that the board does not show is taken to miss.
        """
        position, letters = self.task.start, ""
        while True:
            letters = letters or self.moves.get(position, "")
            yield position, letters
            if not letters or position.has_guessed(letters[0]):
                return
            if letters[0] in board:
                known = position.board + letters[0]
                shown = "".join(mark if mark in known else BLANK for mark in board)
                position, letters = Position(shown, position.missed), letters[1:]
            else:
                position, letters = position.after_miss(letters[0]), ""


class Contents(NamedTuple):
    goal: Goal
    plans: Sequence[Plan]

    @property
    def lengths(self) -> list[int]:
        return sorted({plan.task.length for plan in self.plans})

    @property
    def tasks(self) -> list[Task]:
        return [plan.task for plan in self.plans]

    def of_lengths(self, wanted: Lengths) -> "Contents":
        lengths = choose_lengths(self.lengths, wanted, "the strategy")
        return Contents(self.goal, [plan for plan in self.plans if plan.task.length in lengths])

    def words(self) -> WordList:
        return words_in(self.tasks)

    def locate(self, position: Position) -> tuple[Plan, str]:
        """The plan that reaches a position, and its letters from there: none if it is lost."""
        for plan in self.plans:
            if plan.task.length == len(position.board):
                for reached, letters in plan.line(position.board):
                    if reached == position and (letters or self.goal.is_lost(position)):
                        return plan, letters
        self.goal.require_unfinished(position)
        raise ReprieveError(f"this strategy never reaches {position}; a hint solves any position")
