"""The setter's side of a game: it answers guesses until the word is found or the lives are gone."""

from collections.abc import Mapping, Sequence

from reprieve.engine import Job
from reprieve.equilibria import MixedStrategy, as_mixed
from reprieve.game import Policy, Task, referee
from reprieve.game.goal import DEFAULT_LIVES, Goal
from reprieve.game.guesses import read_guess, require_shape
from reprieve.game.rules import BLANK, HINT, Position
from reprieve.play import word_choice
from reprieve.play.clues import without_answer
from reprieve.system.errors import ReprieveError
from reprieve.system.files import AnyPath
from reprieve.system.limits import Limits
from reprieve.system.odds import draw, generator
from reprieve.words import Source, WordList, load_words, read_start, task_at, tasks_for
from reprieve.words.censor import Censor
from reprieve.words.wordlist import Lengths, read_lengths

CHEATING_SECONDS = 1.0
_FIRST_SECONDS = 0.02
_SHOW_ALL = Censor(uncensored=True)


def clue_censor(words: WordList) -> Censor:
    """The clues of a short list are its owner's choice, as its words are."""
    return words.censor if words.is_screened else _SHOW_ALL


class Setter:
    """One game. Each kind of setter has its own way to choose the word."""

    def __init__(
        self,
        task: Task,
        secret: str,
        clue: str | None = None,
        category: str | None = None,
        censor: Censor = _SHOW_ALL,
    ) -> None:
        self.task, self.position = task, task.start  # What the guesser may know.
        self.clue = without_answer(clue, secret, task.spelling, censor)
        self.category = without_answer(category, secret, task.spelling, censor)
        self.moves: list[str] = []  # The letters, whole words and hints, in order.
        self._goal, self._secret = task.goal, secret

    @property
    def board(self) -> str:
        return self.position.board

    @property
    def missed(self) -> str:
        return self._goal.missed(self.position)

    @property
    def guesses(self) -> str:
        """The letters among the `moves`."""
        return "".join(move for move in self.moves if len(move) == 1 and move != HINT)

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

    def read(self, typed: str) -> str:
        """A guess as it would be played. It raises if that is no letter, nor a word that fits."""
        guess = read_guess(typed, self.board, self.task.spelling, [self._secret], self.task.words)
        require_shape(guess, self.board)
        return guess

    def guess(self, letter: str) -> bool:
        """Whether a letter hits, or a whole word is right. A repeated guess costs no life."""
        guess = self.read(letter)
        self._goal.require_unfinished(self.position)
        if not self.position.has_guessed(guess):
            self._reconsider(guess)
            self.position = self.position.reply(guess, self._secret)
            self.moves.append(guess)
        return guess in self.board

    def hint(self) -> None:
        """Shows the first hidden letter, for a life. The last life cannot be spent so."""
        self._goal.require_unfinished(self.position)
        if self.lives_left == 1:
            raise ReprieveError("a hint costs a life, and only one is left")
        self.position = self.position.after_hint(self._secret)
        self.moves.append(HINT)

    def record(self) -> dict[str, object]:
        """What it takes to set the game up again, the word included."""
        labels = {"clue": self.clue, "category": self.category}
        return {"word": self._secret, "moves": list(self.moves), **labels}

    def face(self, policy: Policy, candidates: Sequence[str]) -> None:
        def answer(_: Position, letter: str, __: object) -> dict[Position, list[str]]:
            self.guess(letter)
            return {self.position: [self._secret]}

        start, secrets, is_lost = self.position, [self._secret], self._goal.is_lost
        list(referee.play(policy, start, candidates, secrets, setter=answer, is_lost=is_lost))

    def _reconsider(self, guess: str) -> None:
        """An honest setter keeps its word."""


class RandomSetter(Setter):
    """Draws a word by its weight: one that fits `board` and `missed`, where those are given."""

    def __init__(
        self,
        words: Source = "english",
        length: Lengths = None,
        *,
        lives: int = DEFAULT_LIVES,
        seed: int | None = None,
        given: str = "",
        board: str | None = None,
        missed: str = "",
        uncensored: bool = False,
    ) -> None:
        listed = load_words(words, uncensored=uncensored)
        goal = Goal("wins", lives).giving(given, listed.spelling)
        length = None if length is None else read_lengths(length)  # It may be an iterator.
        if board is not None:
            length = len(read_start(listed, board, missed, length).board)
        try:
            tasks = tasks_for(self.pool(listed, length, seed), goal, length, board, missed)
        except ReprieveError:  # None of its favourites fits the position.
            if board is None and not missed:
                raise
            tasks = tasks_for(listed, goal, length, board, missed)
        tasks = [task for task in tasks if BLANK in task.start.board] or tasks
        odds = {word: weight for task in tasks for word, weight in task.weighted().items()}
        for size in {task.length for task in tasks}:
            for word in word_choice.held_back(listed, size):
                odds.pop(word, None)
        if not odds:
            raise word_choice.nothing_to_deal()
        secret = draw(odds if any(odds.values()) else dict.fromkeys(odds, 1), generator(seed))
        start = next(task.start for task in tasks if secret in task.words)
        labels = self._labels(listed, secret)
        super().__init__(task_at(listed, goal, start), secret, *labels, clue_censor(listed))
        self._held_back = word_choice.held_back(listed, len(secret))

    def _labels(self, words: WordList, secret: str) -> tuple[str | None, str | None]:
        return words.clue(secret), words.category(secret)

    @staticmethod
    def pool(words: WordList, lengths: Lengths, seed: int | None) -> WordList:
        """The words that it draws from, unless they are held back."""
        return words


