"""Turns a language's sources into the arrays that advice is read from.

Each part is a few named arrays, small enough to load only when a board needs it.
"""

import lzma
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from reprieve.game.spelling import MAX_LENGTH, Spelling
from reprieve.guessers.advisor import meanings, sources
from reprieve.guessers.advisor.columns import Alphabet, Column
from reprieve.guessers.advisor.fitted import FITTED, Array, group_of, weighed
from reprieve.guessers.advisor.runs import narrowed
from reprieve.guessers.advisor.senses import Sense
from reprieve.guessers.advisor.sources import Gathered
from reprieve.system import gc_pause

Parts = dict[str, dict[str, Array]]

PAIRS = Path(__file__).parent / "data/pairs.txt.xz"
LEVELS_TO_DOUBLE = 2  # The counts of pairs are kept as their logarithms, rounded.

_MOST_SPELLED = 150_000
_COMMON_WORDS = 200
# The places in a name of several words, and the kinds of pick that fill them.
_ROLES = {"first name": ["first names"], "name": ["names", "rarities"]}
_LAST_LEVEL = 25
_MOST_FOR_AN_ENTRY = 1e-3  # The weights add up too well for Monaco, a country, capital and surname.


@gc_pause.paused()
def prepare(spelling: Spelling, report: Callable[[float], object]) -> Parts:
    report(0.0)
    known, language = sources.gather(spelling), str(spelling.language)
    report(0.5)
    alphabet, setters = Alphabet(known.alphabet), FITTED[group_of(language)]
    chances, lengths = _chances(known, setters), np.array(list(map(len, known.entries)))
    columns, orders = [], []
    for length in range(MAX_LENGTH + 1):
        chosen = np.flatnonzero(lengths == length)
        rows = alphabet.encode([known.entries[at] for at in chosen.tolist()], length)
        column, order = Column.of(rows, chances[chosen], known.frequency[chosen])
        columns.append(column)
        orders.append(chosen[order])
    facts = known.facts
    is_name = (
        sum(facts[name] for name in ("capital", "first name", "surname", "city", "famous")) > 0
    )
    flags = {
        "offensive": known.is_offensive,
        "plain": facts["lemma"] & (~is_name | (facts["emoji"] > 0)),
    }
    roles = {role: _as_levels(_chances(known, setters, kinds)) for role, kinds in _ROLES.items()}
    roles["from abroad"] = _as_levels(sources.from_abroad(known.entries, spelling))
    parts = {
        f"words-{length}": column.stored()
        | {name: np.packbits(values[order]) for name, values in flags.items()}
        | {role: levels[order] for role, levels in roles.items()}
        for length, (column, order) in enumerate(zip(columns, orders, strict=True))
    }
    report(0.6)
    parts["speller"] = _speller(known, alphabet, setters)
    parts["pairs"] = _word_pairs(language, known.senses, alphabet, columns)
    report(0.7)
    parts |= meanings.parts(known, columns, orders, report)
    parts["alphabet"] = {"letters": np.array(known.alphabet)}
    return parts


def word_counts(entries: Sequence[str]) -> Array:
    """1, 2, or 3 for three words or more. Each of those has chances that add up to 1."""
    return np.array([min(1 + sum(map(entry.count, " -/")), 3) for entry in entries])


def _chances(known: Gathered, setters: dict[str, Any], kinds: Collection[str] = ()) -> Array:
    """That a setter who wants so many words picks each entry, or a word of one of these kinds."""
    counts = word_counts(known.entries)

    def among(chosen: Array, weights: dict[str, float]) -> Array:
        odds: Array = np.exp(weighed(known.facts, weights)) * chosen
        odds = np.minimum(odds, _MOST_FOR_AN_ENTRY * odds.sum())
        return np.array(odds / (odds.sum() or 1))

    chosen = [setters["words"][kind] for kind in kinds or setters["words"]]
    words: Any = sum(
        setter["share"] * (1 - setter["unlisted"]) * among(counts == 1, setter["weights"])
        for setter in chosen
    )
    if kinds:
        return np.array(words / words.sum())
    return sum((among(counts == count, setters["phrases"]) for count in (2, 3)), np.array(words))


