"""Unexploitable play: mixed strategies for both sides, with certified bounds on their value."""

import math
from dataclasses import dataclass, field, replace

from reprieve.atomic import AnyPath, require_writable
from reprieve.chance import draw, generator
from reprieve.errors import ReprieveError, require_function
from reprieve.limits import Limits
from reprieve.mixed import file
from reprieve.mixed.bounds import confirm
from reprieve.mixed.mix import Mixes
from reprieve.mixed.odds import Odds, shares
from reprieve.mixed.search import DEFAULT_GAP, Closing, Search, read_gap, unsearched
from reprieve.notation import read_position
from reprieve.rules import DEFAULT_LIVES, Goal, Position
from reprieve.task import Lengths, require_words, tasks_for
from reprieve.words import Source, load_words


class MixedStrategy:
    """Both sides' odds, for one word length or several. `equilibrium` and `load` make one."""

    def __init__(self, mixes: Mixes) -> None:
        if not isinstance(mixes, Mixes):
            raise ReprieveError("a MixedStrategy comes from `equilibrium`, or from its `load`")
        self._mixes = mixes

    @classmethod
    def load(cls, path: AnyPath) -> "MixedStrategy":
        return cls(file.read(path))

    def save(self, path: AnyPath) -> None:
        """Write JSON, gzipped if the name ends in .gz. A failure leaves any earlier file whole."""
        file.write(self._mixes, path)

    @property
    def lengths(self) -> list[int]:
        return self._mixes.lengths

    def probabilities(self, board: str, missed: str = "") -> dict[str, float]:
        """Each letter's chance at a position that this strategy reaches, greatest first."""
        return shares(self._look_up(board, missed)[1])

    def letter(self, board: str, missed: str = "", *, seed: int | None = None) -> str:
        """A letter drawn by those chances."""
        position, odds = self._look_up(board, missed)
        return draw(odds, generator(seed, position))

    def _look_up(self, board: str, missed: str) -> tuple[Position, Odds]:
        position = read_position(board, missed, self.lengths, self._mixes.tasks[0].spelling)
        mix, candidates = self._mixes.locate(position)
        return position, mix.odds(position, candidates)


def mixes_of(strategy: MixedStrategy | AnyPath) -> Mixes:
    return strategy._mixes if isinstance(strategy, MixedStrategy) else file.read(strategy)


@dataclass(frozen=True)
class Equilibrium:
    """The guesser's chance to win, with best play on both sides, is from `lower` to `upper`.

    Of several lengths or shapes the setter picks the hardest, and `first` and `secrets` are for it.
    """

    length: int | None  # None where there are several.
    lives: int
    words: int
    lower: float
    upper: float
    first: dict[str, float]
    secrets: dict[str, float] = field(repr=False)
    strategy: MixedStrategy = field(repr=False, compare=False)

    @property
    def proved(self) -> bool:
        return self.lower == self.upper


def summarise(mixes: Mixes) -> Equilibrium:
    hardest, lengths = mixes.hardest(), mixes.lengths
    return Equilibrium(
        lengths[0] if len(lengths) == 1 else None,
        mixes.goal.lives,
        sum(len(mix.task.words) for mix in mixes.games),
        *mixes.bounds(),
        shares(hardest.odds(hardest.task.start, hardest.task.words)),
        shares(hardest.secrets),
        MixedStrategy(mixes),
    )


def summarise_each(mixes: Mixes) -> list[Equilibrium]:
    """One for each length."""
    return [summarise(mixes.of_lengths(length)) for length in mixes.lengths]


def equilibrium(
    words: Source | None = None,
    length: Lengths = None,
    *,
    board: str | None = None,
    missed: str = "",
    lives: int | None = None,
    gap: float = DEFAULT_GAP,
    output: AnyPath | None = None,
    resume: MixedStrategy | AnyPath | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    progress: Closing | None = None,
) -> Equilibrium:
    """Mix both sides' play until the bounds are within `gap`, or `time_limit` seconds have passed.

    `output` gets the best so far now and then, at the end, and after an interrupt. The words and
    lives are by default those of `resume` if it is given, and otherwise `english` and 6.
    """
    limits, gap = Limits.starting_now(threads, time_limit, memory), read_gap(gap)
    require_function("progress", progress)
    if output is not None:
        require_writable(output)
    if resume is None:
        goal = Goal("wins", DEFAULT_LIVES if lives is None else lives)
        tasks = tasks_for("english" if words is None else words, goal, length, board, missed)
        start = unsearched(tasks)
        return summarise(Search(start, gap, output, progress).run(start.lengths, limits))
    start = mixes_of(resume)
    lengths = _lengths_to_resume(start, words, length, board, missed, lives)
    for mix in start.of_lengths(lengths).games:
        try:
            confirm(mix, replace(limits, deadline=math.inf))
        except ReprieveError as flaw:
            raise ReprieveError(f"cannot go on with length {mix.task.length}: {flaw}") from None
    limits = Limits.starting_now(threads, time_limit, limits.memory or 1)  # The check comes on top.
    return summarise(Search(start, gap, output, progress).run(lengths, limits))


def _lengths_to_resume(
    saved: Mixes,
    words: Source | None,
    length: Lengths,
    board: str | None,
    missed: str,
    lives: int | None,
) -> list[int]:
    """Whatever is asked for must be what was saved."""
    saved.goal.require_same(None, lives)
    chosen = saved.of_lengths(length)
    if words is not None:
        require_words(load_words(words), chosen.tasks)
    if board is not None or missed:
        asked = tasks_for(chosen.words(), saved.goal, length, board, missed)
        if other := {task.start for task in asked} - {mix.task.start for mix in chosen.games}:
            raise ReprieveError(f"the strategy does not start from {min(other)}")
        return sorted({task.length for task in asked})
    return chosen.lengths
