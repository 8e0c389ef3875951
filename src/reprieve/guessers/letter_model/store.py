"""Trained rankers in the user's cache folder. The tables are quicker to count again than to keep.

After the checksum that every cache entry has, a line gives the seconds that learning was allowed,
`inf` if it finished. The ranker's weights follow.
"""

import hashlib
import math
import sys
from typing import TYPE_CHECKING

from reprieve.guessers.letter_model.letters import LetterModel
from reprieve.system import cache_folder

if TYPE_CHECKING:
    from reprieve._model import Model

VERSION = 1  # It is part of every key. Raise it when the features or the network change.
FOLDER = "reprieve-models"


def key(native: "Model", *, complete: bool) -> str:
    """A hurried model has a name of its own, so that it never replaces the complete one."""
    identity = f"{VERSION} {sys.byteorder} {native.digest()} {complete}"
    return hashlib.sha256(identity.encode()).hexdigest()


def fetch(native: "Model", *, complete: bool) -> LetterModel | None:
    body = cache_folder.read(FOLDER, key(native, complete=complete)) or b""
    allowed, _, weights = body.partition(b"\n")
    try:
        seconds = float(allowed)
    except ValueError:
        return None
    if (seconds == math.inf) != complete:
        return None
    trained = native.with_weights(weights)
    return LetterModel(trained, seconds) if trained else None


def keep(learned: LetterModel) -> None:
    name = key(learned.native, complete=learned.complete)
    body = f"{learned.seconds}\n".encode() + learned.native.weights()
    cache_folder.write(FOLDER, name, body)
