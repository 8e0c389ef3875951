"""What a plan achieves, found by playing every word through the referee."""

from collections.abc import Sequence

from reprieve import referee
from reprieve.errors import ReprieveError
from reprieve.rules import Position
from reprieve.strategy.plan import Plan


def replay(plan: Plan) -> dict[str, int]:
    """The misses that each word takes until it is found or lost. Raises at any flaw."""
    task = plan.task
    unused = dict(plan.moves)
    if task.first and not unused.get(task.start, task.first).startswith(task.first):
        raise ReprieveError(f"the guess at {task.start} is not the forced one, {task.first!r}")

    def player(position: Position, candidates: Sequence[str]) -> str:
        if task.goal.is_lost(position):
            return ""
        if position not in unused:
            raise ReprieveError(
                f"there is no move at {position}, where {_cause(plan, candidates[0])}"
            )
        letters = unused.pop(position)
        if len(letters) > 1 and not _spells(letters, position, candidates):
            raise ReprieveError(f"the guesses {letters!r} at {position} do not finish its one word")
        return letters

    misses = {word: len(end.missed) for word, end in referee.play(player, task.start, task.words)}
    if unused:
        raise ReprieveError(f"no word reaches the move at {next(iter(unused))}")
    cost = _cost_of(plan, misses)
    if cost != plan.cost:
        raise ReprieveError(f"the cost claimed is {plan.cost}, and replay gives {cost}")
    if plan.lower > cost:
        raise ReprieveError(f"the lower bound claimed, {plan.lower}, is above the cost, {cost}")
    return misses


def _spells(letters: str, position: Position, candidates: Sequence[str]) -> bool:
    hidden = set(candidates[0]).difference(position.board)
    return len(candidates) == 1 and sorted(letters) == sorted(hidden)


def _cause(plan: Plan, word: str) -> str:
    steps = list(plan.line(word))
    if len(steps) == 1:
        return "every game starts"
    position, letters = steps[-2]
    return f"the guess {letters[0]!r} at {position} leads for the word {word!r}"


def _cost_of(plan: Plan, misses: dict[str, int]) -> int:
    task, before = plan.task, len(plan.task.start.missed)
    if task.goal.objective == "worst-case":
        return max(misses.values()) - before
    weights = task.weighted().items()
    if task.goal.objective == "misses":
        return sum(weight * (misses[word] - before) for word, weight in weights)
    return sum(weight for word, weight in weights if misses[word] >= task.goal.lives)
