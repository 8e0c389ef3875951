"""Checking a strategy without trusting the search that made it."""

from dataclasses import dataclass

from reprieve.atomic import AnyPath
from reprieve.engine import Progress
from reprieve.errors import ReprieveError
from reprieve.limits import Limits
from reprieve.mixed import MixedStrategy, summarise_each
from reprieve.mixed.bounds import confirm
from reprieve.mixed.mix import Mixes
from reprieve.saved import read_either
from reprieve.solver import solve_tasks
from reprieve.strategy import Strategy
from reprieve.strategy.plan import Contents
from reprieve.strategy.replay import replay


@dataclass(frozen=True)
class Replayed:
    length: int
    words: int
    cost: int


@dataclass(frozen=True)
class Bounded:
    """A length of a mixed strategy."""

    length: int
    words: int
    lower: float
    upper: float


@dataclass(frozen=True)
class Verdict:
    """True only if `valid`. Otherwise `reason` says what is wrong, and where."""

    results: list[Replayed] | list[Bounded]
    reason: str | None = None

    @property
    def valid(self) -> bool:
        return self.reason is None

    def __bool__(self) -> bool:
        return self.valid


def verify(
    strategy: Strategy | MixedStrategy | AnyPath,
    *,
    optimal: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> Verdict:
    """Replay every word, without the native core, and confirm the cost claimed.

    That shows what the strategy achieves, not that none is better. With `optimal`, a new search
    checks that too. Of a mixed strategy it recomputes both bounds, the upper one by a search.
    """
    limits = Limits.starting_now(threads, time_limit, memory)
    if isinstance(strategy, MixedStrategy):
        return check_bounds(strategy._mixes, limits)
    contents = strategy._contents if isinstance(strategy, Strategy) else read_either(strategy)
    if isinstance(contents, Mixes):
        return check_bounds(contents, limits)
    verdict = check_costs(contents)
    return check_optimal(contents, verdict, limits) if verdict and optimal else verdict


def check_bounds(mixes: Mixes, limits: Limits, progress: Progress | None = None) -> Verdict:
    for mix in mixes.games:
        try:
            confirm(mix, limits, progress)
        except ReprieveError as flaw:
            return Verdict([], f"length {mix.task.length}: {flaw}")
    results = zip(mixes.lengths, summarise_each(mixes), strict=True)
    return Verdict([Bounded(length, one.words, one.lower, one.upper) for length, one in results])


def check_costs(contents: Contents) -> Verdict:
    for plan in contents.plans:
        try:
            replay(plan)
        except ReprieveError as flaw:
            return Verdict([], f"length {plan.task.length}: {flaw}")
    results = []
    for length in contents.lengths:
        plans = contents.of_lengths(length).plans
        words = sum(len(plan.task.words) for plan in plans)
        results.append(Replayed(length, words, contents.goal.total(plan.cost for plan in plans)))
    return Verdict(results)


def check_optimal(
    contents: Contents, replayed: Verdict, limits: Limits, progress: Progress | None = None
) -> Verdict:
    searches = solve_tasks([plan.task for plan in contents.plans], limits, progress, cache=False)
    for plan, solved in zip(contents.plans, searches, strict=True):
        where, found = f"length {plan.task.length}: the cost {plan.cost}", solved.outcome
        if found.cost < plan.cost:
            return Verdict([], f"{where} is not optimal, as a new search reached {found.cost}")
        if found.lower < plan.cost:
            return Verdict([], f"{where} was not proved in time; the bound reached {found.lower}")
    return replayed
