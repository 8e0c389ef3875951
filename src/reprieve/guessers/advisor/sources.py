"""Every entry that the advisor knows in one language, with the facts that it is weighed by."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, filterfalse, repeat
from typing import NamedTuple

import numpy as np

from reprieve.game.spelling import MAX_LENGTH, Spelling, is_letter
from reprieve.guessers.advisor import LANGUAGES as LANGUAGES
from reprieve.guessers.advisor.columns import MOST_LETTERS
from reprieve.guessers.advisor.fitted import Array
from reprieve.guessers.advisor.runs import Runs
from reprieve.guessers.advisor.senses import (
    DICTIONARY_KINDS,
    OTHER_SENSE,
    Sense,
    senses_of,
    translations_of,
)
from reprieve.words import built_in
from reprieve.words.censor import is_offensive

MARKS = " -'/"

KINDS = (
    *("thing", "noun", "word", "famous", "emoji", "listed", "country", "city", "big city"),
    *("capital city", "first name", "surname", "common name"),
)
FACTS = (
    *KINDS,
    *(
        "zipf",
        "zipf squared",
        "unseen",
        "in the list",
        "lemma",
        "inflected",
        "capital",
        "offensive",
    ),
    *("capital noun", "forms", "forms squared", "forms if inflected"),
    *("senses", "share of things", "part of a name", "form of a thing", "length", "log length"),
    *("mostly a thing", "spread", "spread of a thing"),
)

_MOST_BY_FREQUENCY = 400_000
_LEAST_LETTER_SHARE = 2e-5
_DICTIONARY_CODES = {"sh": "hbs", "fil": "tl"}
_ABROAD = ("de", "es", "fr", "it", "pt")
_FLATTENING = 0.8  # A name has more rare words than running text has.
_UNSEEN_ZIPF = 0.5  # Below that of any word that wordfreq lists.


class Gathered(NamedTuple):
    alphabet: str  # The commonest letter first.
    entries: list[str]
    frequency: Array  # Of each entry, as a share of all running words.
    facts: dict[str, Array]
    senses: list[Sense]
    links: Array  # Pairs of an entry and one of its senses.
    is_main: Array  # Whether each of those is what its entry mostly means.
    english: dict[int, list[str]]  # For the entries of another language that are translated.
    lemma_of: Array
    is_offensive: Array


class Phrases(NamedTuple):
    """The entries that have several words."""

    places: Array
    words: Runs  # The place of each among the entries, or -1.


def gather(spelling: Spelling) -> Gathered:
    translations = translations_of(language := str(spelling.language))
    senses = list(senses_of(language, translations))
    counted, lemmas = counted_words(language)
    alphabet = _alphabet(spelling, counted)
    is_playable = re.compile(f"[{alphabet}]+(?:[{re.escape(MARKS)}][{alphabet}]+)*").fullmatch
    numbers: dict[str, int] = {}

    def number(texts: Iterable[str]) -> Array:
        """-1 for what cannot be a secret in this language."""
        found = [
            numbers.setdefault(entry, len(numbers))
            if entry in numbers or (len(entry) <= MAX_LENGTH and is_playable(entry))
            else -1
            for entry in _spelled(spelling, list(texts))
        ]
        return np.array(found, np.int64)

    of_counted, of_forms, of_lemmas = number(counted), number(lemmas), number(lemmas.values())
    marked = [(text, at) for at, sense in enumerate(senses) for text in sense.entries]
    named = [(text.removeprefix(OTHER_SENSE), at) for text, at in marked]
    parts = [
        (part, at)
        for text, at in named
        if " " in text and senses[at].kind in ("listed", "famous") and not text.islower()
        for part in text.split()
    ]
    of_named, of_parts = (number(text for text, _ in some) for some in (named, parts))
    # The last bit of a link's sense says that the entry mostly means something else.
    codes = [2 * at + text.startswith(OTHER_SENSE) for text, at in marked]
    links = _pairs(of_named, np.array(codes, np.int64))
    part_links = _pairs(of_parts, np.array([2 * at + 1 for _, at in parts], np.int64))
    of_translated = number(translations).tolist()
    of_listed = number(built_in.entries() if language == "en" else ())
    entries = list(numbers)

    def per_word(chosen: Array, weights: Array | None = None) -> Array:
        return np.bincount(chosen + 1, weights, len(entries) + 1)[1:]

    frequency = per_word(of_counted, np.fromiter(counted.values(), float))
    kinds = np.array([sense.kind for sense in senses])[links[:, 1] >> 1]
    counts = {kind: per_word(links[kinds == kind, 0]) for kind in KINDS}
    meanings = sum((counts[kind] for kind in ("noun", "word", "famous")), counts["thing"])
    is_main, spread = links[:, 1] & 1 == 0, np.zeros(len(entries))
    is_mostly_a_thing = per_word(links[is_main & (kinds == "thing"), 0]) > 0
    spreads = np.log1p([sense.spread for sense in senses])[links[:, 1] >> 1]
    np.maximum.at(spread, links[:, 0], spreads / (2 - is_main))
    is_lemma = of_forms == of_lemmas
    is_capital = np.array([lemma[0].isupper() for lemma in lemmas.values()], bool)
    forms = _pairs(of_forms[~is_lemma], of_lemmas[~is_lemma])
    is_headword, has_capital = per_word(of_lemmas) > 0, per_word(of_lemmas[is_capital]) > 0
    is_inflected = (per_word(forms[:, 0]) > 0) & ~is_headword
    lemma_of = np.arange(len(entries))
    lemma_of[forms[:, 0]] = forms[:, 1]
    lemma_of = np.where(is_inflected, lemma_of, np.arange(len(entries)))
    family = np.log1p(per_word(forms[:, 1]))[lemma_of]  # A verb has many forms, and a noun few.
    is_thing = (counts["thing"] + counts["emoji"]) > 0
    phrases = _phrases(entries, numbers)
    is_unfit = _offensive(entries, language)
    zipf, length = _zipf(frequency, phrases), np.array(list(map(len, entries)))
    facts = {kind: np.log2(1 + np.minimum(count, 7)) for kind, count in counts.items()} | {
        "zipf": zipf - 3,
        "zipf squared": (zipf - 3) ** 2,
        "unseen": frequency == 0,
        "in the list": per_word(of_listed) > 0,
        "lemma": is_headword,
        "inflected": is_inflected,
        # A capital marks a name, but in German any noun.
        "capital": has_capital & (language != "de"),
        "capital noun": has_capital & (language == "de"),
        "forms": family,
        "forms squared": family**2,
        "forms if inflected": family * is_inflected,
        "offensive": is_unfit & (language == "en"),
        "senses": meanings > 0,
        "share of things": counts["thing"] / np.maximum(meanings, 1),
        "part of a name": per_word(part_links[:, 0]) > 0,
        "form of a thing": per_word(forms[is_thing[forms[:, 1]], 0]) > 0,
        "mostly a thing": is_mostly_a_thing,
        "spread": spread,
        "spread of a thing": spread * is_mostly_a_thing,
        "length": length / 4,
        "log length": np.log(length),
    }
    # "Paint" in the name of a horse says nothing of paint.
    part_links = part_links[(per_word(of_forms[~is_capital]) == 0)[part_links[:, 0]]]
    links = np.concatenate([links, part_links, _inherited(forms, links)])
    is_main = links[:, 1] & 1 == 0
    links[:, 1] >>= 1
    # A list of heroes has "spider", but that is not what the word means.
    is_defined = np.array([sense.kind in (*DICTIONARY_KINDS, "emoji") for sense in senses])
    is_main &= is_defined[links[:, 1]] | (meanings == 0)[links[:, 0]]
    english = {
        at: one.english for at, one in zip(of_translated, translations.values(), strict=True)
    }
    return Gathered(
        alphabet, entries, frequency, facts, senses, links, is_main, english, lemma_of, is_unfit
    )


def _spelled(spelling: Spelling, texts: list[str]) -> Iterator[str]:
    """ASCII is spelled apart from the rest, as that is many times quicker."""
    is_plain = list(map(str.isascii, texts))
    groups = filterfalse(str.isascii, texts), compress(texts, is_plain)
    spelled = [iter(spelling.apply("\n".join(group)).split("\n")) for group in groups]
    return map(next, map(spelled.__getitem__, is_plain))


def counted_words(language: str) -> tuple[dict[str, float], dict[str, str]]:
    """wordfreq's words with their frequencies, and the lemma of each that a dictionary has."""
    import wordfreq
    from simplemma.strategies.dictionaries import dictionary_factory as dictionaries

    code = _DICTIONARY_CODES.get(language, language)
    is_covered = code in dictionaries.SUPPORTED_LANGUAGES
    look_up = (
        dictionaries.DefaultDictionaryFactory().get_dictionary(code) if is_covered else {}
    ).get
    counted: dict[str, float] = {}
    lemmas: dict[str, str] = {}
    for rank, band in enumerate(wordfreq.get_frequency_list(language)):
        frequency = 10 ** (-rank / 100)
        for folded in band:
            if language == "de" and "ss" in folded:
                forms = _with_sharp_s(folded)
                known = {
                    form: lemma
                    for form in forms
                    if (lemma := look_up(form) or look_up(form.capitalize()))
                }
                if known:
                    lemmas |= known
                    counted |= dict.fromkeys(known, frequency / len(known))
                    continue
            if lemma := look_up(folded) or look_up(folded.capitalize()):
                lemmas[folded] = lemma
            if lemma or len(counted) < _MOST_BY_FREQUENCY:
                counted[folded] = frequency
    for word in [word for word in counted if "'" in word]:  # Setters often leave the mark out.
        bare = word.replace("'", "")
        counted[bare] = counted.get(bare, 0) + counted[word] / 2
    return counted, lemmas


