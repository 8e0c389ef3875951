"""A played game beside perfect play, guess by guess."""

from collections.abc import Sequence
from dataclasses import dataclass

from reprieve import book
from reprieve.engine import Progress
from reprieve.errors import ReprieveError, quoted
from reprieve.hints import advise
from reprieve.limits import Limits
from reprieve.notation import read_sequence
from reprieve.rules import DEFAULT_LIVES, Goal, Position, by_shape
from reprieve.solver import solve_tasks
from reprieve.task import Task, task_at
from reprieve.words import Source, WordList, load_words

# The least loss of chance that earns each verdict.
_VERDICTS = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.02, "good": 0.0}


@dataclass(frozen=True)
class ReviewedGuess:
    """Both chances are with best play, and are taken before the guess's answer is known."""

    letter: str
    hit: bool
    best: str  # As a hint gives it. Others may be as good.
    chance_before: float
    chance_after: float
    proved: bool
    verdict: str  # "best", "good", "inaccuracy", "mistake", "blunder" or "repeat".
    board: str
    candidates: int

    @property
    def loss(self) -> float:
        return self.chance_before - self.chance_after


@dataclass(frozen=True)
class Review:
    word: str
    result: str  # "won", "lost" or "unfinished".
    guesses: list[ReviewedGuess]

    @property
    def worst(self) -> int | None:
        """The index of the guess that threw most away, if any threw something away."""
        losses = [guess.loss for guess in self.guesses]
        return losses.index(max(losses)) if any(losses) else None

    @property
    def summary(self) -> str:
        doubt = " That is not proved." * (not all(guess.proved for guess in self.guesses))
        if (index := self.worst) is None:
            luck = " The loss was bad luck." * (self.result == "lost")
            return f"No guess gave up any chance to win.{luck}{doubt}"
        worst = self.guesses[index]
        is_fatal = self.result == "lost" and worst.verdict != "good"
        return (
            f"{'The game was thrown away at' if is_fatal else 'The costliest was'} guess"
            f" {index + 1}: {worst.letter} in place of {worst.best} took the chance to win"
            f" from {worst.chance_before:.1%} to {worst.chance_after:.1%}.{doubt}"
        )


def review(
    word: str,
    guesses: str | Sequence[str],
    words: Source = "english",
    *,
    lives: int = DEFAULT_LIVES,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
) -> Review:
    """Score the guesses, in the order made, against a perfect player who knows the list."""
    limits = Limits.starting_now(threads, time_limit, memory)
    return review_game(load_words(words), Goal("wins", lives), word, guesses, limits, cache=cache)


def review_game(
    words: WordList,
    goal: Goal,
    word: str,
    guesses: str | Sequence[str],
    limits: Limits,
    progress: Progress | None = None,
    *,
    cache: bool,
) -> Review:
    if not isinstance(word, str) or (secret := words._spelling.apply(word).strip()) not in words:
        raise ReprieveError(
            f"{quoted(word)} is not in the list, and a review needs one that has it"
        )
    letters = read_sequence("the guesses", guesses, words._spelling)
    positions = _positions(secret, letters, goal)
    turns = list(zip(positions, letters, strict=False))
    distinct, judged = list(dict.fromkeys(turns)), {}
    while distinct:  # The last guesses are the easiest, and leave their time to the first.
        part, (position, letter) = limits.part(1 / len(distinct)), distinct.pop()
        task = task_at(words, goal, position)
        judged[position, letter] = _judge(task, letter, letter in secret, part, progress, cache)
    return Review(secret, goal.result(positions[-1]), [judged[turn] for turn in turns])


def _positions(secret: str, letters: str, goal: Goal) -> list[Position]:
    """Before each guess, and after the last."""
    positions = [Position(*by_shape([secret]))]
    for made, letter in enumerate(letters):
        position = positions[-1]
        if (result := goal.result(position)) != "unfinished":
            how = f"lost (lives: {goal.lives})" if result == "lost" else result
            raise ReprieveError(
                f"the game was {how} at guess {made}, so {quoted(letters[made:])} is too many"
            )
        positions += (
            [position] if position.has_guessed(letter) else position.answers(letter, [secret])
        )
    return positions


def _judge(
    task: Task, letter: str, hit: bool, limits: Limits, progress: Progress | None, cache: bool
) -> ReviewedGuess:
    if not any(task.weights):  # The word was thought impossible, and yet here it is.
        task = Task(task.goal, task.start, task.words, [1] * len(task.words))
    hint = advise(task, limits.part(0.5), progress, cache=cache)
    assert hint.cost is not None
    repeated = task.start.has_guessed(letter)
    cost, proved = hint.cost, True
    if letter != hint.letter and not repeated:
        cost, proved = _cost_after(task, letter, limits, progress, cache)
    loss = (cost - hint.cost) / hint.weight
    harmless = "best" if any(letter in word for word in task.words) else "good"
    verdict = next((name for name, least in _VERDICTS.items() if loss > least), harmless)
    return ReviewedGuess(
        letter=letter,
        hit=hit,
        best=hint.letter if loss >= 0 else letter,
        chance_before=1 - min(cost, hint.cost) / hint.weight,
        chance_after=1 - cost / hint.weight,
        proved=hint.proved and proved,
        verdict="repeat" if repeated else verdict,
        board=task.start.board,
        candidates=len(task.words),
    )


def _cost_after(
    task: Task, letter: str, limits: Limits, progress: Progress | None, cache: bool
) -> tuple[int, bool]:
    """Each answer is solved by itself, as the opening book has the hard ones."""
    weights, cost, searched = task.weighted(), 0, []
    for position, words in task.start.answers(letter, task.words).items():
        after = Task(task.goal, position, words, [weights[word] for word in words])
        if task.goal.is_lost(position):
            cost += sum(after.weights)
        elif cache and (entry := book.look_up(after)):
            cost += entry.cost
        elif len(words) > task.goal.lives_left(position):
            searched.append(after)
    outcomes = [solved.outcome for solved in solve_tasks(searched, limits, progress, cache=cache)]
    proved = all(outcome.lower == outcome.cost for outcome in outcomes)
    return cost + sum(outcome.cost for outcome in outcomes), proved
