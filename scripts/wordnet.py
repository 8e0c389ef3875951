"""The synsets of WordNet, from Debian's package wordnet-base."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/usr/share/wordnet")
NOTICE = Path("/usr/share/doc/wordnet-base/copyright")


class Synset(NamedTuple):
    part: str  # Of speech.
    key: str
    topic: int  # The number of its lexicographer's file.
    lemmas: list[str]
    pointers: str  # As the file has them, such as " @ 00001740 n 0000".
    gloss: str  # Without its examples.


def synsets() -> Iterator[Synset]:
    for part in ("noun", "verb", "adj", "adv"):
        for line in (FOLDER / f"data.{part}").read_text().splitlines():
            if not line.startswith(" "):
                head, _, gloss = line.partition(" | ")
                key, topic, _, count, *rest = head.split()
                end = 2 * int(count, 16)
                lemmas = [re.sub(r"\(.*", "", word).replace("_", " ") for word in rest[:end:2]]
                gloss = gloss.partition('"')[0].strip("; ")
                yield Synset(part, key, int(topic), lemmas, " ".join(rest[end:]), gloss)
