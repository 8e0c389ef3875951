"""The pieces of work that go to workers, and how a game is made of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from reprieve.engine import Outcome
from reprieve.game import Goal, Position, Task
from reprieve.game.policy import commonest_first

_LEAST_SHARE = 1 / 64  # Small groups go together, until they have this share of the words.


@dataclass(frozen=True)
class Piece:
    """Positions to solve. With a `limit`, it is enough to show that the cost is no less."""

    name: str
    goal: Goal
    positions: tuple[Position, ...]
    first: str = ""
    limit: int | None = None


class Done(NamedTuple):
    outcomes: list[Outcome]  # One for each position.
    seconds: float
    time_limit: float

    def settles(self, piece: Piece, time_limit: float) -> bool:
        """Whether solving `piece` again could add nothing."""
        limit = math.inf if piece.limit is None else piece.limit
        is_proved = all(outcome.lower >= min(outcome.cost, limit) for outcome in self.outcomes)
        return is_proved or math.inf > self.time_limit >= time_limit

    def with_best_of(self, earlier: "Done") -> "Done":
        """More time is no promise of a better result."""
        outcomes = [
            replace(min(pair, key=lambda one: one.cost), lower=max(one.lower for one in pair))
            for pair in zip(self.outcomes, earlier.outcomes, strict=True)
        ]
        return self._replace(outcomes=outcomes)


def whole(name: str, tasks: Sequence[Task]) -> Piece:
    return Piece(name, tasks[0].goal, tuple(task.start for task in tasks), tasks[0].first)


def name_of(letter: str) -> str:
    """A name that every file system keeps as it is."""
    return letter if letter.isascii() else f"u{ord(letter):04x}"


class SplitGame:
    """First the groups of the commonest letter, then each other letter against the best so far."""

    def __init__(self, name: str, task: Task) -> None:
        self._name, self._task = name, task
        weights = (task if task.goal.has_weights else task.unweighted()).weighted()
        ranked = commonest_first(task.start, task.words, weights)
        self._lead = task.first or ranked[0]
        self._answers = {after.start: after for after in task.after(self._lead)}
        # No letter beats one that cannot miss.
        has_rivals = not task.first and task.start.after_miss(self._lead) in self._answers
        self._letters = ranked if has_rivals else [self._lead]
        self._rivals = self._letters[1:]
        self._unsent = self._group_pieces()
        self._awaited = {at for piece in self._unsent for at in piece.positions}
        self._groups: dict[Position, Outcome] = {}
        self._tried: dict[str, Outcome] = {}
        self._done: list[Done] = []
        self._join_groups()

    def next_piece(self) -> Piece | None:
        """None while it waits for results."""
        if self._unsent:
            return self._unsent.pop(0)
        if self._awaited or not self._rivals:
            return None
        letter = self._rivals.pop(0)
        # A tie goes to the commoner letter, as it does in a local solve.
        rank = self._letters.index
        limit = min(one.cost + (rank(key) > rank(letter)) for key, one in self._tried.items())
        name = f"{self._name}.letter-{name_of(letter)}"
        return Piece(name, self._task.goal, (self._task.start,), letter, limit)

    def take(self, piece: Piece, done: Done) -> None:
        self._done.append(done)
        if piece.first:
            self._tried[piece.first] = done.outcomes[0]
            return
        self._groups.update(zip(piece.positions, done.outcomes, strict=True))
        self._awaited.difference_update(piece.positions)
        self._join_groups()

    def result(self, time_limit: float) -> Done | None:
        if len(self._tried) < len(self._letters):
            return None
        best = min((self._tried[letter] for letter in self._letters), key=lambda one: one.cost)
        outcome = replace(
            best,
            lower=min(one.lower for one in self._tried.values()),
            greedy=self._tried[self._lead].greedy,
            nodes=sum(one.nodes for one in self._tried.values()),
            canonical=False,
        )
        return Done([outcome], sum(done.seconds for done in self._done), time_limit)

    def _group_pieces(self) -> list[Piece]:
        goal, sizes = self._task.goal, {at: len(one.words) for at, one in self._answers.items()}
        batches: list[list[Position]] = []
        left = 0.0
        for at in sorted(sizes, key=lambda at: (-len(at.missed), -sizes[at], at)):
            if sizes[at] == 1 or goal.is_lost(at):
                continue
            if left <= 0:
                batches.append([])
                left = _LEAST_SHARE * len(self._task.words)
            batches[-1].append(at)
            left -= sizes[at]
        return [
            Piece(f"{self._name}.groups-{number}", goal, tuple(batch))
            for number, batch in enumerate(batches)
        ]

    def _join_groups(self) -> None:
        if self._awaited:
            return
        goal, free = self._task.goal, Outcome(0, 0, 0, 0, True, "")
        prices = [goal.cost(self._task.start, at, one.weight) for at, one in self._answers.items()]
        parts = [self._groups.get(at, free) for at in self._answers]
        cost, lower, greedy = (
            goal.total(
                price + getattr(part, field) for price, part in zip(prices, parts, strict=True)
            )
            for field in ("cost", "lower", "greedy")
        )
        letters = self._lead + "".join(part.letters for part in parts)
        nodes = sum(part.nodes for part in parts)
        self._tried[self._lead] = Outcome(cost, lower, greedy, nodes, False, letters)


class WholeGame:
    def __init__(self, piece: Piece) -> None:
        self._unsent = [piece]
        self._done: Done | None = None

    def next_piece(self) -> Piece | None:
        return self._unsent.pop() if self._unsent else None

    def take(self, piece: Piece, done: Done) -> None:
        self._done = done

    def result(self, time_limit: float) -> Done | None:
        return self._done
