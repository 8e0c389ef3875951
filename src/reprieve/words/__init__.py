"""Word lists: from a built-in name, a file, or words in hand."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from reprieve.errors import ReprieveError, ReprieveWarning, quoted, whole_number
from reprieve.words.files import name_of, read_text
from reprieve.words.spelling import MAX_LENGTH, fold_case
from reprieve.words.wordlist import WordList

__all__ = ["Source", "WordList", "load_words"]

Source = WordList | str | os.PathLike[str] | Mapping[str, int] | Iterable[str]

BUILT_IN = ("english",)


def load_words(source: Source = "english") -> WordList:
    """Read a built-in list, a path, `-` for standard input, words, or a map of words to weights.

    Entries that are not words are left out with a `ReprieveWarning`.
    """
    if isinstance(source, WordList):
        return source
    if isinstance(source, str) and source in BUILT_IN:
        return _english()
    if isinstance(source, str | os.PathLike):
        return _collect(fold_case(read_text(source)).splitlines(), None, name_of(source))
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise ReprieveError(f"words must be a name, a path or a list, not {quoted(source)}")
    entries = list(source)
    for entry in entries:
        if not isinstance(entry, str):
            raise ReprieveError(f"a word must be text, not {quoted(entry)}")
    weights = None
    if isinstance(source, Mapping):
        weights = [
            whole_number(f"the weight of {quoted(word)}", source[word], 0) for word in source
        ]
    return _collect(list(map(fold_case, entries)), weights, "the list")


@cache
def _english() -> WordList:
    text = (Path(__file__).parent / "data/english.txt").read_text(encoding="utf-8")
    return WordList(text.split())


def _collect(entries: list[str], counts: list[int] | None, name: str) -> WordList:
    # A clean list needs no look at each line.
    if counts is None and "".join(entries).isalpha() and max(map(len, entries)) <= MAX_LENGTH:
        return WordList(list(filter(None, entries)))

    weights: dict[str, int] = {}
    skipped: dict[str, list[str]] = {}
    for index, word in enumerate(map(str.strip, entries)):
        if not word:
            continue
        if not word.isalpha():
            skipped.setdefault("not only letters", []).append(word)
        elif len(word) > MAX_LENGTH:
            skipped.setdefault(f"more than {MAX_LENGTH} letters", []).append(word)
        else:
            weights[word] = 1 if counts is None else weights.get(word, 0) + counts[index]
    summary = "; ".join(
        f"{len(words):,} with {reason}, such as {quoted(words[0])}"
        for reason, words in skipped.items()
    )
    if not weights:
        raise ReprieveError(f"{name} has no words" + (f": skipped {summary}" if summary else ""))
    if summary:
        warnings.warn(f"skipped in {name}: {summary}", ReprieveWarning, stacklevel=3)
    return WordList(weights, weights)
