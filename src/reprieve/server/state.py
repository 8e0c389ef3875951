"""What a server keeps between requests."""

import secrets
import threading
from typing import Annotated, NamedTuple, NoReturn, TypeVar

from cachetools import LRUCache
from fastapi import Depends, HTTPException, Request

from reprieve.analysis.solved_list import SolvedList
from reprieve.engine import Solver
from reprieve.engine.pool import EnginePool
from reprieve.game import Goal
from reprieve.play.setters import Setter
from reprieve.server import quotas
from reprieve.server.queues import Check, Lane, Preparer
from reprieve.system import machine
from reprieve.system.errors import whole_number
from reprieve.system.limits import Limits
from reprieve.words import WordList

DEFAULT_LIST = "default"

_Item = TypeVar("_Item")


class Store(LRUCache[str, _Item]):
    """Keeps the items last used, under names that cannot be guessed. For the event loop only."""

    def __init__(self, what: str, most: int) -> None:
        super().__init__(most)
        self._what = what

    def add(self, item: _Item) -> str:
        self[name := secrets.token_hex(12)] = item
        return name

    def __missing__(self, _: str) -> NoReturn:
        kept = f"the server keeps the last {self.maxsize}, until it stops"
        raise HTTPException(404, f"that {self._what} is gone: {kept}")


class Game(NamedTuple):
    setter: Setter
    solver: Solver  # For its review.
    turn: threading.Lock
    keys: str


class State:
    def __init__(self, words: WordList, lives: int, threads: int | None, *, cache: bool) -> None:
        self._words, self._cache = words, cache
        self.lives = whole_number("lives", lives, 1, quotas.MOST_LIVES)
        spare = max(1, machine.cores() - 1)  # One core stays free for hints.
        self._threads = Limits(spare if threads is None else threads).threads
        self.lists = Store[WordList]("word list", quotas.STORED_LISTS)
        self.games = Store[Game]("game", quotas.STORED_GAMES)
        self.surveys = Store[SolvedList]("strategy", quotas.STORED_SURVEYS)
        self._quick_shelf, self._slow_shelf = EnginePool(), EnginePool()
        self.closing = threading.Event()
        preparer = Preparer(self.closing)
        self.quick = Lane("hints and moves", *quotas.HINTS, self.closing, preparer)
        self.slow = Lane("analyses", *quotas.ANALYSES, self.closing, preparer)
        self.long = Lane("long searches", *quotas.SURVEYS, self.closing, preparer)

    def words(self, name: str) -> WordList:
        return self._words if name == DEFAULT_LIST else self.lists[name]

    def quick_solver(self, name: str, goal: Goal) -> Solver:
        limits = Limits(1, quotas.HINT_SECONDS, quotas.SHORT_SEARCH_BYTES)
        return Solver(self.words(name), goal, limits, self._cache).but(shelf=self._quick_shelf)

    def slow_solver(self, name: str, goal: Goal, seconds: float) -> Solver:
        memory = min(quotas.LONG_SEARCH_BYTES, machine.memory() // 8)
        limits = Limits(self._threads, seconds, memory)
        return Solver(self.words(name), goal, limits, self._cache).but(shelf=self._slow_shelf)

    def watched(self, solver: Solver, check: Check) -> Solver:
        """A search ends when its client leaves. Learning goes on, for the next request's sake."""

        def stop_if_closing(fraction: float) -> None:
            if self.closing.is_set():
                check()

        return solver.but(progress=check, learning=stop_if_closing)


async def _state_of(request: Request) -> State:
    state: State = request.app.state.reprieve
    return state


Shared = Annotated[State, Depends(_state_of)]
