"""Engines that wait for the next question, so that it starts from what they have searched."""

import threading
import weakref
from typing import NamedTuple

from reprieve.engine.bridge import Engine
from reprieve.game import Task
from reprieve.system.limits import Limits
from reprieve.words import WordList

_MOST_ENGINES = 64


class _Kept(NamedTuple):
    purpose: tuple[object, ...]
    engine: Engine
    size: int  # In bytes.


class EnginePool:
    """Any thread may use it. An engine is off the pool while it works, so none is ever shared."""

    def __init__(self) -> None:
        self._kept: list[_Kept] = []  # The last used comes last.
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return EnginePool, ()  # A Job that is sent to another process starts with no engines there.

    def take(self, words: WordList, task: Task, limits: Limits, letters: str) -> Engine | None:
        """One that can solve this position of the list, with any of `letters` as first guess."""
        purpose = _purpose(words, task, limits)
        with self._lock:
            for place, kept in reversed(list(enumerate(self._kept))):
                if kept.purpose == purpose and kept.engine.covers(task, letters):
                    return self._kept.pop(place).engine
        return None

    def has_length(self, words: WordList, task: Task, limits: Limits) -> bool:
        purpose = _purpose(words, task, limits)
        with self._lock:
            return any(kept.purpose == purpose for kept in self._kept)

    def put(self, words: WordList, engine: Engine, limits: Limits) -> None:
        kept = _Kept(_purpose(words, engine.task, limits), engine, engine.size())
        with self._lock:
            self._kept.append(kept)
        self.shrink_to(limits.memory)

    def shrink_to(self, size: int) -> None:
        """Drops those that have waited longest."""
        with self._lock:
            del self._kept[:-_MOST_ENGINES]
            while self._kept and self.size() > size:
                del self._kept[0]

    def size(self) -> int:
        return sum(kept.size for kept in self._kept)


def _purpose(words: WordList, task: Task, limits: Limits) -> tuple[object, ...]:
    """Lives are no part of it: a table's entries name their own. Nor does it keep a list alive."""
    return weakref.ref(words), task.length, task.goal.objective, limits.threads, limits.memory