def _as_levels(chances: Array) -> Array:
    """Each is half as likely as the one before, which is coarse, and compresses well."""
    return np.array(np.rint(-np.log2(np.maximum(chances, 2.0**-_LAST_LEVEL))), np.uint8)


def length_chances(setter: dict[str, Any]) -> Array:
    """Of an unlisted word: log-normal, by length from 0."""
    lengths = np.arange(1, MAX_LENGTH + 1)
    spread = (np.log(lengths) - setter["log length"]) / setter["spread"]
    odds = np.exp(-(spread**2) / 2) / lengths
    return np.concatenate([[0], odds / odds.sum()])


def _speller(known: Gathered, alphabet: Alphabet, setters: dict[str, Any]) -> dict[str, Array]:
    """It learns from whole words and names, as an unlisted secret is seldom an inflected form."""
    is_attested = sum(known.facts[name] for name in (*sources.KINDS, "lemma", "part of a name")) > 0
    rank = known.facts["zipf"] + 10 * is_attested - 20 * known.facts["inflected"]
    chosen = (known.entries[at] for at in np.argsort(-rank, kind="stable").tolist())
    words = sorted(islice(filter(set(sources.MARKS).isdisjoint, chosen), _MOST_SPELLED))
    text = b"\0" + "\0".join([*words, ""]).translate(alphabet.codes).encode("latin-1")
    unlisted: Any = sum(
        setter["share"] * setter["unlisted"] * length_chances(setter)
        for setter in setters["words"].values()
    )
    return {"words": np.frombuffer(text, np.uint8), "unlisted": unlisted}


def _word_pairs(
    language: str, senses: Sequence[Sense], alphabet: Alphabet, columns: Sequence[Column]
) -> dict[str, Array]:
    """How often a word follows another, and which seldom come last. Only English has sources."""
    fields = lzma.decompress(PAIRS.read_bytes()).decode().split() if language == "en" else []
    firsts, seconds = (_ids(fields[at::3], alphabet, columns) for at in (0, 1))
    order = np.lexsort((seconds, firsts))
    order = order[((firsts >= 0) & (seconds >= 0))[order]]
    counts = np.exp2(np.array(fields[2::3], float) / LEVELS_TO_DOUBLE)
    endings = dict(_seldom_last(senses)) if language == "en" else {}
    last = _ids(list(endings), alphabet, columns)
    return {
        "firsts": narrowed(firsts[order]),
        "seconds": narrowed(seconds[order]),
        "counts": counts[order].astype(np.float32),
        "seldom_last": last[last >= 0],
        "odds_of_last": np.array(list(endings.values()))[last >= 0],
    }


def _ids(words: Sequence[str], alphabet: Alphabet, columns: Sequence[Column]) -> Array:
    """-1 for a word that is no entry."""
    ids, marks = np.full(len(words), -1, np.int64), set(alphabet.letters + sources.MARKS)
    lengths = np.array([len(word) * marks.issuperset(word) for word in words])
    for length in range(1, MAX_LENGTH + 1):
        chosen = np.flatnonzero(lengths == length)
        rows = alphabet.encode([words[at] for at in chosen.tolist()], length)
        ids[chosen] = Column.ids_of(length, columns[length].find(rows))
    return ids


def _seldom_last(senses: Sequence[Sense]) -> Iterator[tuple[str, float]]:
    """Words such as "the", with how often they end a gloss, as against an average word."""
    glosses = [sense.gloss for sense in senses if sense.gloss]
    uses = Counter(chain.from_iterable(map(str.split, glosses)))
    last = Counter(gloss.rsplit(None, 1)[-1] for gloss in glosses)
    rate = len(glosses) / uses.total()
    for word, count in uses.most_common(_COMMON_WORDS):
        if (odds := (last[word] + 1) / (rate * count + 1)) < 1:
            yield word, odds
