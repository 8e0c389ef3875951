"""Strategies: what to guess at every position that play can reach."""

from collections.abc import Sequence

from reprieve.errors import ReprieveError
from reprieve.notation import read_position
from reprieve.rules import Goal
from reprieve.strategy.plan import Plan


class Strategy:
    """The guesses for one word length or several. `solve` makes one."""

    def __init__(self, goal: Goal, plans: Sequence[Plan]) -> None:
        self._goal = goal
        self._plans = tuple(plans)

    def letter(self, board: str, missed: str = "") -> str:
        """The letter to guess at a position that this strategy reaches."""
        position = read_position(board, missed)
        self._goal.require_unfinished(position)
        for plan in self._plans:
            if len(plan.start.board) == len(position.board) and (letter := plan.letter(position)):
                return letter
        raise ReprieveError(f"this strategy never reaches {position}: a hint solves any position")
