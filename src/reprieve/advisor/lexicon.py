"""What is prepared for a language: from memory, from the cache, or by preparing it.

In the cache a language has a folder, with a file for each part. docs/advice.md has the format.
"""

import json
import math
import sys
import threading
import zlib
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from cachetools import LRUCache

from reprieve.advisor import fitted
from reprieve.advisor.columns import Column
from reprieve.advisor.fitted import Array
from reprieve.base import cache_folder, room

if TYPE_CHECKING:
    from reprieve._model import Speller

VERSION = 1  # It is part of each name. Raise it when a part's form or its sources change.
REMEMBERED = 3
_BYTES_TO_PREPARE, _BYTES_TO_ADVISE = 600 << 20, 120 << 20
_ALIGNMENT = 8
_MOST_BYTES = 128 << 20  # For a language. That leaves no room for an older version.

_recent = LRUCache[object, "Lexicon"](REMEMBERED)
_recent_lock = threading.Lock()


class Lexicon:
    """Several threads may use it at once."""

    def __init__(self, language: str, folder: str | None) -> None:
        self._language, self._folder = language, folder
        self._parts: dict[str, dict[str, Array]] = {}
        self._lock = threading.Lock()

    def part(self, name: str, report: Callable[[float], object] = float) -> dict[str, Array]:
        with self._lock:
            if name not in self._parts:
                if body := self._folder and cache_folder.read(self._folder, entry_name(name)):
                    self._parts[name] = _loaded(body)
                else:
                    self._prepare(report)
            return self._parts[name]

    def _prepare(self, report: Callable[[float], object]) -> None:
        room.require(_BYTES_TO_PREPARE, "preparing a language, which is done once,")
        from reprieve.advisor.preparation import prepare  # Only now, to keep start-up short.

        self._parts = prepare(self._language, report)
        if self._folder:
            entries = {entry_name(name): _saved(part) for name, part in self._parts.items()}
            cache_folder.write(self._folder, entries, _MOST_BYTES)
        report(1.0)

    @property
    def letters(self) -> str:
        """The commonest first."""
        return str(self.part("alphabet")["letters"])

    def column(self, length: int) -> Column:
        return Column(**self.part(f"words-{length}"))

    @cached_property
    def speller(self) -> "Speller":
        from reprieve._model import Speller

        return Speller.load(self.part("speller")["tables"])


def lexicon_of(language: str, report: Callable[[float], object], *, cache: bool) -> Lexicon:
    """`report` gets the fraction done, if the language must be prepared."""
    folder = f"reprieve-advisor/{language}" if cache else None
    with _recent_lock:
        key = language, folder and cache_folder.folder(folder)
        if key not in _recent:
            room.require(_BYTES_TO_ADVISE, "advice")
        lexicon = _recent[key] = _recent.get(key) or Lexicon(language, folder)
    lexicon.part("alphabet", report)
    return lexicon


def entry_name(part: str) -> str:
    return f"{VERSION}-{_weights_checksum():08x}-{sys.byteorder}-{part}"


def _weights_checksum() -> int:
    """The learned weights are worked into the parts, so other weights must give other names."""
    return zlib.crc32(repr([fitted.FITTED["en"], fitted.FITTED["other"]]).encode())


def _saved(arrays: dict[str, Array]) -> bytes:
    """Not by `savez`, whose copies and second checksum would take most of a command's time."""
    head = json.dumps({name: [one.dtype.str, one.shape] for name, one in arrays.items()}) + "\n"
    pieces = [head.encode(), *(one.tobytes() for one in arrays.values())]
    return b"".join(piece + bytes(-len(piece) % _ALIGNMENT) for piece in pieces)


def _loaded(body: bytes) -> dict[str, Array]:
    arrays, end = {}, body.index(b"\n") + 1
    for name, (kind, shape) in json.loads(body[:end]).items():
        end += -end % _ALIGNMENT
        arrays[name] = np.frombuffer(body, kind, math.prod(shape), end).reshape(shape)
        end += arrays[name].nbytes
    return arrays
