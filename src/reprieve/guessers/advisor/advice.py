"""The letter most likely to win a game against a person."""

import warnings
from functools import lru_cache

from reprieve.engine import Solver
from reprieve.game import Policy, Position
from reprieve.game.task import MOST_LISTED
from reprieve.guessers.advisor import IGNORED, MAX_CLUE, look_ahead, spelling_of
from reprieve.guessers.advisor.belief import Belief, SecretModel
from reprieve.guessers.advisor.clues import Clue
from reprieve.guessers.advisor.lexicon import Lexicon, lexicon_of
from reprieve.guessers.advisor.results import Advice, LetterAdvice, Secret
from reprieve.system.errors import ReprieveError, ReprieveWarning, argument, quoted
from reprieve.words.censor import Censor

# Of letters that are about as likely to win, the likelier to hit is safer if the belief is wrong.
_WORTH_OF_A_HIT = 0.02


class Advisor:
    """The Solver's words are the user's own, and may be none. Their spelling names the language."""

    def __init__(self, solver: Solver, clue: str | None = None) -> None:
        solver.goal.require_lives("advice")
        if clue is not None and (not isinstance(clue, str) or len(clue) > MAX_CLUE):
            raise ReprieveError(
                f"{argument('clue')} must be text of up to {MAX_CLUE:,} characters,"
                f" not {quoted(clue)}"
            )
        spelling = spelling_of(solver.words.spelling.language, solver.words.spelling.accents)
        self._censor = Censor(spelling.language, solver.words.uncensored)
        lexicon = lexicon_of(spelling, solver.teller(0), cache=solver.cache)
        read = _read_clue(lexicon, spelling.apply(clue)) if clue and clue.strip() else None
        self._solver, self._understood = solver, None if read is None else read.is_understood
        self._secrets = SecretModel(lexicon, solver.words, read if self._understood else None)
        # A list may have its accents folded although its language keeps them.
        spell = solver.words.spelling.apply
        self._playable = {one for one in self._secrets.alphabet.letters if spell(one) == one}
        if self._understood is False:
            warnings.warn(f"the clue {quoted(clue)} {IGNORED}", ReprieveWarning, stacklevel=4)

    def advise(self, position: Position) -> Advice:
        position.require_playable()
        position = self._solver.goal.at(position)
        lives = max(self._solver.goal.lives_left(position), 0)
        belief = self._secrets.at(position, look_ahead.most_secrets(max(lives, 1)))
        result = self._solver.goal.result(position)
        letters = self._rank(position, belief, lives) if result == "unfinished" else []
        if result == "unfinished" and not letters:
            raise ReprieveError("every letter of the language has been guessed")
        likeliest, hidden = self._censor.shown(belief.likeliest, MOST_LISTED)
        return Advice(
            board=position.board,
            missed=self._solver.goal.missed(position),
            lives_left=lives,
            letter=letters[0].letter if letters else None,
            chance=letters[0].chance if letters else float(result == "won"),
            unlisted=_share(belief.unlisted),
            letters=letters,
            likeliest=[Secret(word, _share(belief.likeliest[word])) for word in likeliest],
            clue_understood=self._understood,
            hidden=hidden,
        )

    def chance_of(self, secret: str, position: Position) -> float:
        """That it is the secret, offensive or not. It is 0 unless it is among the likeliest."""
        return _share(self._secrets.at(position, MOST_LISTED).likeliest.get(secret, 0))

    def policy(self) -> Policy:
        """After a game is lost it plays on, as if on its last life."""

        def guess(position: Position, _: object) -> str:
            self._solver.report(len(position.board))
            lives = max(self._solver.goal.lives_left(position), 1)
            belief = self._secrets.at(position, look_ahead.most_secrets(lives))
            return "".join(one.letter for one in self._rank(position, belief, lives)[:1])

        return Policy(guess)

    def _rank(self, position: Position, belief: Belief, lives: int) -> list[LetterAdvice]:
        hits = {
            letter: _share(hit)
            for letter, hit in zip(self._secrets.alphabet.letters, belief.hits[1:], strict=False)
            if not position.has_guessed(letter) and letter in self._playable
        }
        hits = dict(sorted(hits.items(), key=lambda item: -item[1]))
        if not hits:
            return []
        goal = self._solver.goal.but(None, lives + self._solver.goal.misses(position))
        # The searches are too small to gain from threads or from the cache.
        solver = self._solver.on_one_thread().but(goal=goal, cache=False)
        chances = look_ahead.chances(solver, position, belief, hits)
        order = sorted(hits, key=lambda one: -round(chances[one] + _WORTH_OF_A_HIT * hits[one], 9))
        best = chances[order[0]]
        return [
            LetterAdvice(one, hits[one], _share(look_ahead.calibrated(min(chances[one], best))))
            for one in order
        ]


@lru_cache(maxsize=8)
def _read_clue(lexicon: Lexicon, text: str) -> Clue:
    return Clue(lexicon, text)


def _share(value: float) -> float:
    """Rounded, so that the last bits of a sum, which may differ by machine, decide nothing."""
    return min(max(round(float(value), 9), 0.0), 1.0)
