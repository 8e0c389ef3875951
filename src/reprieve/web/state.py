"""What a server keeps between requests."""

import secrets
import threading
from typing import Annotated, Generic, NamedTuple, TypeVar

from fastapi import Depends, HTTPException, Request

from reprieve import machine
from reprieve.errors import whole_number
from reprieve.limits import Limits
from reprieve.rules import Goal
from reprieve.setters import Setter
from reprieve.survey import Survey
from reprieve.web import quotas
from reprieve.web.lanes import Lane
from reprieve.words import WordList

DEFAULT_LIST = "default"

_Item = TypeVar("_Item")


class Store(Generic[_Item]):
    """Keeps the items last used, under names that cannot be guessed. For the event loop only."""

    def __init__(self, what: str, most: int) -> None:
        self._what, self._most = what, most
        self._items: dict[str, _Item] = {}

    def add(self, item: _Item) -> str:
        name = secrets.token_hex(12)
        self._items[name] = item
        if len(self._items) > self._most:
            del self._items[next(iter(self._items))]
        return name

    def get(self, name: str) -> _Item:
        if name not in self._items:
            kept = f"the server keeps the last {self._most}, until it stops"
            raise HTTPException(404, f"that {self._what} is gone: {kept}")
        item = self._items[name] = self._items.pop(name)
        return item


class Game(NamedTuple):
    setter: Setter
    words: WordList
    goal: Goal
    turn: threading.Lock


class State:
    def __init__(self, words: WordList, lives: int, threads: int | None, *, cache: bool) -> None:
        self._words, self.cache = words, cache
        self.lives = whole_number("lives", lives, 1, quotas.MOST_LIVES)
        spare = max(1, machine.cores() - 1)  # One core stays free for hints.
        self._threads = Limits.starting_now(spare if threads is None else threads).threads
        self.lists = Store[WordList]("word list", quotas.STORED_LISTS)
        self.games = Store[Game]("game", quotas.STORED_GAMES)
        self.surveys = Store[Survey]("strategy", quotas.STORED_SURVEYS)
        self.closing = threading.Event()
        self.quick = Lane("hints and moves", *quotas.HINTS, self.closing)
        self.slow = Lane("analyses", *quotas.ANALYSES, self.closing)
        self.long = Lane("long searches", *quotas.SURVEYS, self.closing)

    def words(self, name: str) -> WordList:
        return self._words if name == DEFAULT_LIST else self.lists.get(name)

    def short_limits(self, seconds: float) -> Limits:
        return Limits.starting_now(1, seconds, quotas.SHORT_SEARCH_BYTES)

    def long_limits(self, seconds: float) -> Limits:
        memory = min(quotas.LONG_SEARCH_BYTES, machine.memory() // 8)
        return Limits.starting_now(self._threads, seconds, memory)


async def _state_of(request: Request) -> State:
    state: State = request.app.state.reprieve
    return state


Shared = Annotated[State, Depends(_state_of)]
