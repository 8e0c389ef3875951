"""The engine guesses a word that a person has in mind, and points out answers that may be slips."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from reprieve.base.errors import ReprieveError, quoted, require_kind, whole_number
from reprieve.base.limits import Limits
from reprieve.engine import HINT_SECONDS, Hint, Solver
from reprieve.game import BLANK, Goal, Position
from reprieve.game.notation import MAX_BOARD, read_letter, read_shape, spaced
from reprieve.words import WordList, read_start, task_at

_MOST_DOUBTS = 3
_EXAMPLES = 4


@dataclass(frozen=True)
class Doubt:
    """But for the answer about `letter`, these words would fit."""

    letter: str
    words: list[str]


@dataclass(frozen=True)
class Turn:
    """How a game stands."""

    board: str
    missed: str
    lives_left: int
    result: str  # "won" or "lost", by the guesser, or "unfinished".
    hint: Hint | None  # None once the game is over.
    unlisted: bool  # Whether the board can be no listed word, nor a phrase of listed words.
    doubts: list[Doubt]  # If it is unlisted: the answers that may be slips, likeliest first.


class Guesser:
    """Think of a word. `shape` is its number of letters, or such as "4 3" for a phrase."""

    def __init__(self, shape: int | str, solver: Solver | None = None) -> None:
        require_kind("solver", solver, Solver)
        self._solver = solver or Solver(limits=Limits(time_limit=HINT_SECONDS))
        if isinstance(shape, str):
            self._positions = [read_shape(shape)]
        else:
            self._positions = [Position(BLANK * whole_number("the shape", shape, 1, MAX_BOARD))]
        self._turns: dict[Position, Turn] = {}

    @property
    def turn(self) -> Turn:
        """Its `hint` has the letter that is asked about."""
        if (position := self._positions[-1]) not in self._turns:
            self._turns[position] = turn_at(self._solver, position)
        return self._turns[position]

    @property
    def doubtful(self) -> bool:
        """Whether the last answer is the one that left no listed word, and so may be a slip."""
        unlisted = [_is_unlisted(self._solver.words, at) for at in self._positions[1:][-2:]]
        return unlisted in ([True], [False, True])

    def answer(self, places: Collection[int] | str = (), letter: str | None = None) -> None:
        """The places, from 1, of the letter asked about or of `letter`; or the board with it."""
        position, words = self._positions[-1], self._solver.words
        self._solver.goal.require_unfinished(position)
        asked = self.turn.hint.letter if letter is None and self.turn.hint else letter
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
    result, lives_left = solver.goal.result(position), max(solver.goal.lives_left(position), 0)
    hint = solver.hint_at(position) if result == "unfinished" else None
    unlisted = not (hint and hint.candidates) and _is_unlisted(solver.words, position)
    doubts = _doubts(solver.words, position) if unlisted else []
    return Turn(*position, lives_left, result, hint, unlisted, doubts)


def _is_unlisted(words: WordList, position: Position) -> bool:
    parts = re.split("[ -]", position.board)
    return not task_at(words, Goal(), position).words and not all(
        task_at(words, Goal(), position.of_part(part)).words
        for part in parts
        if len(part) > 1 or len(parts) == 1  # Few lists have "a" and "I".
    )


def _doubts(words: WordList, position: Position) -> list[Doubt]:
    found = []
    for letter in sorted(position.guessed):
        board, missed = position.board.replace(letter, BLANK), position.missed.replace(letter, "")
        if (task := task_at(words, Goal(), Position(board, missed))).words:
            found.append((task.weight, Doubt(letter, task.likeliest()[:_EXAMPLES])))
    found.sort(key=lambda pair: -pair[0])
    return [doubt for _, doubt in found[:_MOST_DOUBTS]]
