"""A clue as the guesser may see it."""

import re

from reprieve.game import Spelling
from reprieve.game.spelling import SHOWN
from reprieve.words.censor import Censor

GAP = "___"  # Always as long, so that it tells nothing of a form's ending.

_WORD = re.compile(rf"[^\s{re.escape(SHOWN)}’‘“”„–—…\[\]<>|_]+")
_OTHER_CODES = {"sh": "hbs", "fil": "tl"}  # As the dictionaries name them.
# For words that no dictionary has: what a stem may lose, and what it may then gain.
_ENGLISH = "[ey]?", "e|y|s|es|ies|.?ed|.?ing"
_OTHERS = "[aeiouyаеиояь]?", ".{0,2}"
_SHORTEST_STEM = 3


def without_answer(clue: str | None, answer: str, spelling: Spelling, censor: Censor) -> str | None:
    """With a gap for the answer, for each form of it, and for any offensive word."""
    if not clue:
        return clue
    if spelling.conventions.script and spelling.language != "vi":
        return _without_signs(clue, answer, spelling)
    plain, language = Spelling(spelling.language, "fold"), spelling.language or "en"
    found = list(_WORD.finditer(clue))
    wanted = _WORD.findall(plain.apply(answer))
    forms = [_forms(word[0], plain, language) for word in found]
    pieces, end, at = [], 0, 0
    while at < len(found):
        size = _size_of_answer(forms[at:], wanted, language)
        if size or censor.hides(spelling.apply(found[at][0])):
            pieces += [clue[end : found[at].start()], GAP]
            end = found[at + max(size, 1) - 1].end()
        at += max(size, 1)
    return "".join([*pieces, clue[end:]])


def _forms(word: str, plain: Spelling, language: str) -> set[str]:
    """As it is written, and as a dictionary lists it: mice and mouse."""
    from simplemma import lemmatize  # Only now, to keep start-up short.
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _OTHER_CODES.get(language, language)
    casings = {word, word.lower(), word.capitalize()} if code in SUPPORTED_LANGUAGES else ()
    lemmas = (lemmatize(one, code, low_memory=True) for one in casings)
    return set(map(plain.apply, [word, *lemmas]))


def _size_of_answer(forms: list[set[str]], wanted: list[str], language: str) -> int:
    """The number of words that the answer takes at the start of these, or 0."""
    for parts in (wanted, ["".join(wanted)]):  # A phrase may be written as one word.
        if len(forms) >= len(parts) and all(
            _is_form_of(part, some, language) for part, some in zip(parts, forms, strict=False)
        ):
            return len(parts)
    return 0


def _is_form_of(answer: str, forms: set[str], language: str) -> bool:
    if not forms.isdisjoint(_forms(answer, Spelling(language, "fold"), language)):
        return True
    lost, gained = _ENGLISH if language == "en" else _OTHERS
    stem = re.sub(f"{lost}$", "", answer)
    if len(stem) < _SHORTEST_STEM + (language != "en"):
        return False
    return any(re.fullmatch(f"{re.escape(stem)}(?:{gained})", form) for form in forms)


def _without_signs(clue: str, answer: str, spelling: Spelling) -> str:
    """For scripts that put no spaces around a word, or that join endings to it."""
    signs = [spelling.apply(sign) for sign in clue]
    owners = [at for at, letters in enumerate(signs) for _ in letters]
    for match in reversed(list(re.finditer(re.escape(answer), "".join(signs)))):
        start, end = owners[match.start()], [*owners, len(clue)][match.end()]
        clue = clue[:start] + GAP + clue[max(end, owners[match.end() - 1] + 1) :]
    return clue
