"""The code pages that each language's older files are in, and whether a reading is in doubt."""

import gzip
import re
from collections.abc import Collection, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class Habit(NamedTuple):
    code_pages: str  # As Python names them.
    letters: str  # Those beyond ASCII, in lower case, as the inside of a character class.

    @property
    def pages(self) -> set[str]:
        return set(self.code_pages.split())


_WESTERN, _CENTRAL = "cp1252 mac_roman cp850", "cp1250 iso8859_2 mac_latin2 cp852"
_CYRILLIC, _BALTIC = "cp1251 koi8_r cp866 iso8859_5 mac_cyrillic", "cp1257 iso8859_13 iso8859_4"
_ARABIC = Habit("cp1256 iso8859_6", "\u0620-\u06d3\u200c")
_NORDIC = Habit(_WESTERN, "æøåéòô")

_HABITS = {
    **dict.fromkeys(("ar", "fa", "ur"), _ARABIC),
    **dict.fromkeys(("da", "nb"), _NORDIC),
    **dict.fromkeys(("az", "tr"), Habit("cp1254 cp857 mac_turkish", "çğıİöşüâîû")),
    "bg": Habit(_CYRILLIC, "а-ъью-я"),
    "ca": Habit(_WESTERN, "àçèéíïòóúü·"),
    "cs": Habit(_CENTRAL, "áčďéěíňóřšťúůýž"),
    "de": Habit(_WESTERN, "äöüßé"),
    "el": Habit("cp1253 iso8859_7", "ΐά-ώ"),
    "en": Habit(_WESTERN, "àáâäåæçèéêëíîïñóôöûüœ"),  # Those of its loanwords.
    "es": Habit(_WESTERN, "áéíñóúü"),
    "fi": Habit(_WESTERN, "åäöšž"),
    "fr": Habit(_WESTERN + " iso8859_15", "àâæçèéêëîïôœùûüÿ"),
    "he": Habit("cp1255", "\u05b0-\u05f4"),
    "hu": Habit(_CENTRAL, "áéíóöőúüű"),
    "is": Habit("cp1252 mac_iceland", "áæðéíóöúýþ"),
    "it": Habit(_WESTERN, "àèéìíîòóùú"),
    "ja": Habit("cp932 euc_jp", "\u3000-\u30ff\u4e00-\u9fff"),
    "ko": Habit("cp949", "\uac00-\ud7a3"),
    "lt": Habit(_BALTIC, "ąčęėįšųūž"),
    "lv": Habit(_BALTIC, "āčēģīķļņšūž"),
    "mk": Habit("cp1251 iso8859_5 mac_cyrillic", "а-ик-шѓѕјљњќџ"),
    "nl": Habit(_WESTERN, "áäèéêëíïóöúü"),
    "pl": Habit(_CENTRAL, "ąćęłńóśźż"),
    "pt": Habit(_WESTERN, "àáâãçéêíóôõúü"),
    "ro": Habit(_CENTRAL, "ăâîşţ"),
    "ru": Habit(_CYRILLIC, "а-яё"),
    "sh": Habit(_CENTRAL, "čćđšž"),
    "sk": Habit(_CENTRAL, "áäčďéíĺľňóôŕšťúýž"),
    "sl": Habit(_CENTRAL, "čćđšž"),
    "sv": Habit(_WESTERN, "åäöé"),
    "th": Habit("cp874", "\u0e01-\u0e5b"),
    "uk": Habit("cp1251 koi8_u cp1125 iso8859_5 mac_cyrillic", "а-щьюяєіїґ"),
    "vi": Habit("cp1258", "àáâăèéêíóôơùúưđ\u0300-\u0323"),
}

_MOST_STRANGE = 0.1  # A dictionary has a few foreign words.
_SAMPLE = 500  # Runs of signs, of those that go beyond ASCII.
_LETTER = r"[^\W\d_]"
# Punctuation in its usual place, which says nothing for a reading or against it.
_PUNCTUATION = (
    rf"(?<={_LETTER})’|(?<!\S)[‘“„«¿¡•€£]|[’”“»°€®™…](?!\w)"
    rf"|(?<!{_LETTER})[–—]|[–—](?=\s)|\xa0"
)


def code_pages_of(language: str | None) -> list[str]:
    return sorted({page for code in _languages(language) for page in _HABITS[code].pages})


def _languages(language: str | None) -> list[str]:
    """With none named it may be any, but for those of two bytes a sign, which fit most files."""
    return [language] if language in _HABITS else sorted(set(_HABITS) - {"ja", "ko"})


def believable(readings: Mapping[str, Collection[str]], language: str | None) -> list[str]:
    """Those readings of a file that could be right. With more than one it is in doubt.

    Each reading is a text, with the code pages that give it.
    """
    samples = {text: _beyond_ascii(text) for text in readings}
    shares = {
        (text, code): _strange(samples[text], _HABITS[code].letters)
        for text, pages in readings.items()
        for code in _languages(language)
        if not _HABITS[code].pages.isdisjoint(pages)
    }
    least = min([*shares.values(), _MOST_STRANGE])
    known = {text: 0 for (text, _), share in shares.items() if share == least}
    is_usual = language in _HABITS or all("cp1252" in readings[text] for text in known)
    if len(known) == 1 and is_usual:
        return list(known)
    # Cyrillic code pages, for one, have the same letters in other orders. Only words can tell.
    for (text, code), share in shares.items():
        if share == least:
            known[text] = max(known[text], _known_words(samples[text], code))
    if most := max(known.values(), default=0):
        return [text for text in known if 2 * known[text] >= most]
    # A word processor's quotes and spaces, in a file that is otherwise ASCII.
    return [
        text for text in known if "cp1252" in readings[text] and _plain(samples[text]).isascii()
    ]


def _beyond_ascii(text: str) -> str:
    runs = (run for run in re.split("[\0- ]+", text) if not run.isascii())
    return " ".join(run for run, _ in zip(runs, range(_SAMPLE), strict=False))


def _plain(sample: str) -> str:
    return re.sub(_PUNCTUATION, " ", sample)


def _strange(sample: str, letters: str) -> float:
    """The share of its signs that are not the language's, or are capitals within a word."""
    plain = _plain(sample)
    is_usual = re.compile(f"[{letters}]", re.IGNORECASE).match
    signs = [(plain[at - 1 : at], sign) for at, sign in enumerate(plain) if not sign.isascii()]
    odd = sum(not is_usual(sign) or (sign.isupper() and last.islower()) for last, sign in signs)
    return odd / len(signs) if signs else 0


def _known_words(sample: str, language: str) -> int:
    known = common_words(language)
    return sum(len(word) > 2 and word in known for word in re.findall(r"\w+", sample.casefold()))


@cache
def _packed_words(language: str) -> bytes:
    """wordfreq's file has a header and then lists of words. Its code does not run in a browser."""
    package = find_spec("wordfreq")
    path = Path(str(package and package.origin)).with_name("data") / f"small_{language}.msgpack.gz"
    return gzip.decompress(path.read_bytes()) if path.exists() else b""


@cache
def common_words(language: str) -> frozenset[str]:
    import msgpack

    lists = msgpack.unpackb(data)[1:] if (data := _packed_words(language)) else []
    return frozenset(word for words in lists for word in words)


def is_common(language: str, word: str) -> bool:
    """For a few words in many languages, whose sets would take over 200 MB together."""
    import msgpack

    return msgpack.packb(word) in _packed_words(language)
