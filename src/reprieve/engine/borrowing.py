"""The engine for one question: off the pool if one there suits it, and otherwise new."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from reprieve.engine.bridge import Engine
from reprieve.engine.pool import EnginePool
from reprieve.game import Task
from reprieve.game.rules import Position
from reprieve.system.errors import ReprieveError
from reprieve.system.limits import Limits
from reprieve.words import WordList, task_at

# Setting up for more words than a question needs may take a small part of its time and memory.
_SPARE_WORDS_A_SECOND = 500_000
_BYTES_FOR_A_SPARE_WORD = 2000


@dataclass
class BorrowedEngine:
    """The engine goes on the pool at the end of a `with` block, unless that raises."""

    pool: EnginePool | None
    words: WordList | None  # The list, if the task is a position of it. No other is kept.
    task: Task
    letters: str  # Those that may be forced as the first guess.
    limits: Limits
    _engine: Engine | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self.pool and self.words and self._engine and not error:
            self.pool.put(self.words, self._engine, self.limits)

    def engine(self) -> Engine:
        """It is set up only now, as the cache may have had the answer."""
        self._engine = self._engine or self._shared() or self._new(self.task)
        return self._engine

    def make_room(self, size: int) -> None:
        """For this engine to take so many bytes."""
        if self.pool:
            self.pool.shrink_to(self.limits.memory_left() - size)

    def _shared(self) -> Engine | None:
        pool, words, task, limits = self.pool, self.words, self.task, self.limits
        if not (pool and words):
            return None
        if engine := pool.take(words, task, limits, self.letters):
            return engine
        # From the second game of a length on, one engine for its blank board serves them all.
        # The first does without, as many a Job is asked about no other.
        if pool.has_length(words, task, limits) and len(words.index(task.length).words) <= min(
            _SPARE_WORDS_A_SECOND * limits.seconds_left(),
            limits.memory_left() / _BYTES_FOR_A_SPARE_WORD,
        ):
            with suppress(ReprieveError):  # Its words may have too many letters between them.
                return self._new(task_at(words, task.goal, Position.start(task.words[0])))
        return None

    def _new(self, task: Task) -> Engine:
        if not self.pool:
            return Engine(task, self.limits, other_letters=self.letters)
        self.make_room(0)
        engine = Engine(task, self.limits, other_letters=self.letters)
        self.make_room(engine.size())
        return engine