def from_abroad(entries: Sequence[str], spelling: Spelling) -> Array:
    """How often each is met in the languages that names and dishes most often come from."""
    import wordfreq

    shares = defaultdict[str, float](float)
    for language in _ABROAD:
        counted = wordfreq.get_frequency_dict(language, "small")
        for word, share in zip(_spelled(spelling, list(counted)), counted.values(), strict=True):
            shares[word] += share**_FLATTENING
    found = np.fromiter(map(shares.get, entries, repeat(0)), float, len(entries))
    return np.array(found / (found.sum() or 1))


def _with_sharp_s(word: str) -> tuple[str, ...]:
    """wordfreq writes every ß as ss, so the dictionary must say which it was."""
    places = [found.start() for found in re.finditer("(?=ss)", word)]
    return (word, *(f"{word[:at]}ß{word[at + 2 :]}" for at in places))


def _alphabet(spelling: Spelling, counted: dict[str, float]) -> str:
    """The letters of the language's script, less those that only a few foreign words have."""
    words = list(counted)[:50_000]
    uses = Counter(filter(is_letter, spelling.apply("\n".join(words))))
    ranked = sorted(uses, key=lambda letter: (-uses[letter], letter))
    script, least = unicodedata.name(ranked[0]).split()[0], _LEAST_LETTER_SHARE * uses.total()
    own = [
        letter
        for letter in ranked
        if unicodedata.name(letter, "").startswith(script)
        and (
            uses[letter] >= least or letter.isascii() or letter in spelling.conventions.own_letters
        )
    ]
    return "".join(own[:MOST_LETTERS])


