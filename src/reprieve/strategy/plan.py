"""What a strategy is made of: a plan for each position that it starts from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from reprieve.game import BLANK, Policy, Position, Task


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

    def policy(self) -> Policy:
        return Policy(lambda position, _: self.moves.get(position, ""))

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
