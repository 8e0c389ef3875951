"""Checking a strategy without trusting the search that made it."""

from collections.abc import Sequence
from dataclasses import dataclass

from reprieve.certificates.checking import RefusedError, check_bounds, check_each
from reprieve.engine import Job
from reprieve.equilibria import MixedStrategy, summarise_each
from reprieve.equilibria.bounds import against, confirm
from reprieve.equilibria.mix import Mix
from reprieve.strategy import Strategy
from reprieve.strategy.plan import Plan
from reprieve.strategy.replay import replay
from reprieve.system.errors import ReprieveError
from reprieve.system.files import AnyPath
from reprieve.system.process_memory import TooLittleMemoryError


@dataclass(frozen=True)
class Replayed:
    length: int
    words: int
    cost: int


@dataclass(frozen=True)
class Certified(Replayed):
    lower: int  # What the certificate proves that no strategy can beat.
    optimal: bool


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

    results: list[Replayed] | list[Certified] | list[Bounded]
    reason: str | None = None

    @property
    def valid(self) -> bool:
        return self.reason is None

    def __bool__(self) -> bool:
        return self.valid


def check(
    job: Job,
    saved: Strategy | MixedStrategy,
    *,
    optimal: bool,
    certificate: AnyPath | None = None,
) -> Verdict:
    job = job.started().replace(cache=False)  # A stored result is one more thing to trust.
    proofs: Sequence[int | None] = [None] * len(saved.games)
    if certificate is not None and isinstance(saved, MixedStrategy):
        replies = [against(mix.task, mix.secrets) for mix in saved.games]
        try:
            proofs = check_each(job, replies, certificate)
        except RefusedError as flaw:
            return Verdict([], f"the certificate: {flaw}")
    games: Sequence[Plan | Mix] = saved.games
    for game, least_lost in zip(games, proofs, strict=True):
        job.report(game.task.length)
        try:
            confirm(job, game, least_lost) if isinstance(game, Mix) else replay(game)
        except TooLittleMemoryError:  # That says nothing against the strategy.
            raise
        except ReprieveError as flaw:
            return Verdict([], f"length {game.task.length}: {flaw}")
    if isinstance(saved, MixedStrategy):
        return _bounded(saved, optimal=optimal)
    replayed = [_replayed(saved.of_lengths(length)) for length in saved.lengths]
    verdict = Verdict(replayed)
    if certificate is not None:
        verdict = _certified(job, saved, replayed, certificate)
    if verdict and optimal and (reason := _why_not_optimal(job, saved)):
        return Verdict([], reason)
    return verdict


def _bounded(saved: MixedStrategy, *, optimal: bool) -> Verdict:
    found = zip(saved.lengths, summarise_each(saved), strict=True)
    results = [Bounded(length, one.words, one.lower, one.upper) for length, one in found]
    reasons = (
        f"length {one.length}: it is not shown to be optimal, as its bounds {one.lower} and"
        f" {one.upper} do not meet"
        for one in results
        if optimal and one.lower != one.upper
    )
    return Verdict(results, next(reasons, None))


def _certified(job: Job, saved: Strategy, replayed: list[Replayed], path: AnyPath) -> Verdict:
    try:
        lower = check_bounds(job, saved, path)
    except RefusedError as flaw:
        return Verdict([], f"the certificate: {flaw}")
    results = [
        Certified(one.length, one.words, one.cost, lower[one.length], lower[one.length] == one.cost)
        for one in replayed
    ]
    reasons = (
        f"length {one.length}: the cost {one.cost} is not shown to be optimal, as the certificate"
        f" proves only that none is below {one.lower}"
        for one in results
        if not one.optimal
    )
    return Verdict(results, next(reasons, None))


def _replayed(saved: Strategy) -> Replayed:
    words = sum(len(task.words) for task in saved.tasks)
    return Replayed(saved.lengths[0], words, saved.goal.total(plan.cost for plan in saved.games))


def _why_not_optimal(job: Job, saved: Strategy) -> str | None:
    for plan, (_, found, _) in zip(saved.games, job.search_each(saved.tasks), strict=True):
        where = f"length {plan.task.length}: the cost {plan.cost}"
        if found.cost < plan.cost:
            return f"{where} is not optimal, as a new search reached {found.cost}"
        if found.lower < plan.cost:
            return f"{where} was not proved in time; the bound reached {found.lower}"
    return None
