"""What is prepared for a language: from memory, from the cache, or by preparing it.

In the cache a language has a folder, with a file for each part.
"""

import io
import sys
import threading
import zlib
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from cachetools import LRUCache

from reprieve.game import Spelling
from reprieve.guessers.advisor import (
    BYTES_TO_ADVISE,
    CACHE_VERSION,
    MAY_PREPARE,
    UnpreparedError,
    bytes_to_prepare,
    fitted,
    folder_of,
)
from reprieve.guessers.advisor.columns import Column, learn_speller, spell
from reprieve.guessers.advisor.fitted import Array
from reprieve.system import cache_folder, process_memory
from reprieve.words.censor import OFFENSIVE

if TYPE_CHECKING:
    from reprieve._model import Speller

REMEMBERED = 3
MOST_CACHED_BYTES = 400 << 20  # For all languages together. One takes up to a twelfth of it.

_recent = LRUCache[object, "Lexicon"](REMEMBERED)
_recent_lock = threading.Lock()


class Lexicon:
    """Several threads may use it at once."""

    def __init__(self, spelling: Spelling, folder: str | None) -> None:
        self.spelling, self._folder = spelling, folder
        self._parts: dict[str, dict[str, Array]] = {}
        self._columns: dict[int, Column] = {}
        self._scales: dict[int, float] = {}
        self._preparing = threading.Lock()

    def part(self, name: str, report: Callable[[float], object] = float) -> dict[str, Array]:
        if name not in self._parts:
            if body := self._folder and cache_folder.read(self._folder, entry_name(name)):
                self._parts[name] = _loaded(body)
            elif not MAY_PREPARE.get():
                raise UnpreparedError(self.spelling, partial(self.part, name))
            else:
                with self._preparing:
                    if name not in self._parts:  # Or another thread has just prepared it.
                        self._prepare(report)
        return self._parts[name]

    def _prepare(self, report: Callable[[float], object]) -> None:
        process_memory.require(bytes_to_prepare(self.spelling), "preparing a language")
        from reprieve.guessers.advisor.preparation import (
            prepare,  # Only now, to keep start-up short.
        )

        self._parts = prepare(self.spelling, report)
        if self._folder:
            entries = {entry_name(name): _saved(part) for name, part in self._parts.items()}
            cache_folder.write_folder(self._folder, entries, MOST_CACHED_BYTES)
        report(1.0)

    @property
    def letters(self) -> str:
        """The commonest first."""
        return str(self.part("alphabet")["letters"])

    def column(self, length: int) -> Column:
        if length not in self._columns:
            self._columns[length] = Column.read(self.part(f"words-{length}"))
        return self._columns[length]

    def flags(self, name: str, length: int) -> Array:
        """Whether each entry is `offensive`, or `plain`: a headword that is no name."""
        part = self.part(f"words-{length}")
        return np.unpackbits(part[name], count=len(part["chance"])).view(bool)

    def chances_as(self, role: str, length: int, places: Array) -> Array:
        """That a `first name`, any other `name`, or a word `from abroad` is each of these."""
        chances: Array = np.exp2(-self.part(f"words-{length}")[role][places].astype(float))
        return chances

    @cached_property
    def pairs(self) -> tuple[Array, Array]:
        """Ordered keys of two words' ids, and the chance of the second after the first."""
        part = self.part("pairs")
        firsts, counts = part["firsts"].astype(np.int64), part["counts"].astype(float)
        groups = np.cumsum(np.diff(firsts, prepend=-1) > 0)
        return firsts << 32 | part["seconds"], counts / np.bincount(groups, counts)[groups]

    @cached_property
    def speller(self) -> "Speller":
        """It is learned in each process, as its tables are thirty times as large as its words."""
        return learn_speller(self.part("speller")["words"].tobytes(), len(self.letters))

    def spelling_scale(self, length: int) -> float:
        """What makes the speller's unlisted words of a length as likely as setters make them."""
        if length not in self._scales:
            blank = np.zeros(length, np.uint8)
            mass = spell(self.speller, self.column(length), blank, 0, len(self.letters)).mass.sum()
            self._scales[length] = self.part("speller")["unlisted"][length] / (mass or 1)
        return self._scales[length]


def lexicon_of(spelling: Spelling, report: Callable[[float], object], *, cache: bool) -> Lexicon:
    """`report` gets the fraction done, if the language must be prepared."""
    folder = folder_of(spelling) if cache else None
    with _recent_lock:
        key = spelling, folder and cache_folder.folder(folder)
        if key not in _recent:
            process_memory.require(BYTES_TO_ADVISE, "advice")
        lexicon = _recent[key] = _recent.get(key) or Lexicon(spelling, folder)
    lexicon.part("alphabet", report)
    return lexicon


def entry_name(part: str) -> str:
    return f"{CACHE_VERSION}-{_weights_checksum():08x}-{sys.byteorder}-{part}"


def _weights_checksum() -> int:
    """The weights and the filter are worked into the parts, so others must give other names."""
    weights = repr([fitted.FITTED["en"], fitted.FITTED["other"]]).encode()
    return zlib.crc32(weights, _filter_checksum())


@cache
def _filter_checksum() -> int:
    return zlib.crc32(OFFENSIVE.read_bytes())


def _saved(arrays: dict[str, Array]) -> bytes:
    """The names and then each array, as `.npy`. Unzipping `.npz` would slow every command."""
    file = io.BytesIO()
    for one in (np.array(list(arrays)), *arrays.values()):
        np.save(file, one)
    return file.getvalue()


def _loaded(body: bytes) -> dict[str, Array]:
    file = io.BytesIO(body)
    return {str(name): np.load(file) for name in np.load(file)}
