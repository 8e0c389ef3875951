"""Lists of what people pick, to fit the advisor on. None is among the advisor's own sources.

They are the words of the learning games GCompris and Tux Typing; the names, places and foods of
Mimesis; the names and old words of GNU miscfiles; sayings from `fortune`; definitions from GCIDE.
"""

import gzip
import json
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import mimesis
import simplemma
import wordfreq

from reprieve.game import Spelling
from reprieve.guessers.advisor.senses import translations_of

SHARE = Path("/usr/share")
MIMESIS = Path(mimesis.__file__).parent / "datasets"
LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "ru")
TUX_TYPING = ("animals", "astronomy", "colors", "elements", "fruit", "plants", "shapes", "trees")
MOST_OF_A_LIST = 300
ARTICLE = "^(to |une? |l[ea]s? |d[eu]s? |l'|d(er|ie|as) |el |los )"


class Pick(NamedTuple):
    secret: str
    kind: str  # "words", "names", "first names", "rarities" or "sayings".
    clue: str | None = None


@cache
def picks(language: str) -> list[Pick]:
    """In an order that is random and fixed."""
    found = [
        *_gcompris(language),
        *_mimesis(language),
        *_rarities(language),
        *_capitals(language),
        *(_english() if language == "en" else ()),
    ]
    spelled = (
        Pick(Spelling(language).apply(secret).strip(), kind, _word_for_word(clue, language))
        for secret, kind, clue in found
    )
    usable = (
        one
        for one in spelled
        if re.fullmatch(r"[^\W\d_]{2,}|[^\W\d_]+([ '-][^\W\d_]+)+", one.secret)
    )
    return sorted(set(usable), key=lambda one: (zlib.crc32(repr(one).encode()), repr(one)))


def _some(texts: Iterable[str], kind: str, clue: str | None = None) -> list[Pick]:
    chosen = sorted(set(texts), key=lambda text: (zlib.crc32(text.encode()), text))
    return [Pick(text, kind, clue) for text in chosen[:MOST_OF_A_LIST]]


@cache
def _gcompris_files() -> dict[str, Any]:
    """The JSON files in a Qt resource file, by name."""
    data = (SHARE / "gcompris-qt/rcc/lang.rcc").read_bytes()
    tree, contents, names = struct.unpack_from(">III", data, 8)
    files = {}
    for node in range(tree, len(data) - 21, 22):
        name_at, flags, _, body_at = struct.unpack_from(">IHII", data, node)
        (size,) = struct.unpack_from(">H", data, names + name_at)
        name = data[names + name_at + 6 :][: 2 * size].decode("utf-16-be")
        if name.endswith(".json"):
            (size,) = struct.unpack_from(">I", data, contents + body_at)
            body = data[contents + body_at + 4 :][:size]
            files[name] = json.loads(zlib.decompress(body[4:]) if flags & 1 else body)
    return files


def _gcompris_words(language: str) -> Iterator[tuple[str, str]]:
    """In the order of the English ones, each with its lesson. A word that it lacks is empty."""
    words = _gcompris_files()[f"content-{language}.json"]
    for chapter in _gcompris_files()["words.json"]:
        for lesson in chapter["content"]:
            for item in lesson["content"]:
                word = words.get(item["voice"].rpartition("/")[2].replace("$CA", "ogg"), "")
                yield re.sub(ARTICLE, "", word), lesson["name"]


def _gcompris(language: str) -> Iterator[Pick]:
    for (word, lesson), (english, _) in zip(
        _gcompris_words(language), _gcompris_words("en"), strict=True
    ):
        yield Pick(word, "words", None if "other" in lesson else lesson)
        if definition := _definition(english.lower()):
            yield Pick(word, "words", definition)


@cache
def _words_for(language: str) -> dict[str, str]:
    """The commonest word of the language for each English one."""
    known = translations_of(language)
    words = sorted(known, key=lambda word: (wordfreq.word_frequency(word, language), word))
    return {english: word for word in words for english in known[word].english}


