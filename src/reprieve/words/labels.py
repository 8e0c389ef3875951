"""The clues and categories that a list gives its words, and how it wrote them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from reprieve.system.errors import ReprieveError, argument, quoted, several
from reprieve.words.entries import Entries
from reprieve.words.report import Report, printable

_MOST_NAMED = 12
_UNSEEN = r"[\s\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+"  # They could steer a terminal.


Listing = tuple[str, Sequence[str]]  # A clue, or "", and the categories that it stood under.


class Labels(NamedTuple):
    clues: Mapping[str, str] = {}
    categories: Mapping[str, Sequence[str]] = {}  # A word may be listed under several.
    listings: Mapping[str, Sequence[Listing]] = {}  # For each word that has several.
    written: str = ""  # The entries that spelling changed, parted by NUL, as that takes least room.

    def category(self, word: str) -> str | None:
        """The one that its clue stood under, or else its first."""
        own = (names for clue, names in self.listings.get(word, ()) if clue == self.clues.get(word))
        return next(iter(next(own, ()) or self.categories.get(word, ())), None)

    def within(self, wanted: Collection[str], owner: str) -> "Labels":
        """A word that is listed under other categories too loses what it had there."""
        present = dict.fromkeys(name for names in self.categories.values() for name in names)
        chosen = _chosen(wanted, present, owner)
        clues, categories, listings = dict(self.clues), dict(self.categories), {}
        for word, all_of_them in self.listings.items():
            if fitting := [one for one in all_of_them if not chosen.isdisjoint(one[1])]:
                listings[word] = fitting
                clues[word] = next((clue for clue, _ in fitting if clue), "")
                categories[word] = list(dict.fromkeys(name for _, of in fitting for name in of))
        return Labels(clues, categories, listings, self.written)


def labels_of(entries: Entries, words: Sequence[str], kept: Sequence[int]) -> Labels:
    """`words` are the entries as spelled. A word that is listed again keeps its first clue."""
    clues: dict[str, str] = {}
    categories: dict[str, list[str]] = {}
    listings: dict[str, list[Listing]] = {}
    first: dict[str, str] = {}  # Names that differ only in case are one, as it was first written.
    names = {
        name: first.setdefault(_key(name), on_one_line(name))
        for name in dict.fromkeys(name for some in entries.categories for name in some)
    }
    for at in kept if entries.clues or names else ():
        word, clue = words[at], on_one_line(entries.clues[at]) if entries.clues else ""
        own = list(filter(None, map(names.get, entries.categories[at] if names else ())))
        if own and word in categories:
            listings.setdefault(word, [(clues.get(word, ""), categories[word])]).append((clue, own))
        if own:
            categories[word] = list(dict.fromkeys([*categories.get(word, ()), *own]))
        if clue:
            clues.setdefault(word, clue)
    texts = entries.texts
    changed = () if words is texts else (texts[at] for at in kept if texts[at] != words[at])
    return Labels(clues, categories, listings, "\0".join(changed))


def on_one_line(text: str) -> str:
    return printable(re.sub(_UNSEEN, " ", text).strip())


def read_categories(category: object) -> tuple[str, ...]:
    """From None, one name, names with commas between them, or a collection of those."""
    names = []
    for name in () if category is None else several(category):
        if not isinstance(name, str) or not name.strip(", "):
            raise ReprieveError(f"a category must be a name, not {quoted(name)}")
        names.append(name)
    return tuple(names)


def in_categories(entries: Entries, wanted: Collection[str], report: Report) -> Entries:
    present = dict.fromkeys(name for names in entries.categories for name in names)
    chosen = _chosen(wanted, present, report.name)
    fits = [not chosen.isdisjoint(names) for names in entries.categories]
    others = entries.at([at for at, is_in in enumerate(fits) if not is_in])
    report.skip("in another category", others.texts, others.lines, harmless=True)
    return entries.at([at for at, is_in in enumerate(fits) if is_in])


def _chosen(wanted: Iterable[str], present: Collection[str], owner: str) -> set[str]:
    """Case does not matter, and a comma parts two names unless it is within one."""
    if not present:
        raise ReprieveError(f"{owner} has no categories for {argument('category')} to choose from")
    known = set(map(_key, present))
    keys = set()
    for text in wanted:
        for name in [text] if _key(text) in known else filter(str.strip, text.split(",")):
            if _key(name) not in known:
                shown = ", ".join(map(quoted, list(present)[:_MOST_NAMED]))
                more = ", ..." * (len(present) > _MOST_NAMED)
                raise ReprieveError(
                    f"{owner} has no category {quoted(name.strip())}: it has {shown}{more}"
                )
            keys.add(_key(name))
    return {name for name in present if _key(name) in keys}


def _key(name: str) -> str:
    return on_one_line(name).casefold()
