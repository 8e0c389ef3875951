"""Keeps slurs and obscenities off the screen. scripts/make_offensive.py makes its list."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from reprieve.game.spelling import SHOWN, Spelling
from reprieve.game.task import MOST_LISTED, Task
from reprieve.words import built_in

OFFENSIVE = Path(__file__).parent / "data/offensive.json"
NOT_FOR_SCHOOL = OFFENSIVE.with_name("not-for-school.txt")

_Item = TypeVar("_Item")
_LONGEST_PHRASE = 4  # In words, of those that are looked for within a longer phrase.
_BETWEEN_WORDS = re.compile(rf"[\s_<>|\[\]{re.escape(SHOWN)}]+")


@dataclass(frozen=True)
class Censor:
    """Tells which words to hide. With no language, a word that offends in any is hidden."""

    language: str | None = None
    uncensored: bool = False

    @classmethod
    def of(cls, words: Collection[str], spelling: Spelling, uncensored: bool = False) -> "Censor":
        """For the language of these words."""
        is_english = not spelling.language and built_in.look_english(words)
        return cls("en" if is_english else spelling.language, uncensored)

    def hides(self, word: str) -> bool:
        return not self.uncensored and is_offensive(word, self.language)

    def shown(
        self, items: Iterable[_Item], most: int | None = None, word: Callable[[Any], str] = str
    ) -> tuple[list[_Item], int]:
        """The first items that may be shown, and how many were hidden on the way to them."""
        kept: list[_Item] = []
        hidden = 0
        for item in items:
            if len(kept) == most:
                break
            if self.hides(word(item)):
                hidden += 1
            else:
                kept.append(item)
        return kept, hidden

    def likeliest(self, task: Task) -> tuple[list[str], int]:
        return self.shown(task.by_weight(), MOST_LISTED)

    def hides_all(self, words: Iterable[str]) -> bool:
        return all(map(self.hides, words))

    def hides_start(self, task: Task) -> bool:
        """Whether a first board shows letters, as given ones do, and only offensive words fit."""
        return bool(task.start.guessed.difference(task.start.missed)) and self.hides_all(task.words)


@lru_cache(maxsize=1 << 14)  # A run of hints shows the same words again and again.
def is_offensive(word: str, language: str | None) -> bool:
    """A word or a phrase, in lower case. A harmless word that only holds a bad one is not."""
    words, has_root = _rules(language)
    if word in words:
        return True
    if word.isalpha():
        return bool(has_root(word))
    parts = _BETWEEN_WORDS.split(_harmless_phrases().sub(" ", word))
    runs = (
        " ".join(parts[start : start + size])
        for size in range(1, min(len(parts), _LONGEST_PHRASE) + 1)
        for start in range(len(parts) - size + 1)
    )
    return not words.isdisjoint(runs) or any(map(has_root, parts))


@cache
def not_for_school() -> frozenset[str]:
    """The words of the built-in lists that are not offensive, but are no game for children."""
    return frozenset(NOT_FOR_SCHOOL.read_text("utf-8").split())


@cache
def _data() -> dict[str, Any]:
    return dict(json.loads(OFFENSIVE.read_bytes()))


@cache
def _rules(language: str | None) -> tuple[frozenset[str], Callable[[str], object]]:
    """Every language borrows swear words, so each has all of them but those it uses harmlessly."""
    data = _data()
    words = frozenset(data["words"]).difference(data["harmless"].get(language, ()))
    own = (
        roots for code, roots in data["roots"].items() if language in (None, code) or code == "en"
    )
    roots = list(chain(*own))
    # Those for the start of a word need not be tried at each letter.
    first = "|".join(root[1:] for root in roots if root.startswith("^"))
    anywhere = "|".join(root for root in roots if not root.startswith("^"))
    return words, re.compile(f"{first}|.*?(?:{anywhere})").match


@cache
def _harmless_phrases() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, _data()['phrases']))})s?\b")
