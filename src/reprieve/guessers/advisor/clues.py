"""How much likelier a clue makes each entry."""

import re
import warnings
from functools import lru_cache

import numpy as np

from reprieve.game.spelling import MAX_LENGTH
from reprieve.guessers.advisor import IGNORED, MAX_CLUE
from reprieve.guessers.advisor.columns import Alphabet, find
from reprieve.guessers.advisor.embedding import vectors_of
from reprieve.guessers.advisor.fitted import FITTED, Array, weighed
from reprieve.guessers.advisor.lexicon import Lexicon
from reprieve.guessers.advisor.runs import Runs
from reprieve.system.errors import ReprieveError, ReprieveWarning, argument, quoted

DOUBT = 0.2  # The share of the belief that ignores the clue, so that a misleading one costs little.
_DEEPEST_KIND = 20  # No sense has more ancestors.


class Clue:
    """`text` is in the spelling of the language."""

    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self._lexicon, self._factors = lexicon, dict[int, Array]()
        self._words = self._look_up(text)
        self.is_understood = bool(self._words)
        if not self.is_understood:
            return
        senses, vectors = lexicon.part("senses"), vectors_of(lexicon.part("embedding"))
        tokens = np.concatenate(self._words)
        vector = vectors[tokens].sum(0, dtype=float)
        # Whole numbers give the same sums on every machine.
        vector = np.rint(vector * (127 / max(np.abs(vector).max(), 1))).astype(np.int32)
        products = np.einsum("tk,k->t", vectors, vector)
        self._of_tokens = products / np.sqrt(vector @ vector + 1)
        self._of_glosses, kinds = self._cosines(senses, "glosses"), self._cosines(senses, "titles")
        above = senses["parents"]
        kinds = kinds[above]
        for _ in range(_DEEPEST_KIND.bit_length()):  # Each round looks twice as far up.
            kinds, above = np.maximum(kinds, kinds[above]), above[above]
        self._of_kinds = kinds

    def _look_up(self, text: str) -> list[Array]:
        """The tokens of each word of the clue that means something."""
        alphabet, found = Alphabet(self._lexicon.letters), []
        for word in re.findall(f"[{alphabet.letters}]{{2,{MAX_LENGTH}}}", text):
            part = self._lexicon.part(f"clue-words-{len(word)}")
            places = find(part["rows"], alphabet.pattern(word)[None])
            if places[0] >= 0:
                found.append(Runs.read(part, "words").take(places).values)
        return found

    def _cosines(self, part: dict[str, Array], name: str) -> Array:
        texts = Runs.read(part, name)
        sums: Array = np.add.reduceat(self._of_tokens[texts.values], texts.starts)
        return sums / part[f"{name}_norms"]

    def facts(self, length: int) -> dict[str, Array]:
        """How near the clue is to each entry, to its nearest gloss, and to what it is a kind of."""
        part = self._lexicon.part(f"meanings-{length}")
        facts = {"word": self._cosines(part, "words")}
        senses, words = Runs.read(part, "senses"), Runs.read(part, "words")
        for name, cosines in (("gloss", self._of_glosses), ("kind", self._of_kinds)):
            facts[name] = np.maximum.reduceat(cosines[senses.values], senses.starts)
        for tokens in self._words:  # A setter puts no form of the secret in its clue.
            same = np.flatnonzero(words.sizes == len(tokens))
            found = words.values[words.starts[same, None] + np.arange(len(tokens))]
            same = same[(found == tokens).all(1)]
            for values in facts.values():
                values[same] = 0
        return facts | {f"{name} squared": values**2 for name, values in facts.items()}

    def factors(self, length: int) -> Array:
        """For the entries of a length, whose chances keep their sum."""
        if length not in self._factors:
            chance = self._lexicon.column(length).chance.astype(float)
            tilt = np.exp(weighed(self.facts(length), FITTED["clue"]))
            self._factors[length] = (
                DOUBT + (1 - DOUBT) * tilt * chance.sum() / (tilt * chance).sum()
            )
        return self._factors[length]

    def factors_of(self, rows: Array) -> Array:
        """For any words of one length. It says nothing of one that is no entry."""
        places = self._lexicon.column(rows.shape[1]).find(rows)
        if (places < 0).all():
            return np.ones(len(rows))
        return np.where(places >= 0, self.factors(rows.shape[1])[places], 1.0)


def read_clue(lexicon: Lexicon, clue: object) -> tuple[Clue | None, bool | None]:
    """The clue if it means something, and whether it does. Both are None if there is none."""
    if clue is not None and (not isinstance(clue, str) or len(clue) > MAX_CLUE):
        raise ReprieveError(
            f"{argument('clue')} must be text of up to {MAX_CLUE:,} characters, not {quoted(clue)}"
        )
    if not (clue and clue.strip()):
        return None, None
    if (read := _recent_clue(lexicon, lexicon.spelling.apply(clue))).is_understood:
        return read, True
    warnings.warn(f"the clue {quoted(clue)} {IGNORED}", ReprieveWarning, stacklevel=5)
    return None, False


_recent_clue = lru_cache(maxsize=8)(Clue)