class FairSetter(RandomSetter):
    """From a built-in list it picks a common word, by default of 4 to 9 letters."""

    @staticmethod
    def pool(words: WordList, lengths: Lengths, seed: int | None) -> WordList:
        return words.only(word_choice.common(words, word_choice.length_for(words, lengths, seed)))


class HardSetter(RandomSetter):
    """Picks from the tenth of the fair setter's words on which the greedy player misses most."""

    @staticmethod
    def pool(words: WordList, lengths: Lengths, seed: int | None) -> WordList:
        return words.only(word_choice.hard(words, word_choice.length_for(words, lengths, seed)))


class EquilibriumSetter(Setter):
    """Draws a word by the odds of a mixed strategy: of its hardest length, unless one is given."""

    def __init__(
        self,
        strategy: MixedStrategy | AnyPath,
        length: Lengths = None,
        *,
        seed: int | None = None,
        uncensored: bool = False,
    ) -> None:
        mix = as_mixed(strategy).of_lengths(length).hardest()
        odds = word_choice.dealt_by(mix, uncensored=uncensored)
        super().__init__(mix.task, draw(odds, generator(seed)))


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
        given: str = "",
        board: str | None = None,
        missed: str = "",
        threads: int | None = None,
        time_limit: float | None = CHEATING_SECONDS,
        memory: int | str | None = None,
        uncensored: bool = False,
    ) -> None:
        listed = load_words(words, uncensored=uncensored)
        super().__init__(
            listed, length, lives=lives, seed=seed, given=given, board=board, missed=missed
        )
        self.exact, self._random = True, generator(seed, "again")
        self._candidates = [word for word in self.task.words if word not in self._held_back]
        limits = Limits(threads, time_limit, memory)
        self._job = Job(goal=Goal("worst-case"), limits=limits, cache=False)

    def _labels(self, words: WordList, secret: str) -> tuple[None, None]:
        return None, None  # Its word will change.

    def take_over(self, game: Setter) -> None:
        """Goes on from an honest game of the same length."""
        vars(self).update(vars(game))
        fitting = game.position.candidates(game.task.words)
        self._candidates = [word for word in fitting if word not in self._held_back]

    def _reconsider(self, guess: str) -> None:
        if self.moves[-1:] == [HINT]:
            self._candidates = self.position.candidates(self._candidates)
        answers = self.position.answers(guess, self._candidates)
        answer, exact = _most_hurtful(self._job.started(), answers, self._goal)
        self._candidates, self.exact = answers[answer], self.exact and exact
        self._secret = self._random.choice(self._candidates)


def _most_hurtful(
    job: Job, answers: Mapping[Position, Sequence[str]], goal: Goal
) -> tuple[Position, bool]:
    """The answer that ends with most misses, up to the lives, and whether that is proved.

    It narrows each answer's bounds in ever longer searches, until one is sure to be the first of
    the best. So a seed repeats a game however fast the searches happen to run.
    """
    lives, misses = goal.lives, goal.misses
    order = sorted(answers, key=lambda at: (-misses(at), -len(answers[at]), at))
    low = {at: misses(at) for at in order}
    high = {at: min(low[at] + len(answers[at]) - 1, lives) for at in order}

    def contenders() -> list[Position]:
        """The answers that may still be the first of the best."""
        most, leader = max(low.values()), order.index(max(order, key=low.__getitem__))
        return [at for rank, at in enumerate(order) if high[at] >= most + (rank > leader)]

    seconds = _FIRST_SECONDS
    while len(contenders()) > 1 and job.seconds_left():
        for at in order:
            left = contenders()
            if at in left and len(left) > 1 and low[at] < high[at] and job.seconds_left():
                task = Task(job.goal, at, answers[at], [1] * len(answers[at]))
                outcome = job.within(seconds).search(task, lives - misses(at)).outcome
                low[at] = min(max(low[at], misses(at) + outcome.lower), lives)
                high[at] = min(high[at], misses(at) + outcome.cost)
        seconds *= 4
    if len(contenders()) == 1 or max(low.values()) >= max(high.values()):
        return max(order, key=low.__getitem__), True
    return max(order, key=lambda at: (low[at] + high[at], len(answers[at]))), False
