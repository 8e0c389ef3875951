"""What the guesser plays for, and how the costs of that add up."""

from collections.abc import Iterable
from dataclasses import dataclass

from reprieve.base.errors import ReprieveError, one_of, whole_number
from reprieve.game.rules import BLANK, Position

DEFAULT_LIVES = 6
MAX_LIVES = 1_000_000
OBJECTIVES = ("wins", "misses", "worst-case")


@dataclass(frozen=True)
class Goal:
    """An objective, and the number of the miss that loses a game."""

    objective: str = "wins"
    lives: int = DEFAULT_LIVES

    def __post_init__(self) -> None:
        one_of("the objective", self.objective, OBJECTIVES)
        object.__setattr__(self, "lives", whole_number("lives", self.lives, 1, MAX_LIVES))

    @property
    def has_lives(self) -> bool:
        """Whether a lost game is what costs. If not, each miss does, and play goes to the end."""
        return self.objective == "wins"

    @property
    def has_weights(self) -> bool:
        """Whether the words' costs are weighed and added. If not, only the greatest counts."""
        return self.objective != "worst-case"

    def but(self, objective: str | None, lives: int | None) -> "Goal":
        """None is a rule that was not given."""
        if objective is None and lives is None:
            return self
        return Goal(
            self.objective if objective is None else objective,
            self.lives if lives is None else lives,
        )

    def lives_left(self, position: Position) -> int:
        return self.lives - len(position.missed)

    def is_lost(self, position: Position) -> bool:
        return self.lives_left(position) <= 0 and self.has_lives

    def result(self, position: Position) -> str:
        if self.is_lost(position):
            return "lost"
        return "unfinished" if BLANK in position.board else "won"

    def require_unfinished(self, position: Position) -> None:
        if BLANK not in position.board:
            raise ReprieveError(f"the game is over: {position.board} has no blank left")
        if self.is_lost(position):
            raise ReprieveError(
                f"the game is over: {len(position.missed)} missed, and the lives are {self.lives}"
            )

    def require_lives(self, what: str) -> None:
        if not self.has_lives:
            raise ReprieveError(f"{what} is for the objective wins alone")

    def cost(self, start: Position, end: Position, weight: int) -> int:
        """Of the play from `start` to `end`, for words of this weight."""
        units = self.is_lost(end) if self.has_lives else len(end.missed) - len(start.missed)
        return units * weight if self.has_weights else units

    def total(self, costs: Iterable[int]) -> int:
        """The cost of several separate sets of words together."""
        return sum(costs) if self.has_weights else max(costs)

    def score(self, cost: int, weight: int) -> float:
        """A cost as a win rate, as mean misses, or as most misses."""
        if not self.has_weights:
            return cost
        mean = cost / weight if weight else 0
        return 1 - mean if self.has_lives else mean
