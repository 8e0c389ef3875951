"""One position to solve, and how a request becomes such tasks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from reprieve.errors import ReprieveError, quoted
from reprieve.notation import read_letter, read_position
from reprieve.rules import BLANK, Goal, Position
from reprieve.words import Source, load_words
from reprieve.words.wordlist import choose_lengths, read_lengths

Lengths = int | Iterable[int] | None

MOST_LISTED = 20


@dataclass(frozen=True)
class Task:
    goal: Goal
    start: Position
    words: Sequence[str]  # The candidates, in alphabetical order.
    weights: Sequence[int]
    first: str = ""  # The letter that must be guessed first, if any.

    @classmethod
    def of(cls, goal: Goal, start: Position, weights: Mapping[str, int], first: str = "") -> "Task":
        """The task for those of the weighted words, in alphabetical order, that fit `start`."""
        words = start.candidates(weights)
        return cls(goal, start, words, [weights[word] for word in words], first)

    @property
    def length(self) -> int:
        return len(self.start.board)

    def weighted(self) -> dict[str, int]:
        return dict(zip(self.words, self.weights, strict=True))

    def hidden(self) -> str:
        """The letters in the blanks, word after word. The game is the same without the rest."""
        return "".join(self.words).translate(dict.fromkeys(map(ord, self.start.board)))

    def likeliest(self) -> list[str]:
        order = sorted(range(len(self.words)), key=self.weights.__getitem__, reverse=True)
        return [self.words[index] for index in order[:MOST_LISTED]]


def tasks_for(
    source: Source,
    goal: Goal,
    lengths: Lengths = None,
    board: str | None = None,
    missed: str = "",
    first: str | None = None,
) -> list[Task]:
    """A task for the board or, without one, for the blank board of each length with candidates."""
    words = load_words(source)
    if board is None:
        starts = [
            read_position(BLANK * length, missed)
            for length in choose_lengths(words.lengths, lengths, "the list")
        ]
    else:
        allowed = words.lengths if lengths is None else read_lengths(lengths)
        starts = [read_position(board, missed, allowed)]
        if lengths is not None and len(starts[0].board) not in allowed:
            raise ReprieveError(f"the board {starts[0].board} is not of the length asked for")
    goal.require_unfinished(starts[0])
    letter = "" if first is None else _first_guess(first, starts[0])
    tasks = [Task.of(goal, start, words.of_length(len(start.board)), letter) for start in starts]
    if not any(task.words for task in tasks):
        raise ReprieveError(f"no listed word fits {starts[0]}")
    return [task for task in tasks if task.words]


def _first_guess(first: str, start: Position) -> str:
    letter = read_letter("the first guess", first)
    if start.has_guessed(letter):
        raise ReprieveError(f"the first guess {quoted(letter)} is already revealed or missed")
    return letter
