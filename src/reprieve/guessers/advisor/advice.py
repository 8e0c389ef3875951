"""The letter most likely to win a game against a person."""

import warnings
from functools import lru_cache, partial

from reprieve.engine import Job
from reprieve.game import Policy, Position
from reprieve.game.task import MOST_LISTED
from reprieve.guessers.advisor import IGNORED, MAX_CLUE, look_ahead, spelling_of
from reprieve.guessers.advisor.belief import Belief, SecretModel
from reprieve.guessers.advisor.clues import Clue
from reprieve.guessers.advisor.lexicon import Lexicon, lexicon_of
from reprieve.guessers.evaluator import Evaluator
from reprieve.guessers.results import Advice, LetterValue, LetterValues, Secret
from reprieve.system.errors import ReprieveError, ReprieveWarning, argument, quoted
from reprieve.words.censor import Censor

# Of letters that are about as likely to win, the likelier to hit is safer if the belief is wrong.
_WORTH_OF_A_HIT = 0.02
_UNHEARD_OF = 0.99  # With this chance of an unknown word, a slip is the likelier cause.


class Advisor(Evaluator):
    """Plays against a person. The job's words are the user's own, and may be none.

    Their spelling names the language.
    """

    def __init__(self, job: Job, clue: str | None = None) -> None:
        super().__init__(job)
        job.goal.require_lives("advice")
        if clue is not None and (not isinstance(clue, str) or len(clue) > MAX_CLUE):
            raise ReprieveError(
                f"{argument('clue')} must be text of up to {MAX_CLUE:,} characters,"
                f" not {quoted(clue)}"
            )
        spelling = spelling_of(job.words.spelling.language, job.words.spelling.accents)
        self._censor = Censor(spelling.language, job.words.uncensored)
        lexicon = lexicon_of(spelling, partial(job.report_learning, 0), cache=job.cache)
        read = _read_clue(lexicon, spelling.apply(clue)) if clue and clue.strip() else None
        self._understood = None if read is None else read.is_understood
        self._secrets = SecretModel(lexicon, job.words, read if self._understood else None)
        # A list may have its accents folded although its language keeps them.
        spell = job.words.spelling.apply
        self._playable = {one for one in self._secrets.alphabet.letters if spell(one) == one}
        if self._understood is False:
            warnings.warn(f"the clue {quoted(clue)} {IGNORED}", ReprieveWarning, stacklevel=4)

    def letter_values(self, position: Position) -> LetterValues:
        return LetterValues("win", self.suggest(position).letters)

    def is_unknown(self, position: Position) -> bool:
        """A list of the user's tells without a search."""
        if self.job.words:
            return super().is_unknown(position)
        at = self.job.goal.at(position)
        most = look_ahead.most_secrets(max(self.job.goal.lives_left(at), 1))
        return _share(self._secrets.at(at, most).unlisted) > _UNHEARD_OF

    def suggest(self, position: Position) -> Advice:
        position.require_playable()
        position = self.job.goal.at(position)
        lives = max(self.job.goal.lives_left(position), 0)
        belief = self._secrets.at(position, look_ahead.most_secrets(max(lives, 1)))
        result = self.job.goal.result(position)
        letters = self._rank(position, belief, lives) if result == "unfinished" else []
        if result == "unfinished" and not letters:
            raise ReprieveError("every letter of the language has been guessed")
        likeliest, hidden = self._censor.shown(belief.likeliest, MOST_LISTED)
        return Advice(
            board=position.board,
            missed=self.job.goal.missed(position),
            lives_left=lives,
            letter=letters[0].letter if letters else None,
            chance=letters[0].chance if letters else float(result == "won"),
            unlisted=_share(belief.unlisted),
            letters=letters,
            likeliest=[Secret(word, _share(belief.likeliest[word])) for word in likeliest],
            clue_understood=self._understood,
            hidden=hidden,
        )

    def chance_of(self, word: str, position: Position) -> float:
        """It is 0 unless the word is among the likeliest."""
        return _share(self._secrets.at(position, MOST_LISTED).likeliest.get(word, 0))

    def policy(self) -> Policy:
        """After a game is lost it plays on, as if on its last life."""

        def guess(position: Position, _: object) -> str:
            self.job.report(len(position.board))
            lives = max(self.job.goal.lives_left(position), 1)
            belief = self._secrets.at(position, look_ahead.most_secrets(lives))
            return "".join(one.letter for one in self._rank(position, belief, lives)[:1])

        return Policy(guess)

    def _rank(self, position: Position, belief: Belief, lives: int) -> list[LetterValue]:
        hits = {
            letter: _share(hit)
            for letter, hit in zip(self._secrets.alphabet.letters, belief.hits[1:], strict=False)
            if not position.has_guessed(letter) and letter in self._playable
        }
        hits = dict(sorted(hits.items(), key=lambda item: -item[1]))
        if not hits:
            return []
        goal = self.job.goal.with_rules(None, lives + self.job.goal.misses(position))
        # The searches are too small to gain from threads or from the cache.
        job = self.job.on_one_thread().replace(goal=goal, cache=False)
        chances = look_ahead.chances(job, position, belief, hits)
        order = sorted(hits, key=lambda one: -round(chances[one] + _WORTH_OF_A_HIT * hits[one], 9))
        best = chances[order[0]]
        return [
            LetterValue(one, hits[one], _share(look_ahead.calibrated(min(chances[one], best))))
            for one in order
        ]


@lru_cache(maxsize=8)
def _read_clue(lexicon: Lexicon, text: str) -> Clue:
    return Clue(lexicon, text)


def _share(value: float) -> float:
    """Rounded, so that the last bits of a sum, which may differ by machine, decide nothing."""
    return min(max(round(float(value), 9), 0.0), 1.0)
