"""The setter's side of a game: it answers guesses until the word is found or the lives are gone."""

from collections.abc import Mapping, Sequence

from reprieve.base.errors import one_of
from reprieve.base.files import AnyPath
from reprieve.base.limits import Limits
from reprieve.base.odds import draw, generator
from reprieve.engine import Solver
from reprieve.game import Policy, Task, referee
from reprieve.game.goal import DEFAULT_LIVES, Goal
from reprieve.game.notation import read_letter
from reprieve.game.rules import BLANK, Position, by_shape
from reprieve.mixed import MixedStrategy, as_mixed
from reprieve.play import word_choice
from reprieve.words import Source, WordList, load_words, task_at, tasks_for
from reprieve.words.wordlist import Lengths, read_lengths

KINDS = ("fair", "hard", "cheating")
CHEATING_SECONDS = 1.0
_FIRST_SECONDS = 0.02


class Setter:
    """One game. Each kind of setter has its own way to choose the word."""

    def __init__(self, task: Task, secret: str) -> None:
        self.task, self.position = task, task.start  # What the guesser may know.
        self._goal, self._secret, self._guesses = task.goal, secret, ""

    @property
    def board(self) -> str:
        return self.position.board

    @property
    def missed(self) -> str:
        return self.position.missed

    @property
    def guesses(self) -> str:
        """In the order made."""
        return self._guesses

    @property
    def lives_left(self) -> int:
        return self._goal.lives_left(self.position)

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
        letter = read_letter("a guess", letter, self.task.spelling)
        self._goal.require_unfinished(self.position)
        if not self.position.has_guessed(letter):
            self._reconsider(letter)
            (self.position,) = self.position.answers(letter, [self._secret])
            self._guesses += letter
        return letter in self.board

    def face(self, policy: Policy, candidates: Sequence[str]) -> None:
        def answer(_: Position, letter: str, __: object) -> dict[Position, list[str]]:
            self.guess(letter)
            return {self.position: [self._secret]}

        start, secrets, is_lost = self.position, [self._secret], self._goal.is_lost
        list(referee.play(policy, start, candidates, secrets, setter=answer, is_lost=is_lost))

    def _reconsider(self, letter: str) -> None:
        """An honest setter keeps its word."""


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
        listed, goal = load_words(words), Goal("wins", lives)
        length = None if length is None else read_lengths(length)  # It may be an iterator.
        tasks = tasks_for(self._pool(listed, length, seed), goal, length)
        odds = {word: weight for task in tasks for word, weight in task.weighted().items()}
        secret = draw(odds if any(odds.values()) else dict.fromkeys(odds, 1), generator(seed))
        super().__init__(task_at(listed, goal, Position(*by_shape([secret]))), secret)

    def _pool(self, words: WordList, lengths: Lengths, seed: int | None) -> WordList:
        return words


class FairSetter(RandomSetter):
    """Picks a common word that is not offensive: by default one of 4 to 9 letters."""

    def _pool(self, words: WordList, lengths: Lengths, seed: int | None) -> WordList:
        return words.only(word_choice.common(words, word_choice.length_for(words, lengths, seed)))


class HardSetter(RandomSetter):
    """Picks from the tenth of the fair setter's words on which the greedy player misses most."""

    def _pool(self, words: WordList, lengths: Lengths, seed: int | None) -> WordList:
        return words.only(word_choice.hard(words, word_choice.length_for(words, lengths, seed)))


class EquilibriumSetter(Setter):
    """Draws a word by the odds of a mixed strategy: of its hardest length, unless one is given."""

    def __init__(
        self, strategy: MixedStrategy | AnyPath, length: Lengths = None, *, seed: int | None = None
    ) -> None:
        mix = as_mixed(strategy).of_lengths(length).hardest()
        super().__init__(mix.task, draw(mix.secrets, generator(seed)))


class CheatingSetter(RandomSetter):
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
        time_limit: float | None = CHEATING_SECONDS,
        memory: int | str | None = None,
    ) -> None:
        super().__init__(words, length, lives=lives, seed=seed)
        self.exact = True
        self._candidates, self._random = self.task.words, generator(seed, "again")
        limits = Limits(threads, time_limit, memory)
        self._solver = Solver(WordList([]), Goal("worst-case"), limits, cache=False)

    def _reconsider(self, letter: str) -> None:
        answers = self.position.answers(letter, self._candidates)
        answer, exact = _most_hurtful(self._solver.started(), answers, self._goal.lives)
        self._candidates, self.exact = answers[answer], self.exact and exact
        self._secret = self._random.choice(self._candidates)


def new_game(solver: Solver, kind: str, lengths: Lengths, seed: int | None) -> Setter:
    """A game for people, in which no setter picks an offensive word."""
    words, lives = solver.words, solver.goal.lives
    if one_of("the setter", kind, KINDS) != "cheating":
        honest = FairSetter if kind == "fair" else HardSetter
        return honest(words, lengths, lives=lives, seed=seed)
    decent = words.only(word_choice.decent(words, word_choice.length_for(words, lengths, seed)))
    threads, memory = solver.limits.threads, max(solver.limits.memory_left(), 1)
    return CheatingSetter(decent, lives=lives, seed=seed, threads=threads, memory=memory)


def _most_hurtful(
    solver: Solver, answers: Mapping[Position, Sequence[str]], lives: int
) -> tuple[Position, bool]:
    """The answer that ends with most misses, up to `lives`, and whether that is proved.

    It narrows each answer's bounds in ever longer searches, until one is sure to be the first of
    the best. So a seed repeats a game however fast the searches happen to run.
    """
    order = sorted(answers, key=lambda at: (-len(at.missed), -len(answers[at]), at))
    low = {at: len(at.missed) for at in order}
    high = {at: min(low[at] + len(answers[at]) - 1, lives) for at in order}

    def contenders() -> list[Position]:
        """The answers that may still be the first of the best."""
        most, leader = max(low.values()), order.index(max(order, key=low.__getitem__))
        return [at for rank, at in enumerate(order) if high[at] >= most + (rank > leader)]

    seconds = _FIRST_SECONDS
    while len(contenders()) > 1 and solver.seconds_left():
        for at in order:
            left = contenders()
            if at in left and len(left) > 1 and low[at] < high[at] and solver.seconds_left():
                task = Task(solver.goal, at, answers[at], [1] * len(answers[at]))
                outcome = solver.within(seconds).search(task, lives - len(at.missed)).outcome
                low[at] = min(max(low[at], len(at.missed) + outcome.lower), lives)
                high[at] = min(high[at], len(at.missed) + outcome.cost)
        seconds *= 4
    if len(contenders()) == 1 or max(low.values()) >= max(high.values()):
        return max(order, key=low.__getitem__), True
    return max(order, key=lambda at: (low[at] + high[at], len(answers[at]))), False
