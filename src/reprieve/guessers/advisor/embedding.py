"""The bundled embedding: a text's vector is the sum of those of its tokens.

scripts/make_embedding.py describes its file.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

import numpy as np

from reprieve.guessers.advisor.fitted import Array
from reprieve.guessers.advisor.runs import Runs

PATH = Path(__file__).parent / "data/embedding.npz"
NO_TEXT = 0  # The token of an empty text. Its vector is 0, and it merges with no other.
ZERO_LEVEL = 8  # A level has four bits.
WORD_START = "▁"

_TEXTS_AT_ONCE = 20_000


def vectors_of(table: Mapping[str, Array]) -> Array:
    """A row for each token. Whole numbers give the same sums on every machine."""
    levels = np.concatenate([table["levels"] >> 4, table["levels"] & 15], axis=1).astype(np.int16)
    levels -= ZERO_LEVEL
    levels *= table["steps"][:, None]
    return levels


class Tokenizer:
    """Byte-pair encoding, of many words at once."""

    def __init__(self, table: Mapping[str, Array]) -> None:
        self._of_character = dict(table["characters"].tolist())
        self._of_byte = table["bytes"]
        left, right, self._merged = table["merges"]
        keys = _keys(left, right)
        order = np.argsort(keys)
        # A last key above all others, so that every search ends on one.
        self._keys = np.append(keys[order], np.uint32(0xFFFFFFFF))
        self._rank_of_key = np.append(order, len(keys)).astype(np.int64)

    def encode(self, texts: Sequence[str]) -> Runs:
        """No token spans two words, so each distinct word is encoded once."""
        words, places = _numbered_words(texts)
        batches = [
            self._merge(self._characters(words[at : at + _TEXTS_AT_ONCE]))
            for at in range(0, len(words), _TEXTS_AT_ONCE)
        ]
        tokens = Runs(
            np.concatenate([batch.values for batch in batches]),
            np.concatenate([batch.sizes for batch in batches]),
        )
        return tokens.take(places.values).joined(places.sizes)

    def _characters(self, words: Sequence[str]) -> Runs:
        """A character that is no token is spelled in bytes. NO_TEXT ends each word."""
        text = "".join([f"{WORD_START}{word} " if word else "  " for word in words])
        points = np.frombuffer(text.encode("utf-32-le"), "<u4")
        is_used = np.bincount(points.astype(np.intp)) > 0
        lists = [self._spelled(point) for point in np.flatnonzero(is_used).tolist()]
        table = Runs(np.concatenate(lists).astype(np.uint16), np.array(list(map(len, lists))))
        sizes = np.array(list(map(len, words))) + 2
        return table.take((np.cumsum(is_used) - 1)[points]).joined(sizes)

    def _spelled(self, point: int) -> list[int]:
        if chr(point) == " ":
            return [NO_TEXT]
        if point in self._of_character:
            return [self._of_character[point]]
        return [int(self._of_byte[byte]) for byte in chr(point).encode()]

    def _merge(self, words: Runs) -> Runs:
        """In each round, every word merges its pair of the least rank, the first if two tie."""
        tokens, sizes, owners = words.values, words.sizes, np.arange(len(words.sizes))
        ranks, done = self._ranks(tokens, np.roll(tokens, -1)), []
        while len(owners):
            keyed = ranks << 32 | np.arange(len(ranks))
            least = np.minimum.reduceat(keyed, np.cumsum(sizes) - sizes)
            goes_on = least >> 32 < len(self._merged)
            kept = np.repeat(goes_on, sizes)
            done.append((tokens[~kept], sizes[~goes_on], owners[~goes_on]))
            at = (least[goes_on] & 0xFFFFFFFF).astype(np.intp)
            tokens[at] = self._merged[ranks[at]]
            ranks[at - 1] = self._ranks(tokens[at - 1], tokens[at])
            ranks[at] = self._ranks(tokens[at], tokens[at + 2])
            kept[at + 1] = False
            tokens, ranks = tokens[kept], ranks[kept]
            sizes, owners = sizes[goes_on] - 1, owners[goes_on]
        tokens, sizes, owners = map(np.concatenate, zip(*done, strict=True))
        return Runs(np.delete(tokens, np.cumsum(sizes) - 1), sizes - 1).take(np.argsort(owners))

    def _ranks(self, left: Array, right: Array) -> Array:
        """The place of each pair among the merges, or past their end."""
        keys = _keys(left, right)
        places = np.searchsorted(self._keys, keys)
        ranks: Array = self._rank_of_key[np.where(self._keys[places] == keys, places, -1)]
        return ranks


def _numbered_words(texts: Sequence[str]) -> tuple[list[str], Runs]:
    """The distinct words between spaces, and each text as their places in that list."""
    numbers = defaultdict[str, int](count().__next__)
    found = [np.zeros(0, np.int32)]
    for at in range(0, len(texts), _TEXTS_AT_ONCE):
        words = " ".join(texts[at : at + _TEXTS_AT_ONCE]).split(" ")
        found.append(np.fromiter(map(numbers.__getitem__, words), np.int32, len(words)))
    sizes = np.array([text.count(" ") + 1 for text in texts], np.intp)
    return list(numbers), Runs(np.concatenate(found), sizes)


def _keys(left: Array, right: Array) -> Array:
    keys: Array = left.astype(np.uint32) << 16 | right
    return keys
