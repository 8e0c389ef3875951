"""The letter most likely to win a game against a person."""

from collections.abc import Iterator
from itertools import islice

from reprieve.engine import Job
from reprieve.game import Goal, Policy, Position
from reprieve.game.task import MOST_LISTED
from reprieve.guessers.advisor import look_ahead
from reprieve.guessers.advisor.belief import Belief, SecretModel
from reprieve.guessers.advisor.chances import Turn
from reprieve.guessers.advisor.known import KnownWords
from reprieve.guessers.advisor.reasons import reason_for
from reprieve.guessers.evaluator import Evaluator
from reprieve.guessers.results import Advice, LetterValue, LetterValues, LikelySecret
from reprieve.system.errors import ReprieveError
from reprieve.words import task_at
from reprieve.words.censor import Censor

_MOST_IN_A_REASON = 50
_UNHEARD_OF = 0.99  # With this chance of an unknown word, a slip is the likelier cause.


class Advisor(Evaluator):
    """Plays against a person. The job's words are the user's own, and may be none.

    Their spelling names the language.
    """

    def __init__(self, job: Job, clue: str | None = None) -> None:
        super().__init__(job)
        job.goal.require_lives("advice")
        self._known = known = KnownWords(job, clue)
        self.has_clue = known.clue is not None
        self._censor = Censor(known.lexicon.spelling.language, job.words.uncensored)
        self._secrets = SecretModel(known.lexicon, job.words, known.clue)
        # A list may have its accents folded although its language keeps them.
        spell = job.words.spelling.apply
        self._playable = {one for one in self._secrets.alphabet.letters if spell(one) == one}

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
        letters = self._rank(position, lives) if result == "unfinished" else []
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
            likeliest=[
                LikelySecret(word, _share(belief.likeliest[word]), self._secrets.is_known(word))
                for word in likeliest
            ],
            clue_understood=self._known.clue_understood,
            hidden=hidden,
            reason=reason_for(position, letters, self._to_be_named(belief)),
        )

    def _to_be_named(self, belief: Belief) -> Iterator[tuple[str, float]]:
        for word, chance in islice(belief.likeliest.items(), _MOST_IN_A_REASON):
            if self._secrets.is_known(word) and not self._censor.hides(word):
                yield word, chance

    def count_fitting(self, position: Position) -> int:
        return len(
            {*self._known.fitting(position).words, *task_at(self.job.words, Goal(), position).words}
        )

    def chance_of(self, word: str, position: Position) -> float:
        """It is 0 unless the word is among the likeliest."""
        return _share(self._secrets.at(position, MOST_LISTED).likeliest.get(word, 0))

    def policy(self) -> Policy:
        """After a game is lost it plays on, as if on its last life."""

        def guess(position: Position, _: object) -> str:
            self.job.report(len(position.board))
            lives = max(self.job.goal.lives_left(position), 1)
            return "".join(one.letter for one in self._rank(position, lives)[:1])

        return Policy(guess)

    def turn(self, position: Position, lives: int) -> Turn | None:
        """None if no letter is left."""
        belief = self._secrets.at(position, look_ahead.most_secrets(lives))
        hits = {
            letter: _share(hit)
            for letter, hit in zip(self._secrets.alphabet.letters, belief.hits[1:], strict=False)
            if not position.has_guessed(letter) and letter in self._playable
        }
        hits = dict(sorted(hits.items(), key=lambda item: -item[1]))
        if not hits:
            return None
        goal = self.job.goal.with_rules(None, lives + self.job.goal.misses(position))
        # The searches are too small to gain from threads or from the cache.
        job = self.job.on_one_thread().replace(goal=goal, cache=False)
        outlook = look_ahead.outlook(job, position, belief, hits)
        return Turn(position, lives, belief, hits, outlook, self.has_clue)

    def _rank(self, position: Position, lives: int) -> list[LetterValue]:
        if not (turn := self.turn(position, lives)):
            return []
        order = sorted(turn.hits, key=lambda one: -turn.worth(one))
        if position.partial:  # These are free. The likeliest to stand in a blank goes first.
            again = look_ahead.task_of(self.job, position, turn.belief).shown_again()
            first = [one for one in [*again, *position.partial] if one in turn.hits]
            order = list(dict.fromkeys(first + order))
        chances = turn.chances(order[0])
        return [LetterValue(one, turn.hits[one], _share(chances[one])) for one in order]


def _share(value: float) -> float:
    """Rounded, so that the last bits of a sum, which may differ by machine, decide nothing."""
    return min(max(round(float(value), 9), 0.0), 1.0)
