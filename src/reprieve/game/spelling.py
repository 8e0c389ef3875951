"""The one way that each word is written inside Reprieve, by the custom of its language."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from reprieve.base.errors import one_of

MAX_LENGTH = 64
SHOWN = " -'0123456789"  # The marks that a board shows from the start.
ACCENTS = ("keep", "fold")


class Custom(NamedTuple):
    own_letters: str = ""  # They look accented, but are letters of the alphabet.
    splits_ligatures: bool = False
    code_page: str = "cp1252"  # What an old file in this language is likely to be in.


LANGUAGES = {
    "ar": Custom(code_page="cp1256"),
    "bg": Custom("й", code_page="cp1251"),
    "bn": Custom(),
    "ca": Custom("ç"),
    "cs": Custom("čďňřšťž", code_page="cp1250"),
    "da": Custom("æøå"),
    "de": Custom("äöü"),
    "el": Custom(code_page="cp1253"),
    "en": Custom(splits_ligatures=True),
    "es": Custom("ñ"),
    "fa": Custom(code_page="cp1256"),
    "fi": Custom("åäö"),
    "fil": Custom("ñ"),
    "fr": Custom(splits_ligatures=True),
    "he": Custom(code_page="cp1255"),
    "hi": Custom(),
    "hu": Custom("áéíóöőúüű", code_page="cp1250"),
    "id": Custom(),
    "is": Custom("áéíóúýö"),
    "it": Custom(),
    "lt": Custom("ąčęėįšųūž", code_page="cp1257"),
    "lv": Custom("āčēģīķļņšūž", code_page="cp1257"),
    "mk": Custom("ѓќ", code_page="cp1251"),
    "ms": Custom(),
    "nb": Custom("æøå"),
    "nl": Custom(),
    "pl": Custom("ąćęłńóśźż", code_page="cp1250"),
    "pt": Custom(),
    "ro": Custom("ăâîșț", code_page="cp1250"),
    "ru": Custom("й", code_page="cp1251"),
    "sh": Custom("čćđšž", code_page="cp1250"),
    "sk": Custom("áäčďéíĺľňóôŕšťúýž", code_page="cp1250"),
    "sl": Custom("čšž", code_page="cp1250"),
    "sv": Custom("åäö"),
    "ta": Custom(),
    "tr": Custom("çğöşü", code_page="cp1254"),
    "uk": Custom("йї", code_page="cp1251"),
    "ur": Custom(code_page="cp1256"),
    "vi": Custom("ăâđêôơư", code_page="cp1258"),
}
_OTHER_CODES = {"bs": "sh", "hr": "sh", "no": "nb", "tl": "fil"}
_ROMANIAN_COMMAS = {"ş": "ș", "ţ": "ț"}  # Old code pages have only the cedilla.

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"
_TYPOGRAPHY = {
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys("’‘ʼ´", "'"),
    **dict.fromkeys("‐‑–", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"},
}
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h"}  # Unicode gives these no base letter.
_LIGATURES = {"œ": "oe", "æ": "ae"}
# The accents of Latin, Greek and Cyrillic, and the points of Hebrew and Arabic. The vowel signs of
# other scripts are letters in their own right.
_ACCENT = "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652]"
_TONE = "[\u0300\u0301\u0303\u0309\u0323]"


def is_letter(mark: str) -> bool:
    return mark.isalpha() or unicodedata.category(mark) in ("Mn", "Mc")


def are_letters(text: str) -> bool:
    return text.isalpha() or (bool(text) and all(map(is_letter, set(text))))


def letters_of(text: str) -> set[str]:
    return set(filter(is_letter, set(text)))


def fold_case(text: str) -> str:
    """Lower case, with accents composed. Each letter stays one character."""
    if text.isascii():
        return text.lower()
    composed = unicodedata.normalize("NFC", text)
    # Left to itself, İ would lower to two characters, and Σ to one of two by its place.
    return composed.replace("İ", "i").lower().replace("ς", "σ")


@dataclass(frozen=True)
class Spelling:
    """`accents`, where it is given, overrides the custom of the language."""

    language: str | None = None
    accents: str | None = None

    def __post_init__(self) -> None:
        if self.language is not None:
            code = self.language
            if isinstance(code, str):  # de-AT and de_DE.UTF-8 are German too.
                code = re.split("[-_.]", code.lower())[0]
                code = _OTHER_CODES.get(code, code)
            object.__setattr__(self, "language", one_of("the language", code, LANGUAGES))
        if self.accents is not None:
            one_of("accents", self.accents, ACCENTS)

    @property
    def custom(self) -> Custom:
        return LANGUAGES.get(self.language or "", Custom())

    def apply(self, text: str) -> str:
        """It works on any amount of text at once, which is far quicker than word by word."""
        if self.language == "tr":
            text = unicodedata.normalize("NFC", text).replace("I", "ı")
        if text.isascii():
            return text.lower()
        text = fold_case(text).replace("i\u0307", "i")  # What other programs lower İ to.
        changes = {mark: new for mark in set(text) if (new := self._plain(mark)) != mark}
        return fold_case(text.translate(str.maketrans(changes))) if changes else text

    def _plain(self, mark: str) -> str:
        if mark in _TYPOGRAPHY:
            return _TYPOGRAPHY[mark]
        if self.language == "ro":
            mark = _ROMANIAN_COMMAS.get(mark, mark)
        if self.accents is None and (self.language is None or mark in self.custom.own_letters):
            return mark
        if self.accents == "keep":
            return mark
        if self.custom.splits_ligatures and mark in _LIGATURES:
            return _LIGATURES[mark]
        if self.language == "vi" and self.accents is None:  # A tone may sit on an own letter.
            mark = unicodedata.normalize(
                "NFC", re.sub(_TONE, "", unicodedata.normalize("NFD", mark))
            )
            if mark in self.custom.own_letters:
                return mark
        base = re.sub(_ACCENT, "", unicodedata.normalize("NFD", mark))
        return _STROKED.get(base) or unicodedata.normalize("NFC", base)
