"""A played game beside perfect play, guess by guess."""

from collections.abc import Iterable
from dataclasses import replace

from reprieve.advisor import MAX_CLUE, advisor_for, for_people
from reprieve.analysis.verdicts import Review as Review
from reprieve.analysis.verdicts import ReviewedGuess as ReviewedGuess
from reprieve.analysis.verdicts import verdict_for
from reprieve.engine import Solver
from reprieve.game import Goal, Position, Task
from reprieve.game.guesses import read_guesses, read_secret
from reprieve.play.setters import CheatingSetter, Setter
from reprieve.words import task_at

_PASSES = 3  # Over the words of a guess: for the best letter, for the answers, and to solve those.

Turn = tuple[Position, str]  # A guess, and where it was made.


def review_game(
    solver: Solver,
    word: str,
    guesses: str | Iterable[str],
    *,
    start: Position | None = None,
    clue: str | None = None,
    cheated: bool = False,
) -> Review:
    """If the list lacks the word, perfect play on it says nothing, and the advisor judges."""
    words, goal = solver.words, solver.goal
    goal.require_lives("a review")
    secret = read_secret(word, words.spelling)
    start = start or goal.start(secret)
    made = read_guesses(guesses, start.board, words.spelling)
    turns, end = _played(goal, start, secret, made)
    listed, distinct = secret in words, list(dict.fromkeys(turns))
    judged = _by_search(solver, distinct) if listed else _by_advisor(solver, distinct, clue)
    reviewed = [replace(judged[at, guess], hit=_hits(guess, secret)) for at, guess in turns]
    return Review(secret, goal.result(end), reviewed, listed, made[len(turns) :], cheated)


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


def _by_search(solver: Solver, turns: list[Turn]) -> dict[Turn, ReviewedGuess]:
    # The last guesses are the easiest, and leave their time to the first.
    cases = [(task_at(solver.words, solver.goal, at), guess) for at, guess in turns][::-1]
    sizes = [_PASSES * len(task.words) for task, _ in cases]
    return {
        (task.start, guess): _judge(part, task, guess)
        for part, (task, guess) in solver.share(cases, sizes)
    }


def _judge(solver: Solver, task: Task, guess: str) -> ReviewedGuess:
    if not task.weight:  # The word was thought impossible, and yet here it is.
        task, solver = task.unweighted(), solver.but(words=solver.words.only(task.words))
    solver.report(task.length)
    (best,) = solver.part(0.5).best([task])
    repeated = task.start.has_guessed(guess)
    cost, proved = best.cost, True
    if guess != best.letter and not repeated:
        cost, proved = _cost_after(solver, task, guess)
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


def _cost_after(solver: Solver, task: Task, guess: str) -> tuple[int, bool]:
    """Each answer is solved by itself, as the opening book has the hard ones."""
    goal, answers = task.goal, list(task.after(guess))
    lost = sum(goal.cost(task.start, after.start, after.weight) for after in answers)
    found = solver.best([one for one in answers if len(one.words) > goal.lives_left(one.start) > 0])
    return lost + sum(best.cost for best in found), all(best.lower == best.cost for best in found)


def _by_advisor(solver: Solver, turns: list[Turn], clue: str | None) -> dict[Turn, ReviewedGuess]:
    advisor, judged = advisor_for(for_people(solver), clue), {}
    for position, guess in turns:
        solver.report(len(position.board))
        advice, repeated = advisor.advise(position), position.has_guessed(guess)
        chances = {one.letter: one.chance for one in advice.letters}
        if repeated:
            after = advice.chance
        elif len(guess) == 1:
            after = chances.get(guess, min(chances.values()))
        else:
            right = sum(one.probability for one in advice.likeliest if one.word == guess)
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
