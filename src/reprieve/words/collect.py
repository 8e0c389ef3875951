"""From entries as they were written to distinct words, with every entry accounted for."""

import operator
import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from reprieve.base.errors import ReprieveError, quoted, whole_number
from reprieve.game.spelling import JOINERS, MAX_LENGTH, Spelling, letters_of
from reprieve.words import exclusions
from reprieve.words.entries import require_room
from reprieve.words.report import Report


def checked(words: object, weights: object) -> tuple[list[str], list[int] | None]:
    """The entries and weights that a program gave."""
    if isinstance(words, bytes) or not isinstance(words, Iterable):
        raise ReprieveError(f"words must be a name, a path or a list, not {quoted(words)}")
    entries = list(words)
    for entry in entries:
        if not isinstance(entry, str):
            raise ReprieveError(f"a word must be text, not {quoted(entry)}")
    if weights is None:
        return entries, None
    if not isinstance(weights, Mapping):
        raise ReprieveError(f"weights must map each word to a number, not {quoted(weights)}")
    entries = list(dict.fromkeys(entries))
    return entries, [whole_number(f"the weight of {quoted(e)}", weights.get(e), 0) for e in entries]


def collect(
    entries: list[str],
    weights: Sequence[int] | None,
    spelling: Spelling,
    exclude: Collection[str],
    report: Report,
) -> tuple[list[str], dict[str, int] | None]:
    require_room(len(entries), report.name)
    words, letters_only = _spell(entries, spelling)
    if letters_only and "names" not in exclude and max(map(len, words)) <= MAX_LENGTH:
        kept: Sequence[int] = range(len(words))  # A clean list needs no look at each entry.
    else:
        kept = _usable(entries, words, "names" in exclude, report)
    if len(kept) == len(words) and not exclude and _are_distinct(words):
        merged = None if weights is None else dict(zip(words, weights, strict=True))
    else:
        merged = _merge(entries, words, weights, kept, report)
        for word in exclusions.excluded(merged, exclude, report):
            del merged[word]
        words = list(merged)
    if not words:
        skipped = ", ".join(map(str, report.skipped))
        why = "; ".join([f"skipped {skipped}"] * bool(skipped) + report.notes)
        raise ReprieveError(f"{report.name} has no words" + f": {why}" * bool(why))
    return words, None if weights is None else merged


def _are_distinct(words: list[str]) -> bool:
    """Most lists are in order, which is quicker to see."""
    return all(map(operator.lt, words, words[1:])) or len(set(words)) == len(words)


def _spell(entries: list[str], spelling: Spelling) -> tuple[list[str], bool]:
    """The words, and whether each is one run of letters."""
    text = "".join(entries)
    if text.isascii() and text.encode().isalpha() and spelling.apply(text) == text:
        return entries, all(entries)
    text = "\n".join(entries)
    if text.count("\n") >= len(entries):
        text = "\n".join(entry.replace("\n", " ") for entry in entries)
    text = spelling.apply(text)
    words = text.split("\n") if entries else []
    if text.replace("\n", "").isalpha():
        return words, all(words)
    words = [word if word.isalpha() else " ".join(word.split()) for word in words]
    return words, "".join(words).isalpha() and all(words)


def _usable(entries: list[str], words: list[str], no_names: bool, report: Report) -> list[int]:
    allowed = re.escape("".join(letters_of("".join(words))) + JOINERS)
    has_other_mark = re.compile(f"[^{allowed}]").search
    names = exclusions.names_among(entries, report) if no_names else set()
    too_long = f"longer than {MAX_LENGTH} characters"
    kept, skipped = [], dict[str, list[str]]()
    for index, (entry, word) in enumerate(zip(entries, words, strict=True)):
        if len(word) > MAX_LENGTH:
            reason = too_long
        elif not word:
            reason = "empty"
        elif not word.isalpha() and has_other_mark(word):
            reason = "punctuation or a symbol"
        elif not word.strip(JOINERS):
            reason = "no letters"
        elif entry in names:
            reason = "name"
        else:
            kept.append(index)
            continue
        skipped.setdefault(reason, []).append(entry)
    for reason, group in skipped.items():
        report.skip(reason, group, harmless=reason in ("name", "empty"))
    return kept


def _merge(
    entries: list[str],
    words: list[str],
    weights: Sequence[int] | None,
    kept: Sequence[int],
    report: Report,
) -> dict[str, int]:
    merged: dict[str, int] = {}
    repeats = []
    for index in kept:
        word = words[index]
        if word in merged:
            repeats.append(entries[index])
        merged[word] = merged.get(word, 0) + (weights[index] if weights else 0)
    report.skip("duplicate, merged", repeats, harmless=True)
    return merged
