"""What every guesser offers, so that nothing above needs to know which one answers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from reprieve.engine import Job
from reprieve.game import Goal, Policy, Position
from reprieve.game.spelling import SHOWN
from reprieve.guessers.results import Advice, Hint, LetterValues
from reprieve.words import task_at

Move = tuple[Position, str]  # A guess, and where it was made.

_LEAST_HOPE = 0.01  # By an estimate, a guess that is less likely to hit is as good as a sure miss.
_BETWEEN_WORDS = "[{}]".format(re.escape(SHOWN.replace("'", "")))


class Judgement(NamedTuple):
    """The chance to win with best play before a guess, and after it but before its answer."""

    best: str
    before: float
    after: float
    proved: bool = False
    could_hit: bool = True


class Evaluator(ABC):
    """A guesser: a position goes in, and every letter's value comes out."""

    def __init__(self, job: Job) -> None:
        self.job, self.has_clue = job, False

    @abstractmethod
    def letter_values(self, position: Position) -> LetterValues:
        """Best first. There are none if every letter has been guessed."""

    @abstractmethod
    def suggest(self, position: Position) -> Hint | Advice | None:
        """The best letter and what is behind it, which may be far quicker than every value.

        It may be None once the game is over.
        """

    def policy(self) -> Policy:
        def guess(position: Position, _: object) -> str:
            return "".join(one.letter for one in self.letter_values(position).letters[:1])

        return Policy(guess)

    def judge(self, moves: Sequence[Move]) -> dict[Move, Judgement]:
        """For a review. Unless a guesser can do better, it goes by the letters' values."""
        return {move: self._judge(*move) for move in moves}

    def chance_at(self, position: Position) -> float:
        """To win with best play."""
        hint = self.suggest(position)
        return (hint and hint.chance) or 0.0

    def _judge(self, position: Position, guess: str) -> Judgement:
        self.job.report(len(position.board))
        values = self.letter_values(position).letters
        best, chances = values[0], {one.letter: one.chance for one in values}
        hit = next((one.hit for one in values if one.letter == guess), 0.0)
        if position.has_guessed(guess):
            after = best.chance
        elif len(guess) == 1:
            after = chances.get(guess, min(chances.values()))
        else:
            hit, wrong = self.chance_of(guess, position), position.after_wrong_word(guess)
            rest = [] if self.job.goal.is_lost(wrong) else self.letter_values(wrong).letters
            after = hit + (1 - hit) * sum(one.chance for one in rest[:1])
        could_hit = hit >= _LEAST_HOPE or guess == best.letter
        return Judgement(best.letter, best.chance, min(after, best.chance), could_hit=could_hit)

    def chance_of(self, word: str, position: Position) -> float:
        """That this is the secret."""
        return 0.0

    def count_fitting(self, position: Position) -> int:
        """Of the words and whole phrases that it knows."""
        return len(task_at(self.job.words, Goal(), position).words)

    def partial_fits(self, position: Position, answered: str) -> int:
        """How many would fit if only the `answered` letters were shown in all their places."""
        partly = position.partly_shown(answered)
        return 0 if position.partial or not partly.partial else self.count_fitting(partly)

    def is_unknown(self, position: Position) -> bool:
        """Whether the board can be no word that it knows, nor a phrase of such words."""

        def fits(at: Position) -> bool:
            return bool(task_at(self.job.words, Goal(), at).words)

        parts = list(filter(None, re.split(_BETWEEN_WORDS, position.board)))
        # Few lists have "a" and "I".
        needed = (part for part in parts if len(part) > 1 or len(parts) == 1)
        return not fits(position) and not all(map(fits, map(position.of_part, needed)))
