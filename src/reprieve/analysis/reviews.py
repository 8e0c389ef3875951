"""A played game beside perfect play, guess by guess."""

from collections.abc import Iterable
from dataclasses import replace

from reprieve.analysis.verdicts import Review as Review
from reprieve.analysis.verdicts import ReviewedGuess as ReviewedGuess
from reprieve.analysis.verdicts import verdict_for
from reprieve.engine import Solver
from reprieve.engine.results import Best
from reprieve.game import Goal, Position, Task
from reprieve.game.guesses import read_guesses, read_secret
from reprieve.game.spelling import letters_of
from reprieve.guessers.advisor import MAX_CLUE, advisor_for, for_advice, has_advice
from reprieve.play.setters import CheatingSetter, Setter
from reprieve.system.errors import ReprieveError, argument, quoted
from reprieve.words import task_at

_PASSES = 3  # Over the words of a guess: for the best letter, for the answers, and to solve those.
_MOST_KEPT = 200_000

Turn = tuple[Position, str]  # A guess, and where it was made.


class Judged:
    """What is proved so far, for further reviews with the same Solver."""

    def __init__(self) -> None:
        self.guesses: dict[Turn, ReviewedGuess] = {}
        self.positions: dict[Position, Best] = {}

    def best(self, solver: Solver, tasks: list[Task]) -> list[Best]:
        unknown = [task for task in tasks if task.start not in self.positions]
        found = dict(zip((task.start for task in unknown), solver.best(unknown), strict=True))
        self.positions |= {at: best for at, best in found.items() if best.lower == best.cost}
        return [found.get(task.start) or self.positions[task.start] for task in tasks]

    def trim(self) -> None:
        if len(self.guesses) + len(self.positions) > _MOST_KEPT:
            self.guesses, self.positions = {}, {}


def review_game(
    solver: Solver,
    word: str,
    guesses: str | Iterable[str],
    *,
    start: Position | None = None,
    clue: str | None = None,
    cheated: bool = False,
    judged: Judged | None = None,
) -> Review:
    """If the list lacks the word, perfect play on it says nothing, and the advisor judges."""
    words, goal = solver.words, solver.goal
    goal.require_lives("a review")
    secret = read_secret(word, words.spelling)
    start = start or goal.start(secret)
    made = read_guesses(guesses, start.board, words.spelling)
    turns, end = _played(goal, start, secret, made)
    listed, distinct = secret in words, list(dict.fromkeys(turns))
    added = not listed and not has_advice(secret, words.spelling.language)
    if listed:
        found = _by_search(solver, distinct, judged or Judged())
    elif added:
        found = _as_if_listed(solver, distinct, secret)
    else:
        found = _by_advisor(solver, distinct, clue)
    reviewed = [replace(found[at, guess], hit=_hits(guess, secret)) for at, guess in turns]
    return Review(secret, goal.result(end), reviewed, listed, made[len(turns) :], cheated, added)


def review_of(solver: Solver, game: Setter) -> Review:
    """Of a game that is over."""
    clue = (game.clue or game.category or "")[:MAX_CLUE] or None
    cheated = isinstance(game, CheatingSetter)
    word, start = str(game.word), game.task.start
    return review_game(solver, word, game.moves, start=start, clue=clue, cheated=cheated)


def _played(goal: Goal, at: Position, secret: str, made: list[str]) -> tuple[list[Turn], Position]:
    """The guesses up to the end of the game, and its last position."""
    turns = []
    for guess in made:
        if goal.result(at) != "unfinished":
            break
        turns.append((at, guess))
        at = at.reply(guess, secret)
    return turns, at


def _hits(guess: str, secret: str) -> bool:
    return guess in secret if len(guess) == 1 else guess == secret


