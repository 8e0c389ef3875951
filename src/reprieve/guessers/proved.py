"""Perfect play on the job's list. Where no listed word fits, the letter model goes on."""

from collections.abc import Sequence

from reprieve.engine import Job
from reprieve.engine.results import Best, ranked
from reprieve.game import Position, Task
from reprieve.game.rules import is_hit
from reprieve.guessers.evaluator import Evaluator, Judgement, Move
from reprieve.guessers.letter_model.by_parts import PlayByParts
from reprieve.guessers.results import Hint, LetterValue, LetterValues, hint_of
from reprieve.words import task_at

_PASSES = 3  # Over the words of a guess: for the best letter, for the answers, and to solve those.
_MOST_KEPT = 200_000


class ProvedPlay(Evaluator):
    """It keeps what its reviews have proved, for the games that follow."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._judged: dict[Move, Judgement] = {}
        self._proved: dict[Position, Best] = {}

    def suggest(self, position: Position) -> Hint | None:
        return self.hint(position) if self.job.goal.result(position) == "unfinished" else None

    def hint(self, position: Position) -> Hint:
        job, task = self.job.started(), self._task_at(position)
        if not task.words:
            return PlayByParts(job).suggest(task.start)
        best = job.best(task)
        method = "exact" if best.lower == best.cost else "bounded"
        return hint_of(task, best.letter, method, job.words.likeliest(task), best)

    def letter_values(self, position: Position) -> LetterValues:
        self.job.goal.require_lives("a letter's chance to win")
        job, task = self.job.started(), self._task_at(position)
        if not (weight := task.weight):
            return PlayByParts(job).letter_values(task.start)
        # This may come from the opening book, and know more than a hurried search of each letter.
        best, hits, values = job.part(0.5).best(task), task.hits(), []
        hits |= dict.fromkeys(task.start.partial, 1.0)
        for one in ranked(job.goal, [job.search_letters(task, listed=True)]):
            cost = min(one.cost, best.cost) if one.letter == best.letter else one.cost
            chances = 1 - cost / weight, 1 - max(one.lower, best.lower) / weight
            values.append(LetterValue(one.letter, hits.get(one.letter, 0.0), *chances))
        values.sort(key=lambda value: (-value.chance, value.letter != best.letter))
        return LetterValues("win", values)

    def _task_at(self, position: Position) -> Task:
        position.require_playable()
        self.job.goal.require_unfinished(position)
        return task_at(self.job.words, self.job.goal, self.job.goal.at(position))

    def judge(self, moves: Sequence[Move]) -> dict[Move, Judgement]:
        """Within one time limit, and with a search only of the guesses that were made."""
        if len(self._judged) + len(self._proved) > _MOST_KEPT:
            self._judged, self._proved = {}, {}
        found = {move: self._judged[move] for move in moves if move in self._judged}
        # The last guesses are the easiest, and leave their time to the first.
        cases = [
            (self._task_at(at), guess) for at, guess in moves[::-1] if (at, guess) not in found
        ]
        sizes = [_PASSES * len(task.words) for task, _ in cases]
        for job, (task, guess) in self.job.share(cases, sizes):
            found[task.start, guess] = self._judge_by_search(job, task, guess)
        self._judged |= {move: one for move, one in found.items() if one.proved}
        return found

    def _judge_by_search(self, job: Job, task: Task, guess: str) -> Judgement:
        if not task.weight:  # The word was thought impossible, and yet here it is.
            equal = job.replace(words=job.words.only(task.words))
            return ProvedPlay(equal).judge([(task.start, guess)])[task.start, guess]
        job.report(task.length)
        (best,) = self._best_of(job.part(0.5), [task])
        cost, proved = best.cost, best.lower == best.cost
        if guess != best.letter and not task.start.has_guessed(guess):
            # Each answer is solved by itself, as the opening book has the hard ones.
            goal, answers = task.goal, list(task.after(guess))
            risky = [one for one in answers if len(one.words) > goal.lives_left(one.start) > 0]
            found = self._best_of(job, risky)
            cost = sum(goal.cost(task.start, one.start, one.weight) for one in answers)
            cost += sum(one.cost for one in found)
            proved = proved and all(one.lower == one.cost for one in found)
        return Judgement(
            best=best.letter if cost >= best.cost else guess,
            before=1 - min(cost, best.cost) / task.weight,
            after=1 - cost / task.weight,
            proved=proved,
            could_hit=any(is_hit(guess, word) for word in task.words),
        )

    def _best_of(self, job: Job, tasks: list[Task]) -> list[Best]:
        unknown = [task for task in tasks if task.start not in self._proved]
        found = dict(zip((task.start for task in unknown), job.best_of(unknown), strict=True))
        self._proved |= {at: best for at, best in found.items() if best.lower == best.cost}
        return [found.get(task.start) or self._proved[task.start] for task in tasks]
