"""The language that a pupil is addressed in. `page/lesson-texts.js` has the screen's own texts."""

from typing import NamedTuple

from reprieve.system.errors import argument
from reprieve.words import WordList, built_in
from reprieve.words.formats.code_pages import common_words


class Texts(NamedTuple):
    game: str
    name: str
    date: str
    task: str
    answers: str


TEXTS = {
    "en": Texts("Guess the word", "Name", "Date", "Write one letter in each blank.", "Answers"),
    "de": Texts(
        "Wörter raten", "Name", "Datum", "Schreibe in jede Lücke einen Buchstaben.", "Lösungen"
    ),
    "es": Texts(
        "Adivina la palabra", "Nombre", "Fecha", "Escribe una letra en cada hueco.", "Soluciones"
    ),
    "fr": Texts("Devine le mot", "Nom", "Date", "Écris une lettre dans chaque case.", "Corrigé"),
}


def texts_for(language: str) -> Texts:
    return TEXTS.get(language, TEXTS["en"])


def screen_language(words: WordList) -> tuple[str, list[str]]:
    """The list's own, or else the one that most of its words are in. With a note, if in doubt."""
    if language := words.spelling.language:
        note = f"the buttons are in English, as there are texts only for {', '.join(TEXTS)}"
        return language, [note] * (language not in TEXTS)
    if all(map(built_in.has, parts := " ".join(words.entries).split())):
        return "en", []
    known = {code: sum(part.casefold() in common_words(code) for part in parts) for code in TEXTS}
    language = max(known, key=known.__getitem__)
    language = language if 2 * known[language] > len(parts) else "en"
    if language == "en" and built_in.look_english(parts):
        return language, []
    return language, [
        f"the pupil's screen is in {language}: give the list's {argument('language')} to be sure"
    ]
