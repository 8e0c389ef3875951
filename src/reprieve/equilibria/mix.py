"""What a mixed strategy is made of: both sides' odds in each game that it covers."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reprieve.game import BLANK, Goal, Position, Task
from reprieve.game.policy import Policy, commonest_first
from reprieve.system.odds import Odds, draw


class Spot(NamedTuple):
    """A position by what matters for play. Many orders of guesses lead to one."""

    board: str
    possible: str  # The letters in the blanks of its candidates, in alphabetical order.
    lives: int

    @classmethod
    def of(cls, goal: Goal, position: Position, candidates: Sequence[str]) -> "Spot":
        return cls(position.board, position.hidden_in(candidates), goal.lives_left(position))

    def __str__(self) -> str:
        return f"{self.board} with {self.possible} possible and {self.lives} lives"


@dataclass(frozen=True)
class Mix:
    """The guesser wins each word with at least `lower`, and against `secrets` at most `upper`."""

    task: Task
    moves: Mapping[Spot, Odds]  # Everywhere else the guess is the letter in most candidates.
    secrets: Odds
    lower: float
    upper: float

    def odds(self, position: Position, candidates: Sequence[str]) -> Odds:
        if found := self.moves.get(Spot.of(self.task.goal, position, candidates)):
            return found
        return {commonest_first(position, candidates, dict.fromkeys(candidates, 1))[0]: 1}

    def policy(self, source: random.Random) -> Policy:
        latest: dict[Position, Odds] = {}  # Many games in a row draw at one position.

        def guess(position: Position, candidates: Sequence[str]) -> str:
            if candidates and position not in latest:
                latest.clear()
                latest[position] = self.odds(position, candidates)
            return draw(latest[position], source) if candidates else ""

        return Policy(guess, is_random=True)

    def reaches(self, target: Position) -> bool:
        fitting = target.candidates(self.task.words)
        stack, seen = [(self.task.start, self.task.words)], set()
        while stack and fitting:
            position, words = stack.pop()
            if position == target:
                return True
            if BLANK not in position.board:
                continue
            for letter in target.guessed.intersection(self.odds(position, words)):
                (after,) = position.answers(letter, fitting[:1])
                if after not in seen:
                    seen.add(after)
                    stack.append((after, after.candidates(words)))
        return False