def _phrases(entries: Sequence[str], numbers: dict[str, int]) -> Phrases:
    places = [at for at, entry in enumerate(entries) if " " in entry or "-" in entry]
    texts = [entries[at].replace("-", " ") for at in places]
    words = np.fromiter(map(numbers.get, " ".join(texts).split(), repeat(-1)), np.intp)
    sizes = np.array([text.count(" ") + 1 for text in texts], np.intp)
    return Phrases(np.array(places, np.intp), Runs(words, sizes))


def _zipf(frequency: Array, phrases: Phrases) -> Array:
    """The logarithm of a word's uses in a billion. A phrase has that of its rarest word."""
    zipf: Array = np.maximum(np.log10(frequency * 1e9 + 1e-9), _UNSEEN_ZIPF)
    of_words = np.append(zipf, _UNSEEN_ZIPF)[phrases.words.values]
    zipf[phrases.places] = np.minimum.reduceat(of_words, phrases.words.starts)
    return zipf


def _offensive(entries: Sequence[str], language: str) -> Array:
    judge = is_offensive.__wrapped__  # Its cache would only slow so many.
    return np.fromiter(map(judge, entries, repeat(language)), bool, len(entries))


def _pairs(left: Array, right: Array) -> Array:
    """Distinct and in order, without those that have a -1."""
    keys = np.sort((left << 32 | right)[(left >= 0) & (right >= 0)])
    keys = keys[np.diff(keys, prepend=-1) > 0]  # Many times quicker than `np.unique`.
    return np.stack([keys >> 32, keys & 0xFFFFFFFF], axis=1)


def _inherited(forms: Array, links: Array) -> Array:
    """An inflected form has the senses of its lemma."""
    first, end = (np.searchsorted(links[:, 0], forms[:, 1], side) for side in ("left", "right"))
    counts = end - first
    places = np.repeat(end - np.cumsum(counts), counts) + np.arange(counts.sum())
    return np.stack([np.repeat(forms[:, 0], counts), links[places, 1]], axis=1)
