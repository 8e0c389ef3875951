"""What an agent learns from: games dealt quickly, and positions with every letter's value."""

import os
import string
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import accumulate

from cachetools import LRUCache

from reprieve.analysis.positions import (
    MOST_POSITIONS,
    PLAYERS,
    TEST_SHARE,
    Sampler,
    TrainingPosition,
)
from reprieve.equilibria import MixedStrategy, as_mixed
from reprieve.game import Position, Task
from reprieve.game.guesses import read_secret
from reprieve.game.spelling import SHOWN
from reprieve.guessers.proved import ProvedPlay
from reprieve.play import word_choice
from reprieve.play.setters import CheatingSetter, FairSetter, HardSetter, RandomSetter, Setter
from reprieve.service.request import Request
from reprieve.system.errors import ReprieveError, one_of, quoted, whole_number
from reprieve.system.files import AnyPath
from reprieve.words import task_at
from reprieve.words.wordlist import choose_lengths

__all__ = ["PLAYERS", "TEST_SHARE", "TrainingPosition"]

_SETTERS: dict[str, type[RandomSetter]] = {
    "random": RandomSetter,
    "fair": FairSetter,
    "hard": HardSetter,
    "cheating": CheatingSetter,
}
_POSITIONS_KEPT = 1 << 18


class Dealer:
    """Deals games as a setter would, with its odds worked out once. It can be pickled."""

    def __init__(self, request: Request, setter: str | MixedStrategy | AnyPath) -> None:
        if not isinstance(setter, str) or (setter not in _SETTERS and os.path.exists(setter)):
            request.strategy, setter = as_mixed(setter), "random"
        self._kind = _SETTERS[one_of("the setter", setter, _SETTERS)]
        self._job, words = request.job, request.word_list
        self._lengths = choose_lengths(words.lengths, request.length, "the list")
        self._tasks, self._best = dict[Position, Task](), LRUCache[Position, str](_POSITIONS_KEPT)
        mix = request.saved and request.saved.hardest()
        self._mixed_task: Task | None = mix and mix.task
        odds = word_choice.dealt_by(mix, uncensored=words.uncensored) if mix else self._usual_odds()
        known = set(request.goal.given + SHOWN)
        self.odds = {word: odds[word] for word in odds if not known.issuperset(word)}
        self._secrets = list(self.odds)
        if not self._secrets:
            raise ReprieveError("no word has a letter left to guess")
        weights = list(self.odds.values())
        self._sums = list(accumulate(weights if any(weights) else [1] * len(weights)))
        # Lists in the Latin script agree on a to z, so an agent can move between them.
        letters, latin = set(words.alphabet), set(string.ascii_lowercase)
        self.alphabet = "".join(sorted(letters | latin if letters & latin else letters))
        self.longest, self.lives = max(self._lengths), request.goal.lives

    def _usual_odds(self) -> dict[str, int]:
        words, odds = self._job.words, dict[str, int]()
        for length in self._lengths:
            if word_choice.decent(words, length):
                unfit = word_choice.held_back(words, length)
                pool = self._kind.pool(words, length, 0).weighted(length)
                odds |= {word: weight for word, weight in pool.items() if word not in unfit}
        if not odds and words.is_screened:
            raise word_choice.nothing_to_deal()
        return odds

    def draw(self, below: Callable[[int], int]) -> str:
        """A secret. `below(n)` draws a whole number from 0 to n - 1."""
        return self._secrets[bisect(self._sums, below(self._sums[-1]))]

    def deal(self, below: Callable[[int], int]) -> Setter:
        secret, goal = self.draw(below), self._job.goal
        if self._kind is CheatingSetter:
            return CheatingSetter(
                self._job.words,
                len(secret),
                given=goal.given,
                lives=goal.lives,
                seed=below(1 << 63),
            )
        return Setter(self._mixed_task or self._task_at(goal.start(secret)), secret)

    def game_with(self, word: object) -> Setter:
        secret = read_secret(word, self._job.words.spelling)
        if len(secret) > self.longest or not set(secret) <= set(self.alphabet + SHOWN):
            raise ReprieveError(
                f"{quoted(word)} does not fit: a word has at most {self.longest} places,"
                f" and letters of {self.alphabet}"
            )
        self._job.goal.require_unfinished(start := self._job.goal.start(secret))
        return Setter(self._task_at(start), secret)

    def best_letter(self, position: Position) -> str:
        if position not in self._best:
            self._best[position] = ProvedPlay(self._job).hint(position).letter
        return self._best[position]

    def _task_at(self, start: Position) -> Task:
        if start not in self._tasks:
            self._tasks[start] = task_at(self._job.words, self._job.goal, start)
        return self._tasks[start]


def positions(
    request: Request, count: int, player: str, test_share: float
) -> Iterator[TrainingPosition]:
    """The time limit is for each."""
    count = whole_number("the count", count, 1, MOST_POSITIONS)
    sampler = Sampler(request.job, player, request.seed or 0, test_share)
    return sampler.positions(Dealer(request, "random").odds, count)
