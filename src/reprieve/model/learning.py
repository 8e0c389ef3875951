"""Gets the model of a list: from memory, from the cache, or by learning it."""

import hashlib
import math
import threading
import time
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from reprieve.errors import ReprieveError
from reprieve.model import store
from reprieve.model.letters import LetterModel
from reprieve.model.store import Learned

if TYPE_CHECKING:
    from reprieve import _model

REMEMBERED = 3  # A model of a long list takes about 100 MB.

_recent: dict[object, Learned] = {}  # The latest last.
_recent_lock = threading.Lock()


def learn(
    words: Collection[str],
    *,
    seconds: float = math.inf,
    cache: bool = True,
    progress: Callable[[float], object] | None = None,
) -> LetterModel:
    """The best model of distinct words that can be had in about `seconds`.

    `progress` gets the fraction done. Without `cache` no file is read or written.
    """
    deadline = time.monotonic() + seconds
    text = "\n".join([*words, ""]).encode()
    name = hashlib.sha256(text).digest(), store.folder() if cache else None
    learned = _recent.get(name)
    if learned is None:
        learned = Learned(_count(text), -math.inf)
    if cache and learned.seconds < math.inf:
        learned = store.fetch(learned.native, complete=True) or learned
    if cache and not learned.serves(seconds):
        hurried = store.fetch(learned.native, complete=False)
        learned = hurried if hurried and hurried.serves(seconds) else learned
    if not learned.serves(seconds):
        native, complete = learned.native.taught(seconds, deadline - time.monotonic(), progress)
        learned = Learned(native, math.inf if complete else seconds)
        if cache:
            store.keep(learned)
    _remember(name, learned)
    if progress:
        progress(1.0)
    return LetterModel(learned.native, complete=learned.seconds == math.inf)


def _count(text: bytes) -> "_model.Model":
    from reprieve import _model  # Only now, to keep it out of the start-up of other commands.

    try:
        return _model.count(text)
    except ValueError as error:
        raise ReprieveError(f"cannot learn from the list: {error}") from None


def _remember(name: object, learned: Learned) -> None:
    with _recent_lock:
        known = _recent.pop(name, learned)  # Another thread may have learned a better one.
        _recent[name] = known if known.seconds > learned.seconds else learned
        while len(_recent) > REMEMBERED:
            del _recent[next(iter(_recent))]