def _by_search(solver: Solver, turns: list[Turn], judged: Judged) -> dict[Turn, ReviewedGuess]:
    judged.trim()
    found = {turn: judged.guesses[turn] for turn in turns if turn in judged.guesses}
    new = [turn for turn in turns if turn not in found]
    # The last guesses are the easiest, and leave their time to the first.
    cases = [(task_at(solver.words, solver.goal, at), guess) for at, guess in new][::-1]
    sizes = [_PASSES * len(task.words) for task, _ in cases]
    for part, (task, guess) in solver.share(cases, sizes):
        found[task.start, guess] = _judge(part, task, guess, judged)
    judged.guesses |= {turn: one for turn, one in found.items() if one.proved}
    return found


def _judge(solver: Solver, task: Task, guess: str, judged: Judged) -> ReviewedGuess:
    if not task.weight:  # The word was thought impossible, and yet here it is.
        task, solver = task.unweighted(), solver.but(words=solver.words.only(task.words))
        judged = Judged()  # Its costs are by other weights.
    solver.report(task.length)
    (best,) = judged.best(solver.part(0.5), [task])
    repeated = task.start.has_guessed(guess)
    cost, proved = best.cost, True
    if guess != best.letter and not repeated:
        cost, proved = _cost_after(solver, task, guess, judged)
    loss = (cost - best.cost) / task.weight
    could_hit = any(_hits(guess, word) for word in task.words)
    return ReviewedGuess(
        letter=guess,
        hit=False,
        best=best.letter if loss >= 0 else guess,
        chance_before=1 - min(cost, best.cost) / task.weight,
        chance_after=1 - cost / task.weight,
        proved=best.lower == best.cost and proved,
        verdict="repeat" if repeated else verdict_for(loss, could_hit=could_hit),
        board=task.start.board,
        candidates=len(task.words),
    )


def _cost_after(solver: Solver, task: Task, guess: str, judged: Judged) -> tuple[int, bool]:
    """Each answer is solved by itself, as the opening book has the hard ones."""
    goal, answers = task.goal, list(task.after(guess))
    lost = sum(goal.cost(task.start, after.start, after.weight) for after in answers)
    risky = [one for one in answers if len(one.words) > goal.lives_left(one.start) > 0]
    found = judged.best(solver, risky)
    return lost + sum(best.cost for best in found), all(best.lower == best.cost for best in found)


def _as_if_listed(solver: Solver, turns: list[Turn], secret: str) -> dict[Turn, ReviewedGuess]:
    """The secret joins the words of its length, as one of the rarest."""
    words, language = solver.words, solver.words.spelling.language
    weights = words.weighted(len(secret))
    if all(map(letters_of(secret).isdisjoint, weights)):
        raise ReprieveError(
            f"{quoted(secret)} cannot be reviewed, as no listed word is like it: "
            + (f"{language} has no advice" if language else f"give its {argument('language')}")
        )
    weights = {**weights, secret: min(filter(None, weights.values()), default=1)}
    found = _by_search(solver.but(words=words.only(weights, weights)), turns, Judged())
    return {turn: replace(one, proved=False) for turn, one in found.items()}


def _by_advisor(solver: Solver, turns: list[Turn], clue: str | None) -> dict[Turn, ReviewedGuess]:
    advisor, judged = advisor_for(for_advice(solver), clue), {}
    for position, guess in turns:
        solver.report(len(position.board))
        advice, repeated = advisor.advise(position), position.has_guessed(guess)
        chances = {one.letter: one.chance for one in advice.letters}
        if repeated:
            after = advice.chance
        elif len(guess) == 1:
            after = chances.get(guess, min(chances.values()))
        else:
            right = advisor.chance_of(guess, position)
            after = right + (1 - right) * advisor.advise(position.after_wrong_word(guess)).chance
        after = min(after, advice.chance)
        judged[position, guess] = ReviewedGuess(
            letter=guess,
            hit=False,
            best=str(advice.letter),
            chance_before=advice.chance,
            chance_after=after,
            proved=False,
            verdict="repeat" if repeated else verdict_for(advice.chance - after, could_hit=True),
            board=position.board,
            candidates=len(task_at(solver.words, solver.goal, position).words),
        )
    return judged
