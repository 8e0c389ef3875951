"""The kinds of word that `exclude` leaves out. docs/word-lists.md gives each rule's limits."""

from collections.abc import Callable, Collection

from reprieve.game.spelling import Spelling
from reprieve.system.errors import some_of
from reprieve.words.censor import Censor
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


def excluded(
    words: Collection[str], kinds: Collection[str], spelling: Spelling, report: Report
) -> set[str]:
    """`words` must be quick to search."""
    if not kinds:
        return set()
    rules: dict[str, tuple[str, Callable[[str], bool]]] = {
        "possessives": ("possessive", lambda word: word.endswith(("'s", "s'"))),
        "plurals": ("plural", lambda word: is_plural(word, words)),
        "offensive": ("offensive", Censor.of(words, spelling).hides),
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
