"""Gets the model of a list: from memory, from the cache, or by learning it."""

import hashlib
import math
import threading
import time
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from cachetools import LRUCache

from reprieve.guessers.letter_model import store
from reprieve.guessers.letter_model.letters import LetterModel
from reprieve.system import cache_folder, process_memory
from reprieve.system.errors import ReprieveError

if TYPE_CHECKING:
    from reprieve._model import Model

REMEMBERED = 3  # Few, as each takes what `bytes_to_learn` gives for its counts.

_recent = LRUCache[object, LetterModel](REMEMBERED)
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
    name = hashlib.sha256(text).digest(), cache_folder.folder(store.FOLDER) if cache else None
    with _recent_lock:
        known = _recent.get(name)
    to_count, to_train = bytes_to_learn(len(words), len(text))
    if not known:
        process_memory.require(to_count, "the letter model")
    learned = known or LetterModel(_count(text), -math.inf)
    if process_memory.left() < to_train:
        seconds = 0  # Its counts alone play nearly as well.
    if cache and not learned.complete:
        learned = store.fetch(learned.native, complete=True) or learned
    if cache and not learned.serves(seconds):
        hurried = store.fetch(learned.native, complete=False)
        learned = hurried if hurried and hurried.serves(seconds) else learned
    if not learned.serves(seconds):
        native, complete = learned.native.taught(seconds, deadline - time.monotonic(), progress)
        learned = LetterModel(native, math.inf if complete else seconds)
        if cache:
            store.keep(learned)
    with _recent_lock:  # Another thread may have learned a better one.
        _recent[name] = max(learned, _recent.get(name, learned), key=lambda one: one.seconds)
    if progress:
        progress(1.0)
    return learned


def bytes_to_learn(words: int, letters: int) -> tuple[int, int]:
    """To count, and then to train, as measured. The model takes a sample of a longer list."""
    tables = (16 << 20) + 180 * min(letters, 2_200_000) + 40 * words
    return tables, tables + 1500 * min(words, 200_000)


def _count(text: bytes) -> "Model":
    from reprieve._model import count  # Only now, to keep it out of the start-up of other commands.

    try:
        return count(text)
    except ValueError as error:
        raise ReprieveError(f"cannot learn from the list: {error}") from None
