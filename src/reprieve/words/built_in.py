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


def everyday_weights() -> dict[str, int]:
    numbers = map(int, (_DATA / "everyday-weights.txt").read_bytes().split())
    return dict(zip(entries(), numbers, strict=True))


def has(word: str) -> bool:
    place = bisect_left(entries(), (len(word), word), key=lambda entry: (len(entry), entry))
    return entries()[place : place + 1] == [word]


def look_english(words: Collection[str]) -> bool:
    """A list of English has many names and rare words too, but other languages share far fewer."""
    sample = list(islice(words, 0, None, len(words) // _SAMPLE + 1))
    return 3 * sum(map(has, sample)) > len(sample)
