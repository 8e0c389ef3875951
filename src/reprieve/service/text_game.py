"""Hangman for language models: a prompt goes out, free text comes in, and each move has a price."""

import copy
import math
from dataclasses import dataclass

from reprieve.analysis.logs import INSPECT_KEY
from reprieve.analysis.reviews import Reviewer
from reprieve.game.goal import DEFAULT_LIVES
from reprieve.game.guesses import read_secret
from reprieve.game.notation import spaced
from reprieve.game.replies import guess_in_reply
from reprieve.play.setters import Setter, clue_censor
from reprieve.service.request import Request
from reprieve.service.training import Dealer
from reprieve.system.errors import ReprieveError, quoted, whole_number
from reprieve.system.odds import generator
from reprieve.system.version import provenance
from reprieve.words import Lengths, Source, task_at

__all__ = ["INSPECT_KEY", "SLIPS", "Step", "TextGame"]

SLIPS = 10

_RULES = (
    "You are playing Hangman. Guess the secret one letter at a time, or all at once."
    " A right letter is shown in all its places, and a wrong guess costs a life."
)
_ASK = "End your reply with your guess in square brackets, such as [Q]."


@dataclass(frozen=True)
class Step:
    guess: str | None  # None where the reply has none.
    valid: bool
    repeated: bool
    hit: bool
    regret: float  # The chance to win that the move gave up.
    proved: bool  # Whether the regret is exact. Only a time limit makes it false.
    over: bool
    won: bool


class TextGame:
    """One game. Show `prompt` to a model, and give its reply to `step`, until the game is over.

    The secret is `word`, or is drawn by `seed`. A reply with no guess, or with a repeated one, is
    a slip. It costs no life, but so many `slips` forfeit the game. The time is for each move.
    """

    def __init__(
        self,
        words: Source = "english",
        length: Lengths = None,
        lives: int = DEFAULT_LIVES,
        seed: int | None = None,
        *,
        word: str | None = None,
        given: str = "",
        clues: bool = True,
        slips: int = SLIPS,
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        cache: bool = True,
        uncensored: bool = False,
    ) -> None:
        request = Request.of(locals())
        self._job, self._dealer = request.job, Dealer(request, "random")
        self._reviewer, self._source = Reviewer(self._job), generator(seed, "text game")
        self._has_clues, self._slips = clues, whole_number("slips", slips, 1)
        self._begin(word)

    def another(self, word: str | None = None) -> "TextGame":
        """The next game by the same rules and seed. It starts from all that this one has proved."""
        game = copy.copy(self)
        game._begin(word)  # noqa: SLF001
        return game

    def _begin(self, word: str | None) -> None:
        words, goal = self._job.words, self._job.goal
        if word is None:
            secret = self._dealer.draw(self._source.randrange)
        elif (secret := read_secret(word, words.spelling)) not in words:
            raise ReprieveError(f"{quoted(word)} is not listed, so its regret would not be exact")
        goal.require_unfinished(start := goal.start(secret))
        clue, category = (words.clue(secret), words.category(secret))
        labels = (clue, category) if self._has_clues else (None, None)
        self._game = Setter(task_at(words, goal, start), secret, *labels, clue_censor(words))
        self._judge = self._reviewer.evaluator(secret, None, self._game.category)
        self._secret, self._steps = secret, list[Step]()
        self._losses = list[float]()
        self._chance: float | None = None  # After the last guess.

    @property
    def board(self) -> str:
        return self._game.board

    @property
    def missed(self) -> str:
        return self._game.missed

    @property
    def won(self) -> bool:
        return self._game.won

    @property
    def over(self) -> bool:
        slips = sum(step.repeated or not step.valid for step in self._steps)
        return self._game.over or slips >= self._slips

    @property
    def prompt(self) -> str:
        """It stands alone, so a model needs no earlier prompt."""
        game = self._game
        if self.over:
            return f"You {'won' if self.won else 'lost'}. The secret was {self._secret.upper()}."
        answered = [*game.position.missed, *game.position.tried]
        facts = {
            "Category": game.category,
            "Clue": game.clue,
            "Board": spaced(game.board),
            "Not in the secret": ", ".join(answered) or "nothing yet",
            "Lives left": game.lives_left,
        }
        lines = (f"{name}: {fact}" for name, fact in facts.items() if fact)
        return "\n".join([*map(_verdict, self._steps[-1:]), _RULES, *lines, _ASK])

    def best_letter(self) -> str:
        """What the optimal player would guess."""
        self._require_unfinished()
        hint = self._judge.suggest(self._game.position)
        assert hint is not None
        return str(hint.letter)

    def step(self, reply: str) -> Step:
        self._require_unfinished()
        if not isinstance(reply, str):
            raise ReprieveError(f"a reply must be text, not {quoted(reply)}")
        game, regret, proved = self._game, 0.0, True
        guess = guess_in_reply(reply, game.board, game.task.spelling, self._secret)
        repeated, hit = bool(guess and game.position.has_guessed(guess)), False
        if guess:
            move = game.position, guess
            _, before, self._chance, proved, _ = self._judge.judge([move])[move]
            self._losses.append(regret := before - self._chance)
            hit = game.guess(guess)
        self._steps.append(Step(guess, bool(guess), repeated, hit, regret, proved, False, self.won))
        regret += self._forfeit() if self.over else 0
        return Step(guess, bool(guess), repeated, hit, regret, proved, self.over, self.won)

    def given_away(self) -> float:
        """As `grade` counts it: the regrets so far, and the rest if the game were left now."""
        return math.fsum(self._losses) + self._forfeit()

    def record(self) -> dict[str, object]:
        """A row for `grade`. It has the secret, even before the game is over."""
        goal = self._job.goal
        return {
            "word": self._secret,
            "guesses": [step.guess for step in self._steps],
            "lives": goal.lives,
            "given": goal.given,
            "shown_category": self._game.category,
            **provenance(self._job.words.sha256),
        }

    def _forfeit(self) -> float:
        if self._game.over:
            return 0.0
        return self._judge.chance_at(self._game.position) if self._chance is None else self._chance

    def _require_unfinished(self) -> None:
        if self.over:
            raise ReprieveError("the game is over: `another` deals the next")


def _verdict(step: Step) -> str:
    if not step.valid:
        return "Your reply had no letter, and no word that fits the board, in square brackets."
    how = "was guessed before" if step.repeated else "is right" if step.hit else "is wrong"
    return f"[{step.guess}] {how}."
