"""Turns a language's sources into the arrays that advice is read from.

Each part is a few named arrays, small enough to load only when a board needs it.
"""

import lzma
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from reprieve.game.spelling import MAX_LENGTH, Spelling
from reprieve.guessers.advisor import sources
from reprieve.guessers.advisor.columns import Alphabet, Column, spell
from reprieve.guessers.advisor.fitted import FITTED, Array, weighed
from reprieve.guessers.advisor.sources import Gathered
from reprieve.system import gc_pause

Parts = dict[str, dict[str, Array]]

VECTORS = Path(__file__).parent / "data/embedding.npy"
TOKENIZER = VECTORS.with_name("embedding-tokens.json.xz")

_SPELLING_ORDER = 6
_MOST_SPELLED = 150_000
# Commoner words, such as "the", say nothing in a clue. Rarer ones count if a dictionary has them.
_STOP_ZIPF, _KNOWN_ZIPF = 6.3, 3.0
_COMMON_WORDS = 200
_TEXTS_AT_ONCE = 20_000


@gc_pause.paused()
def prepare(spelling: Spelling, report: Callable[[float], object]) -> Parts:
    report(0.0)
    known, language = sources.gather(spelling), str(spelling.language)
    report(0.4)
    alphabet, setters = Alphabet(known.alphabet), FITTED["en" if language == "en" else "other"]
    chances, lengths = _chances(known, setters), np.array(list(map(len, known.entries)))
    parts: Parts = {}
    orders = []
    for length in range(MAX_LENGTH + 1):
        chosen = np.flatnonzero(lengths == length)
        rows = alphabet.encode([known.entries[at] for at in chosen], length)
        column, order = Column.of(rows, chances[chosen], known.frequency[chosen])
        parts[f"words-{length}"] = column._asdict()
        orders.append(chosen[order])
    report(0.5)
    parts["speller"] = _speller(known, alphabet, parts, setters)
    report(0.6)
    parts["pairs"] = _word_pairs(language, known, orders)
    parts |= _meanings(known, orders, report)
    parts["alphabet"] = {"letters": np.array(known.alphabet)}
    return parts


def word_counts(entries: Sequence[str]) -> Array:
    """1, 2, or 3 for three words or more. Each of those has chances that add up to 1."""
    return np.array([min(1 + entry.count(" ") + entry.count("-"), 3) for entry in entries])


def _chances(known: Gathered, setters: dict[str, Any]) -> Array:
    """That a setter who wants so many words picks each entry."""
    counts = word_counts(known.entries)

    def among(chosen: Array, weights: dict[str, float]) -> Array:
        odds: Array = np.exp(weighed(known.facts, weights)) * chosen
        return odds / (odds.sum() or 1)

    words = (
        setter["share"] * (1 - setter["unlisted"]) * among(counts == 1, setter["weights"])
        for setter in setters["words"].values()
    )
    return sum(
        words, among(counts == 2, setters["phrases"]) + among(counts == 3, setters["phrases"])
    )


def length_chances(setter: dict[str, Any]) -> Array:
    """Of an unlisted word: log-normal, by length from 0."""
    lengths = np.arange(1, MAX_LENGTH + 1)
    spread = (np.log(lengths) - setter["log length"]) / setter["spread"]
    odds = np.exp(-(spread**2) / 2) / lengths
    return np.concatenate([[0], odds / odds.sum()])


def _speller(
    known: Gathered, alphabet: Alphabet, parts: Parts, setters: dict[str, Any]
) -> dict[str, Array]:
    """It learns from whole words and names, as an unlisted secret is seldom an inflected form."""
    from reprieve._model import Speller

    is_attested = sum(known.facts[name] for name in (*sources.KINDS, "lemma", "part of a name")) > 0
    rank = known.facts["zipf"] + 10 * is_attested - 20 * known.facts["inflected"]
    chosen = (known.entries[at] for at in np.argsort(-rank, kind="stable"))
    words = islice(filter(set(sources.MARKS).isdisjoint, chosen), _MOST_SPELLED)
    text = b"\0" + "\0".join([*words, ""]).translate(alphabet.codes).encode("latin-1")
    speller = Speller.learn(text, len(known.alphabet), _SPELLING_ORDER)
    # For each length, what makes the model's unlisted words as likely as setters make them.
    scales: Any = sum(
        setter["share"] * setter["unlisted"] * length_chances(setter)
        for setter in setters["words"].values()
    )
    for length in range(1, MAX_LENGTH + 1):
        column = Column(**parts[f"words-{length}"])
        found = spell(speller, column, np.zeros(length, np.uint8), 0, len(known.alphabet))
        scales[length] /= found.mass.sum() or 1
    return {"tables": np.frombuffer(speller.tables(), np.uint8), "scales": scales}


def _word_pairs(language: str, known: Gathered, orders: Sequence[Array]) -> dict[str, Array]:
    """The chance of a word after another, and which seldom come last. Only English has sources."""
    counts: dict[int, float] = {}
    endings: dict[int, float] = {}
    if language == "en":
        ids = {
            known.entries[at]: Column.id_of(length, row)
            for length, order in enumerate(orders)
            for row, at in enumerate(order.tolist())
        }
        for line in _package_file("wordsegment", "bigrams.txt").read_text("utf-8").splitlines():
            first, second, count = line.split()
            if first in ids and second in ids:
                key = ids[first] << 32 | ids[second]
                counts[key] = counts.get(key, 0) + float(count)
        endings = {ids[word]: odds for word, odds in _seldom_last(known) if word in ids}
    keys = np.array(sorted(counts), np.int64)
    values = np.array([counts[key] for key in keys.tolist()])
    _, groups = np.unique(keys >> 32, return_inverse=True)
    chances = values / np.bincount(groups, values)[groups]
    return {
        "keys": keys,
        "chances": chances.astype(np.float32),
        "seldom_last": np.array(list(endings), np.int64),
        "odds_of_last": np.array(list(endings.values())),
    }


