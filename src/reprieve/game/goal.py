"""What the guesser plays for, and how the costs of that add up."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from reprieve.game.notation import read_letters
from reprieve.game.rules import BLANK, Position
from reprieve.game.spelling import Spelling
from reprieve.system.errors import ReprieveError, one_of, whole_number

DEFAULT_LIVES = 6
MAX_LIVES = 1_000_000
OBJECTIVES = ("wins", "misses", "worst-case")


@dataclass(frozen=True)
class Goal:
    """An objective, and the number of the miss that loses a game, and the letters that are free."""

    objective: str = "wins"
    lives: int = DEFAULT_LIVES
    given: str = ""  # They are answered before the first guess, and cost nothing.

    def __post_init__(self) -> None:
        one_of("the objective", self.objective, OBJECTIVES)
        object.__setattr__(self, "lives", whole_number("lives", self.lives, 1, MAX_LIVES))
        if self.given != "":
            object.__setattr__(self, "given", read_letters("the given letters", self.given))

    def __str__(self) -> str:
        return f"{self.objective}, {self.lives} lives" + f", {self.given} given" * bool(self.given)

    @property
    def has_lives(self) -> bool:
        """Whether a lost game is what costs. If not, each miss does, and play goes to the end."""
        return self.objective == "wins"

    @property
    def has_weights(self) -> bool:
        """Whether the words' costs are weighed and added. If not, only the greatest counts."""
        return self.objective != "worst-case"

    def with_rules(self, objective: str | None, lives: int | None) -> "Goal":
        """None is a rule that was not given."""
        if objective is None and lives is None:
            return self
        return Goal(
            self.objective if objective is None else objective,
            self.lives if lives is None else lives,
            self.given,
        )

    def giving(self, given: object, spelling: Spelling) -> "Goal":
        """With letters as a user typed them for a list. None leaves them as they are."""
        letters = self.given if given is None else given
        if letters == self.given == "":
            return self
        return replace(self, given=read_letters("the given letters", letters, spelling))

    def start(self, secret: str) -> Position:
        return Position.start(secret, self.given)

    def at(self, position: Position) -> Position:
        """A position as a user gave it. A given letter that its board does not show is absent."""
        for letter in self.given:
            position = position if position.has_guessed(letter) else position.after_miss(letter)
        return position

    def missed(self, position: Position) -> str:
        """The letters that have cost a life."""
        if not self.given:
            return position.missed
        return "".join(letter for letter in position.missed if letter not in self.given)

    def misses(self, position: Position) -> int:
        """The lives spent, on letters and on whole words."""
        return len(self.missed(position)) + len(position.tried)

    def lives_left(self, position: Position) -> int:
        return self.lives - self.misses(position)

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
                f"the game is over: {self.misses(position)} missed, and the lives are {self.lives}"
            )

    def require_lives(self, what: str) -> None:
        if not self.has_lives:
            raise ReprieveError(f"{what} is for the objective wins alone")

    def cost(self, start: Position, end: Position, weight: int) -> int:
        """Of the play from `start` to `end`, for words of this weight."""
        units = self.is_lost(end) if self.has_lives else self.misses(end) - self.misses(start)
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
