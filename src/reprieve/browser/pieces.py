"""Packages and data that are downloaded only when Python first asks for them.

Python cannot wait for a download without making the worker deaf. So the request fails with
`MissingPiece`, and the worker fetches that piece and makes the request again.
"""

import os
import sys
from collections.abc import Mapping, Sequence
from importlib import invalidate_caches
from typing import Any


class MissingPiece(BaseException):
    """Its argument is the piece's name. It is no `Exception`, so that nothing takes it for one."""


class Pieces:
    def __init__(self, provided: Mapping[str, Sequence[str]]) -> None:
        """Each piece provides some top-level packages by name, and some files by path."""
        self._provided = provided
        self._missing = {thing: name for name, things in provided.items() for thing in things}

    def watch(self) -> None:
        sys.meta_path.append(self)
        sys.addaudithook(self._audit)

    def arrived(self, name: str) -> None:
        for thing in self._provided[name]:
            self._missing.pop(thing, None)
        invalidate_caches()

    def find_spec(self, name: str, *_: Any) -> None:
        self._require(name)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            self._require(os.fspath(arguments[0]))

    def _require(self, thing: str) -> None:
        if thing in self._missing:
            raise MissingPiece(self._missing[thing])
