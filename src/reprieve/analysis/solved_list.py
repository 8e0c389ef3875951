"""A whole list, solved a length at a time, to be looked into afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass

from reprieve.engine import Job, Solved
from reprieve.engine.results import joined, solution_of
from reprieve.game import BLANK, by_length
from reprieve.game.notation import read_slots
from reprieve.play.matches import Match
from reprieve.play.scores import Ranking
from reprieve.strategy import Strategy
from reprieve.strategy.forms import Entry, Tree
from reprieve.strategy.replay import replay
from reprieve.words import WordList, tasks_for

MOST_HARD_WORDS = 40
_LISTED = 12  # Of the words of a branch.

_Replayed = tuple[Tree, dict[str, int]]  # With each word's misses.


@dataclass(frozen=True)
class SolvedLength:
    """The scores are win rates, mean misses or most misses, as the objective has it."""

    length: int
    words: int
    first: str
    score: float
    bound: float  # What no strategy can beat.
    greedy: float
    proved: bool
    boards: list[str]  # Where play starts: one for each shape.


@dataclass(frozen=True)
class Branch:
    """A position of the strategy."""

    board: str
    missed: str
    letter: str | None  # None where the game is lost.
    candidates: int
    wins: int
    words: list[str]  # The weightiest first.
    hidden: int  # The offensive words that `words` leaves out.
    score: float  # Of the games that pass through it, from their start, as in `SolvedLength`.
    completed: str | None  # The word that `letter` may finish, unless that is offensive.


class SolvedList:
    def __init__(self, words: WordList, saved: Strategy | None = None) -> None:
        """With a `saved` strategy there is nothing to run."""
        self._censor, self.ranking = words.censor, Ranking(MOST_HARD_WORDS, words)
        self._solved: list[Solved] = []
        self._saved, self._list_sha256 = saved, words.sha256
        self._opened: tuple[int, Strategy, dict[str, _Replayed]] | None = None  # It is large.

    def run(self, job: Job) -> Iterator[SolvedLength]:
        """The easy lengths go first, and leave their time to the hard ones."""
        goal, tasks = job.goal, tasks_for(job.words, job.goal)
        lengths = sorted(by_length(tasks, tasks), key=lambda shapes: shapes[0].difficulty)
        for part, shapes in job.share(lengths):
            job.report(length := shapes[0].length)
            solved = list(part.search_each(shapes))
            self._solved += solved
            found = joined(list(map(solution_of, solved)))
            yield SolvedLength(
                length=length,
                words=found.words,
                first=found.first or "",
                score=goal.score(found.cost, found.weight),
                bound=goal.score(found.lower, found.weight),
                greedy=goal.score(found.greedy, found.weight),
                proved=found.proved,
                boards=[task.start.board for task in shapes if not self._censor.hides_start(task)],
            )
            for games in Match(job, saved=found.strategy).against_all():
                self.ranking.add(games)

    def strategy(self) -> Strategy:
        plans = sorted(map(Solved.plan, self._solved), key=lambda plan: plan.task.length)
        return self._saved or Strategy(plans, self._list_sha256)

    def branch(self, board: str, missed: str) -> list[Branch]:
        """A position of the strategy, and then the unfinished ones that its guess leads to."""
        task = self._saved.tasks[0] if self._saved else self._solved[0].task
        position = task.goal.at(read_slots(board, missed, task.spelling))
        length, opened = len(position.board), self._opened
        if opened is None or opened[0] != length:
            opened = self._opened = length, self.strategy().of_lengths(length), {}
        _, strategy, trees = opened
        plan, letters = strategy.locate(position)
        if plan.task.start.board not in trees:
            trees[plan.task.start.board] = Tree(plan, self._censor), replay(plan)
        tree, misses = trees[plan.task.start.board]
        return [_branch(entry, misses) for entry in tree.entries(position, letters, 1)]


def _branch(entry: Entry, misses: dict[str, int]) -> Branch:
    task, goal = entry.task.at(entry.position), entry.task.goal
    task = task if task.weight else task.unweighted()
    cost = goal.total(
        (misses[word] >= goal.lives if goal.has_lives else misses[word])
        * (weight if goal.has_weights else 1)
        for word, weight in task.weighted().items()
    )
    word = entry.position.board.replace(BLANK, entry.letter)
    likeliest, hidden = entry.censor.shown(task.by_weight(), _LISTED)
    return Branch(
        *(entry.position.board, goal.missed(entry.position), entry.letter or None),
        candidates=len(entry.candidates),
        wins=entry.wins,
        words=likeliest,
        hidden=hidden,
        score=goal.score(cost, task.weight),
        completed=word if word in entry.candidates and not entry.censor.hides(word) else None,
    )
