"""A played game beside perfect play, guess by guess."""

from collections.abc import Iterable
from itertools import chain

from reprieve.analysis.verdicts import Review, ReviewedGuess, verdict_for
from reprieve.engine import Job
from reprieve.game import Position
from reprieve.game.guesses import read_guesses, read_secret
from reprieve.game.rules import HINT, MAX_LETTERS, is_hit
from reprieve.game.spelling import letters_of
from reprieve.guessers.advisor import MAX_CLUE, WITH_DICTIONARY, advisor_for, for_advice, has_advice
from reprieve.guessers.advisor.senses import dictionary_words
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
        category: str | None = None,
    ) -> Review:
        spelling = self._job.words.spelling
        secret = read_secret(word, spelling)
        start = start or self._job.goal.start(secret)
        return self._review(
            secret, read_guesses(guesses, start.board, spelling, secret), start, clue, category
        )

    def _review(
        self,
        secret: str,
        made: list[str],
        end: Position,
        clue: str | None,
        category: str | None = None,
        cheated: bool = False,
    ) -> Review:
        goal, moves, hints = self._job.goal, list[Move](), made.count(HINT)
        for guess in made:
            if guess == HINT:
                end = end.after_hint(secret)
            elif goal.result(end) == "unfinished":
                moves.append((end, guess))
                end = end.reply(guess, secret)
        listed, evaluator = secret in self._job.words, self.evaluator(secret, clue, category)
        is_exact = isinstance(evaluator, ProvedPlay)
        words = evaluator.job.words if is_exact else self._job.words
        judged, reviewed = evaluator.judge(list(dict.fromkeys(moves))), []
        for at, guess in moves:
            best, before, after, proved, could_hit = judged[at, guess]
            could_hit = could_hit or is_hit(guess, secret)
            verdict = verdict_for(before - after, could_hit=could_hit)
            reviewed.append(
                ReviewedGuess(
                    *(guess, is_hit(guess, secret), best, before, after, proved and listed),
                    verdict="repeat" if at.has_guessed(guess) else verdict,
                    board=at.board,
                    candidates=len(task_at(words, goal, at).words),
                    could_hit=could_hit,
                )
            )
        ignored = made[len(moves) + hints :]
        added, clued = is_exact and not listed, evaluator.has_clue
        return Review(
            secret, goal.result(end), reviewed, listed, ignored, cheated, added, hints, clued
        )

    def review_game(self, game: Setter) -> Review:
        if not game.over:
            raise ReprieveError("a game is reviewed once it is over")
        clue, category = ((text or "")[:MAX_CLUE] or None for text in (game.clue, game.category))
        cheated = isinstance(game, CheatingSetter)
        return self._review(str(game.word), game.moves, game.task.start, clue, category, cheated)

    def evaluator(self, secret: str, clue: str | None, category: str | None) -> Evaluator:
        """One who knows what the guesser knew. Only the advisor reads clues, or unlisted words."""
        job, words = self._job, self._job.words
        listed = secret in words
        if (clue or not listed) and has_advice(secret, words.spelling.language):
            advisor = advisor_for(for_advice(job), clue or category)
            if advisor.has_clue or not listed:
                return advisor
        if not listed:
            return ProvedPlay(job.replace(words=_with_rare_word(words, secret)))
        if category:
            own, alike = words.category(secret), words.weighted(len(secret))
            kept = {word: alike[word] for word in alike if words.category(word) == own}
            return ProvedPlay(job.replace(words=words.only(kept, kept)))
        return self._on_the_list


def _with_rare_word(words: WordList, secret: str) -> WordList:
    """For a language with no advice: the secret joins the words of its length, as the rarest."""
    language, letters = words.spelling.language, letters_of(secret)
    bundled = (
        dict.fromkeys(dictionary_words(code, len(secret), words.spelling), 1)
        for code in ([language] if language else WITH_DICTIONARY)
    )
    for weights in chain([words.weighted(len(secret))], bundled):
        fits = len(letters_of(secret + "".join(weights))) <= MAX_LETTERS
        if fits and not all(map(letters.isdisjoint, weights)):
            weights = {**weights, secret: min(filter(None, weights.values()), default=1)}
            return words.only(weights, weights)
    raise ReprieveError(
        f"{quoted(secret)} cannot be reviewed, as no listed word is like it: "
        + (f"{language} has no advice" if language else f"give its {argument('language')}")
    )
