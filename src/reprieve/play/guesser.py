"""The engine guesses a word that a person has in mind, and points out answers that may be slips."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from reprieve.engine import HINT_SECONDS, Hint, Solver
from reprieve.game import BLANK, Goal, Position
from reprieve.game.notation import MAX_BOARD, read_letter, read_shape, read_slots, spaced
from reprieve.game.spelling import SHOWN
from reprieve.game.task import MOST_LISTED
from reprieve.guessers.advisor import advisor_for, for_advice
from reprieve.guessers.advisor.results import Advice
from reprieve.play.word_choice import by_likelihood
from reprieve.system.errors import ReprieveError, argument, quoted, require_kind, whole_number
from reprieve.system.limits import Limits
from reprieve.words import WordList, read_start, task_at

if TYPE_CHECKING:
    from reprieve.guessers.advisor.advice import Advisor

_UNHEARD_OF = 0.99  # With this chance of an unknown word, a slip is the likelier cause.
_MOST_DOUBTS = 3
_BETWEEN_WORDS = "[{}]".format(re.escape(SHOWN.replace("'", "")))
_EXAMPLES = 4


@dataclass(frozen=True)
class Doubt:
    """But for the answer about `letter`, these words would fit."""

    letter: str
    words: list[str]
    hidden: int = field(default=0, repr=False)


@dataclass(frozen=True)
class Turn:
    """How a game stands."""

    board: str
    missed: str
    lives_left: int
    result: str  # "won" or "lost", by the guesser, or "unfinished".
    hint: Hint | None  # For a word that is on the list, until the game is over.
    unlisted: bool  # Whether the board can be no listed word, nor a phrase of listed words.
    doubts: list[Doubt]  # If it is unlisted: the answers that may be slips, likeliest first.
    advice: Advice | None = None  # In place of a hint, for any word.
    given: str | None = None  # In place of both: a given letter that is not answered yet.

    @property
    def letter(self) -> str | None:
        """The one that is asked about."""
        found = self.hint or self.advice
        return found.letter if found else self.given


class Guesser:
    """Think of a word. `shape` is its number of letters, or such as "4 3" for a phrase.

    It may be the board too, for one with punctuation: "__. _____".
    The advisor guesses, with any `clue`. If the word is `listed`, the Solver does, with proof.
    """

    def __init__(
        self,
        shape: int | str | Position,
        solver: Solver | None = None,
        *,
        clue: str | None = None,
        language: str | None = None,
        listed: bool = False,
        uncensored: bool = False,
    ) -> None:
        require_kind("solver", solver, Solver)
        if listed and (clue or language):
            raise ReprieveError(f"a clue or a language is of no use with {argument('listed')}")
        if isinstance(shape, Position):
            self._positions = [shape]
        elif isinstance(shape, str) and BLANK in shape:
            self._positions = [read_slots(shape, "")]
        elif isinstance(shape, str):
            self._positions = [read_shape(shape)]
        else:
            self._positions = [Position(BLANK * whole_number("the shape", shape, 1, MAX_BOARD))]
        solver = solver or Solver(limits=Limits(time_limit=HINT_SECONDS))
        self._solver = solver.but(words=solver.words.with_censor(uncensored))
        self._advising = None if listed else for_advice(self._solver, language)
        self._clue, self._turns = clue, dict[Position, Turn]()

    @cached_property
    def _advisor(self) -> "Advisor":
        return advisor_for(self._advising or self._solver, self._clue)

    @property
    def turn(self) -> Turn:
        return self._turn_at(self._positions[-1])

    @property
    def doubtful(self) -> bool:
        """Whether the last answer is the one that left no known word, and so may be a slip."""
        answered = self._positions[1:]
        if not (answered and self.turn.unlisted):
            return False
        return len(answered) == 1 or not self._was_unlisted(answered[-2])

    def _was_unlisted(self, position: Position) -> bool:
        """A list tells without a search. Only where there is none must the advisor be asked."""
        words = (self._advising or self._solver).words
        if self._advising and not len(words):
            return self._turn_at(position).unlisted
        return _is_unlisted(words, position)

    def _turn_at(self, position: Position) -> Turn:
        goal = self._solver.goal
        if BLANK in position.board and (given := set(goal.given) - position.guessed):
            state = position.board, goal.missed(position), goal.lives_left(position)
            return Turn(*state, "unfinished", None, False, [], given=min(given))
        if position not in self._turns:
            self._turns[position] = (
                self._advised(self._advising, position)
                if self._advising
                else turn_at(self._solver, position)
            )
        return self._turns[position]

    def _advised(self, solver: Solver, position: Position) -> Turn:
        advice, words = self._advisor.advise(position), solver.words
        unlisted = _is_unlisted(words, position) if len(words) else advice.unlisted > _UNHEARD_OF
        if not len(words) and words.spelling.language == "en":
            words = self._solver.words
        doubts = _doubts(words, position) if unlisted else []
        result = solver.goal.result(position)
        return Turn(
            advice.board, advice.missed, advice.lives_left, result, None, unlisted, doubts, advice
        )

    def answer(self, places: Collection[int] | str = (), letter: str | None = None) -> None:
        """The places, from 1, of the letter asked about or of `letter`; or the board with it."""
        position, words = self._positions[-1], (self._advising or self._solver).words
        self._solver.goal.require_unfinished(position)
        asked = self.turn.letter if letter is None else letter
        letter = read_letter("the letter", asked, words.spelling)
        if position.has_guessed(letter):
            raise ReprieveError(f"{quoted(letter)} has been answered already")
        if isinstance(places, str):
            board = read_start(words, places, "").board
            after = position.after(letter, [at for at, mark in enumerate(board) if mark == letter])
            if after.board != board:
                raise ReprieveError(f"that contradicts the board so far, {spaced(position.board)}")
        elif isinstance(places, Collection):
            after = position.after(letter, [whole_number("a place", at, 1) - 1 for at in places])
        else:
            raise ReprieveError(f"places must be a list of numbers, not {quoted(places)}")
        self._positions.append(after)

    def undo(self) -> None:
        """Takes back the last answer, if there is one."""
        del self._positions[max(len(self._positions) - 1, 1) :]


def turn_at(solver: Solver, position: Position) -> Turn:
    position = solver.goal.at(position)
    result, lives_left = solver.goal.result(position), max(solver.goal.lives_left(position), 0)
    hint = _ranked_hint(solver, position) if result == "unfinished" else None
    unlisted = not (hint and hint.candidates) and _is_unlisted(solver.words, position)
    doubts = _doubts(solver.words, position) if unlisted else []
    return Turn(
        position.board, solver.goal.missed(position), lives_left, result, hint, unlisted, doubts
    )


def _ranked_hint(solver: Solver, position: Position) -> Hint:
    """With its candidates likeliest first, although `english` weighs them all alike."""
    words, hint = solver.words, solver.hint_at(position)
    if by_likelihood(words) is words:
        return hint
    parts = []
    for part in hint.parts:
        likeliest, hidden = _likeliest(words, position.of_part(part.board))
        parts.append(replace(part, likeliest=likeliest, hidden=hidden) if likeliest else part)
    likeliest, hidden = _likeliest(words, position)
    return replace(hint, likeliest=likeliest, hidden=hidden, parts=parts)


def _likeliest(words: WordList, at: Position, most: int = MOST_LISTED) -> tuple[list[str], int]:
    task, weights = task_at(words, Goal(), at), by_likelihood(words).weights or {}
    ranked = replace(task, weights=[weights.get(word, 0) for word in task.words])
    return words.censor.shown(ranked.by_weight(), most)


def _is_unlisted(words: WordList, position: Position) -> bool:
    parts = list(filter(None, re.split(_BETWEEN_WORDS, position.board)))
    return not task_at(words, Goal(), position).words and not all(
        task_at(words, Goal(), position.of_part(part)).words
        for part in parts
        if len(part) > 1 or len(parts) == 1  # Few lists have "a" and "I".
    )


def _doubts(words: WordList, position: Position) -> list[Doubt]:
    found = []
    for letter in sorted(position.guessed):
        board, missed = position.board.replace(letter, BLANK), position.missed.replace(letter, "")
        if (task := task_at(words, Goal(), Position(board, missed, position.tried))).words:
            examples, hidden = _likeliest(words, task.start, _EXAMPLES)
            found += [(task.weight, Doubt(letter, examples, hidden))] * bool(examples)
    found.sort(key=lambda pair: -pair[0])
    return [doubt for _, doubt in found[:_MOST_DOUBTS]]
