"""The engine guesses a word that a person has in mind, and points out answers that may be slips."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from reprieve.engine import Job
from reprieve.game import BLANK, Goal, Position
from reprieve.game.notation import MAX_BOARD, read_letter, read_shape, spaced
from reprieve.guessers.advisor import advisor_for, for_advice
from reprieve.guessers.evaluator import Evaluator
from reprieve.guessers.proved import ProvedPlay
from reprieve.guessers.results import Advice, Hint
from reprieve.system.errors import ReprieveError, argument, quoted, whole_number
from reprieve.words import WordList, read_start, task_at

_MOST_DOUBTS = 3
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
    letter: str | None  # The one that is asked about.
    hint: Hint | None  # For a word that is on the list, until the game is over.
    unlisted: bool  # Whether the board can be no listed word, nor a phrase of listed words.
    doubts: list[Doubt]  # If it is unlisted: the answers that may be slips, likeliest first.
    advice: Advice | None = None  # In place of a hint, for any word.
    given: str | None = None  # In place of both: a given letter that is not answered yet.


class ThinkGame:
    """One game of think-of-a-word. If the word is `listed`, play is proved."""

    def __init__(
        self,
        job: Job,
        shape: int | str | Position,
        clue: str | None,
        language: str | None,
        listed: bool,
    ) -> None:
        if listed and (clue or language):
            raise ReprieveError(f"a clue or a language is of no use with {argument('listed')}")
        self._positions, self._turns = [_read_shape(shape)], dict[Position, Turn]()
        self._job, self._clue, self._listed = (
            job if listed else for_advice(job, language),
            clue,
            listed,
        )
        # The advisor may have no list, and then the English one can still show a slip.
        own = self._job.words
        self._known = job.words if not own and own.spelling.language == "en" else own

    @cached_property
    def _evaluator(self) -> Evaluator:
        return ProvedPlay(self._job) if self._listed else advisor_for(self._job, self._clue)

    @property
    def turn(self) -> Turn:
        at, goal = self._positions[-1], self._job.goal
        if BLANK in at.board and (given := min(set(goal.given) - at.guessed, default=None)):
            state = at.board, goal.missed(at), goal.lives_left(at), "unfinished"
            return Turn(*state, given, None, False, [], given=given)
        if at not in self._turns:
            self._turns[at] = turn_at(self._evaluator, at, self._known)
        return self._turns[at]

    @property
    def doubtful(self) -> bool:
        """Whether the last answer is the one that left no known word, and so may be a slip."""
        answered = self._positions[1:]
        if not (answered and self.turn.unlisted):
            return False
        return len(answered) == 1 or not self._evaluator.is_unknown(answered[-2])

    def answer(self, places: Collection[int] | str = (), letter: str | None = None) -> None:
        """The places, from 1, of the letter asked about or of `letter`; or the board with it."""
        self._job.goal.require_unfinished(self._positions[-1])
        self.recall(places, self.turn.letter if letter is None else letter)

    def recall(self, places: Collection[int] | str, asked: str | None) -> None:
        """As `answer`, even past the end: once an answer is changed, later ones may lie there."""
        position, words = self._positions[-1], self._job.words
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


def _read_shape(shape: int | str | Position) -> Position:
    if isinstance(shape, Position):
        return shape
    if isinstance(shape, str):
        return read_shape(shape)
    return Position(BLANK * whole_number("the shape", shape, 1, MAX_BOARD))


def turn_at(evaluator: Evaluator, position: Position, known: WordList) -> Turn:
    """The `known` words are those that doubts are drawn from."""
    goal = evaluator.job.goal
    at = goal.at(position)
    found, unlisted = evaluator.suggest(at), evaluator.is_unknown(at)
    return Turn(
        *(at.board, goal.missed(at), max(goal.lives_left(at), 0), goal.result(at)),
        letter=found.letter if found else None,
        hint=found if isinstance(found, Hint) else None,
        advice=found if isinstance(found, Advice) else None,
        unlisted=unlisted,
        doubts=_doubts(known, at) if unlisted else [],
    )


def _doubts(words: WordList, position: Position) -> list[Doubt]:
    found = []
    for letter in sorted(position.guessed):
        board, missed = position.board.replace(letter, BLANK), position.missed.replace(letter, "")
        task = task_at(words, Goal(), Position(board, missed, position.tried))
        if (doubt := Doubt(letter, *words.likeliest(task, _EXAMPLES))).words:
            found.append((task.weight, doubt))
    found.sort(key=lambda pair: -pair[0])
    return [doubt for _, doubt in found[:_MOST_DOUBTS]]
