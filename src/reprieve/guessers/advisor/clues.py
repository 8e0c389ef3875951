"""How much likelier a clue makes each entry."""

import math
import re
import warnings
from functools import lru_cache

import numpy as np

from reprieve.game.spelling import MAX_LENGTH
from reprieve.guessers.advisor import IGNORED, MAX_CLUE
from reprieve.guessers.advisor.columns import Alphabet, find
from reprieve.guessers.advisor.embedding import products, vectors_of
from reprieve.guessers.advisor.fitted import FITTED, Array, group_of, weighed
from reprieve.guessers.advisor.lexicon import Lexicon
from reprieve.guessers.advisor.runs import Runs
from reprieve.system.errors import ReprieveError, ReprieveWarning, argument, quoted

DOUBT = 0.2  # The share of the belief that ignores the clue, so that a misleading one costs little.
_DEEPEST_KIND = 20  # No sense has more ancestors.
_MOST_IN_A_CATEGORY = 2  # Words that mean something. A clue with more is a description.
_OWN_FORM = 0.7
_MOST_MATCHED = 12  # So many words of a clue, the weightiest, are each looked for in a gloss.
_ALL_MEMBERS = 1_000_000  # More than any kind has.
# These are assumed. Where a clue picks out entries, so much of the belief in it goes to them alone,
# but no more than makes them so many times as likely. An entry's lesser senses count for less.
_TO_THE_MEMBERS, _MOST_BOOST, _LESSER_SENSE = 0.6, 300, 0.15
# A gloss that has all of a clue picks out its entry in full only if it has little else.
_ALIKE, _SHARPNESS = 0.8, 10


