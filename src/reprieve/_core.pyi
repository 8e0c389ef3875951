"""The native search core. It knows letter numbers, weights and costs, and nothing of text."""

import enum
from collections.abc import Callable, Sequence

MAX_LIVES: int
ALL_RULES: int

def has_avx2() -> bool: ...

class Objective(enum.Enum):
    WINS = 0
    MISSES = 1
    WORST_CASE = 2

class Method(enum.Enum):
    AUTOMATIC = 0
    SEARCH = 1
    DENSE = 2

class Rule(enum.IntEnum):
    TABLE = 1
    SMALL_SETS = 2
    DOMINANCE = 4
    MISS_LINE = 8
    ONE_LIFE_LESS = 16
    FREE_GUESS = 32
    SHARED_LIMIT = 64
    MASKS = 128

class Result:
    @property
    def cost(self) -> int: ...
    @property
    def lower(self) -> int: ...
    @property
    def greedy(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    @property
    def canonical(self) -> bool:
        """Whether this is the one optimal strategy that every finished run gives."""

    @property
    def strategy(self) -> bytes:
        """The letter for each position with two words or more and a life left, parents first.

        The answers to a guess follow in the order of their first words.
        """

class Solver:
    """Solves one problem, keeping its table between calls. Raises ValueError for bad arguments."""

    def __init__(
        self,
        spelling: bytes,
        length: int,
        alphabet: int,
        weights: Sequence[int],
        objective: Objective,
        lives: int,
        threads: int,
        memory: int,
        rules: int,
        method: Method,
        portable: bool,
    ) -> None: ...
    def solve(self, first: int, seconds: float, progress: Callable[[int], object] | None) -> Result:
        """`first` is a letter that must be guessed first, or -1."""
