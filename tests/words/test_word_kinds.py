"""Lists as game makers and teachers keep them. The files are in word_kinds.txt."""

import re
from pathlib import Path

import pytest

from reprieve.words import Reader

USUAL = {
    "ABC": "badger; otter; stoat",
    "CLUED": "badger|digs a sett; otter|swims, and eats fish; stoat|white in winter",
    "GROUPED": "badger||diggers; marmot||diggers; otter||hunters; stoat||hunters",
}
_, *PARTS = re.split(
    r"(?m)^@@ (.*?)((?: \w+=\w+)*) -> (.*)\n",
    Path(__file__).with_name("word_kinds.txt").read_text("utf-8").replace("⇥", "\t"),
)
KINDS = [PARTS[at : at + 4] for at in range(0, len(PARTS), 4)]


def described(words):
    rows = ([word, words.clue(word) or "", (words.category(word) or "").lower()] for word in words)
    return ["|".join(row).rstrip("|") for row in rows]


@pytest.mark.parametrize(("name", "options", "expected", "text"), KINDS, ids=[k[0] for k in KINDS])
def test_each_kind(name, options, expected, text):
    choices = dict(option.split("=") for option in options.split())
    categories = [choices.pop("category")] if "category" in choices else ()
    reader = Reader(**choices, categories=categories)
    rows = USUAL.get(expected, expected).split("; ")
    rows = sorted(re.sub(r"(\|.*\|)(.*)", lambda m: m[1] + m[2].lower(), row) for row in rows)
    for data in text.encode(), text.rstrip().replace("\n", "\r\n").encode("utf-16"):
        assert sorted(described(reader.read_data(data, name))) == rows