class Clue:
    """`text` is in the spelling of the language."""

    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self._lexicon, self._factors = lexicon, dict[int, Array]()
        self._words = self._look_up(text)
        self.is_understood = bool(self._words)
        if not self.is_understood:
            return
        senses, table = lexicon.part("senses"), lexicon.part("embedding")
        words = [tokens for _, tokens in self._words]
        self.form = "category" if len(words) <= _MOST_IN_A_CATEGORY else "description"
        self._is_a_sort = all(np.isin(tokens, senses["sorts"]).any() for tokens in words)
        # A word's several translations count for little more than one.
        each = np.array([vectors_of(table, one).sum(0) / math.sqrt(len(one)) for one in words])
        weights = np.sqrt(np.square(np.rint(each)).sum(1) + 1)
        chosen = np.argsort(-weights, kind="stable")[:_MOST_MATCHED]
        directions = np.vstack([each.sum(0), each[chosen]])
        # Whole numbers give the same sums on every machine.
        directions = np.rint(
            directions * (127 / np.abs(directions).max(1, keepdims=True, initial=1))
        )
        along = products(table, directions) / np.sqrt(np.square(directions).sum(1) + 1)
        self._of_tokens, self._weights = along[:, 0], weights[chosen] / weights[chosen].sum()
        self._nearness = (np.clip(along[:, 1:] / table["norms"][:, None], 0, 1).T * 255).astype(
            np.uint8, order="C"
        )
        self._glosses, names = Runs.read(senses, "glosses"), Runs.read(senses, "names")
        is_said = np.logical_and.reduceat(
            np.isin(names.values, np.concatenate(words)), names.starts
        )
        self._of_kinds = _from_above(senses, self._cosines(names, senses["names_norms"]))
        self._named = _from_above(
            senses, is_said * np.log(_ALL_MEMBERS / (senses["members"] + 1.0)) / 10
        )
        self._is_member = _from_above(senses, is_said & (self._is_a_sort | self._has_all(names)))

    def _has_all(self, texts: Runs) -> Array:
        """Whether each text has every word of the clue."""
        found = np.ones(len(texts.sizes), bool)
        for _, tokens in self._words:
            if found.any():
                found &= np.logical_or.reduceat(np.isin(texts.values, tokens), texts.starts)
        return found

    def _look_up(self, text: str) -> list[tuple[Array, Array]]:
        """The letters and the tokens of each word of the clue that means something."""
        alphabet, found = Alphabet(self._lexicon.letters), []
        for word in dict.fromkeys(re.findall(f"[{alphabet.letters}]{{2,{MAX_LENGTH}}}", text)):
            part, row = self._lexicon.part(f"clue-words-{len(word)}"), alphabet.pattern(word)
            places = find(part["rows"], row[None])
            if places[0] >= 0:
                found.append((row, Runs.read(part, "words").take(places).values))
        return found

    def _cosines(self, texts: Runs, norms: Array) -> Array:
        sums: Array = np.add.reduceat(self._of_tokens[texts.values], texts.starts)
        return sums / norms

    def _cover(self, texts: Runs) -> Array:
        """How much of the clue each text has a word for, or one that is near."""
        tokens, cover = texts.values.astype(np.intp), np.zeros(len(texts.sizes))
        for weight, near in zip(self._weights, self._nearness, strict=True):
            cover += weight * (np.maximum.reduceat(near[tokens], texts.starts) / 255) ** 2
        return cover

    def facts(self, length: int) -> dict[str, Array]:
        """How near the clue is to each entry, to its glosses, and to what it is a kind of."""
        part = self._lexicon.part(f"meanings-{length}")
        senses, words = Runs.read(part, "senses"), Runs.read(part, "words")
        used, links = np.unique(senses.values, return_inverse=True)
        glosses, norms = self._glosses.take(used), self._lexicon.part("senses")["glosses_norms"]
        of_senses = {
            "gloss": self._cosines(glosses, norms[used]),
            "cover": self._cover(glosses),
            "kind": self._of_kinds[used],
            "named": self._named[used],
            "is named": np.sign(self._named[used]),
        }
        # The clue picks out the members of a kind that it names, and what it defines.
        defines = self._has_all(glosses) * np.exp(
            _SHARPNESS * np.minimum(of_senses["gloss"] - _ALIKE, 0)
        )
        of_senses["picked"] = np.maximum(self._is_member[used], defines * (len(self._words) > 1))
        facts = {
            "word": self._cosines(words, part["words_norms"]),
            "word cover": self._cover(words),
        }
        is_main = np.unpackbits(part["is_main"], count=len(links))
        for name, values in of_senses.items():
            facts[name] = np.maximum.reduceat(values[links], senses.starts)
            facts[f"main {name}"] = np.maximum.reduceat(values[links] * is_main, senses.starts)
        facts |= {
            f"{name} squared": facts[name] ** 2 for name in ("word", "gloss", "cover", "kind")
        }
        rows, is_given = self._lexicon.column(length).rows, np.zeros(len(words.sizes), bool)
        for row, tokens in self._words:  # A setter puts no form of the secret in its clue.
            stem = min(3, length, len(row))
            same = np.flatnonzero(
                (words.sizes == len(tokens)) & (rows[:, :stem] == row[:stem]).all(1)
            )
            found = words.values[words.starts[same, None] + np.arange(len(tokens))]
            is_given[same[(found == tokens).all(1)]] = True
        for values in facts.values():
            values[is_given] = 0
        return facts | {"no meaning": part["words_norms"] <= 1}

    def factors(self, length: int) -> Array:
        """For the entries of a length. The words' chances keep their sum, as do the phrases'."""
        if length not in self._factors:
            column, facts = self._lexicon.column(length), self.facts(length)
            groups, tilt = column.are_phrases(), np.ones(len(column.chance))

            def mean(values: Array) -> Array:
                total, weight = (np.bincount(groups, column.chance * one) for one in (values, 1.0))
                return np.array((total / (weight + 1e-300))[groups])

            if not self._is_a_sort:
                # Each form's weights are too sure of it, and a real clue is often between the two.
                tilt *= 0
                for form, weights in FITTED["clue"][
                    group_of(self._lexicon.spelling.language)
                ].items():
                    odds = np.exp(weighed(facts, weights))
                    tilt += (
                        (_OWN_FORM if form == self.form else 1 - _OWN_FORM)
                        * odds
                        / (mean(odds) + 1e-300)
                    )
            picked = np.maximum(facts["main picked"], _LESSER_SENSE * facts["picked"])
            members = tilt * picked
            members *= _TO_THE_MEMBERS / (mean(members) + 1 / _MOST_BOOST)
            self._factors[length] = DOUBT + (1 - DOUBT) * (members + (1 - mean(members)) * tilt)
        return self._factors[length]

    def factors_of(self, rows: Array) -> Array:
        """For any words of one length. It says nothing of one that is no entry."""
        places = self._lexicon.column(rows.shape[1]).find(rows)
        if (places < 0).all():
            return np.ones(len(rows))
        return np.where(places >= 0, self.factors(rows.shape[1])[places], 1.0)


def _from_above(senses: dict[str, Array], of_names: Array) -> Array:
    """For each sense, the greatest value of a name of anything that it is a kind of."""
    above = senses["parents"].astype(np.intp)
    values = np.zeros(len(above))
    np.maximum.at(values, senses["named"], of_names)
    values = values[above]
    for _ in range(_DEEPEST_KIND.bit_length()):  # Each round looks twice as far up.
        values, above = np.maximum(values, values[above]), above[above]
    return values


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
