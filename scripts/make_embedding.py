"""Make the vectors of English words that the advisor reads clues by. It takes about three minutes.

    apt-get install wordnet-base
    uv run --with sentence-transformers==6.3.0 python scripts/make_embedding.py

Each word starts with the vector that a sentence model gives it. Then the vectors are trained so
that a definition's sum is near the word that it defines. `wordnet.py` says what else it needs.

The file has these arrays:
    levels  for each token, its dimension n in the high half of byte n and n + 128 in the low
    steps   for each token, what one level is worth
    forms   UTF-8, with a line for each token that has its word and that word's inflected forms
"""

import re
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path

import numpy as np
import simplemma
import wordfreq
import wordnet

from reprieve.guessers.advisor.embedding import PATH, ZERO_LEVEL, Tokenizer, as_runs
from reprieve.guessers.advisor.fitted import Array
from reprieve.guessers.advisor.runs import Runs

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ABOUT = f"""\
embedding.npz has vectors for English words from the model {MODEL},
by Nils Reimers and others, under the Apache License, Version 2.0, which follows. They were
shortened, trained further on definitions from WordNet and Wiktionary, and rounded.
senses-NOTICE has the terms of those.
"""
APACHE = Path("/usr/share/common-licenses/Apache-2.0")
WORDS, DIMENSIONS = 36_000, 256
RAREST = 1e-7  # As a share of running text. A word of a definition counts for as much.
HALF_WEIGHT = 1e-3  # A word that is so common starts with half the length of a rare one.
MOST_USES = 80
EPOCHS, BATCH, RATE, SHARPNESS = 2, 1024, 0.004, 20
# As a share of a token's root mean square. Rounding all dimensions coarsely keeps cosines far
# better than rounding fewer of them finely.
STEP = 0.4
SPREAD = 32  # Of all values together: steps are whole numbers, and a text's sums fit in 16 bits.


def vocabulary() -> list[list[str]]:
    """The words that are worth most, each followed by its other forms."""
    synsets, frequency = list(wordnet.synsets()), wordfreq.get_frequency_dict("en")
    texts = (" ".join([one.gloss, *one.lemmas]).lower() for one in synsets)
    uses = Counter(word for text in texts for word in re.findall("[a-z]+", text))
    heads = {lemma.lower() for one in synsets for lemma in one.lemmas}

    def lemma_of(word: str) -> str:
        lemma = simplemma.lemmatize(word, "en").lower()
        is_commoner = lemma in heads and frequency.get(lemma, 0) > frequency.get(word, 0)
        stays = word in heads and not (word.endswith("s") and is_commoner)
        return word if stays or not re.fullmatch("[a-z]+", lemma) else lemma

    worth, forms = defaultdict[str, float](float), defaultdict[str, list[str]](list)
    for word in sorted({*uses, *(word for word, often in frequency.items() if often > RAREST)}):
        if re.fullmatch("[a-z]{2,}", word):
            forms[lemma := lemma_of(word)].append(word)
            worth[lemma] += frequency.get(word, 0) * (3 if word in uses else 1)
            worth[lemma] += uses[word] * RAREST
    chosen = sorted(worth, key=lambda word: (-worth[word], word))[:WORDS]
    others = {word: set(forms[word]).difference(chosen) for word in chosen}
    return [[word, *sorted(others[word])] for word in chosen]


def from_the_model(words: list[str]) -> Array:
    model = import_module("sentence_transformers").SentenceTransformer(MODEL)
    return np.array(model.encode(words, batch_size=256))


def shortened(vectors: Array, words: list[str]) -> Array:
    """The strongest dimensions, partly evened out, as a few of them would drown the rest."""
    vectors = vectors - vectors.mean(0)
    strengths, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = vectors @ (axes / np.abs(strengths) ** 0.15)[:, -DIMENSIONS:]
    often = np.array([wordfreq.word_frequency(word, "en") for word in words])
    lengths = HALF_WEIGHT / (HALF_WEIGHT + often) / np.linalg.norm(vectors, axis=1)
    return np.array(vectors * lengths[:, None], np.float32)


