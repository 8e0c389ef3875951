"""A played game beside perfect play, guess by guess."""

from collections.abc import Iterable

from reprieve.analysis.verdicts import Review, ReviewedGuess, verdict_for
from reprieve.engine import Job
from reprieve.game import Position
from reprieve.game.guesses import read_guesses, read_secret
from reprieve.game.rules import HINT, is_hit
from reprieve.game.spelling import letters_of
from reprieve.guessers.advisor import MAX_CLUE, advisor_for, for_advice, has_advice
from reprieve.guessers.evaluator import Evaluator, Move
from reprieve.guessers.proved import ProvedPlay
from reprieve.play.setters import CheatingSetter, Setter
from reprieve.system.errors import ReprieveError, argument, quoted
from reprieve.words import WordList, task_at


class Reviewer:
    """Reviews games by a job's words and rules. Later reviews start from what is proved."""

    def __init__(self, job: Job) -> None:
        job.goal.require_lives("a review")
        self._job, self._on_the_list = job, ProvedPlay(job)

    def review(
        self,
        word: str,
        guesses: str | Iterable[str],
        start: Position | None = None,
        clue: str | None = None,
    ) -> Review:
        spelling = self._job.words.spelling
        secret = read_secret(word, spelling)
        start = start or self._job.goal.start(secret)
        return self._review(
            secret, read_guesses(guesses, start.board, spelling, secret), start, clue
        )

    def _review(
        self, secret: str, made: list[str], end: Position, clue: str | None, cheated: bool = False
    ) -> Review:
        words, goal, moves, hints = self._job.words, self._job.goal, list[Move](), made.count(HINT)
        for guess in made:
            if guess == HINT:
                end = end.after_hint(secret)
            elif goal.result(end) == "unfinished":
                moves.append((end, guess))
                end = end.reply(guess, secret)
        listed = secret in words
        added = not listed and not has_advice(secret, words.spelling.language)
        evaluator = self._evaluator(secret, clue, added=added)
        judged, reviewed = evaluator.judge(list(dict.fromkeys(moves))), []
        for at, guess in moves:
            best, before, after, proved, could_hit = judged[at, guess]
            verdict = verdict_for(before - after, could_hit=could_hit)
            reviewed.append(
                ReviewedGuess(
                    *(guess, is_hit(guess, secret), best, before, after, proved and listed),
                    verdict="repeat" if at.has_guessed(guess) else verdict,
                    board=at.board,
                    candidates=len(
                        task_at(evaluator.job.words if added else words, goal, at).words
                    ),
                )
            )
        ignored = made[len(moves) + hints :]
        return Review(secret, goal.result(end), reviewed, listed, ignored, cheated, added, hints)

    def review_game(self, game: Setter) -> Review:
        if not game.over:
            raise ReprieveError("a game is reviewed once it is over")
        clue = (game.clue or game.category or "")[:MAX_CLUE] or None
        cheated = isinstance(game, CheatingSetter)
        return self._review(str(game.word), game.moves, game.task.start, clue, cheated)

    def _evaluator(self, secret: str, clue: str | None, *, added: bool) -> Evaluator:
        """If the list lacks the word, perfect play on it says nothing, and the advisor judges."""
        job = self._job
        if added:
            return ProvedPlay(job.replace(words=_with_rare_word(job.words, secret)))
        return self._on_the_list if secret in job.words else advisor_for(for_advice(job), clue)


def _with_rare_word(words: WordList, secret: str) -> WordList:
    """For a language with no advice: the secret joins the words of its length, as the rarest."""
    weights, language = words.weighted(len(secret)), words.spelling.language
    if all(map(letters_of(secret).isdisjoint, weights)):
        raise ReprieveError(
            f"{quoted(secret)} cannot be reviewed, as no listed word is like it: "
            + (f"{language} has no advice" if language else f"give its {argument('language')}")
        )
    weights = {**weights, secret: min(filter(None, weights.values()), default=1)}
    return words.only(weights, weights)
