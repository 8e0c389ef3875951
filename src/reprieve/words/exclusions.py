"""The kinds of word that `exclude` leaves out. docs/word-lists.md gives each rule's limits."""

import re
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path

from reprieve.base.errors import some_of
from reprieve.words.report import Report

KINDS = ("plurals", "names", "possessives", "offensive")
_SHORTEST_SINGULAR = 3


def read_kinds(exclude: object) -> frozenset[str]:
    return frozenset(some_of("each of the kinds of word to exclude", exclude, KINDS))


def names_among(entries: list[str], report: Report) -> set[str]:
    """The entries with a capital, which must be looked at before their case is folded."""
    names = {entry for entry in entries if entry != entry.lower()}
    if any(entry.islower() for entry in entries):
        return names
    report.notes.append("no entry is in lower case, so names cannot be told from other words")
    return set()


def excluded(words: Collection[str], kinds: Collection[str], report: Report) -> set[str]:
    """`words` must be quick to search."""
    rules: dict[str, tuple[str, Callable[[str], bool]]] = {
        "possessives": ("possessive", lambda word: word.endswith(("'s", "s'"))),
        "plurals": ("plural", lambda word: is_plural(word, words)),
        "offensive": ("offensive", is_offensive),
    }
    found: set[str] = set()
    for kind, (reason, applies) in rules.items():
        if kind in kinds:
            more = [word for word in words if applies(word) and word not in found]
            report.skip(reason, more, harmless=True)
            found.update(more)
    return found


def is_plural(word: str, listed: Collection[str]) -> bool:
    if not word.endswith("s") or word.endswith("ss"):
        return False
    singulars = [word[:-1]]
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        singulars.append(word[:-2])
    if word.endswith("ies"):
        singulars.append(word[:-3] + "y")
    return any(len(one) >= _SHORTEST_SINGULAR and one in listed for one in singulars)


def is_offensive(word: str) -> bool:
    if word.isalpha():
        return word in _offensive()
    return word in _offensive() or not _offensive().isdisjoint(re.split("[- ']", word))


@cache
def _offensive() -> frozenset[str]:
    return frozenset((Path(__file__).parent / "data/offensive.txt").read_text("utf-8").splitlines())
