"""The native pass that finds and writes the proof of a lower bound."""

from collections.abc import Callable, Sequence

class Prover:
    """For one thread, and for words that `_core` has accepted."""

    def __init__(
        self,
        spelling: bytes,
        length: int,
        alphabet: int,
        weights: Sequence[int],
        counts_misses: bool,
        first: int,
        memory: int,
        progress: Callable[[int], object],
        breadth: int = 64,
    ) -> None:
        """`first` is -1 for any letter. A smaller `breadth` is an unsound rule, for tests."""

    def attempt(self, lives: int, bound: int, seconds: float) -> bool | None:
        """Whether no strategy costs less than a positive bound. None if the time ran out."""

    def write(self, lives: int, bound: int, sink: Callable[[bytes], object]) -> None:
        """The proof of a bound that holds, piece by piece."""
