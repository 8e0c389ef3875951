"""Make the filter of slurs and obscenities, for every language.

    apt-get install wordnet-base npm
    uv run --group data python scripts/make_offensive.py

The words are those of npm's naughty-words and cuss, of better-profanity, and of WordNet's usage
domains, with their regular inflections. labels/offensive.toml corrects them.
"""

import json
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from importlib.metadata import distribution
from pathlib import Path

import wordfreq
import wordnet
from inflections import inflections
from npm_packages import npm_files
from simplemma.strategies.dictionaries import dictionary_factory as dictionaries

from reprieve.game.spelling import LANGUAGES, Spelling, are_letters
from reprieve.system.files import replacing
from reprieve.words import load_words
from reprieve.words.censor import OFFENSIVE

LABELS = tomllib.loads((Path(__file__).parent / "labels/offensive.toml").read_text("utf-8"))
NAUGHTY_WORDS, CUSS = "naughty-words@1.2.0", "cuss@2.2.0"
NAUGHTY_FILES = {"nb": ["no"], "fr": ["fr", "fr-CA-u-sd-caqc"]}
CUSS_FILES = {"en": ["index"], "pt": ["pt", "pt-pt"]}
USAGE_DOMAINS = "06717170", "06718862", "07124340"  # Disparagement, ethnic slurs and obscenities.
DICTIONARY_CODES = {"sh": "hbs", "fil": "tl"}
IN_USE = 1e-7  # A word with a lower frequency is too rare to tell anything by.


def profanity_file(name: str) -> str:
    files = distribution("better-profanity").files or ()
    return next(file for file in files if file.name == name).read_text("utf-8")


def cuss_ratings(language: str) -> dict[str, int]:
    """From 0 for a word that is seldom meant so, to 2 for one that nearly always is."""
    texts = [npm_files(CUSS).get(f"{name}.js", "") for name in CUSS_FILES.get(language, [language])]
    rows = re.findall(r"(?m)^  (['\"]?)(.+)\1: (\d),?$", "\n".join(texts))
    return {word: int(rating) for _, word, rating in rows}


def listed(language: str) -> Iterator[str]:
    for name in NAUGHTY_FILES.get(language, [language]):
        yield from json.loads(npm_files(NAUGHTY_WORDS).get(f"{name}.json", "[]"))
    yield from (word for word, rating in cuss_ratings(language).items() if rating == 2)
    if language == "en":
        yield from profanity_file("profanity_wordlist.txt").splitlines()
        for synset in wordnet.synsets():
            if any(f";u {domain} n" in synset.pointers for domain in USAGE_DOMAINS):
                yield from synset.lemmas


def labelled(language: str, label: str) -> set[str]:
    return {entry.replace("_", " ") for entry in LABELS.get(language, {}).get(label, "").split()}


@lru_cache(maxsize=1)
def frequencies(language: str) -> Counter[str]:
    """By the words as they are written, and also as they are played."""
    if language not in wordfreq.available_languages():
        return Counter()
    written = wordfreq.get_frequency_dict(language)
    played = Counter[str]()
    spelled = Spelling(language).apply("\n".join(written)).split("\n")
    for word, frequency in zip(spelled, written.values(), strict=True):
        played[word] += frequency  # type: ignore[assignment]
    return played | Counter(written)


def own_words(language: str) -> set[str]:
    """In every spelling that a list may give them."""
    frequency, harmless = frequencies(language), labelled(language, "harmless")
    harmless |= {form for word in harmless for form in inflections(word, language)}
    # The rest have digits and symbols, to slip past filters.
    stems = {
        word
        for word in map(Spelling().apply, listed(language))
        if len(word) > 1 and are_letters(re.sub("(?<=.)[- '](?=.)", "", word))
    }
    stems = stems - harmless | labelled(language, "more")
    words = stems | labelled(language, "exact")
    for stem in stems:
        is_used, own = frequency[stem] > IN_USE, frequency[stem.casefold()]
        for form in inflections(stem, language) - harmless:
            # A form that is far commoner than its stem is some other word.
            if (is_used or form in frequency or language == "en") and (
                frequency[form] <= max(3 * own, IN_USE)
            ):
                words.add(form)
    spellings = [Spelling(language), Spelling(language, "fold"), Spelling(accents="fold")]
    for word in list(words):
        forms = {spelling.apply(word) for spelling in spellings} | {word.casefold()}
        own = frequency[word.casefold()]
        words |= {form for form in forms - harmless if frequency[form] <= max(3 * own, IN_USE)}
    return words


def harmless_in(language: str, foreign: dict[str, float]) -> list[str]:
    """Other languages' words that are its own too. A borrowed one is rarer than it is at home."""
    known: Collection[str] = ()
    if language == "en":
        known = load_words("english")
    elif (code := DICTIONARY_CODES.get(language, language)) in dictionaries.SUPPORTED_LANGUAGES:
        known = dictionaries.DefaultDictionaryFactory(0).get_dictionary(code)
    frequency, everywhere = frequencies(language), set(LABELS["everywhere"].split())
    harmless = labelled(language, "harmless")

    def is_its_own(word: str, at_home: float) -> bool:
        is_short = len(word) <= 3 and frequency[word] > 0  # Most are abbreviations or particles.
        is_known = word in known or word.capitalize() in known
        return is_short or is_known or frequency[word] > max(at_home / 3, IN_USE)

    return sorted(
        word
        for word, at_home in foreign.items()
        if word in harmless or (word not in everywhere and is_its_own(word, at_home))
    )


def notice() -> str:
    parts = {
        f"npm's {NAUGHTY_WORDS}, by Shutterstock and others": npm_files(NAUGHTY_WORDS)["LICENSE"],
        f"npm's {CUSS}": npm_files(CUSS)["license"],
        "PyPI's better-profanity": profanity_file("LICENSE"),
        "Debian's wordnet-base": wordnet.NOTICE.read_text(),
    }
    credit = (
        "offensive.json and not-for-school.txt are selected from the packages below, and are\n"
        "changed: words are left out, added, inflected and respelled.\n"
    )
    return "\n".join([credit, *(f"== {name} ==\n\n{text}" for name, text in parts.items())])


def main() -> None:
    own, at_home = {}, defaultdict[str, float](float)
    for language in LANGUAGES:
        own[language] = own_words(language)
        for word in own[language]:
            at_home[word] = max(at_home[word], frequencies(language)[word])
    document = {
        "words": sorted(at_home),
        "harmless": {
            language: harmless_in(language, {w: f for w, f in at_home.items() if w not in words})
            for language, words in own.items()
        },
        "roots": {code: LABELS[code]["roots"].split() for code in own if labelled(code, "roots")},
        "phrases": sorted(labelled("en", "phrases")),
    }
    with replacing(OFFENSIVE) as file:
        file.write(json.dumps(document, ensure_ascii=False, indent=0).encode() + b"\n")
    with replacing(OFFENSIVE.with_name("offensive-NOTICE")) as file:
        file.write(notice().encode())
    print(f"{len(at_home):,} words:", {code: len(words) for code, words in own.items() if words})


if __name__ == "__main__":
    main()
