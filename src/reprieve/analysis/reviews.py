"""A played game beside perfect play, guess by guess."""

from collections.abc import Sequence
from dataclasses import dataclass

from reprieve.base.errors import ReprieveError, quoted
from reprieve.engine import Solver
from reprieve.game import Goal, Task
from reprieve.game.notation import read_sequence
from reprieve.game.rules import Position, by_shape
from reprieve.words import task_at

# The least loss of chance that earns each verdict.
_VERDICTS = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.02, "good": 0.0}
_PASSES = 3  # Over the words of a guess: for the best letter, for the answers, and to solve those.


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


def review_game(solver: Solver, word: str, guesses: str | Sequence[str]) -> Review:
    words, goal = solver.words, solver.goal
    goal.require_lives("a review")
    if not isinstance(word, str) or (secret := words.spelling.apply(word).strip()) not in words:
        raise ReprieveError(
            f"{quoted(word)} is not in the list, and a review needs one that has it"
        )
    letters = read_sequence("the guesses", guesses, words.spelling)
    positions = _positions(secret, letters, goal)
    turns = list(zip(positions, letters, strict=False))
    # The last guesses are the easiest, and leave their time to the first.
    cases = [(task_at(words, goal, at), letter) for at, letter in dict.fromkeys(turns)][::-1]
    sizes = [_PASSES * len(task.words) for task, _ in cases]
    judged = {
        (task.start, letter): _judge(part, task, letter, letter in secret)
        for part, (task, letter) in solver.share(cases, sizes)
    }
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


def _judge(solver: Solver, task: Task, letter: str, hit: bool) -> ReviewedGuess:
    if not task.weight:  # The word was thought impossible, and yet here it is.
        task, solver = task.unweighted(), solver.but(words=solver.words.only(task.words))
    solver.report(task.length)
    (best,) = solver.part(0.5).best([task])
    repeated = task.start.has_guessed(letter)
    cost, proved = best.cost, True
    if letter != best.letter and not repeated:
        cost, proved = _cost_after(solver, task, letter)
    loss = (cost - best.cost) / task.weight
    harmless = "best" if any(letter in word for word in task.words) else "good"
    verdict = next((name for name, least in _VERDICTS.items() if loss > least), harmless)
    return ReviewedGuess(
        letter=letter,
        hit=hit,
        best=best.letter if loss >= 0 else letter,
        chance_before=1 - min(cost, best.cost) / task.weight,
        chance_after=1 - cost / task.weight,
        proved=best.lower == best.cost and proved,
        verdict="repeat" if repeated else verdict,
        board=task.start.board,
        candidates=len(task.words),
    )


def _cost_after(solver: Solver, task: Task, letter: str) -> tuple[int, bool]:
    """Each answer is solved by itself, as the opening book has the hard ones."""
    goal, answers = task.goal, list(task.after(letter))
    lost = sum(goal.cost(task.start, after.start, after.weight) for after in answers)
    found = solver.best([one for one in answers if len(one.words) > goal.lives_left(one.start) > 0])
    return lost + sum(best.cost for best in found), all(best.lower == best.cost for best in found)
