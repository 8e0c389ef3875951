"""The setter's side of a game: it answers guesses until the word is found or the lives are gone."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reprieve.atomic import AnyPath
from reprieve.chance import draw, generator
from reprieve.engine import Engine
from reprieve.limits import Limits, read_seconds
from reprieve.mixed import MixedStrategy, mixes_of
from reprieve.notation import read_letter
from reprieve.rules import BLANK, DEFAULT_LIVES, Goal, Position
from reprieve.task import Lengths, Task, tasks_for
from reprieve.words import Source

_FIRST_SECONDS = 0.02


class Setter:
    """One game. Each kind of setter has its own way to choose the word."""

    def __init__(self, task: Task, secret: str) -> None:
        self._goal, self._position, self._spelling = task.goal, task.start, task.spelling
        self._secret, self._guesses = secret, ""

    @property
    def board(self) -> str:
        return self._position.board

    @property
    def missed(self) -> str:
        return self._position.missed

    @property
    def guesses(self) -> str:
        """In the order made."""
        return self._guesses

    @property
    def lives_left(self) -> int:
        return self._goal.lives_left(self._position)

    @property
    def won(self) -> bool:
        """Whether the guesser has found the word."""
        return BLANK not in self.board

    @property
    def over(self) -> bool:
        return self.won or self.lives_left <= 0

    @property
    def word(self) -> str | None:
        """None until the game is over."""
        return self._secret if self.over else None

    def guess(self, letter: str) -> bool:
        """Whether it hits. A repeated guess costs no life."""
        letter = read_letter("a guess", letter, self._spelling)
        self._goal.require_unfinished(self._position)
        if not self._position.has_guessed(letter):
            self._reconsider(letter)
            (self._position,) = self._position.answers(letter, [self._secret])
            self._guesses += letter
        return letter in self.board

    def _reconsider(self, letter: str) -> None:
        """An honest setter keeps its word."""


def _deal(words: Source, length: Lengths, lives: int, seed: int | None) -> tuple[Task, str]:
    tasks = tasks_for(words, Goal("wins", lives), length)
    weights = {word: weight for task in tasks for word, weight in task.weighted().items()}
    secret = draw(weights if any(weights.values()) else dict.fromkeys(weights, 1), generator(seed))
    return next(task for task in tasks if task.start.candidates([secret])), secret


class RandomSetter(Setter):
    """Draws a word by its weight."""

    def __init__(
        self,
        words: Source = "english",
        length: Lengths = None,
        *,
        lives: int = DEFAULT_LIVES,
        seed: int | None = None,
    ) -> None:
        super().__init__(*_deal(words, length, lives, seed))


class EquilibriumSetter(Setter):
    """Draws a word by the odds of a mixed strategy: of its hardest length, unless one is given."""

    def __init__(
        self, strategy: MixedStrategy | AnyPath, length: Lengths = None, *, seed: int | None = None
    ) -> None:
        mix = mixes_of(strategy).of_lengths(length).hardest()
        super().__init__(mix.task, draw(mix.secrets, generator(seed)))


class CheatingSetter(Setter):
    """Keeps changing its word to the answer with which it can force most misses.

    `time_limit` is for each answer. `exact` stays true while every answer was proved to hurt most.
    """

    def __init__(
        self,
        words: Source = "english",
        length: Lengths = None,
        *,
        lives: int = DEFAULT_LIVES,
        seed: int | None = None,
        threads: int | None = None,
        time_limit: float | None = 1.0,
        memory: int | str | None = None,
    ) -> None:
        task, secret = _deal(words, length, lives, seed)
        super().__init__(task, secret)
        self.exact = True
        self._candidates, self._random = task.words, generator(seed, "again")
        self._limits = Limits.starting_now(threads, None, memory)
        self._seconds = read_seconds(time_limit)

    def _reconsider(self, letter: str) -> None:
        answers = self._position.answers(letter, self._candidates)
        limits = replace(self._limits, deadline=time.monotonic() + self._seconds)
        answer, exact = _most_hurtful(answers, self._goal.lives, limits)
        self._candidates, self.exact = answers[answer], self.exact and exact
        self._secret = self._random.choice(self._candidates)


def _most_hurtful(
    answers: Mapping[Position, Sequence[str]], lives: int, limits: Limits
) -> tuple[Position, bool]:
    """The answer that ends with most misses, up to `lives`, and whether that is proved.

    It narrows each answer's bounds in ever longer searches, until one is sure to be as good as any.
    """
    order = sorted(answers, key=lambda at: (-len(at.missed), -len(answers[at]), at))
    low = {at: len(at.missed) for at in order}
    high = {at: min(low[at] + len(answers[at]) - 1, lives) for at in order}
    seconds = _FIRST_SECONDS
    while max(low.values()) < max(high.values()) and limits.seconds_left():
        for at in order:
            if high[at] > max(low.values()) and limits.seconds_left():
                task = Task(Goal("worst-case"), at, answers[at], [1] * len(answers[at]))
                outcome = Engine(task, limits).solve(min(seconds, limits.seconds_left()))
                low[at] = min(max(low[at], len(at.missed) + outcome.lower), lives)
                high[at] = min(high[at], len(at.missed) + outcome.cost)
        seconds *= 4
    if max(low.values()) >= max(high.values()):
        return max(order, key=low.__getitem__), True
    return max(order, key=lambda at: (low[at] + high[at], len(answers[at]))), False
