"""A bot's games, one after another, with a referee who survives whatever the bot does."""

from collections import Counter
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from reprieve.game import BLANK, Goal, Position
from reprieve.game.guesses import read_guess, require_shape
from reprieve.game.rules import MAX_LETTERS
from reprieve.play.bots import Bot, FaultError, HangError, Question
from reprieve.play.clues import without_answer
from reprieve.play.scores import Fault, Games
from reprieve.play.setters import Setter, clue_censor
from reprieve.system.errors import ReprieveError, quoted
from reprieve.system.limits import read_seconds
from reprieve.words import WordList

GUESS_SECONDS = 10.0
# A bot that always fails in one position would make a long list take days. So it is asked there
# only until it has so many strikes.
_MOST_STRIKES, _STRIKES_FOR_A_HANG = 21, 7


class Played(NamedTuple):
    word: str
    guesses: list[str]  # Until the game was won or lost.
    fault: Fault | None


class BotReferee:
    """Games are never merged, as a built-in player's are: a bot may keep notes, or throw dice."""

    def __init__(self, bot: Bot, goal: Goal, words: WordList, seconds: float | None) -> None:
        self._bot, self._goal, self._spelling = bot, goal, words.spelling
        self._censor, self._words = words.censor, words
        self._seconds = read_seconds(GUESS_SECONDS if seconds is None else seconds)
        if not self._seconds:
            raise ReprieveError("the time for a guess must be more than 0 seconds")
        self._labels: dict[str, str | None] = {}  # Of the game in hand.
        self._answered: set[Position] = set()
        self._strikes: Counter[Position] = Counter()
        self._last_fault: dict[Position, str] = {}

    def against_all(
        self, secrets: Sequence[str], source: WordList, on_game: Callable[[Played], object]
    ) -> Games:
        """The secrets have one length. Their `source` has any clues."""
        goal, misses, lost, faults = self._goal, {}, set(), []
        self._answered.clear()
        for secret in secrets:
            clue, category = (
                without_answer(text, secret, self._spelling, clue_censor(source))
                for text in (source.clue(secret), source.category(secret))
            )
            self._labels = {"clue": clue, "category": category}
            played, end = self._play(secret)
            misses[secret] = goal.misses(end)
            if played.fault:  # Giving up early must not look like few misses.
                misses[secret] = goal.lives
                faults.append(played.fault)
            if misses[secret] >= goal.lives:
                lost.add(secret)
            on_game(played)
        word = attrgetter("word")
        shown = self._censor.shown(sorted(faults, key=word), word=word)
        return Games(len(secrets[0]), misses, lost, None, *shown)

    def against(self, setter: Setter) -> None:
        """Plays the rest of its game. A fault leaves that unfinished."""
        self._labels = {"clue": setter.clue, "category": setter.category}
        while not setter.over:
            setter.guess(self._guess(setter.position))

    def _play(self, secret: str) -> tuple[Played, Position]:
        """A lost game goes on, to count its misses, for as long as the bot cares to play."""
        goal, at, guesses = self._goal, self._goal.start(secret), list[str]()
        while BLANK in at.board and (left := goal.lives_left(at)) > -MAX_LETTERS:
            try:
                guess = self._guess(at)
            except FaultError as error:
                fault = Fault(secret, at.board, at.missed, str(error)) if left > 0 else None
                return Played(secret, guesses, fault), at
            guesses += [guess] * (left > 0)
            at = at.reply(guess, secret)
        return Played(secret, guesses, None), at

    def _guess(self, at: Position) -> str:
        if self._strikes and self._strikes[at] >= _MOST_STRIKES:
            raise FaultError(f"{self._last_fault[at]} (every time here, so not asked again)")
        try:
            guess = self._read(self._bot.ask(self._question(at), self._seconds), at)
        except FaultError as error:
            is_hang = isinstance(error, HangError)
            if (is_hang or self._bot.is_costly_to_recover) and at not in self._answered:
                self._strikes[at] += _STRIKES_FOR_A_HANG if is_hang else 1
                self._last_fault[at] = str(error)
            raise
        self._answered.add(at)
        if at.has_guessed(guess):
            raise FaultError(f"repeated {quoted(guess)}")
        return guess

    def _question(self, at: Position) -> Question:
        left = max(self._goal.lives_left(at), 0)
        question: Question = {"board": at.board, "missed": at.missed, "lives_left": left}
        extras = {"tried": list(at.tried), **self._labels}
        return question | {name: value for name, value in extras.items() if value}

    def _read(self, answer: object, at: Position) -> str:
        try:
            guess = read_guess(answer, at.board, self._spelling, self._words)
            require_shape(guess, at.board)
        except ReprieveError as error:
            if answer != "" or self._goal.lives_left(at) > 0:  # Else it gives up a lost game.
                self._bot.recover()
            raise FaultError(f"answered nonsense: {error}") from None
        return guess
