"""What a plan achieves, found by playing every word through the referee."""

from collections.abc import Sequence

from reprieve.game import Policy, Position, referee
from reprieve.strategy.plan import Plan
from reprieve.system import gc_pause
from reprieve.system.errors import ReprieveError
from reprieve.words.censor import Censor


@gc_pause.paused()
def replay(plan: Plan) -> dict[str, int]:
    """The misses that each word takes until it is found or lost. Raises at any flaw."""
    task, goal, unused = plan.task, plan.task.goal, dict(plan.moves)
    if task.first and not unused.get(task.start, task.first).startswith(task.first):
        raise ReprieveError(f"the guess at {task.start} is not the forced one, {task.first!r}")

    def guess(position: Position, candidates: Sequence[str]) -> str:
        if position not in unused:
            raise ReprieveError(
                f"there is no move at {position}, where {_cause(plan, candidates[0])}"
            )
        letters = unused.pop(position)
        if len(letters) > 1 and not _spells(letters, position, candidates):
            raise ReprieveError(f"the guesses {letters!r} at {position} do not finish its one word")
        return letters

    ends = dict(referee.play(Policy(guess), task.start, task.words, is_lost=goal.is_lost))
    if unused:
        raise ReprieveError(f"no word reaches the move at {next(iter(unused))}")
    cost = goal.total(goal.cost(task.start, ends[w], n) for w, n in task.weighted().items())
    if cost != plan.cost:
        raise ReprieveError(f"the cost claimed is {plan.cost}, and replay gives {cost}")
    if plan.lower > cost:
        raise ReprieveError(f"the lower bound claimed, {plan.lower}, is above the cost, {cost}")
    return {word: goal.misses(end) for word, end in ends.items()}


def _spells(letters: str, position: Position, candidates: Sequence[str]) -> bool:
    return len(candidates) == 1 and "".join(sorted(letters)) == position.hidden_in(candidates)


def _cause(plan: Plan, word: str) -> str:
    steps = list(plan.line(word))
    if len(steps) == 1:
        return "every game starts"
    position, letters = steps[-2]
    is_hidden = Censor(plan.task.spelling.language).hides(word)
    return f"the guess {letters[0]!r} at {position} leads" + f" for the word {word!r}" * (
        not is_hidden
    )
