"""The keys that a page offers. Were they only a short list's letters, they would give it away."""

from string import ascii_lowercase

from reprieve.game.spelling import Spelling, letters_of


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


_ALPHABETS = (
    ascii_lowercase,
    _span("а", "я"),
    _span("α", "ω"),
    _span("ա", "ֆ"),
    _span("א", "ת"),
    _span("ا", "غ") + _span("ف", "ي"),
    _span("अ", "ह") + _span("\u093e", "\u094d"),
    _span("অ", "হ") + _span("\u09be", "\u09cd"),
    _span("அ", "\u0bcd"),
    _span("ก", "ๆ"),
    _span("ა", "ჰ"),
    _span("ぁ", "ん"),
    "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎㅏㅐㅑㅒㅓㅔㅕㅖㅗㅛㅜㅠㅡㅣ",
)


def keys_for(letters: str, spelling: Spelling) -> str:
    """These letters, the language's own, and the rest of each alphabet that they come from."""
    is_dutch = spelling.conventions.joins_ij
    keys = letters_of(letters + spelling.apply(spelling.conventions.own_letters + " ij" * is_dutch))
    for alphabet in _ALPHABETS:
        if not keys.isdisjoint(whole := letters_of(spelling.apply(" ".join(alphabet)))):
            keys |= whole
    return "".join(sorted(keys))
