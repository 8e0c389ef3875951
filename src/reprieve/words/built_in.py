"""The lists that ship with Reprieve. scripts/make_english.py makes them."""

from bisect import bisect_left
from collections.abc import Collection
from functools import cache
from itertools import islice
from pathlib import Path

BUILT_IN = ("english", "everyday")

_DATA = Path(__file__).parent / "data"
_SAMPLE = 200


@cache
def entries() -> list[str]:
    """The words of both lists, by length and then in alphabetical order."""
    return (_DATA / "english.txt").read_text(encoding="utf-8").split()


@cache
def everyday_weights(length: int | None = None) -> dict[str, int]:
    """Of all words, or of one length, which is far quicker."""
    part = slice(None)
    if length is not None:
        part = slice(*(bisect_left(entries(), size, key=len) for size in (length, length + 1)))
    numbers = (_DATA / "everyday-weights.txt").read_bytes().split()[part]
    return dict(zip(entries()[part], map(int, numbers), strict=True))


def has(word: str) -> bool:
    place = bisect_left(entries(), (len(word), word), key=lambda entry: (len(entry), entry))
    return entries()[place : place + 1] == [word]


def look_english(words: Collection[str]) -> bool:
    """A list of English has many names and rare words too, but other languages share far fewer."""
    sample = list(islice(words, 0, None, len(words) // _SAMPLE + 1))
    return 3 * sum(map(has, sample)) > len(sample)
