"""The bridge to the native core: words become letter numbers, and its answers become moves."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from reprieve.errors import ReprieveError
from reprieve.limits import Limits
from reprieve.rules import BLANK, MAX_LETTERS, Position
from reprieve.task import Task

Progress = Callable[[int, int], object]  # Gets the length in hand, and its nodes so far.

_ANY_LETTER = -1


@dataclass(frozen=True)
class Outcome:
    """What the search found for a task."""

    cost: int
    lower: int
    greedy: int
    nodes: int
    canonical: bool  # Whether every finished search gives this same strategy.
    letters: str  # The strategy, in the order that `branches` reads it.

    def branches(self, task: Task) -> Iterator[tuple[Position, Sequence[str], str]]:
        """Each position of the strategy, its candidates and its letters, parents first.

        With one candidate the letters are all that it still hides. Otherwise there is one.
        """
        letters = iter(self.letters)
        stack = [(task.start, task.words)]
        while stack:
            position, words = stack.pop()
            if BLANK not in position.board or task.goal.is_lost(position):
                continue
            if len(words) == 1 and not (position == task.start and self.letters):
                yield position, words, "".join(sorted(set(words[0]) - set(position.board)))
                continue
            letter = next(letters)
            yield position, words, letter
            stack += reversed(position.answers(letter, words).items())

    def first(self, task: Task) -> str:
        return self.letters[:1] or next(self.branches(task))[2][0]


class Engine:
    """The core, set up for one task. Its table lasts from one `solve` to the next."""

    def __init__(
        self,
        task: Task,
        limits: Limits,
        *,
        other_letters: str = "",
        rules: int | None = None,
        method: str = "AUTOMATIC",
    ) -> None:
        """`other_letters` may be forced as first guesses although no candidate holds them."""
        from reprieve import _core  # Only now, so that a strategy can be checked without it.

        self._length = task.length
        self.alphabet, spelling = encode(task, other_letters)
        lives = task.goal.lives_left(task.start) if task.goal.objective == "wins" else 1
        threads, memory = share_memory(task, limits, len(self.alphabet))
        try:
            self._solver = _core.Solver(
                spelling=spelling,
                length=task.start.board.count(BLANK),
                alphabet=len(self.alphabet),
                weights=task.weights,
                objective=_core.Objective[task.goal.objective.upper().replace("-", "_")],
                lives=min(lives, _core.MAX_LIVES),
                threads=threads,
                memory=memory,
                rules=_core.ALL_RULES if rules is None else rules,
                method=_core.Method[method],
                portable=is_portable(),
            )
        except MemoryError:
            raise ReprieveError("there is not enough memory for these words") from None

    def solve(
        self,
        seconds: float,
        first: str = "",
        progress: Progress | None = None,
        limit: int | None = None,
    ) -> Outcome:
        """With no time at all, the strategy is greedy after `first`.

        It may be so too once the lower bound has reached `limit`, where the search then ends.
        """
        number = self.alphabet.index(first) if first else _ANY_LETTER
        report = partial(progress, self._length) if progress else None
        try:
            result = self._solver.solve(number, seconds, report, limit)
        except MemoryError:
            raise ReprieveError("the system ran out of memory: set a lower limit") from None
        letters = result.strategy.decode("ascii").translate(dict(enumerate(self.alphabet)))
        return Outcome(
            result.cost, result.lower, result.greedy, result.nodes, result.canonical, letters
        )


def encode(task: Task, other_letters: str = "") -> tuple[str, bytes]:
    """The alphabet, and the letters in the blanks as their numbers in it."""
    hidden = task.hidden()
    alphabet = "".join(sorted(set(hidden).union(task.first, other_letters)))
    if len(alphabet) > MAX_LETTERS:
        raise ReprieveError(
            f"too many letters: the words of length {task.length} have"
            f" {len(alphabet)} different ones, and the limit is {MAX_LETTERS}"
        )
    numbers = {ord(letter): number for number, letter in enumerate(alphabet)}
    return alphabet, hidden.translate(numbers).encode("ascii")


def is_portable() -> bool:
    return os.environ.get("REPRIEVE_PORTABLE", "0") not in ("", "0")


def share_memory(task: Task, limits: Limits, alphabet: int) -> tuple[int, int]:
    """The threads that fit, and the bytes left for the tables once they and the words are paid."""
    words = len(task.words)
    lexicon = words * (4 * alphabet + 4 * task.length + 48)
    # A thread keeps a split for each guess on its line of play, and a stack.
    thread = 320 * words + (1 << 20)
    room = limits.memory - lexicon
    threads = max(1, min(limits.threads, room // 2 // thread))
    return threads, max(0, room - threads * thread)
