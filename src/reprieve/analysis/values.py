"""The value of every letter in many positions, as data to train on."""

from dataclasses import dataclass
from operator import countOf

from reprieve.analysis.grades import SkippedRow
from reprieve.analysis.rows import Form, Row, whole_number_in
from reprieve.engine import Job
from reprieve.game import Task
from reprieve.system.errors import ReprieveError
from reprieve.system.process_memory import TooLittleMemoryError
from reprieve.words import read_start, task_at

POSITIONS = Form(
    {"board": ["pattern"], "missed": ["misses", "wrong"], "lives_left": [], "tried": []},
    needed=["board"],
    runs_on="missed",
)


@dataclass(frozen=True)
class PositionValues:
    """A value is the chance to win, the mean misses or the most misses, with best play after."""

    board: str
    missed: str
    tried: list[str]
    lives_left: int
    candidates: int
    values: dict[str, float]  # By letter, best first. Empty where no listed word fits.
    best: str  # All the letters that share the best value.
    proved: bool  # If not, the values are those of the best play found in time.


def values_of_row(job: Job, row: Row) -> PositionValues | SkippedRow:
    try:
        return _values(job, row)
    except TooLittleMemoryError:  # That is no fault of the row.
        raise
    except ReprieveError as error:
        return SkippedRow(row.line, str(error))


def _values(job: Job, row: Row) -> PositionValues:
    if row.trouble:
        raise ReprieveError(row.trouble)
    words, goal, fields = job.words, job.goal, row.fields
    position = goal.at(
        read_start(words, fields["board"], fields.get("missed", ""), tried=fields.get("tried"))
    )
    if left := whole_number_in(row, "lives_left"):
        goal = goal.with_rules(None, goal.misses(position) + left)
    goal.require_unfinished(position)
    return values_of(job, task_at(words, goal, position))


def values_of(job: Job, task: Task) -> PositionValues:
    words, goal, position = job.words, task.goal, task.start
    if task.words and not task.weight:  # As in a review: words thought impossible are all there is.
        task, job = task.unweighted(), job.replace(words=words.only(task.words))
    costs, proved = job.every_letter(task) if task.words else ({}, True)
    order, weight = sorted(sorted(costs), key=costs.__getitem__), task.weight
    scores = {cost: goal.score(cost, weight) for cost in set(costs.values())}
    least = min(scores, default=0)
    return PositionValues(
        position.board,
        goal.missed(position),
        list(position.tried),
        goal.lives_left(position),
        len(task.words),
        dict(zip(order, map(scores.__getitem__, sorted(costs.values())), strict=True)),
        "".join(order[: countOf(costs.values(), least)]),
        proved,
    )
