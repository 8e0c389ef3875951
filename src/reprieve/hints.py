"""The best letter at one position."""

from dataclasses import dataclass, field

from reprieve import book
from reprieve.atomic import AnyPath
from reprieve.chance import draw, generator
from reprieve.engine import Progress
from reprieve.errors import ReprieveError
from reprieve.limits import Limits
from reprieve.mixed import MixedStrategy, mixes_of
from reprieve.mixed.mix import Mixes
from reprieve.mixed.odds import shares
from reprieve.rules import DEFAULT_LIVES, Goal, Position
from reprieve.solver import solve_tasks
from reprieve.task import Task, read_start, require_words, task_at
from reprieve.unlisted import Learning, Part, Reckoner
from reprieve.words import Source, WordList, load_words

DEFAULT_SECONDS = 5.0
_LEARNING_TIME = 0.6  # The part of the time limit that learning a letter model may take.


@dataclass(frozen=True)
class Hint:
    """`cost` and `lower` count from this position on."""

    board: str
    missed: str
    lives_left: int
    candidates: int
    weight: int
    letter: str
    method: str  # "exact", "bounded" (out of time), "model" (no listed word fits) or "mixed".
    cost: int | None  # None for the last two.
    lower: int | None
    chance: float | None  # To win with the strategy in hand; None for the other objectives.
    likeliest: list[str]
    parts: list[Part] = field(default_factory=list)  # What the model made of each word.
    probabilities: dict[str, float] = field(default_factory=dict)  # What a mix drew from.

    @property
    def proved(self) -> bool:
        return self.method == "exact"


def hint(
    board: str,
    missed: str = "",
    words: Source = "english",
    *,
    length: int | None = None,
    lives: int = DEFAULT_LIVES,
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = DEFAULT_SECONDS,
    memory: int | str | None = None,
    cache: bool = True,
    strategy: MixedStrategy | AnyPath | None = None,
    seed: int | None = None,
) -> Hint:
    """The best letter to guess now. Of equally good letters it gives the one likeliest to hit.

    Only the board `**` needs a `length`. With a mixed `strategy` the letter is drawn from it, for
    its own words and rules.
    """
    if board is None:
        raise ReprieveError("a hint needs a board")
    limits = Limits.starting_now(threads, time_limit, memory)
    goal = Goal(objective, lives)
    if strategy is not None:
        mixes = mixes_of(strategy).of_lengths(length)
        if goal != Goal():
            mixes.goal.require_same(objective, lives)
        listed = mixes.words() if words == "english" else load_words(words)
        require_words(listed, mixes.tasks)
        return drawn_hint(mixes, read_start(listed, board, missed, length), seed)
    listed = load_words(words)
    return hint_at(listed, goal, read_start(listed, board, missed, length), limits, cache=cache)


def hint_at(
    words: WordList,
    goal: Goal,
    position: Position,
    limits: Limits,
    progress: Progress | None = None,
    learning: Learning | None = None,
    *,
    cache: bool,
) -> Hint:
    goal.require_unfinished(position)
    task = task_at(words, goal, position)
    if task.words:
        return advise(task, limits, progress, cache=cache)
    chances, parts = reckoner_within(words, limits, learning, cache=cache).reckon(position)
    if not chances:
        raise ReprieveError("no listed word fits, and every letter of the list has been guessed")
    return Hint(
        board=position.board,
        missed=position.missed,
        lives_left=goal.lives_left(position),
        candidates=0,
        weight=0,
        letter=next(iter(chances)),
        method="model",
        cost=None,
        lower=None,
        chance=None,
        likeliest=[],
        parts=parts,
    )


def drawn_hint(mixes: Mixes, position: Position, seed: int | None) -> Hint:
    mix, candidates = mixes.locate(position)
    odds = mix.odds(position, candidates)
    here = Task(mixes.goal, position, candidates, [mix.secrets.get(w, 0) for w in candidates])
    return Hint(
        board=position.board,
        missed=position.missed,
        lives_left=mixes.goal.lives_left(position),
        candidates=len(candidates),
        weight=len(candidates),
        letter=draw(odds, generator(seed, position)),
        method="mixed",
        cost=None,
        lower=None,
        chance=None,
        likeliest=here.likeliest(),
        probabilities=shares(odds),
    )


def reckoner_within(
    words: WordList, limits: Limits, learning: Learning | None = None, *, cache: bool
) -> Reckoner:
    return Reckoner(words, _LEARNING_TIME * limits.seconds_left(), learning, cache=cache)


def advise(task: Task, limits: Limits, progress: Progress | None = None, *, cache: bool) -> Hint:
    if cache and (entry := book.look_up(task)):
        letter, cost, lower = entry.letter, entry.cost, entry.cost
    else:
        outcome = next(solve_tasks([task], limits, progress, cache=cache)).outcome
        letter, cost, lower = outcome.first(task), outcome.cost, outcome.lower
    weight = sum(task.weights)
    return Hint(
        board=task.start.board,
        missed=task.start.missed,
        lives_left=task.goal.lives_left(task.start),
        candidates=len(task.words),
        weight=weight,
        letter=letter,
        method="exact" if lower == cost else "bounded",
        cost=cost,
        lower=lower,
        chance=1 - cost / weight if task.goal.objective == "wins" and weight else None,
        likeliest=task.likeliest(),
    )
