"""The parts of a prepared language that clues are read by.

All meaning is in English tokens: a word of another language has those of its translations.
Texts are kept as tokens, as their vectors are sums of the tokens' and far larger.
"""

from collections.abc import Callable, Sequence

import numpy as np

from reprieve.guessers.advisor import embedding
from reprieve.guessers.advisor.columns import Column, by_place
from reprieve.guessers.advisor.embedding import Tokenizer, as_runs
from reprieve.guessers.advisor.fitted import Array
from reprieve.guessers.advisor.runs import Runs, narrowed
from reprieve.guessers.advisor.senses import Sense
from reprieve.guessers.advisor.sources import Gathered

# A clue of these alone says what sort of secret it is, and nothing of its topic.
_SORTS = "phrase saying quotation film movie title person people name character place thing object"
_STOP_ZIPF = 6.3  # Commoner words, such as "the", say nothing in a clue.
_TOKENS_OF_A_GLOSS = 4  # They stand for a word that has none of its own.
_SUMS_AT_ONCE = 500  # They fit in a processor's cache.


def parts(
    known: Gathered,
    columns: Sequence[Column],
    orders: Sequence[Array],
    report: Callable[[float], object],
) -> dict[str, dict[str, Array]]:
    with np.load(embedding.PATH) as file:
        whole = dict(file)
    tokenizer, senses, links = Tokenizer(whole), known.senses, _links(known)
    # The sense after the last is that of entries that have none, and its own parent.
    glosses = [*(tokenizer.tokens(_text_of(sense)) for sense in senses), []]
    named, names = zip(*_names_of_kinds(senses, tokenizer), strict=True)
    lemmas, text_of = np.unique(known.lemma_of, return_inverse=True)
    words = _words(known, lemmas.tolist(), tokenizer, glosses)
    table, texts = _narrowed(whole, as_runs([*glosses, *names, tokenizer.tokens(_SORTS), *words]))
    report(0.85)
    vectors = embedding.vectors_of(table)
    norms = _norms(vectors, texts)
    table["norms"] = _norms(vectors, Runs(np.arange(len(vectors)), np.ones(len(vectors), np.intp)))
    report(0.95)

    def stored(name: str, chosen: Array) -> dict[str, Array]:
        return texts.take(chosen).stored(name) | {f"{name}_norms": norms[chosen]}

    numbers = {sense.key: at for at, sense in enumerate(senses) if sense.key}
    parents = np.array([numbers.get(sense.parent, len(senses)) for sense in senses] + [len(senses)])
    sorts = len(glosses) + len(names)
    found = {
        "embedding": table,
        "senses": stored("glosses", np.arange(len(glosses)))
        | stored("names", np.arange(len(glosses), sorts))
        | {
            "parents": narrowed(parents),
            "named": narrowed(np.array(named)),
            "members": narrowed(_members(parents, known.links[:, 1])[list(named)]),
            "sorts": texts.take(np.array([sorts])).values,
        },
    }
    text_of += sorts + 1
    means = (known.facts["zipf"] + 3 < _STOP_ZIPF) & np.array(list(map(bool, words)))[
        text_of - sorts - 1
    ]
    for length, (column, order) in enumerate(zip(columns, orders, strict=True)):
        own = links.take(order)
        found[f"meanings-{length}"] = (
            Runs(own.values >> 1, own.sizes).stored("senses")
            | {"is_main": np.packbits(own.values & 1)}
            | stored("words", text_of[order])
        )
        # A clue has words of many lengths, and needs only these of each.
        in_clues = means[order] & (column.rows <= len(known.alphabet)).all(1)
        tokens = texts.take(text_of[order[in_clues]])
        rows = by_place(column.rows[in_clues])
        found[f"clue-words-{length}"] = {"rows": rows} | tokens.stored("words")
    return found


def _text_of(sense: Sense) -> str:
    """The entries of another language would be taken for the English words that they look like."""
    return f"{sense.called() if sense.language == 'en' else sense.names} {sense.gloss}"


def _names_of_kinds(senses: Sequence[Sense], tokenizer: Tokenizer) -> list[tuple[int, list[int]]]:
    """Without those that have an unknown word: not every genus is the genus Abies."""
    return [
        (at, tokens)
        for at, sense in enumerate(senses)
        if sense.key
        for name in sense.called().split("|")
        if len(tokens := tokenizer.tokens(name))
        >= max(1, sum(len(one) > 3 for one in name.split()))
    ]


def _words(
    known: Gathered, chosen: list[int], tokenizer: Tokenizer, glosses: Sequence[list[int]]
) -> list[list[int]]:
    """The tokens that stand for each of the chosen entries."""
    # Of an entry's own senses the last is kept, so the dictionary's must come last.
    own = known.links[known.is_main][::-1]
    sense_of = {entry: at for entry, at in own.tolist() if known.senses[at].gloss}

    def tokens(at: int) -> list[int]:
        english = " ".join(known.english.get(at, ())) if known.english else known.entries[at]
        found = tokenizer.tokens(english) if english else []
        return found or glosses[sense_of.get(at, -1)][:_TOKENS_OF_A_GLOSS]

    return list(map(tokens, chosen))


def _links(known: Gathered) -> Runs:
    """For each entry, twice the number of each of its senses, and 1 more for a main one."""
    sizes = np.bincount(known.links[:, 0], minlength=len(known.entries))
    bare = np.flatnonzero(sizes == 0)
    entries = np.concatenate([known.links[:, 0], bare])
    codes = np.concatenate(
        [2 * known.links[:, 1] + known.is_main, np.full_like(bare, 2 * len(known.senses))]
    )
    return Runs(codes[np.argsort(entries, kind="stable")], np.maximum(sizes, 1))


def _members(parents: Array, senses: Array) -> Array:
    """How many of the links to `senses` are to a kind of each sense."""
    members = np.zeros(len(parents), np.int64)
    while len(senses := parents[senses[senses < len(parents) - 1]]):
        members += np.bincount(senses, minlength=len(parents))
    return members


def _narrowed(whole: dict[str, Array], texts: Runs) -> tuple[dict[str, Array], Runs]:
    """The rows of the embedding that the texts use, and the texts as numbers of those rows."""
    uses = np.bincount(texts.values, minlength=len(whole["steps"]))
    # The commonest come first, as small numbers compress better.
    order = np.argsort(-uses, kind="stable")
    table = {name: whole[name][order[: np.count_nonzero(uses)]] for name in ("levels", "steps")}
    return table, Runs(np.argsort(order).astype(np.uint16)[texts.values], texts.sizes)


def _norms(vectors: Array, texts: Runs) -> Array:
    """Texts of one size are added up together, which is far quicker than one by one."""
    norms, starts = np.zeros(len(texts.sizes), np.uint16), texts.starts
    for size in np.flatnonzero(np.bincount(texts.sizes)).tolist():
        same = np.flatnonzero(texts.sizes == size)
        for some in np.array_split(same, len(same) // _SUMS_AT_ONCE + 1):
            first, *others = texts.values[starts[some] + np.arange(size)[:, None]]
            sums = vectors.take(first, 0)
            for tokens in others:
                sums += vectors.take(tokens, 0)
            exact = sums.astype(float)  # Its squares are far too small to be rounded.
            norms[some] = np.rint(np.sqrt(np.vecdot(exact, exact) + 1))
    return norms
