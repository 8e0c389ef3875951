"""The bundled embedding: a token is an English word, and a text's vector is the sum of its tokens'.

scripts/make_embedding.py describes its file.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from reprieve.guessers.advisor.fitted import Array
from reprieve.guessers.advisor.runs import Runs

PATH = Path(__file__).parent / "data/embedding.npz"
NO_TEXT = 0  # The token of a text that has no other. Its vector is 0.
ZERO_LEVEL = 8  # A level has four bits.

_WORD = re.compile(r"\w+")
_TOKENS_AT_ONCE = 2048  # They fit in a processor's cache.


def vectors_of(table: Mapping[str, Array], tokens: Array | slice = slice(None)) -> Array:
    """A row for each token. Whole numbers give the same sums on every machine."""
    vectors: Array = _levels(table["levels"][tokens], np.int16) * table["steps"][tokens, None]
    return vectors


def products(table: Mapping[str, Array], directions: Array) -> Array:
    """Of each token's vector with each direction, whose numbers are whole and below 2,000."""
    levels, small = table["levels"], directions.astype(np.float32)
    # Every sum is a whole number that a float holds, so the order of adding does not matter.
    found = [
        np.einsum("tk,jk->tj", _levels(levels[at : at + _TOKENS_AT_ONCE], np.float32), small)
        for at in range(0, len(levels), _TOKENS_AT_ONCE)
    ]
    return np.array(np.concatenate(found) * table["steps"][:, None].astype(float))


def _levels(packed: Array, kind: type) -> Array:
    halves = np.concatenate([packed >> 4, packed & 15], axis=1)
    levels: Array = np.subtract(halves, ZERO_LEVEL, dtype=kind)
    return levels


class Tokenizer:
    def __init__(self, table: Mapping[str, Array]) -> None:
        lines = table["forms"].tobytes().decode().split("\n")
        self.token_of = {form: token for token, line in enumerate(lines) for form in line.split()}

    def tokens(self, text: str) -> list[int]:
        """Each once, in order. Words that it does not know have none."""
        return [*dict.fromkeys(filter(None, map(self.token_of.get, _WORD.findall(text.lower()))))]

    def encode(self, texts: Sequence[str]) -> Runs:
        return as_runs(list(map(self.tokens, texts)))


def as_runs(texts: Sequence[Sequence[int]]) -> Runs:
    filled = [tokens or (NO_TEXT,) for tokens in texts]
    sizes = np.fromiter(map(len, filled), np.intp, len(filled))
    return Runs(np.fromiter(chain.from_iterable(filled), np.uint16), sizes)
