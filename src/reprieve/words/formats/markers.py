"""Numbers and bullets before entries, and definitions on the lines below them."""

import re

from reprieve.words.entries import SAMPLE
from reprieve.words.formats.outline import Outline
from reprieve.words.layout.tables import mostly

# The bullets that Word pastes are in its Symbol font, which has private code points.
_marked = re.compile(
    r"\s*+(?:\(?([0-9]{1,20})(?:\.?\)|\s?[.:]|\s?[-–]\s)\s*+(?=[^\d\t,;|\s])|[0-9]++[.)]\s++(?=\d)"
    r"|(?:[-*+·§–\u2022-\u2bff\uf000-\uf0ff]|[oØü](?=\t))\s++(?:\[[ x]\] )?|[•\uf000-\uf0ff])"
    r"(.*[^\s_])[\s_]*"
).fullmatch
_lettered = re.compile(r"()[a-zA-Z][.)]\s++(.+)").fullmatch
_NEXT_NUMBER = re.compile(r"(?<![^\s,;])([0-9]{1,4})[.)]\s*+(?=[^\W\d])")


def take_markers(outline: Outline) -> None:
    """Where lines are marked, those that are not are headings, remarks or definitions."""
    _part_numbered(outline)
    _join_definitions(outline)
    sample, match = outline.texts[:SAMPLE], _marked
    if "".join(line[:1] for line in sample if _lettered(line))[:3] in ("abc", "ABC"):
        match = _lettered if mostly(list(map(_lettered, sample))) else match
    marked = sum(map(bool, map(match, sample)))
    if not marked or (2 * marked < len(sample) and (marked < 3 or 4 * marked < len(sample))):
        return
    found = list(map(match, outline.texts))
    words = [one and one[2] for one in found]
    numbers = [int(one[1]) if one and one[1] else 0 for one in found]
    for at, word in enumerate(words[:-1]):
        if word is None and numbers[at + 1] == (numbers[at - 1] if at else 0) + 2:
            words[at] = outline.texts[at]  # It has lost its number.
        elif word is None and numbers[at + 1] == 1:
            outline.tops.add(outline.lines[at])
    outline.report.tell("numbered lines" if any(numbers) else "bullets")
    outline.texts = [word or text for word, text in zip(words, outline.texts, strict=True)]
    outline.take_odd_lines(words, strict=True)


def _part_numbered(outline: Outline) -> None:
    """`1. otter 2. badger` is two lines, if the numbers of the file leave no gap."""
    counts = [len(_NEXT_NUMBER.findall(text)) for text in outline.texts[:SAMPLE]]
    if 2 * sum(count > 1 for count in counts) < max(sum(map(bool, counts)), 1):
        return
    numbers = {int(number) for text in outline.texts for number in _NEXT_NUMBER.findall(text)}
    if max(numbers) - min(numbers) > 1.1 * len(numbers):
        return
    parted = [
        (line, part.strip(" \t,;:"))
        for line, text in zip(outline.lines, outline.texts, strict=True)
        for part in _NEXT_NUMBER.sub(r"\n\g<0>", text).split("\n")
        if part.strip(" \t,;:")
    ]
    outline.lines, outline.texts = [line for line, _ in parted], [part for _, part in parted]


def _join_definitions(outline: Outline) -> None:
    """A word with a sentence below it, again and again, is a row of two cells."""
    texts = outline.texts

    def is_pair(at: int) -> bool:
        word, below = texts[at : at + 2]
        found = _marked(word)
        if found and found[1]:
            return " " in below and not re.match(r"[0-9]+\W", below) and "\t" not in found[2]
        return bool(re.fullmatch(r"[\w'-]+", word)) and below.count(" ") > 1 and not _marked(below)

    sampled = sum(map(is_pair, range(min(len(texts), SAMPLE) - 1)))
    if sampled < 3 or 2 * sampled < min(len(texts), SAMPLE) * 0.8:
        return
    pairs = list(filter(is_pair, range(len(texts) - 1)))
    if mostly([texts[at + 1].istitle() for at in pairs]):
        return
    for at in pairs:
        texts[at] += " = " + texts[at + 1].lstrip("\t-–*• ")
    outline.remove(at + 1 for at in pairs)
