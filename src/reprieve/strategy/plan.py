"""A strategy from one starting position."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from reprieve.rules import BLANK, Position


@dataclass(frozen=True)
class Plan:
    start: Position
    words: Sequence[str]  # The candidates at the start, in alphabetical order.
    weights: Sequence[int]
    cost: int
    lower: int
    make_moves: Callable[[], Mapping[Position, str]]  # Most callers want only the cost.

    @cached_property
    def moves(self) -> Mapping[Position, str]:
        """The letters to guess from each position, in turn.

        There are several only where one word is left, so that all of them hit.
        """
        return self.make_moves()

    def line(self, board: str) -> Iterator[tuple[Position, str]]:
        """The positions and guesses, while it has any, when the secret is the word `board`.

        A board with blanks gives a miss for every letter that it does not show.
        """
        position, letters = self.start, ""
        while letters := letters or self.moves.get(position, ""):
            letter, letters = letters[0], letters[1:]
            if position.has_guessed(letter):
                return
            yield position, letter
            if letter in board:
                known = position.board + letter
                shown = "".join(mark if mark in known else BLANK for mark in board)
                position = Position(shown, position.missed)
            else:
                position, letters = position.after_miss(letter), ""

    def letter(self, position: Position) -> str | None:
        """None if the plan never gets there."""
        if position in self.moves:
            return self.moves[position][0]
        return next((letter for at, letter in self.line(position.board) if at == position), None)
