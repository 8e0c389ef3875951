"""How each language's speakers count its letters."""

import re
from contextlib import suppress
from typing import NamedTuple

from reprieve.base.errors import ReprieveError, quoted
from reprieve.game import scripts


class Custom(NamedTuple):
    own_letters: str = ""  # They look accented, but are letters of the alphabet.
    splits_ligatures: bool = False
    code_page: str = "cp1252"  # What an old file in this language is likely to be in.
    has_dotless_i: bool = False
    joins_ij: bool = False
    script: scripts.Script | None = None


LANGUAGES = {
    "ar": Custom(code_page="cp1256"),
    "az": Custom("çğöşü", code_page="cp1254", has_dotless_i=True),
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
    "ja": Custom(code_page="cp932", script=scripts.KANA),
    "ko": Custom(code_page="cp949", script=scripts.HANGUL),
    "lt": Custom("ąčęėįšųūž", code_page="cp1257"),
    "lv": Custom("āčēģīķļņšūž", code_page="cp1257"),
    "mk": Custom("ѓќ", code_page="cp1251"),
    "ms": Custom(),
    "nb": Custom("æøå"),
    "nl": Custom(joins_ij=True),
    "pl": Custom("ąćęłńóśźż", code_page="cp1250"),
    "pt": Custom(),
    "ro": Custom("ăâîșț", code_page="cp1250"),
    "ru": Custom("й", code_page="cp1251"),
    "sh": Custom("čćđšž", code_page="cp1250"),
    "sk": Custom("áäčďéíĺľňóôŕšťúýž", code_page="cp1250"),
    "sl": Custom("čšž", code_page="cp1250"),
    "sv": Custom("åäö"),
    "ta": Custom(),
    "th": Custom(code_page="cp874", script=scripts.THAI),
    "tr": Custom("çğöşü", code_page="cp1254", has_dotless_i=True),
    "uk": Custom("йї", code_page="cp1251"),
    "ur": Custom(code_page="cp1256"),
    "vi": Custom("ăâđêôơư", code_page="cp1258", script=scripts.VIETNAMESE),
}
# Few lists have these, though phrases are full of them. The commonest come first.
ONE_LETTER_WORDS = {
    "cs": "avsozkiu",
    "da": "i",
    "en": "aio",
    "es": "yaoeu",
    "fr": "ay",
    "it": "eaio",
    "nb": "iå",
    "pl": "wizaou",
    "pt": "aoe",
    "ru": "вияскуао",
    "sv": "iåö",
}
BESIDE_AN_APOSTROPHE = {"en": "stidmo", "fr": "ldjcsnmt", "it": "ldce"}
_OTHER_CODES = {"bs": "sh", "hr": "sh", "no": "nb", "tl": "fil"}


def read_language(language: object) -> str:
    """The shortest ISO 639 code: deu, de-AT and de_DE.UTF-8 are all de."""
    if isinstance(language, str):
        code = re.split("[-_.]", language.strip().lower())[0]
        if code in LANGUAGES or code in _OTHER_CODES:
            return _OTHER_CODES.get(code, code)
        import langcodes  # Only now, as it takes longer to load than most hints take.

        with suppress(ValueError):
            if (found := langcodes.Language.get(code)).is_valid() and found.language:
                return _OTHER_CODES.get(found.language, found.language)
    raise ReprieveError(
        f"the language must be an ISO 639 code, such as en, de or tha, not {quoted(language)}"
    )
