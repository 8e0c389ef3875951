"""The native search core. It knows letter numbers, weights and costs, and nothing of text."""

import enum
from collections.abc import Callable, Sequence
from typing import Final

MAX_LIVES: int
ALL_RULES: int
ASSERTS: bool  # Whether this build checks its contracts. A broken one raises RuntimeError.

class Instructions(enum.Enum):
    PORTABLE = 0
    AVX2 = 1
    AVX512 = 2

def newest_instructions() -> Instructions:
    """The newest build that this processor runs."""

def allowed_instructions() -> Instructions:
    """The newest that REPRIEVE_PORTABLE and REPRIEVE_NO_AVX512 allow."""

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
    WAITING = 256
    WINNABLE = 512
    PIECES = 1024
    WHOLE_GRAPH = 2048

class Result:
    cost: Final[int]
    lower: Final[int]
    greedy: Final[int]
    nodes: Final[int]
    canonical: Final[bool]  # Whether it is the one optimal strategy that every finished run gives.
    # The letter for each position with two words or more and a life left, parents first.
    # The answers to a guess follow in the order of their first words.
    strategy: Final[bytes]

class Searcher:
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
        instructions: Instructions,
        breadth: int = 64,
        thread_memory: int = 0,
    ) -> None:
        """A smaller `breadth` tries only the commonest letters. That is unsound, and for tests."""

    def letter_costs(
        self,
        seconds: float,
        progress: Callable[[int], object] | None,
        word: int,
        guessed: int,
        lives: int,
        before_growth: Callable[[int], object] | None,
    ) -> list[int]:
        """After each letter, and last after a sure miss. Empty if the time ran out."""

    def solve(
        self,
        first: int,
        seconds: float,
        progress: Callable[[int], object] | None,
        limit: int | None = None,
        word: int = 0,
        guessed: int = 0,
        lives: int = 0,
        wants_strategy: bool = True,
        make_room: Callable[[int], object] | None = None,
    ) -> Result:
        """`first` is a letter that must be guessed first, or -1. It ends at `lower >= limit`.

        The rest are the fields of `Start` and `Query` in core/search/searcher.hpp.
        """
    def table_bytes(self) -> int:
        """The most that the tables now take."""

# A position, by its first word, its open letters and its lives; and the odds of its letters.
Move = tuple[int, int, int, list[tuple[int, int]]]

class Snapshot:
    """A mixed strategy, with whole numbers for its odds."""

    worst: Final[float]  # The greatest chance that a word is lost, in floating point.
    size: Final[int]  # The guesses that a replay must follow.

    def moves(self) -> list[Move]:
        """The positions that play reaches, but for those where it is greedy."""

class Mixer:
    """A growing graph of positions, and both sides' mixes on it. For one thread at a time."""

    def __init__(
        self,
        spelling: bytes,
        length: int,
        alphabet: int,
        lives: int,
        threads: int,
        memory: int,
        instructions: Instructions,
    ) -> None: ...
    def seed(
        self, odds: Callable[[int, int, int], list[tuple[int, int]]], secrets: Sequence[float]
    ) -> None:
        """Start from a strategy. `odds` gets a position as in a `Move`; none is greedy."""

    def grow(
        self,
        weights: Sequence[int],
        breadth: int,
        least: float,
        seconds: float,
        poll: Callable[[], object],
    ) -> None:
        """Add best responses wherever more than the weight `least` is at stake."""

    def train(
        self, steps: int, share: float, seconds: float, poll: Callable[[], object]
    ) -> list[float]:
        """Give these steps a `share` of the guesser's mean. Returns the setter's mean over them."""

    def prune(self, least: float) -> None:
        """Drop the guesses that the mean makes with a chance below `least`."""

    def best_loss(self, secrets: Sequence[float]) -> float:
        """The least chance to lose that the graph's guesses allow."""

    def snapshot(self, least: float, scale: float) -> Snapshot:
        """Of the mean, without flows below `least`. A node's odds add up to about `scale`."""

    def snapshot_of(self, odds: Sequence[int]) -> Snapshot:
        """With these odds, one for each guess. Each node needs some above 0."""

    def guesses(self) -> int: ...
    def memory(self) -> int: ...
    def matrix(self) -> tuple[list[int], list[int], list[int], list[int]]:
        """The roots; each node's first guess; each guess's first outcome; and the outcomes.

        An outcome is a lost word, or a node. Nodes are numbered after the words.
        """

def play_out(
    spelling: bytes,
    length: int,
    alphabet: int,
    weights: Sequence[int],
    objective: Objective,
    lives: int,
    strategy: bytes,
) -> bytes:
    """Each word's misses under a `Result.strategy`, with greedy play where it is lost or empty."""
