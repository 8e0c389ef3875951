"""The upper bound of a mix, by search, and the check of both bounds."""

from dataclasses import replace
from fractions import Fraction

from reprieve.engine import Job
from reprieve.equilibria.mix import Mix
from reprieve.equilibria.replay import worst_chance
from reprieve.game import Task
from reprieve.system.errors import ReprieveError
from reprieve.system.odds import Odds

_TOLERANCE = 1e-14  # Another program may have written the numbers with a digit less.


def against(task: Task, secrets: Odds) -> Task:
    """The game of a guesser who knows the setter's odds."""
    words = sorted(secrets)
    return replace(task, words=words, weights=[secrets[word] for word in words])


def best_chance(job: Job, task: Task, secrets: Odds) -> Fraction | None:
    """The most that any guesser wins against these odds. None if it is not proved in time."""
    weighted = against(task, secrets)
    if len(secrets) <= task.goal.lives_left(task.start):
        return Fraction(1)
    outcome = job.replace(cache=False).search(weighted).outcome  # A proof takes nothing on trust.
    if outcome.lower != outcome.cost:
        return None
    return 1 - Fraction(outcome.cost, weighted.weight)


def confirm(job: Job, mix: Mix, least_lost: int | None = None) -> None:
    """Raises unless the bounds claimed are those that the strategies have.

    It needs no search if a certificate has proved the weight that is lost to the setter's odds.
    """
    is_unsearched = not mix.moves and not mix.lower
    lower = 0.0 if is_unsearched else float(worst_chance(mix.task, mix.moves))
    if abs(lower - mix.lower) > _TOLERANCE:
        raise ReprieveError(f"the lower bound claimed is {mix.lower}, and replay gives {lower}")
    if least_lost is not None:
        proved = float(1 - Fraction(least_lost, sum(mix.secrets.values())))
        if proved - mix.upper > _TOLERANCE:
            raise ReprieveError(
                f"the upper bound claimed is {mix.upper}, and the certificate proves only {proved}"
            )
        return
    upper = best_chance(job, mix.task, mix.secrets)
    if upper is None:
        raise ReprieveError("the best response to the setter was not proved in time")
    if abs(upper - mix.upper) > _TOLERANCE:
        raise ReprieveError(
            f"the upper bound claimed is {mix.upper}, and the best response wins {float(upper)}"
        )
