"""Regular inflections, for scripts/make_offensive.py. It prunes what is too much."""

import re

# For each language: how a word ends, and what may stand in the place of that ending.
_SCANDINAVIAN = {
    "": "en et er ar ene arna erna s ens",
    "a": "an or orna ar ade at",
    "e": "en er ene et",
}
_RULES = {
    "cs": {"a": "y ě u o ou ám ách ami", "o": "a u em", "": "a u e em i ů ům y ovi"},
    "da": _SCANDINAVIAN,
    "de": {"en": "e st t te ten end", "e": "en", "": "e en er es s n in innen"},
    "es": {
        "o": "os a as ito ita itos itas",
        "a": "as ita itas",
        "ón": "ones ona onas",
        "ar": "a as an o é ó ando ado ada ados adas aba aron arme arte arse amos",
        "er": "e es en o a as ió iendo ido ida idos idas erme erte erse",
        "": "s es",
    },
    "fr": {"er": "e es ent ez ons é ée és ées ait ais ant era", "eur": "euse euses", "": "s e es"},
    "hu": {"": "t k ok ot nak ba ban ja ra"},
    "it": {
        "o": "i a e",
        "a": "e",
        "e": "i",
        "are": "a o i ano ato ata ati ate ando",
        "ere": "e o i ono uto uta uti ute",
    },
    "nb": _SCANDINAVIAN,
    "nl": {"en": "t te ten", "": "en s je jes"},
    "pl": {"a": "y i ę ą o om ami ach", "": "a u em e y i ów om ami ach owi"},
    "pt": {
        "o": "os a as inho inha",
        "a": "as inha",
        "ão": "ões",
        "ar": "a o ou ei ando ado ada",
        "er": "e eu endo ido ida",
        "": "s",
    },
    "ru": {
        "а": "и ы е у ой ам ами ах",
        "о": "а у ом е",
        "ть": "л ла ли ю ет ешь ют й",
        "": "а у ом е ы и ов ам ами ах",
    },
    "sv": _SCANDINAVIAN,
    "tr": {"": "ler lar i ı u ü e a in ın"},
}
_RULES["uk"] = _RULES["ru"]


def inflections(word: str, language: str) -> set[str]:
    if language == "en":
        return _english(word)
    rules = _RULES.get(language, {})
    ending = max(filter(word.endswith, rules), key=len, default=None)
    return (
        set() if ending is None else {word.removesuffix(ending) + e for e in rules[ending].split()}
    )


def _english(word: str) -> set[str]:
    if re.search("[^aeiou]y$", word):
        ends = "ies", "ied", "ier", "iest"
        return {word + "ing", word + "s", *(word[:-1] + end for end in ends)}
    plural = word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    doubles = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word)
    stem = word + word[-1] if doubles else word.removesuffix("e")
    return {plural, stem + "ed", stem + "ing"} | ({word + "es"} if word[-1] == "o" else set())
