"""How each language's speakers count its letters."""

import re
from contextlib import suppress
from typing import NamedTuple

from reprieve.base.errors import ReprieveError, quoted
from reprieve.game import scripts


class Custom(NamedTuple):
    own_letters: str = ""  # They look accented, but are letters of the alphabet.
    splits_ligatures: bool = False
    has_dotless_i: bool = False
    joins_ij: bool = False
    script: scripts.Script | None = None


LANGUAGES = {
    "ar": Custom(),
    "az": Custom("çğöşü", has_dotless_i=True),
    "bg": Custom("й"),
    "bn": Custom(),
    "ca": Custom("ç"),
    "cs": Custom("čďňřšťž"),
    "da": Custom("æøå"),
    "de": Custom("äöü"),
    "el": Custom(),
    "en": Custom(splits_ligatures=True),
    "es": Custom("ñ"),
    "fa": Custom(),
    "fi": Custom("åäö"),
    "fil": Custom("ñ"),
    "fr": Custom(splits_ligatures=True),
    "he": Custom(),
    "hi": Custom(),
    "hu": Custom("áéíóöőúüű"),
    "id": Custom(),
    "is": Custom("áéíóúýö"),
    "it": Custom(),
    "ja": Custom(script=scripts.KANA),
    "ko": Custom(script=scripts.HANGUL),
    "lt": Custom("ąčęėįšųūž"),
    "lv": Custom("āčēģīķļņšūž"),
    "mk": Custom("ѓќ"),
    "ms": Custom(),
    "nb": Custom("æøå"),
    "nl": Custom(joins_ij=True),
    "pl": Custom("ąćęłńóśźż"),
    "pt": Custom(),
    "ro": Custom("ăâîșț"),
    "ru": Custom("й"),
    "sh": Custom("čćđšž"),
    "sk": Custom("áäčďéíĺľňóôŕšťúýž"),
    "sl": Custom("čšž"),
    "sv": Custom("åäö"),
    "ta": Custom(),
    "th": Custom(script=scripts.THAI),
    "tr": Custom("çğöşü", has_dotless_i=True),
    "uk": Custom("йї"),
    "ur": Custom(),
    "vi": Custom("ăâđêôơư", script=scripts.VIETNAMESE),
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
