"""Keeps what is better in the file that a strategy is about to replace."""

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from reprieve.game import Task
from reprieve.strategy import document, file
from reprieve.strategy.plan import Plan
from reprieve.strategy.replay import replay
from reprieve.system.errors import ReprieveError, ReprieveWarning
from reprieve.system.files import AnyPath, path_name
from reprieve.system.process_memory import TooLittleMemoryError

_Game = TypeVar("_Game")


def games_in(path: AnyPath, parse: Callable[[document.Document], list[_Game]]) -> list[_Game]:
    """There are none in a file that is absent, damaged or of another kind."""
    try:
        return parse(document.load(path)) if os.path.exists(path) else []
    except TooLittleMemoryError:
        raise
    except ReprieveError:
        return []


def is_same_problem(one: Task, other: Task) -> bool:
    """Whatever the lives or the weights are, where those play no part."""
    if not one.goal.has_lives:
        one = replace(one, goal=replace(one.goal, lives=other.goal.lives))
    return one == other if one.goal.has_weights else one.unweighted() == other.unweighted()


def with_better_plans(plans: Sequence[Plan], path: AnyPath) -> Sequence[Plan]:
    """Each game gets the lower of the two costs, and the higher of the two bounds."""
    if all(plan.lower == plan.cost for plan in plans):
        return plans
    earlier = {plan.task.start: plan for plan in games_in(path, file.parse)}
    best = [_better(plan, earlier.get(plan.task.start)) for plan in plans]
    mention_kept((new.task for new, one in zip(plans, best, strict=True) if one is not new), path)
    return best


def _better(new: Plan, old: Plan | None) -> Plan:
    if not (old and is_same_problem(old.task, new.task)):
        return new
    is_better = old.cost < new.cost or old.lower > new.lower
    if not is_better or max(old.lower, new.lower) > min(old.cost, new.cost):
        return new
    try:
        replay(old)
    except ReprieveError:
        return new
    cheaper = old if old.cost <= new.cost else new
    return replace(cheaper, task=new.task, lower=max(old.lower, new.lower))


def mention_kept(tasks: Iterable[Task], path: AnyPath) -> None:
    if lengths := ", ".join(map(str, sorted({task.length for task in tasks}))):
        message = f"{path_name(path)!r} had a better result for length {lengths}, which is kept"
        warnings.warn(message, ReprieveWarning, stacklevel=4)
