"""One position to solve, and how a request becomes such tasks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from reprieve.errors import ReprieveError, quoted
from reprieve.notation import read_letter, read_position
from reprieve.rules import BLANK, Goal, Position, by_shape
from reprieve.words import Reader, Source, WordList, load_words
from reprieve.words.spelling import Spelling
from reprieve.words.wordlist import choose_lengths, read_lengths

Lengths = int | Iterable[int] | None

MOST_LISTED = 20

_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Task:
    goal: Goal
    start: Position
    words: Sequence[str]  # The candidates, in alphabetical order.
    weights: Sequence[int]
    first: str = ""  # The letter that must be guessed first, if any.
    spelling: Spelling = field(default=Spelling(), compare=False)  # Of what users type about it.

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
    """A task for the board or, without one, for each blank board with candidates.

    They come by length and, where spaces or hyphens split a length, the commonest shape first.
    """
    words = load_words(source)
    if board is None:
        chosen = choose_lengths(words.lengths, lengths, "the list")
        start = read_position(BLANK * chosen[0], missed, (), words._spelling)
    else:
        start = read_start(words, board, missed, lengths)
        chosen = choose_lengths(words.lengths, len(start.board), "the list")
    goal.require_unfinished(start)
    letter = "" if first is None else read_letter("the first guess", first, words._spelling)
    if letter and start.has_guessed(letter):
        raise ReprieveError(f"the first guess {quoted(letter)} is already revealed or missed")
    tasks = []
    for weights in map(words._of_length, chosen):
        shapes = by_shape(list(weights)) if board is None else {start.board: list(weights)}
        for shape, group in shapes.items():
            position = Position(shape, start.missed)
            if fitting := position.candidates(group):
                own = [weights[word] for word in fitting]
                tasks.append(Task(goal, position, fitting, own, letter, words._spelling))
    if not tasks:
        raise ReprieveError(f"no listed word fits {start}")
    return tasks


def read_start(words: WordList, board: str, missed: str, lengths: Lengths = None) -> Position:
    """A position as a user typed it, in the spelling of the list."""
    allowed = words.lengths if lengths is None else read_lengths(lengths)
    start = read_position(board, missed, allowed, words._spelling)
    if lengths is not None and len(start.board) not in allowed:
        raise ReprieveError(f"the board {start.board} is not of the length asked for")
    return start


def task_at(words: WordList, goal: Goal, position: Position) -> Task:
    """It may have no candidates."""
    return Task.of(goal, position, words._of_length(len(position.board)))


def words_in(tasks: Sequence[Task]) -> WordList:
    weights = {word: weight for task in tasks for word, weight in task.weighted().items()}
    return Reader(spelling=tasks[0].spelling).read(weights)


def require_words(words: WordList, saved: Iterable[Task]) -> None:
    for task in saved:
        if task_at(words, task.goal, task.start).words != task.words:
            raise ReprieveError(f"the strategy is for other words of length {task.length}")


def by_length(tasks: Sequence[Task], parts: Iterable[_Part]) -> Iterator[list[_Part]]:
    """Gather the results of the tasks, each length's as soon as its last shape is done."""
    group = []
    for index, part in enumerate(parts):
        group.append(part)
        if index + 1 == len(tasks) or tasks[index + 1].length != tasks[index].length:
            yield group
            group = []
