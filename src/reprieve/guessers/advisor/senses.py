"""The bundled tables of what words mean, which scripts/make_senses.py and its neighbours make."""

import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from reprieve.game.spelling import Spelling, are_letters
from reprieve.guessers.advisor import WITH_DICTIONARY

SENSES = Path(__file__).parent / "data/senses.tsv.xz"
TRANSLATIONS = Path(__file__).parent / "data/translations"
ANY_LANGUAGE = "*"
OTHER_SENSE = "~"  # Before an entry that more often means something else.
DICTIONARY_KINDS = ("thing", "noun", "word", "famous")  # WordNet's rows have these, and come first.


class Sense(NamedTuple):
    """A row of the table of senses, whose fields are parted by tabs."""

    language: str
    kind: str  # One of `sources.KINDS`, or empty for the title of a list.
    key: str  # Only where another sense refers to this one.
    parent: str  # The key of what it is a kind of.
    names: str  # In English, and parted by bars. Empty where its entries name it.
    gloss: str
    entries: list[str]  # Parted by bars.
    spread: int = (
        0  # The languages that Wiktionary has a word for it in. Everyday things have many.
    )

    def called(self) -> str:
        return self.names or "|".join(self.entries).replace(OTHER_SENSE, "")


class Translation(NamedTuple):
    """In a language's table it follows its word. The likeliest of each come first."""

    english: list[str]  # Parted by bars.
    senses: list[int]  # Rows of the table of senses, parted by spaces.


def translations_of(language: str) -> dict[str, Translation]:
    if language == "en":
        return {}
    with lzma.open(TRANSLATIONS / f"{language}.tsv.xz", "rt", encoding="utf-8") as rows:
        return {
            word: Translation(english.split("|"), list(map(int, senses.split())))
            for word, english, senses in (row.split("\t") for row in rows)
        }


def dictionary_words(language: str, length: int, spelling: Spelling) -> list[str]:
    """For a language with no advice. There are none if its table is not bundled."""
    listed = translations_of(language) if language in WITH_DICTIONARY else ()
    words = spelling.apply("\n".join(listed)).split("\n")
    return [word for word in words if len(word) == length and are_letters(word)]


def senses_of(language: str, translations: dict[str, Translation]) -> Iterator[Sense]:
    """Another language has the English senses that it has words for, and all that have kinds."""
    words: dict[int, list[str]] = {}
    for word, one in translations.items():
        for rank, at in enumerate(one.senses):
            words.setdefault(at, []).append(OTHER_SENSE * (rank > 0) + word)
    wanted = (f"{language}\t", f"{ANY_LANGUAGE}\t", "en\t")
    with lzma.open(SENSES, "rt", encoding="utf-8") as rows:
        for at, row in enumerate(rows):
            if row.startswith(wanted):
                code, kind, key, parent, names, gloss, entries, spread = row.split("\t")
                listed = entries.split("|") if entries else []
                sense = Sense(code, kind, key, parent, names, gloss, listed, int(spread))
                if code != "en" or language == "en":
                    yield sense
                elif kind in DICTIONARY_KINDS and (key or at in words):
                    yield sense._replace(names=sense.called(), entries=words.get(at, []))