def _word_for_word(clue: str | None, language: str) -> str | None:
    """No list has clues in other languages. These suffer from translation much as real ones do."""
    if language == "en" or not clue:
        return clue
    lemmas = (simplemma.lemmatize(word, "en") for word in re.findall("[a-z]+", clue.lower()))
    return " ".join(filter(None, map(_words_for(language).get, lemmas))) or None


def _mimesis(language: str) -> Iterator[Pick]:
    def flat(node: Any) -> list[str]:
        return (
            node
            if isinstance(node, list)
            else [text for inner in node.values() for text in flat(inner)]
        )

    for path, kind, clue in [
        ("food dishes", "words", "dishes"),
        ("food fruits", "words", "fruits"),
        ("food vegetables", "words", "vegetables"),
        ("food spices", "words", "spices"),
        ("food drinks", "words", "drinks"),
        ("text color", "words", "colors"),
        ("person names", "first names", "first names"),
        ("person surnames", "names", "surnames"),
        ("address city", "names", "cities"),
        ("address country name", "names", "countries"),
    ]:
        file, *keys = path.split()
        node = json.loads((MIMESIS / language / f"{file}.json").read_bytes())
        for key in keys:
            node = node[key]
        yield from _some(flat(node), kind, clue)


def _capitals(language: str) -> list[Pick]:
    rows = gzip.decompress((SHARE / "misc/countries.gz").read_bytes()).decode().splitlines()
    names = [row.split(":")[-1] for row in rows[1::2]]
    if language != "en":
        names = [
            _words_for(language).get(name.lower(), name * (language != "ru")) for name in names
        ]
    return _some(names, "names", "capitals")


def _rarities(language: str) -> Iterator[Pick]:
    """What a setter picks to be hard: the names, places and dishes of other countries."""
    for other in ("cs", "da", "fi", "hu", "is", "it", "pl", "pt", "sv", "tr") * (language != "ru"):
        if other != language:
            found = (one.secret for one in _mimesis(other) if one.secret.isalpha())
            yield from _some(found, "rarities")[:40]
    if language == "en":  # And the words of Webster's dictionary of 1934.
        yield from _some((SHARE / "dict/web2").read_text().split(), "rarities")


def _english() -> Iterator[Pick]:
    for name in (*TUX_TYPING, "words1", "words2", "words3"):
        title, *words = (SHARE / f"tuxtype/words/{name}.txt").read_text().splitlines()
        yield from _some(words, "words", title if name in TUX_TYPING else None)
    yield from _some(
        gzip.decompress((SHARE / "dict/propernames.gz").read_bytes()).decode().split(),
        "first names",
    )
    sayings = (SHARE / "games/fortunes/fortunes").read_text().split("\n%\n")
    clauses = (clause.split() for saying in sayings for clause in re.split("[.,;:!?]", saying))
    yield from _some((" ".join(words) for words in clauses if 2 <= len(words) <= 6), "sayings")


@cache
def _gcide() -> tuple[str, dict[str, int]]:
    """Its text, and where each noun's first entry starts."""
    text = gzip.decompress((SHARE / "dictd/gcide.dict.dz").read_bytes()).decode("latin-1")
    starts: dict[str, int] = {}
    for found in re.finditer(r"^(\w+) \\[^\n]*?, n\.", text, re.MULTILINE):
        starts.setdefault(found[1].lower(), found.end())
    return text, starts


def _definition(word: str) -> str | None:
    """The start of a noun's first definition, as a setter's clue is short."""
    text, starts = _gcide()
    entry = text[starts[word] : starts[word] + 3000] if word in starts else ""
    entry = re.sub(r"\[[^\]]*\]|\([^)]*\)|\{[^}]*\}", "", entry)
    sentence = re.search(r"\n   (?:1\. )? *([A-Z][a-z ,\s]{15,200})[.;]", entry)
    return sentence and " ".join(
        [one for one in sentence[1].split() if word not in one.lower()][:10]
    )
