"""WordNet, from Debian's package wordnet-base, and what Wiktionary and other wordnets link to it.

The links are in conda-forge's package nltk_data 2022.05.27, whose folder NLTK_DATA must name.
"""

import csv
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/usr/share/wordnet")
NOTICE = Path("/usr/share/doc/wordnet-base/copyright")
WIKTIONARY_CREDIT = """\
Wiktionary (https://www.wiktionary.org/) is by its contributors, under CC BY-SA 3.0
(https://creativecommons.org/licenses/by-sa/3.0/), and so is what this selects from it. Its links
to WordNet are from Francis Bond and Ryan Foster, "Linking and extending an open multilingual
wordnet", ACL 2013.
"""
# The files of animals, artifacts, the body, food, natural objects, plants and substances.
THINGS = {5, 6, 8, 13, 17, 20, 27}
_PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


class Synset(NamedTuple):
    part: str  # Of speech.
    key: str
    topic: int  # The number of its lexicographer's file.
    lemmas: list[str]
    pointers: str  # As the file has them, such as " @ 00001740 n 0000".
    gloss: str
    examples: list[str]


def corpora() -> Path:
    return Path(os.environ["NLTK_DATA"]) / "corpora"


def synsets(folder: Path = FOLDER) -> Iterator[Synset]:
    for part in _PARTS:
        for line in (folder / f"data.{part}").read_text().splitlines():
            if not line.startswith(" "):
                head, _, gloss = line.partition(" | ")
                key, topic, _, count, *rest = head.split()
                end = 2 * int(count, 16)
                lemmas = [re.sub(r"\(.*", "", word).replace("_", " ") for word in rest[:end:2]]
                gloss, examples = gloss.partition('"')[0].strip("; "), gloss.split('"')[1::2]
                yield Synset(part, key, int(topic), lemmas, " ".join(rest[end:]), gloss, examples)


@cache
def keys_of() -> dict[tuple[str, str], list[str]]:
    """By a lemma in lower case and its part of speech, the commonest sense first."""
    found = {}
    for part in _PARTS:
        for line in (FOLDER / f"index.{part}").read_text().splitlines():
            if not line.startswith(" "):
                lemma, _, count, *rest = line.split()
                found[lemma.replace("_", " "), part] = rest[-int(count) :]
    return found


def rank(lemma: str, synset: Synset) -> int:
    """0 for the lemma's commonest sense."""
    return keys_of()[lemma.lower(), synset.part].index(synset.key)


@cache
def numbers() -> dict[str, int]:
    """The place among `synsets()` for each key of Princeton's files. Debian's keys differ."""
    both = zip(synsets(corpora() / "wordnet"), synsets(), strict=True)
    return {f"{one.key}-{_PARTS[one.part]}": at for at, (one, _) in enumerate(both)}


def wiktionary_glosses() -> dict[int, list[str]]:
    """By a synset's place. They are in plainer words than WordNet's."""
    found = defaultdict[int, list[str]](list)
    path = corpora() / "extended_omw/wordnetwiktionaryalignments-2013-02-19.tsv"
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            found[numbers()[row["wncode"]]].append(row["wtdef"])
    return dict(found)


def wiktionary_spread() -> Counter[int]:
    """By a synset's place, the number of languages that have a word for it."""
    found = Counter[int]()
    for path in (corpora() / "extended_omw/wikt").glob("*.tab"):
        keys = set(re.findall(r"(?m)^\d{8}-[nvar]", path.read_text("utf-8")))
        found.update(numbers()[key] for key in keys)
    return found
