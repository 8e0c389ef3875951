"""The entries that the advisor knows, for those who want words and no advice."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from reprieve.engine import Job
from reprieve.game import BLANK, Position
from reprieve.game.spelling import MAX_LENGTH
from reprieve.guessers.advisor import spelling_of
from reprieve.guessers.advisor.clues import read_clue
from reprieve.guessers.advisor.columns import Alphabet
from reprieve.guessers.advisor.lexicon import lexicon_of
from reprieve.guessers.results import Fitting


class KnownWords:
    """In the language of the job's words, which is English unless they name another."""

    def __init__(self, job: Job, clue: str | None = None) -> None:
        spelling = spelling_of(job.words.spelling.language, job.words.spelling.accents)
        self.lexicon = lexicon_of(spelling, partial(job.report_learning, 0), cache=job.cache)
        self.clue, self.clue_understood = read_clue(self.lexicon, clue)
        self._alphabet = Alphabet(self.lexicon.letters)
        self._is_decent = "offensive" in job.words.origin.excluded

    def fitting(self, position: Position, holding: str = "") -> Fitting:
        """With the chance that a setter picks each, the greatest first."""
        length, alphabet = len(position.board), self._alphabet
        if length > MAX_LENGTH or not set(holding) <= set(alphabet.letters):
            return Fitting([], [], set())
        pattern, wanted = alphabet.pattern(position.board), np.uint64(alphabet.mask(holding))
        fits = self.lexicon.column(length).fitting(pattern, alphabet.mask(position.guessed))
        kept = fits.masks & wanted == wanted
        is_unfit = self.lexicon.flags("offensive", length)[fits.places]
        if self._is_decent:
            kept &= ~is_unfit
        for word in position.tried:
            if len(word) == length:
                kept &= (fits.rows != alphabet.pattern(word)).any(1)
        places, chances = fits.places[kept], fits.chance[kept]
        if self.clue and len(places):
            chances = chances * self.clue.factors(length)[places]
        order = np.argsort(-chances, kind="stable")
        words = alphabet.decode(fits.rows[kept][order], position.board)
        unfit = {words[at] for at in np.flatnonzero(is_unfit[kept][order]).tolist()}
        return Fitting(words, chances[order].tolist(), unfit)

    def commoner_than(self, least: float, length: int, *, plain: bool = False) -> dict[str, float]:
        """Each with its share of running text. A `plain` word is no name and is not inflected."""
        if length > MAX_LENGTH:
            return {}
        column = self.lexicon.column(length)
        chosen = (column.frequency >= least) & (self.lexicon.flags("plain", length) | (not plain))
        words = self._alphabet.decode(column.rows[chosen], BLANK * length)
        return dict(zip(words, column.frequency[chosen].tolist(), strict=True))

    def clue_factors(self, words: Sequence[str]) -> list[float]:
        """For words of one length. The clue says nothing of one that is unknown."""
        if not (self.clue and words) or (length := len(words[0])) > MAX_LENGTH:
            return [1.0] * len(words)
        return list(self.clue.factors_of(self._alphabet.encode(words, length)).tolist())
