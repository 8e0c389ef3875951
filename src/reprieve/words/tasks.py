"""How a list and a request become positions to solve."""

from reprieve.game import Goal, Task
from reprieve.game.guesses import with_tried
from reprieve.game.notation import read_letter, read_position
from reprieve.game.rules import BLANK, Position, by_shape
from reprieve.system import process_memory
from reprieve.system.errors import ReprieveError, quoted
from reprieve.words.wordlist import Lengths, WordList, choose_lengths, read_lengths

BYTES_A_SHAPE = 1600  # With its result, as measured.


def tasks_for(
    words: WordList,
    goal: Goal,
    lengths: Lengths = None,
    board: str | None = None,
    missed: str = "",
    first: str | None = None,
) -> list[Task]:
    """A task for the board or, without one, for each first board with candidates.

    They come by length and, where punctuation or given letters split a length, the commonest shape
    first. Given letters may leave a word with no blank, and so a task with nothing to guess.
    """
    if board is None:
        chosen = choose_lengths(words.lengths, lengths, "the list")
        start = read_position(BLANK * chosen[0], missed, (), words.spelling)
    else:
        start = goal.at(read_start(words, board, missed, lengths))
        chosen = choose_lengths(words.lengths, len(start.board), "the list")
    goal.require_unfinished(start)
    letter = "" if first is None else read_letter("the first guess", first, words.spelling)
    if letter and goal.at(start).has_guessed(letter):
        known = "given" if letter in goal.given else "already revealed or missed"
        raise ReprieveError(f"the first guess {quoted(letter)} is {known}")
    tasks: list[Task] = []
    for length in chosen:
        if board is not None:
            found = [task_at(words, goal, start, letter)]
        elif len(shapes := by_shape(words.index(length).words, goal.given)) == 1 and not goal.given:
            found = [task_at(words, goal, Position(next(iter(shapes)), start.missed), letter)]
        else:  # The index would pass over every word for each of perhaps thousands of shapes.
            process_memory.require(
                BYTES_A_SHAPE * (len(tasks) + len(shapes)), "a game for each shape"
            )
            weights, absent, found = words.weighted(length), set(start.missed), []
            for shape, group in shapes.items():
                position = goal.at(Position(shape, start.missed))
                fitting = [word for word in group if absent.isdisjoint(word)]
                own = [weights[word] for word in fitting]
                found.append(Task(goal, position, fitting, own, letter, words.spelling))
        tasks += [task for task in found if task.words]
    if not tasks:
        raise ReprieveError(f"no listed word fits {start}")
    return tasks


def task_at(words: WordList, goal: Goal, position: Position, first: str = "") -> Task:
    """It may have no candidates."""
    fitting, weights = words.index(len(position.board)).fitting(position)
    return Task(goal, position, fitting, weights, first, words.spelling)


def read_start(
    words: WordList,
    board: object,
    missed: str,
    lengths: Lengths = None,
    tried: object = None,
    *,
    partial: bool = False,
) -> Position:
    """A position as a user typed it, in the spelling of the list."""

    def is_listed(board: str) -> bool:
        at = Position(board).partly_shown() if partial else Position(board)
        return len(board) in words.lengths and bool(task_at(words, Goal(), at).words)

    allowed = words.lengths if lengths is None else read_lengths(lengths)
    start = read_position(board, missed, allowed, words.spelling, is_listed)
    if lengths is not None and len(start.board) not in allowed:
        raise ReprieveError(f"the board {start.board} is not of the length asked for")
    return with_tried(start, tried, words.spelling, words)
