"""Positions from seeded games, each with every letter's value, as data to train on."""

import hashlib
import math
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from reprieve.analysis.values import PositionValues, values_of
from reprieve.engine import Job
from reprieve.game import Position, Task
from reprieve.system.errors import ReprieveWarning, fraction, one_of
from reprieve.system.odds import generator
from reprieve.words import task_at

PLAYERS = ("optimal", "greedy", "random")
TEST_SHARE = 0.1
MOST_POSITIONS = 10_000_000
_FEW_WORDS = 60  # To sift them is quicker than to ask the list's index.


@dataclass(frozen=True)
class TrainingPosition(PositionValues):
    hits: dict[str, float]  # Each letter's chance to hit, in the order of `values`.
    secret: str  # Of the first game that came here.
    split: str  # "train" or "test".


class Sampler:
    def __init__(self, job: Job, player: str, seed: int, test_share: float) -> None:
        self._test_share = fraction("the test share", test_share)
        self._job, self._player = job, one_of("the player", player, PLAYERS)
        self._source = generator(seed, "positions")

    def positions(self, secrets: Mapping[str, int], count: int) -> Iterator[TrainingPosition]:
        """Fewer if play reaches no more. One length follows another, as each has its own tables."""
        left, by_length = count, dict[int, dict[str, int]]()
        for secret, weight in secrets.items():
            by_length.setdefault(len(secret), {})[secret] = weight
        odds = {length: sum(some.values()) or 1 for length, some in by_length.items()}
        coming = {length: self._of_length(some) for length, some in by_length.items()}
        while left and odds:
            shares = Counter(self._source.choices(list(odds), list(odds.values()), k=left))
            for length, share in sorted(shares.items()):
                before = left
                for position in islice(coming[length], share):
                    left -= 1
                    yield position
                if before - left < share:
                    del odds[length]
        if left:
            message = f"{self._player} play reached only {count - left:,} different positions"
            warnings.warn(message, ReprieveWarning, stacklevel=2)

    def _of_length(self, secrets: Mapping[str, int]) -> Iterator[TrainingPosition]:
        goal, seen = self._job.goal, dict[Position, str]()
        while True:
            known = len(seen)
            for secret in self._shuffled(secrets):
                at, task, split = goal.start(secret), None, self._split(secret)
                while goal.result(at) == "unfinished":
                    if at not in seen:
                        task = self._task_at(at, task)
                        yield (found := self._valued(task, secret, split))
                        seen[at] = self._choices(found)
                    letter = self._source.choice(seen[at]) if seen[at][1:] else seen[at]
                    at = at.reply(letter, secret)
            if len(seen) == known or self._player != "random":
                return

    def _task_at(self, at: Position, earlier: Task | None) -> Task:
        if earlier is None or len(earlier.words) > _FEW_WORDS:
            return task_at(self._job.words, self._job.goal, at)
        if len(earlier.words) > 1:
            return earlier.at(at)
        # Most positions have only the secret left, which is sure to fit.
        return Task(earlier.goal, at, earlier.words, earlier.weights, "", earlier.spelling)

    def _shuffled(self, secrets: Mapping[str, int]) -> list[str]:
        """As if drawn one by one, by weight (Efraimidis and Spirakis, 2006)."""
        draw = self._source.expovariate
        return sorted(secrets, key=lambda word: draw(secrets[word]) if secrets[word] else math.inf)

    def _valued(self, task: Task, secret: str, split: str) -> TrainingPosition:
        found = values_of(self._job, task)
        hits = (
            dict.fromkeys(found.values, 0.0) | (task if task.weight else task.unweighted()).hits()
        )
        return TrainingPosition(**vars(found), hits=hits, secret=secret, split=split)

    def _split(self, secret: str) -> str:
        """By the word alone, so that runs with other seeds or players agree."""
        place = int.from_bytes(hashlib.sha256(secret.encode()).digest()[:6])
        return "test" if place < self._test_share * 2**48 else "train"

    def _choices(self, found: TrainingPosition) -> str:
        if self._player == "random":
            return "".join(found.values)
        letters = found.best if self._player == "optimal" else sorted(found.values)
        return max(letters, key=found.hits.__getitem__)
