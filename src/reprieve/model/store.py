"""Trained rankers in the user's cache folder. The tables are quicker to count again than to keep.

After the checksum that every cache entry has, a line gives the seconds that learning was allowed,
`inf` if it finished. The ranker's weights follow.
"""

import hashlib
import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reprieve import shelf

if TYPE_CHECKING:
    from reprieve import _model

VERSION = 1  # It is part of every key. Raise it when the features or the network change.
MOST_BYTES = 64 << 20


class Learned(NamedTuple):
    native: "_model.Model"
    seconds: float  # What learning was allowed, or infinity if it finished.

    def serves(self, seconds: float) -> bool:
        """Learning again is worth the wait only with much more time."""
        return 2 * self.seconds >= seconds


def folder() -> Path:
    return shelf.folder("reprieve-models")


def key(native: "_model.Model", *, complete: bool) -> str:
    """A hurried model has a name of its own, so that it never replaces the complete one."""
    identity = f"{VERSION} {sys.byteorder} {native.digest()} {complete}"
    return hashlib.sha256(identity.encode()).hexdigest()


def fetch(native: "_model.Model", *, complete: bool) -> Learned | None:
    body = shelf.read(folder(), key(native, complete=complete), MOST_BYTES) or b""
    allowed, _, weights = body.partition(b"\n")
    try:
        seconds = float(allowed)
    except ValueError:
        return None
    if (seconds == math.inf) != complete:
        return None
    trained = native.with_weights(weights)
    return Learned(trained, seconds) if trained else None


def keep(learned: Learned) -> None:
    name = key(learned.native, complete=learned.seconds == math.inf)
    body = f"{learned.seconds}\n".encode() + learned.native.weights()
    shelf.write(folder(), name, body, MOST_BYTES)
