"""Advice for the words that people really choose. docs/advice.md explains the method."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING

from reprieve.engine import Job
from reprieve.game import Spelling, languages
from reprieve.system import cache_folder
from reprieve.system.errors import ReprieveError, argument, one_of
from reprieve.words import Reader, WordList, load_words
from reprieve.words import Source as Source
from reprieve.words.wordlist import Origin

if TYPE_CHECKING:
    from reprieve.guessers.advisor.advice import Advisor

MAX_CLUE = 1000
IGNORED = "means nothing to the advisor, and changes nothing"
# wordfreq has no Azerbaijani or Thai, and its Japanese and Korean are stems, not words.
WITHOUT_ADVICE = ("az", "ja", "ko", "th")
WITH_DICTIONARY = ("az", "th")  # Of those. The others have too many signs for one game.
LANGUAGES = tuple(code for code in languages.LANGUAGES if code not in WITHOUT_ADVICE)

_OFFENSIVE = {"offensive"}  # The one kind of word that can be excluded from its own sources.

CACHE_VERSION = 6  # It is part of each name. Raise it when a part's form or its sources change.
BYTES_TO_PREPARE, BYTES_TO_ADVISE = 880 << 20, 120 << 20  # At most, for any language.
_USUAL_BYTES_TO_PREPARE = 620 << 20
_MOST_INFLECTED = ("de", "fi", "pl", "ru")  # Their dictionaries have millions of forms.
MAY_PREPARE = ContextVar("MAY_PREPARE", default=True)  # False on threads that others wait for.


class UnpreparedError(Exception):
    """A language must be prepared, which `prepare(report)` does on a thread that may."""

    def __init__(
        self, spelling: Spelling, prepare: Callable[[Callable[[float], object]], object]
    ) -> None:
        self.spelling, self.prepare = spelling, prepare


def folder_of(spelling: Spelling) -> str:
    """Within the cache."""
    return f"reprieve-advisor/{spelling.language}" + "-folded" * bool(spelling.accents)


def bytes_to_prepare(spelling: Spelling) -> int:
    return BYTES_TO_PREPARE if spelling.language in _MOST_INFLECTED else _USUAL_BYTES_TO_PREPARE


def bytes_for_advice(language: str | None, accents: str | None, *, cache: bool) -> int:
    """Less once the language is prepared."""
    if Spelling(language or "en").language not in LANGUAGES:
        return 0
    spelling = spelling_of(language, accents)
    folder = cache_folder.folder(folder_of(spelling))
    is_prepared = cache and any(folder.glob(f"{CACHE_VERSION}-*-alphabet"))
    return BYTES_TO_ADVISE + bytes_to_prepare(spelling) * (not is_prepared)


def has_advice(secret: str, language: str | None) -> bool:
    """With no language it is for English, which says nothing of a word in another script."""
    return language in LANGUAGES if language else bool(re.search("[a-z]", secret))


def spelling_of(language: str | None, accents: str | None = None) -> Spelling:
    """Of the advisor's own sources. They count the Dutch ij as a list with these `accents` does."""
    spelling = Spelling("en" if language is None else language)
    one_of("the language for advice", spelling.language, LANGUAGES)
    return (
        Spelling(spelling.language, "fold")
        if accents and spelling.conventions.joins_ij
        else spelling
    )


def no_words(reader: Reader) -> WordList:
    """For a user with no list. It has the language, by default English, and the other choices."""
    language, accents = reader.spelling.language, reader.spelling.accents
    if reader != Reader(
        None, reader.spelling, reader.exclude & _OFFENSIVE, uncensored=reader.uncensored
    ):
        raise ReprieveError(
            f"these options are for a list of your own, and need {argument('words')}"
        )
    listed = WordList.as_spelled(spelling=Spelling(spelling_of(language).language, accents))
    listed.origin = Origin(0, excluded=reader.exclude)
    return listed.with_censor(reader.uncensored)


def for_advice(job: Job, language: str | None = None) -> Job:
    """For where there is always a list. The built-in `english` says nothing of the setter."""
    words = job.words
    if words.origin.built_in != "english":
        is_same = language is None or Spelling(language).language == words.spelling.language
        return job if is_same else job.replace(words=load_words(words, language=language))
    spelling = Spelling(language or words.spelling.language, words.spelling.accents)
    reader = Reader(None, spelling, words.origin.excluded & _OFFENSIVE, uncensored=words.uncensored)
    return job.replace(words=no_words(reader))


def advisor_for(job: Job, clue: str | None = None) -> "Advisor":
    from reprieve.guessers.advisor.advice import (
        Advisor,  # Only now, as NumPy takes a while to load.
    )

    return Advisor(job, clue)