def examples(tokenizer: Tokenizer) -> tuple[Runs, Runs]:
    """Texts, and the word that each calls for. Everyday senses come more often."""
    plainer, synsets = wordnet.wiktionary_glosses(), list(wordnet.synsets())
    pairs, things, texts = list[tuple[list[int], list[int]]](), set[int](), list[list[int]]()
    for at, one in enumerate(synsets):
        glosses = list(map(tokenizer.tokens, [one.gloss, *plainer.get(at, [])]))
        texts += [*glosses, *map(tokenizer.tokens, one.examples)]
        for lemma in one.lemmas:
            if " " not in lemma and (rank := wordnet.rank(lemma, one)) < 3:
                is_everyday = rank == 0 and wordfreq.zipf_frequency(lemma, "en") > 3
                word = tokenizer.tokens(lemma)
                pairs += [(gloss, word) for gloss in glosses] * (1 + is_everyday)
                things.update(word * (is_everyday and one.topic in wordnet.THINGS))
    # A clue often says what a thing is for, so the rest of a text that has a thing calls for it.
    uses = Counter[int]()
    for at in np.random.default_rng(0).permutation(len(texts)):
        for thing in (token for token in texts[at] if token in things and uses[token] < MOST_USES):
            uses[thing] += 1
            pairs.append(([token for token in texts[at] if token != thing], [thing]))
    left, right = zip(*filter(all, pairs), strict=True)
    return as_runs(left), as_runs(right)


def trained(vectors: Array, glosses: Runs, words: Runs) -> Array:
    """Each text must pick its word out of a batch."""
    torch, random = import_module("torch"), np.random.default_rng(0)
    functions = torch.nn.functional
    sums = torch.nn.EmbeddingBag.from_pretrained(
        torch.tensor(vectors), False, mode="sum", sparse=True
    )
    optimizer = torch.optim.SparseAdam(sums.parameters(), RATE)
    for _ in range(EPOCHS):
        order = random.permutation(len(words.sizes))
        for batch in np.array_split(order, len(order) // BATCH):
            left, right = (
                functions.normalize(sums(torch.tensor(one.values).long(), torch.tensor(one.starts)))
                for one in (glosses.take(batch), words.take(batch))
            )
            optimizer.zero_grad()
            functions.cross_entropy(SHARPNESS * left @ right.T, torch.arange(len(batch))).backward()
            optimizer.step()
    return np.array(sums.weight.detach().numpy())


def rounded(exact: Array) -> dict[str, Array]:
    exact = exact * (SPREAD / exact.std())
    steps = np.maximum(np.rint(STEP * np.sqrt((exact**2).mean(1))), 1)
    levels = np.clip(np.rint(exact / steps[:, None]) + ZERO_LEVEL, 0, 15).astype(np.uint8)
    high, low = np.split(levels, 2, axis=1)
    return {"levels": high << 4 | low, "steps": steps.astype(np.uint8)}


def main() -> None:
    forms = vocabulary()
    words = [word for word, *_ in forms]
    vectors = shortened(from_the_model(words), words)
    # The commonest words, such as "the", say nothing. The first token is that of an empty text.
    kept = [at for at, word in enumerate(words) if wordfreq.zipf_frequency(word, "en") < 6.3]
    lines = "".join(f"\n{' '.join(forms[at])}" for at in kept)
    table = {"forms": np.frombuffer(lines.encode(), np.uint8)}
    vectors = np.insert(vectors[kept], 0, 0, axis=0)
    table |= rounded(trained(vectors, *examples(Tokenizer(table))))
    np.savez_compressed(PATH, allow_pickle=False, **table)
    PATH.with_name("embedding-NOTICE").write_bytes(ABOUT.encode() + APACHE.read_bytes())


if __name__ == "__main__":
    main()
