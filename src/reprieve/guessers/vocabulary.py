"""The words that most speakers of a language know."""

import heapq
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from reprieve.engine import Job
from reprieve.game.spelling import Spelling, is_letter
from reprieve.guessers.advisor import LANGUAGES, no_words
from reprieve.words import Reader, WordList

if TYPE_CHECKING:
    from reprieve.guessers.advisor.known import KnownWords

_COMMON = 2e-6  # As a share of running text. English has about 20,000 such forms of words.
_MOST_OF_A_LENGTH = 1500  # From a list, where nothing is known of its language.


class Vocabulary:
    """For the language of the job's words. If the advisor lacks that, the words stand for it."""

    def __init__(self, job: Job, clue: str | None = None) -> None:
        self._job, self._clue, self._recalled = job, clue, dict[int, WordList]()
        words = job.words
        self.language = words.spelling.language or (words.censor.language if words else "en")

    @cached_property
    def _known(self) -> "KnownWords | None":
        if self.language not in LANGUAGES and self._clue is None:
            return None
        from reprieve.guessers.advisor.known import KnownWords  # Only now: NumPy loads slowly.

        spelling = Spelling(self.language, self._job.words.spelling.accents)
        return KnownWords(self._job.replace(words=no_words(Reader(spelling=spelling))), self._clue)

    @property
    def has_clue(self) -> bool:
        return bool(self._known and self._known.clue)

    @cached_property
    def letters(self) -> str:
        """The commonest first."""
        words = self._job.words
        if self._known:
            usual = words.spelling.apply_to_letters(self._known.lexicon.letters)
        else:
            usual = "".join(mark for mark, _ in Counter("".join(words)).most_common())
        return "".join(filter(is_letter, dict.fromkeys(usual + words.alphabet)))

    def recalled(self, length: int) -> WordList:
        """Each weighs as much as it comes to mind, which a clue changes."""
        if length not in self._recalled:
            weights = self._to_recall(length)
            self._recalled[length] = WordList.as_spelled(weights, weights)
        return self._recalled[length]

    def _to_recall(self, length: int) -> Mapping[str, int]:
        words = self._job.words
        if not (known := self._known):
            listed = words.weighted(length)
            spread = list(listed)[:: 1 if words.weights else len(listed) // _MOST_OF_A_LENGTH + 1]
            kept = heapq.nlargest(_MOST_OF_A_LENGTH, spread, listed.__getitem__)
            return {word: math.isqrt(listed[word]) + 1 for word in kept}
        common = known.commoner_than(_COMMON, length)
        factors = known.clue_factors(list(common))
        return {
            spelled: math.ceil(1e4 * math.sqrt(frequency) * factor)
            for (word, frequency), factor in zip(common.items(), factors, strict=True)
            if len(spelled := words.spelling.apply(word)) == length
        }

    def familiar(self, words: Sequence[str], length: int) -> list[str]:
        """Those of these words that everybody knows, or all if that cannot be told."""
        if not self._known:
            return list(words)
        spell = self._job.words.spelling.apply
        common = set(map(spell, self._known.commoner_than(_COMMON, length)))
        return [word for word in words if word in common]

    def picked(self, length: int) -> list[str]:
        """Familiar words that are no names and are not inflected, for a user who has no list."""
        kept = self._known.commoner_than(_COMMON, length, plain=True) if self._known else {}
        return sorted(set(map(self._job.words.spelling.apply, kept)))
