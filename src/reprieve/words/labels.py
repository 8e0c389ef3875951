"""The clues and categories that a list gives its words."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from reprieve.base.errors import ReprieveError, argument, quoted, several

_MOST_NAMED = 12


class Labels(NamedTuple):
    clues: Mapping[str, str] = {}
    categories: Mapping[str, Sequence[str]] = {}  # A word may be listed under several.


def read_categories(category: object) -> tuple[str, ...]:
    """From None, one name, names with commas between them, or a collection of those."""
    names = []
    for name in () if category is None else several(category):
        if not isinstance(name, str) or not name.strip(", "):
            raise ReprieveError(f"a category must be a name, not {quoted(name)}")
        names.append(name)
    return tuple(names)


def choose_categories(wanted: Iterable[str], present: Collection[str], owner: str) -> set[str]:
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
    return " ".join(name.casefold().split())
