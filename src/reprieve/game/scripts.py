"""Scripts with more signs than a game can have letters, and how their users make do with fewer."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple


class Script(NamedTuple):
    language: str  # Its name.
    folding: str  # What `fold` does, in words.
    fold: Callable[[str], str]  # From one sign to none, one or several letters.
    telltale: str  # The ranges of signs that other scripts lack.
    least_share: float  # Of those among the signs of a list that is in this script.
    letters: str  # The ranges of its letters, once they are folded.

    def is_used_in(self, sample: str) -> bool:
        return len(re.findall(f"[{self.telltale}]", sample)) > self.least_share * len(sample)


def _without(marks: str, sign: str) -> str:
    bare = re.sub(f"[{marks}]", "", unicodedata.normalize("NFD", sign))
    return unicodedata.normalize("NFC", bare)


_TWO_KEYS = dict(
    zip("ㅘㅙㅚㅝㅞㅟㅢ", ("ㅗㅏ", "ㅗㅐ", "ㅗㅣ", "ㅜㅓ", "ㅜㅔ", "ㅜㅣ", "ㅡㅣ"), strict=True)
)


def _keys(sign: str) -> str:
    """A consonant is the same letter at either end of a syllable. Unicode's names tell which."""
    keys = ""
    for part in unicodedata.normalize("NFD", sign):
        name = re.fullmatch(r"HANGUL (?:\w+SEONG|LETTER) (.*)", unicodedata.name(part, ""))
        if not name:
            return sign
        try:
            keys += "".join(unicodedata.lookup(f"HANGUL LETTER {n}") for n in name[1].split("-"))
        except KeyError:  # An obsolete letter.
            keys += part
    return "".join(_TWO_KEYS.get(key, key) for key in keys)


def _plain_kana(sign: str) -> str:
    if not re.match(f"[{KANA.telltale}]", sign):
        return sign
    plain = _without("\u3099\u309a ", unicodedata.normalize("NFKC", sign))
    if name := re.fullmatch(r"\w+ LETTER (?:SMALL )?(\w+)", unicodedata.name(plain or " ", "")):
        return unicodedata.lookup(f"HIRAGANA LETTER {name[1]}")
    return plain


def _plain_thai(sign: str) -> str:
    return "" if sign in "\u0e3a\u0e47\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e4d\u0e4e" else sign


VIETNAMESE = Script(
    "Vietnamese",
    "tones are folded",
    lambda sign: _without("\u0300\u0301\u0303\u0309\u0323", sign),
    *("\u1ea0-\u1ef9", 0.02, "a-zăâđêôơư"),
)
HANGUL = Script(
    "Korean",
    "syllables are split into their letters, as they are typed",
    _keys,
    *("\uac00-\ud7a3", 0.2, "\u3131-\u3163"),
)
KANA = Script(
    "Japanese",
    "katakana, voiced and small kana are folded into plain hiragana",
    _plain_kana,
    *("\u3041-\u30ff\uff66-\uff9f", 0.2, "\u3041-\u309f\u30fc"),
)
THAI = Script(
    "Thai",
    "tone marks and other signs that are no vowels are folded",
    _plain_thai,
    *("\u0e01-\u0e4e", 0.2, "\u0e01-\u0e46"),
)
