"""The clues and categories that a list gives its words."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from reprieve.system.errors import ReprieveError, argument, quoted, several
from reprieve.words.entries import Entries
from reprieve.words.report import Report, printable

_MOST_NAMED = 12
_UNSEEN = r"[\s\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+"  # They could steer a terminal.


class Labels(NamedTuple):
    clues: Mapping[str, str] = {}
    categories: Mapping[str, Sequence[str]] = {}  # A word may be listed under several.


def labels_of(entries: Entries, words: Sequence[str], kept: Iterable[int]) -> Labels:
    """`words` are the entries as spelled. A word that is listed again keeps its first clue."""
    clues: dict[str, str] = {}
    categories: dict[str, list[str]] = {}
    first: dict[str, str] = {}  # Names that differ only in case are one, as it was first written.
    names = {
        name: first.setdefault(_key(name), _on_one_line(name))
        for name in dict.fromkeys(name for some in entries.categories for name in some)
    }
    for at in kept if entries.clues or names else ():
        if entries.clues and (clue := _on_one_line(entries.clues[at])):
            clues.setdefault(words[at], clue)
        for name in filter(None, map(names.get, entries.categories[at] if names else ())):
            if name not in categories.setdefault(words[at], []):
                categories[words[at]].append(name)
    return Labels(clues, categories)


def _on_one_line(text: str) -> str:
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
    return _on_one_line(name).casefold()
