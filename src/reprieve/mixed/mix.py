"""What a mixed strategy is made of: both sides' odds in each game that it covers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reprieve.errors import ReprieveError
from reprieve.mixed.odds import Odds
from reprieve.players import commonest_first
from reprieve.rules import BLANK, Goal, Position
from reprieve.task import Lengths, Task, words_in
from reprieve.words import WordList
from reprieve.words.wordlist import choose_lengths


class Spot(NamedTuple):
    """A position by what matters for play. Many orders of guesses lead to one."""

    board: str
    possible: str  # The letters in the blanks of its candidates, in alphabetical order.
    lives: int

    @classmethod
    def of(cls, goal: Goal, position: Position, candidates: Sequence[str]) -> "Spot":
        possible = "".join(sorted(set("".join(candidates)).difference(position.board)))
        return cls(position.board, possible, goal.lives_left(position))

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


class Mixes(NamedTuple):
    goal: Goal
    games: Sequence[Mix]  # By length, and within one the commonest shape first.

    @property
    def lengths(self) -> list[int]:
        return sorted({mix.task.length for mix in self.games})

    @property
    def tasks(self) -> list[Task]:
        return [mix.task for mix in self.games]

    def of_lengths(self, wanted: Lengths) -> "Mixes":
        lengths = choose_lengths(self.lengths, wanted, "the strategy")
        return Mixes(self.goal, [mix for mix in self.games if mix.task.length in lengths])

    def words(self) -> WordList:
        return words_in(self.tasks)

    def hardest(self) -> Mix:
        """The game that the setter would choose."""
        return min(self.games, key=lambda mix: mix.upper)

    def bounds(self) -> tuple[float, float]:
        return min(mix.lower for mix in self.games), self.hardest().upper

    def locate(self, position: Position) -> tuple[Mix, list[str]]:
        """The game that reaches an unfinished position, and the candidates there."""
        self.goal.require_unfinished(position)
        for mix in self.games:
            if mix.reaches(position):
                return mix, position.candidates(mix.task.words)
        raise ReprieveError(
            f"this strategy never reaches {position}; an equilibrium can start from any position"
        )
