"""The one way that long work tells how it is going, and is cancelled."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Stage = Literal["search", "learn", "certify", "mix", "play", "grade", "sweep"]


class Progress(NamedTuple):
    """Each stage fills in the fields that it has."""

    stage: Stage
    length: int = 0  # Of the words in hand.
    nodes: int = 0  # The positions searched so far.
    done: float = 0  # Of `total` games or cases, or the fraction of the learning.
    total: int = 1
    running: int = 0  # Pieces of a sweep.
    bounds: tuple[float, float] = (0.0, 1.0)  # On the value of a mix.


Watcher = Callable[[Progress], object]  # It is called often, and cancels the work by raising.
