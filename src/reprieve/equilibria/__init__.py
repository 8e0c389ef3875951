"""Unexploitable play: mixed strategies for both sides, with certified bounds on their value."""

from dataclasses import dataclass, field, replace
from operator import itemgetter

from reprieve.equilibria import file
from reprieve.equilibria.earlier import MixedFile
from reprieve.equilibria.mix import Mix
from reprieve.game import Position, Task
from reprieve.guessers.results import Hint, hint_of
from reprieve.strategy import Strategy, document
from reprieve.strategy import file as fixed_file
from reprieve.strategy.earlier import mention_kept
from reprieve.strategy.saved import Saved
from reprieve.system.errors import ReprieveError, argument
from reprieve.system.files import AnyPath
from reprieve.system.odds import draw, generator, shares
from reprieve.system.plain import NOT_IN_JSON


class MixedStrategy(Saved[Mix]):
    """Both sides' odds, for one word length or several. `equilibrium` and `load` make one."""

    @classmethod
    def load(cls, path: AnyPath) -> "MixedStrategy":
        return cls(file.parse(loaded := document.load(path)), loaded.list_sha256)

    def save(self, path: AnyPath, *, overwrite: bool = False) -> None:
        """Write JSON, gzipped if the name ends in .gz. A failure leaves any earlier file whole.

        Only with `overwrite` does it replace a file of another kind. Where the file has a better
        result for the same problem, that is kept.
        """
        file.KIND.require_replaceable(path, overwrite, self.inputs)
        (saved := MixedFile(path, self.list_sha256)).save(self.games)
        mention_kept((mix.task for mix in saved.better_than(self.games)), path)

    def probabilities(self, board: str, missed: str = "") -> dict[str, float]:
        """Each letter's chance at a position that this strategy reaches, greatest first."""
        return self.hint_at(self.position(board, missed), 0).probabilities

    def letter(self, board: str, missed: str = "", *, seed: int | None = None) -> str:
        """A letter drawn by those chances."""
        return self.hint_at(self.position(board, missed), seed).letter

    def hardest(self) -> Mix:
        """The game that the setter would choose."""
        return min(self.games, key=lambda mix: mix.upper)

    def hint_at(self, position: Position, seed: int | None) -> Hint:
        """A letter drawn by the odds there. The likeliest words are the setter's favourites."""
        self.goal.require_unfinished(position)
        if position.tried:
            raise ReprieveError(f"a strategy guesses no whole words: leave out {argument('tried')}")
        position = self.goal.at(position)
        mix = next((mix for mix in self.games if mix.reaches(position)), None)
        if mix is None:
            raise ReprieveError(
                f"this strategy never reaches {position}; an equilibrium can start anywhere"
            )
        words = position.candidates(mix.task.words)
        odds, weights = mix.odds(position, words), [mix.secrets.get(word, 0) for word in words]
        letter = draw(odds, generator(seed, position))
        task = Task(self.goal, position, words, weights)
        hint = hint_of(task, letter, "mixed", self.censor.likeliest(task))
        return replace(hint, weight=len(words), probabilities=shares(odds))


def as_mixed(strategy: MixedStrategy | AnyPath) -> MixedStrategy:
    return strategy if isinstance(strategy, MixedStrategy) else MixedStrategy.load(strategy)


def as_either(strategy: Strategy | MixedStrategy | AnyPath) -> Strategy | MixedStrategy:
    if isinstance(strategy, Strategy | MixedStrategy):
        return strategy
    if (loaded := document.load(strategy)).is_mixed:
        return MixedStrategy(file.parse(loaded), loaded.list_sha256)
    return Strategy(fixed_file.parse(loaded), loaded.list_sha256)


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
    strategy: MixedStrategy = field(repr=False, compare=False, metadata=NOT_IN_JSON)
    hidden: int = 0  # The offensive words that `secrets` leaves out. The rest keep their chances.

    @property
    def proved(self) -> bool:
        return self.lower == self.upper


def summarise(strategy: MixedStrategy) -> Equilibrium:
    hardest, lengths = strategy.hardest(), strategy.lengths
    secrets, hidden = strategy.censor.shown(shares(hardest.secrets).items(), word=itemgetter(0))
    return Equilibrium(
        lengths[0] if len(lengths) == 1 else None,
        strategy.goal.lives,
        sum(len(mix.task.words) for mix in strategy.games),
        min(mix.lower for mix in strategy.games),
        hardest.upper,
        shares(hardest.odds(hardest.task.start, hardest.task.words)),
        dict(secrets),
        strategy,
        hidden,
    )


def summarise_each(strategy: MixedStrategy) -> list[Equilibrium]:
    """One for each length."""
    return [summarise(strategy.of_lengths(length)) for length in strategy.lengths]