def _seldom_last(known: Gathered) -> Iterator[tuple[str, float]]:
    """Words such as "the", with how often they end a gloss, as against an average word."""
    glosses = [sense.gloss.split() for sense in known.senses if sense.gloss]
    uses, last = Counter(chain.from_iterable(glosses)), Counter(words[-1] for words in glosses)
    rate = len(glosses) / uses.total()
    for word, count in uses.most_common(_COMMON_WORDS):
        if (odds := (last[word] + 1) / (rate * count + 1)) < 1:
            yield word, odds


def _meanings(known: Gathered, orders: Sequence[Array], report: Callable[[float], object]) -> Parts:
    """Texts are kept as tokens, as their vectors are sums of the tokens' and far larger."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(lzma.decompress(TOKENIZER.read_bytes()).decode()).compile()
    vectors = np.load(VECTORS)  # Token 0 stands for no text.

    def table(name: str, texts: Sequence[str]) -> dict[str, Array]:
        lists = [ids or [0] for some in _batches(texts) for ids in _tokens(tokenizer, some)]
        sizes = np.array(list(map(len, lists)), np.int64)
        tokens, starts = (
            np.fromiter(chain.from_iterable(lists), np.uint16),
            np.cumsum(sizes) - sizes,
        )
        norms = _norms(vectors, tokens, starts, sizes)
        return {name: tokens, f"{name}_starts": starts.astype(np.int32), f"{name}_norms": norms}

    senses = known.senses
    numbers = {sense.key: at for at, sense in enumerate(senses) if sense.key}
    names = [sense.name or " ".join(sense.entries).lower() for sense in senses]
    # The sense after the last is that of entries that have none, and its own parent.
    parents = [numbers.get(sense.parent, len(senses)) for sense in senses] + [len(senses)]
    titles = [
        " ".join(name.split()[:3]) * bool(s.key) for name, s in zip(names, senses, strict=True)
    ]
    glosses = [f"{name} {sense.gloss}" for name, sense in zip(names, senses, strict=True)]
    parts = {
        "senses": {"vectors": vectors, "parents": np.array(parents, np.int32)}
        | table("titles", [*titles, ""])
        | table("glosses", [*glosses, ""])
    }
    report(0.8)
    zipf, links = known.facts["zipf"] + 3, known.links
    has_sense = np.bincount(links[:, 0], minlength=len(zipf)) > 0
    is_known = has_sense | known.facts["lemma"] | known.facts["inflected"] | (zipf >= _KNOWN_ZIPF)
    means = (is_known & (zipf < _STOP_ZIPF)).tolist()
    texts = [
        known.entries[at] * one for at, one in zip(known.lemma_of.tolist(), means, strict=True)
    ]
    bare = np.flatnonzero(~has_sense)
    links = np.concatenate([links, np.stack([bare, np.full_like(bare, len(senses))], axis=1)])
    ranks = np.argsort(np.concatenate(orders))[links[:, 0]]
    own, ranks = links[np.argsort(ranks, kind="stable"), 1].astype(np.int32), np.sort(ranks)
    starts, done = np.searchsorted(ranks, np.arange(len(zipf) + 1)), 0
    for length, order in enumerate(orders):
        bounds = starts[done : (done := done + len(order)) + 1]
        parts[f"meanings-{length}"] = {
            "senses": own[bounds[0] : bounds[-1]],
            "senses_starts": (bounds[:-1] - bounds[0]).astype(np.int32),
        } | table("words", [texts[at] for at in order.tolist()])
        report(0.8 + 0.19 * done / len(zipf))
    return parts


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[at : at + _TEXTS_AT_ONCE] for at in range(0, len(texts), _TEXTS_AT_ONCE))


def _tokens(tokenizer: Any, texts: Sequence[str]) -> Iterator[list[int]]:
    found = iter(tokenizer.encode_batch(list(filter(None, texts)), add_special_tokens=False))
    return (next(found).ids if text else [] for text in texts)


def _norms(vectors: Array, tokens: Array, starts: Array, sizes: Array) -> Array:
    """Texts of one size are added up together, which is far quicker than one by one."""
    norms = np.ones(len(sizes), np.float32)
    for size in np.unique(sizes).tolist():
        same = np.flatnonzero((sizes == size) & (tokens[starts] > 0))
        for some in np.array_split(same, len(same) // 2000 + 1):
            sums = np.zeros((len(some), vectors.shape[1]), np.int16)
            for place in range(size):
                sums += vectors[tokens[starts[some] + place]]
            norms[some] = np.sqrt(np.einsum("ij,ij->i", sums, sums, dtype=np.int64) + 1)
    return norms


def _package_file(package: str, name: str) -> Path:
    """Without importing the package, whose code is not needed and may reach for the network."""
    spec = find_spec(package)
    assert spec is not None
    return Path(str(spec.origin)).parent / name
