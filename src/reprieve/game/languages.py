"""How each language's speakers count its letters."""

import re
from contextlib import suppress
from typing import NamedTuple

from reprieve.game import scripts
from reprieve.system.errors import ReprieveError, quoted


class Conventions(NamedTuple):
    own_letters: str = ""  # They look accented, but are letters of the alphabet.
    splits_ligatures: bool = False
    has_dotless_i: bool = False
    joins_ij: bool = False
    script: scripts.Script | None = None


LANGUAGES = {
    "ar": Conventions(),
    "az": Conventions("çğöşü", has_dotless_i=True),
    "bg": Conventions("й"),
    "bn": Conventions(),
    "ca": Conventions("ç"),
    "cs": Conventions("čďňřšťž"),
    "da": Conventions("æøå"),
    "de": Conventions("äöü"),
    "el": Conventions(),
    "en": Conventions(splits_ligatures=True),
    "es": Conventions("ñ"),
    "fa": Conventions(),
    "fi": Conventions("åäö"),
    "fil": Conventions("ñ"),
    "fr": Conventions(splits_ligatures=True),
    "he": Conventions(),
    "hi": Conventions(),
    "hu": Conventions("áéíóöőúüű"),
    "id": Conventions(),
    "is": Conventions("áéíóúýö"),
    "it": Conventions(),
    "ja": Conventions(script=scripts.KANA),
    "ko": Conventions(script=scripts.HANGUL),
    "lt": Conventions("ąčęėįšųūž"),
    "lv": Conventions("āčēģīķļņšūž"),
    "mk": Conventions("ѓќ"),
    "ms": Conventions(),
    "nb": Conventions("æøå"),
    "nl": Conventions(joins_ij=True),
    "pl": Conventions("ąćęłńóśźż"),
    "pt": Conventions(),
    "ro": Conventions("ăâîșț"),
    "ru": Conventions("й"),
    "sh": Conventions("čćđšž"),
    "sk": Conventions("áäčďéíĺľňóôŕšťúýž"),
    "sl": Conventions("čšž"),
    "sv": Conventions("åäö"),
    "ta": Conventions(),
    "th": Conventions(script=scripts.THAI),
    "tr": Conventions("çğöşü", has_dotless_i=True),
    "uk": Conventions("йї"),
    "ur": Conventions(),
    "vi": Conventions("ăâđêôơư", script=scripts.VIETNAMESE),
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
