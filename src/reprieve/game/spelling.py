"""The one way that each word is written inside Reprieve, by the custom of its language."""

import re
import unicodedata
from dataclasses import dataclass

from reprieve.game.languages import LANGUAGES as LANGUAGES
from reprieve.game.languages import Conventions, read_language
from reprieve.system.errors import argument, one_of

MAX_LENGTH = 64
MAX_LETTERS = 64  # Different ones, among the candidates of a search.
JOINERS = " -'0123456789"  # The marks that ordinary words have.
# The marks that a board shows from the start. Prepared languages number them in this order.
SHOWN = JOINERS + '.,:;!?&"()/*+=#%$@¡¿«»°·€£¥№、。・「」،؛؟।'
ACCENTS = ("keep", "fold")

_SAMPLE = 4000  # So many characters of a list show its script.
_ROMANIAN_COMMAS = {"ş": "ș", "ţ": "ț"}  # Old code pages have only the cedilla.

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"
_TYPOGRAPHY = {
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys("’‘ʼ´", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("‐‑–—", "-"),
    **{mark: unicodedata.normalize("NFKC", mark) for mark in "ﬀﬁﬂﬃﬄﬅﬆ…！？，：（）＆＿"},
}
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h"}  # Unicode gives these no base letter.
_LIGATURES = {"œ": "oe", "æ": "ae"}
# The accents of Latin, Greek and Cyrillic, and the points of Hebrew and Arabic. The vowel signs of
# other scripts are letters in their own right.
_ACCENT = "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652]"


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
            object.__setattr__(self, "language", read_language(self.language))
        if self.accents is not None:
            one_of("accents", self.accents, ACCENTS)

    @property
    def conventions(self) -> Conventions:
        return LANGUAGES.get(self.language or "", Conventions())

    @property
    def folding(self) -> str:
        """What it does that a reader of the words would not expect, if anything."""
        if self._joins_ij:
            return "Dutch: ij is one letter"
        if (script := self.conventions.script) and self.accents != "keep":
            return f"{script.language}: {script.folding}"
        if self.language and self.language not in LANGUAGES and self.accents is None:
            return f"{self.language}: accented letters are kept, unless {argument('accents')} folds"
        return ""

    @property
    def _joins_ij(self) -> bool:
        return self.conventions.joins_ij and self.accents is None

    def for_script(self, text: str) -> "Spelling":
        """With no choice made, a list with too many letters is spelled as its script's users do."""
        language = None if self != Spelling() else language_by_script(text)
        if language and len(letters_of(self.apply(text))) > MAX_LETTERS:
            return Spelling(language)
        return self

    def settled(self) -> "Spelling":
        """The same, for words that must agree with others whatever their script."""
        return Spelling(accents="keep") if self == Spelling() else self

    def strangers(self, letters: set[str]) -> set[str]:
        """Those from other scripts, if the list cannot be played with them."""
        if len(letters) <= MAX_LETTERS or not (script := self.conventions.script) or self.accents:
            return set()
        return set(re.sub(f"[{script.letters}]", "", "".join(letters)))

    def apply(self, text: str) -> str:
        """It works on any amount of text at once, which is far quicker than word by word."""
        text = self.apply_to_letters(text)
        return text.replace("ij", "ĳ") if self._joins_ij else text

    def apply_to_letters(self, text: str) -> str:
        """For letters that make no word, so that none joins its neighbour."""
        if self.conventions.has_dotless_i:
            text = unicodedata.normalize("NFC", text).replace("I", "ı")
        if text.isascii():
            return text.lower()
        text = fold_case(text).replace("i\u0307", "i")  # What other programs lower İ to.
        if self.language == "th":  # The vowel am is often typed as its two parts.
            text = re.sub("\u0e4d([\u0e48-\u0e4b]?)\u0e32", "\\1\u0e33", text)
        changes = {mark: new for mark in set(text) if (new := self._plain(mark)) != mark}
        return fold_case(text.translate(str.maketrans(changes))) if changes else text

    def capitals(self, text: str) -> str:
        """Upper case, but for letters such as ß whose capitals would read back as others."""
        if self.conventions.has_dotless_i:
            text = text.replace("i", "İ").replace("ı", "I")
        if text.isascii():
            return text.upper()
        return "".join(mark.upper() if fold_case(mark.upper()) == mark else mark for mark in text)

    def _plain(self, mark: str) -> str:
        custom = self.conventions
        if mark in _TYPOGRAPHY:
            return _TYPOGRAPHY[mark]
        if self.language == "ro":
            mark = _ROMANIAN_COMMAS.get(mark, mark)
        if mark == "ĳ" and custom.joins_ij and self.accents:
            return "ij"
        if self.accents == "keep" or (self.accents is None and self.language not in LANGUAGES):
            return mark
        if custom.script:
            mark = custom.script.fold(mark)
        if self.accents is None and mark in custom.own_letters:
            return mark
        if custom.splits_ligatures and mark in _LIGATURES:
            return _LIGATURES[mark]
        base = re.sub(_ACCENT, "", unicodedata.normalize("NFD", mark))
        return _STROKED.get(base) or unicodedata.normalize("NFC", base)


def language_by_script(text: str) -> str | None:
    """Of those whose script needs folding."""
    if text.isascii():
        return None
    # Runs, as an accent may be stored apart from its letter.
    runs = (text[at : at + 20] for at in range(0, len(text), max(20, 20 * len(text) // _SAMPLE)))
    sample = fold_case("".join(runs))
    scripts = {code: custom.script for code, custom in LANGUAGES.items() if custom.script}
    return next((code for code, script in scripts.items() if script.is_used_in(sample)), None)
