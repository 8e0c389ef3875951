"""Advice for the words that people really choose. docs/advice.md explains the method."""

import re
from typing import TYPE_CHECKING

from reprieve.base.errors import one_of
from reprieve.engine import Solver
from reprieve.game import Spelling, languages
from reprieve.words import Source, WordList, load_words

if TYPE_CHECKING:
    from reprieve.advisor.advice import Advisor

MAX_CLUE = 1000
IGNORED = "means nothing to the advisor, and changes nothing"
# wordfreq has no Azerbaijani or Thai, and its Japanese and Korean are stems, not words.
LANGUAGES = tuple(code for code in languages.LANGUAGES if code not in ("az", "ja", "ko", "th"))


def has_advice(secret: str, language: str | None) -> bool:
    """With no language it is for English, which says nothing of a word in another script."""
    return language in LANGUAGES if language else bool(re.search("[a-z]", secret))


def spelling_of(language: str | None) -> Spelling:
    """Of the advisor's own sources. They have the Dutch ij as two letters, as most games do."""
    spelling = Spelling("en" if language is None else language)
    one_of("the language for advice", spelling.language, LANGUAGES)
    return Spelling(spelling.language, "fold") if spelling.custom.joins_ij else spelling


def own_words(words: Source | None, language: str | None) -> WordList:
    """The user's list or an empty one, in the language: by default the list's own, or English."""
    if words is None:
        return WordList([], spelling=spelling_of(language))
    return load_words(words, language=language)


def for_people(solver: Solver, language: str | None = None) -> Solver:
    """For where there is always a list. The built-in `english` says nothing of the setter."""
    words, is_default = solver.words, solver.words.report.name == "english"
    if is_default and language is None:
        language = words.spelling.language
    return solver.but(words=own_words(None if is_default else words, language))


def advisor_for(solver: Solver, clue: str | None = None) -> "Advisor":
    from reprieve.advisor.advice import Advisor  # Only now, as NumPy takes a while to load.

    return Advisor(solver, clue)
