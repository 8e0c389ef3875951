"""The bridge to the native core: words become letter numbers, and its answers become moves.

The core is imported only where it is used, so that a strategy can be checked without it.
"""

import math
import time
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from reprieve.engine.outcome import Outcome
from reprieve.game import Task
from reprieve.game.rules import BLANK, MAX_LETTERS
from reprieve.system import process_memory
from reprieve.system.errors import ReprieveError
from reprieve.system.limits import Limits

if TYPE_CHECKING:
    from reprieve._core import Mixer

Progress = Callable[[int, int], object]  # Gets the length in hand, and its nodes so far.

_ANY_LETTER = -1
_USUAL_ALPHABET = 32
_PATIENCE_FOR_A_WORD = 2e-5  # Seconds: about a fifth of what dense tables take.
_OUT_OF_MEMORY = "the system ran out of memory: set a lower limit"
_NUMBERS = "".join(map(chr, range(MAX_LETTERS)))


class Engine:
    """The core, set up for one task. Its table serves each `solve`, of any later position too."""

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
        import reprieve._core as core

        self.task, self._most_lives = task, core.MAX_LIVES
        self._patience = _PATIENCE_FOR_A_WORD * len(task.words)
        self._alphabet, arguments = _set_up(task, limits, other_letters)
        self._overhead = _overhead(task, len(self._alphabet), arguments["threads"])
        try:
            self._core = core.Searcher(
                **arguments,
                weights=task.weights,
                objective=_objective(task),
                rules=core.ALL_RULES if rules is None else rules,
                method=core.Method[method],
                thread_memory=self._overhead - _overhead(task, len(self._alphabet), 0),
            )
        except MemoryError:
            raise ReprieveError("there is not enough memory for these words") from None

    def covers(self, task: Task, letters: str) -> bool:
        """Whether a position of the same list can come later, and `letters` be guessed first."""
        return (
            self.task.start.guessed <= task.start.guessed
            and self._number_of(task.words[0]) is not None
            and all(letter in self._alphabet for letter in letters)
        )

    def _number_of(self, word: str) -> int | None:
        words = self.task.words
        number = bisect_left(words, word)
        return number if number < len(words) and words[number] == word else None

    def size(self) -> int:
        """The most bytes that it now takes."""
        return self._overhead + self._core.table_bytes()

    def solve(
        self,
        seconds: float,
        first: str = "",
        progress: Progress | None = None,
        limit: int | None = None,
        later: Task | None = None,
        wants_strategy: bool = True,
        make_room: Callable[[int], object] | None = None,
    ) -> Outcome:
        """With no time at all, the strategy is greedy after `first`.

        It may be so too once the lower bound has reached `limit`, where the search then ends.
        `later` is a position that it `covers`. If no strategy is wanted, the outcome may have only
        its first letter, and no greedy cost. `make_room` gets the size that it is about to reach.
        """
        number = self._alphabet.index(first) if first else _ANY_LETTER
        word, guessed, lives = self._start_of(later)
        report, grow = self._callbacks(progress, make_room)
        try:
            result = self._core.solve(
                number, seconds, report, limit, word, guessed, lives, wants_strategy, grow
            )
        except MemoryError:
            raise ReprieveError(_OUT_OF_MEMORY) from None
        letters = result.strategy.decode("ascii").translate(self._alphabet)
        return Outcome(
            result.cost, result.lower, result.greedy, result.nodes, result.canonical, letters
        )

    def letter_costs(
        self,
        seconds_left: Callable[[], float],
        later: Task,
        progress: Progress | None,
        make_room: Callable[[int], object],
    ) -> tuple[dict[str, int], int] | None:
        """The exact cost after each of its letters, and after any other. None if time ran out.

        Once later positions have taken a while it answers for its own, whose tables serve all.
        """
        report, grow = self._callbacks(progress, make_room)
        try:
            if self._patience < 0 and seconds_left() == math.inf:
                self._patience = math.inf
                self._core.letter_costs(math.inf, report, 0, 0, 0, grow)
            began = time.monotonic()
            costs = self._core.letter_costs(seconds_left(), report, *self._start_of(later), grow)
            self._patience -= time.monotonic() - began
        except MemoryError:
            raise ReprieveError(_OUT_OF_MEMORY) from None
        return (dict(zip(self._alphabet, costs, strict=False)), costs[-1]) if costs else None

    def _start_of(self, later: Task | None) -> tuple[int, int, int]:
        """A word of the position, the letters guessed since its own, and the lives."""
        if not later or later is self.task:
            return 0, 0, 0
        numbers = map(self._alphabet.find, later.start.guessed - self.task.start.guessed)
        guessed = sum(1 << letter for letter in numbers if letter >= 0)
        return self._number_of(later.words[0]) or 0, guessed, min(_lives(later), self._most_lives)

    def _callbacks(
        self, progress: Progress | None, make_room: Callable[[int], object] | None
    ) -> tuple[Callable[[int], object] | None, Callable[[int], object] | None]:
        report = partial(progress, self.task.length) if progress else None
        return report, make_room and (lambda tables: make_room(self._overhead + tables))


