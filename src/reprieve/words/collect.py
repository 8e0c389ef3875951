"""From entries as they were written to a word list, with every entry accounted for."""

import re
from collections.abc import Collection, Sequence

from reprieve.errors import ReprieveError
from reprieve.words import exclusions
from reprieve.words.entries import require_room
from reprieve.words.report import Report
from reprieve.words.spelling import MAX_LENGTH, SHOWN, Spelling, letters_of
from reprieve.words.wordlist import WordList


def collect(
    entries: list[str],
    weights: Sequence[int] | None,
    spelling: Spelling,
    exclude: Collection[str],
    report: Report,
) -> WordList:
    require_room(len(entries), report.name)
    words = _spell(entries, spelling)
    letters_only = "".join(words).isalpha() and all(words)
    if letters_only and "names" not in exclude and max(map(len, words)) <= MAX_LENGTH:
        kept: Sequence[int] = range(len(words))  # A clean list needs no look at each entry.
    else:
        kept = _usable(entries, words, "names" in exclude, report)
    if weights is None and len(kept) == len(words) == len(set(words)) and not exclude:
        merged = None
    else:
        merged = _merge(entries, words, weights, kept, report)
        for word in exclusions.excluded(merged, exclude, report):
            del merged[word]
        words = list(merged)
    if not words:
        skipped = ", ".join(map(str, report.skipped))
        raise ReprieveError(f"{report.name} has no words" + f": skipped {skipped}" * bool(skipped))
    return WordList(words, None if weights is None else merged, spelling, report)


def _spell(entries: list[str], spelling: Spelling) -> list[str]:
    text = "\n".join(entries)
    if text.count("\n") >= len(entries):
        text = "\n".join(entry.replace("\n", " ") for entry in entries)
    text = spelling.apply(text)
    words = text.split("\n") if entries else []
    if text.replace("\n", "").isalpha():
        return words
    return [word if word.isalpha() else " ".join(word.split()) for word in words]


def _usable(entries: list[str], words: list[str], no_names: bool, report: Report) -> list[int]:
    allowed = re.escape("".join(letters_of("".join(words))) + SHOWN)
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
        elif not word.strip(SHOWN):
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
