"""What the name of a column, a field or a list says of its contents."""

import re
from collections.abc import Iterable, Sequence

_NAMES = {
    "word": "word words term token lemma entry phrase answer wort mot palabra kelime слово λέξη"
    " phrases answers terms secret solution puzzle headword wordlist vocabulary wörter mots"
    " palabras parola palavra woord słowo ord hasło",
    "count": "count counts frequency freq weight occurrences n probability anzahl häufigkeit",
    "rank": "rank id index no nr # length year number",
    "clue": "clue clues hint hints definition definitions def meaning meanings description desc"
    " question questions tip tips explanation hinweis tipp bedeutung pista definición indice"
    " définition dica suggerimento подсказка",
    "example": "sentence example translation comment note notes",  # A clue, if there is no other.
    "category": "category categories cat topic topics theme subject genre group lesson unit week"
    " level difficulty type kategorie thema catégorie thème categoría categoria tema категория"
    " kategoria poziom",
    "name": "name title text value label",  # The word, if there is no other.
    "language": "english englisch deutsch german français french español spanish italiano italian",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_ALSO_WORDS = frozenset({"cat", "secret", "solution", "puzzle", "number", "tip", "ord"})
_MEASURED = (
    "letter letters char chars character characters syllable syllables vowel vowels kg g lb lbs"
)
_MEASURES = frozenset(_MEASURED.split())
_LONG_WORD = r"\b(?!(?:with|from|into|over|upon)\b)\w{4,}"

_TOPICS = (
    "animal animals country countries city cities capitals fruit fruits food foods color colors"
    " colour colours movie movies film films sport sports noun nouns verb verbs adjective"
    " adjectives item items names titles english spelling"
)
TOPICS = frozenset(_TOPICS.split())  # What the one column of a sheet is often headed by.
SECTION = r"(?i:week|list|unit|lesson|level|set|group|part|day|chapter|grade|round) #?\d+\b"


def parts_of(name: str) -> list[str]:
    """`easyWords`, `EASY_WORDS` and `Easy words (2)` all give easy and words."""
    return re.findall(r"[^\W\d_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", name[:80]).lower())


def role(name: str) -> str:
    """One of the keys of `_NAMES`, or nothing. The last part decides, as in `word count`."""
    parts = parts_of(name)
    found = [_ROLES[part] for part in parts if part in _ROLES] if len(parts) < 3 else []
    return next((one for one in reversed(found) if one != "name"), found[0] if found else "")


def heads_weights(name: str) -> bool:
    """`Frequency` and `word count` do. `Letter count` only describes the word."""
    return role(name) == "count" and _MEASURES.isdisjoint(parts_of(name))


def is_header(cells: Sequence[str], below: Iterable[Sequence[str]] = ()) -> bool:
    """Headings are words too, so one alone has to be plain about it, and not recur below."""
    again = {a for row in below if row != cells for a, b in zip(cells, row, strict=False) if a == b}
    cells = [cell if cell not in again or role(cell) != "word" else "" for cell in cells]
    if any(cell.count(" ") > 3 or re.search(r"\d/\d|://", cell) for cell in cells):
        return False
    plain = [_ROLES.get(c.lower(), "") if c.lower() not in _ALSO_WORDS else "" for c in cells]
    roles = set(map(role, cells)) - {""}
    if (len(roles) > 1 or "language" in roles) and ("word" in roles or all(map(role, cells))):
        return True
    is_narrow = len(cells) < 4 and not {"clue", "category"}.isdisjoint(plain[1:])
    return is_narrow or not {"word", "count", "rank"}.isdisjoint(plain)


def heads_words(top: str, below: Sequence[str]) -> bool:
    """`Secret word` heads any column, but among titles `Secret Garden` is one of them."""
    are_titles = 2 * sum(" " in cell for cell in below) >= len(below)
    return role(top) == "word" and (not are_titles or role(parts_of(top)[-1]) != "")


def height(text: str) -> int:
    """Of its letters: 2 in capitals, 1 if it starts with one, and else 0."""
    return 2 if text.isupper() and len(text) > 1 else text[:1].isupper()


def is_titled(text: str) -> bool:
    """Whether it is written as the title of a book is."""
    return not any(word[0].islower() for word in [*text[:1], *re.findall(_LONG_WORD, text)])