def open_mixer(task: Task, limits: Limits) -> tuple["Mixer", str, int]:
    """The core's graph of positions, its alphabet, and the bytes that it may grow to."""
    from reprieve._core import Mixer

    alphabet, arguments = _set_up(task, limits)
    half = arguments["memory"] // 2  # The search's table has the other.
    return Mixer(**arguments | {"memory": arguments["memory"] - half}), alphabet, half


def play_out(task: Task, limits: Limits, letters: str) -> bytes:
    """The misses of each word under an `Outcome`'s letters, and under greedy play beyond them."""
    import reprieve._core as core

    alphabet, arguments = _set_up(task, limits)
    return core.play_out(
        **{name: arguments[name] for name in ("spelling", "length", "alphabet", "lives")},
        weights=task.weights,
        objective=_objective(task),
        strategy=letters.translate(str.maketrans(alphabet, _NUMBERS[: len(alphabet)])).encode(),
    )


def _objective(task: Task) -> Any:
    import reprieve._core as core

    return core.Objective[task.goal.objective.upper().replace("-", "_")]


def _set_up(task: Task, limits: Limits, other_letters: str = "") -> tuple[str, dict[str, Any]]:
    """The alphabet, and the arguments that each of the core's objects takes."""
    import reprieve._core as core

    if (size := _overhead(task, _USUAL_ALPHABET, 0)) > process_memory.RESERVE_BYTES:
        process_memory.require(size, "setting up the search")
    hidden = task.hidden()
    alphabet = "".join(sorted(set(hidden).union(task.first, other_letters)))
    if len(alphabet) > MAX_LETTERS:
        raise ReprieveError(
            f"too many letters: the words of length {task.length} have"
            f" {len(alphabet)} different ones, and the limit is {MAX_LETTERS}"
        )
    numbers = str.maketrans(alphabet, _NUMBERS[: len(alphabet)])
    threads, memory = _share_memory(task, limits, len(alphabet))
    return alphabet, {
        "spelling": hidden.translate(numbers).encode("ascii"),
        "length": task.start.board.count(BLANK),
        "alphabet": len(alphabet),
        "lives": min(_lives(task), core.MAX_LIVES),
        "threads": threads,
        "memory": memory,
        "instructions": core.allowed_instructions(),
    }


def _lives(task: Task) -> int:
    return task.goal.lives_left(task.start) if task.goal.has_lives else 1


def _share_memory(task: Task, limits: Limits, alphabet: int) -> tuple[int, int]:
    """The threads that fit, and the bytes left for the tables once they and the words are paid."""
    memory, words = limits.memory_left(), _overhead(task, alphabet, 0)
    thread = _overhead(task, alphabet, 1) - words
    threads = max(1, min(limits.threads, 2 * (memory - words) // 3 // thread))
    return threads, max(0, memory - words - threads * thread)


def _overhead(task: Task, alphabet: int, threads: int) -> int:
    """The bytes beside the tables. A thread keeps a split for each guess on its line of play."""
    words = len(task.words)
    return words * (4 * alphabet + 5 * task.length + 68) + threads * (560 * words + (1 << 20))
