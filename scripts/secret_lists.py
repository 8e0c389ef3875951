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
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import mimesis

from reprieve.game import Spelling

SHARE = Path("/usr/share")
MIMESIS = Path(mimesis.__file__).parent / "datasets"
LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "ru")
TUX_TYPING = ("animals", "astronomy", "colors", "elements", "fruit", "plants", "shapes", "trees")
MOST_OF_A_LIST = 300


class Pick(NamedTuple):
    secret: str
    kind: str  # "words", "names", "rarities" or "sayings".
    clue: str | None = None


@cache
def picks(language: str) -> list[Pick]:
    """In an order that is random and fixed."""
    found = [
        *_gcompris(language),
        *_mimesis(language),
        *_rarities(language),
        *(_english() if language == "en" else ()),
    ]
    spelled = (one._replace(secret=Spelling(language).apply(one.secret).strip()) for one in found)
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


def _gcompris(language: str) -> Iterator[Pick]:
    words = _gcompris_files()[f"content-{language}.json"]
    for chapter in _gcompris_files()["words.json"]:
        for lesson in chapter["content"]:
            for item in lesson["content"]:
                if word := words.get(item["voice"].rpartition("/")[2].replace("$CA", "ogg")):
                    clue = (
                        lesson["name"]
                        if language == "en" and "other" not in lesson["name"]
                        else None
                    )
                    yield Pick(
                        re.sub("^(to |une? |l[ea]s? |d[eu]s? |l'|d(er|ie|as) |el |los )", "", word),
                        "words",
                        clue,
                    )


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
        ("person names", "names", "first names"),
        ("person surnames", "names", "surnames"),
        ("address city", "names", "cities"),
        ("address country name", "names", "countries"),
    ]:
        file, *keys = path.split()
        node = json.loads((MIMESIS / language / f"{file}.json").read_bytes())
        for key in keys:
            node = node[key]
        yield from _some(flat(node), kind, clue if language == "en" else None)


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
        gzip.decompress((SHARE / "dict/propernames.gz").read_bytes()).decode().split(), "names"
    )
    sayings = (SHARE / "games/fortunes/fortunes").read_text().split("\n%\n")
    clauses = (clause.split() for saying in sayings for clause in re.split("[.,;:!?]", saying))
    yield from _some((" ".join(words) for words in clauses if 2 <= len(words) <= 6), "sayings")
    yield from _defined([one.secret.lower() for one in _gcompris("en")])


def _defined(words: Iterable[str]) -> Iterator[Pick]:
    """With the first sentence of a noun's first definition as the clue."""
    text = gzip.decompress((SHARE / "dictd/gcide.dict.dz").read_bytes()).decode("latin-1")
    starts: dict[str, int] = {}
    for found in re.finditer(r"^(\w+) \\[^\n]*?, n\.", text, re.MULTILINE):
        starts.setdefault(found[1].lower(), found.end())
    for word in words:
        with suppress(KeyError):
            entry = re.sub(r"\[[^\]]*\]|\([^)]*\)|\{[^}]*\}", "", text[starts[word] :][:3000])
            if sentence := re.search(r"\n   (?:1\. )? *([A-Z][a-z ,\s]{15,200})[.;]", entry):
                clue = " ".join(part for part in sentence[1].split() if word not in part.lower())
                yield Pick(word, "words", clue)
