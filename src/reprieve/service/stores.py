"""What a workspace keeps between requests, and how it shows that to a page."""

import secrets
import threading
from dataclasses import dataclass
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from cachetools import LRUCache, cached

from reprieve.game.keys import keys_for
from reprieve.service import lists
from reprieve.service.lists import Entry, ListSummary
from reprieve.system.errors import ReprieveError
from reprieve.words import WordList

_SAMPLE = 12

_Item = TypeVar("_Item")


class GoneError(ReprieveError):
    """The item has been dropped, or was never kept."""

    def __init__(self, what: str, most: float) -> None:
        super().__init__(f"that {what} is gone: only the last {most} are kept, and not for ever")


class Store(Generic[_Item]):
    """Keeps the items last used, by default under names that cannot be guessed."""

    def __init__(self, what: str, most: int) -> None:
        self._what, self._items, self._lock = what, LRUCache[str, _Item](most), threading.Lock()

    def add(self, item: _Item, name: str | None = None) -> str:
        with self._lock:
            self._items[name := name or secrets.token_hex(12)] = item
        return name

    def __getitem__(self, name: str) -> _Item:
        with self._lock:
            if name in self._items:
                return self._items[name]
        raise GoneError(self._what, self._items.maxsize)


@dataclass(frozen=True)
class StoredList(ListSummary):
    id: str
    name: str
    lengths: list[int]
    weighted: bool
    sample: list[Entry]
    written: dict[str, str]
    keys: str
    built_in: bool
    screened: bool  # Whether setters hold back its offensive words.


@cached(WeakKeyDictionary(), key=lambda words: words, lock=threading.Lock())
def stored_list(words: WordList) -> StoredList:
    """With no `id`. It is kept, as it counts every word and each visit to the page asks for it."""
    return StoredList(
        **vars(lists.summary(words)),
        id="",
        name=words.report.name.strip("'\"").rpartition("/")[2],  # Visitors need not know the paths.
        lengths=words.lengths,
        weighted=words.weights is not None,
        sample=lists.sample(words, _SAMPLE),
        written=lists.as_written(words),
        keys=keys_for(words.alphabet, words.spelling),
        built_in=bool(words.origin.built_in),
        screened=words.is_screened,
    )
