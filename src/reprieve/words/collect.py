"""From entries as they were written to distinct words, with every entry accounted for."""

import operator
import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from reprieve.game.spelling import JOINERS, MAX_LENGTH, SHOWN, Spelling, letters_of
from reprieve.system.errors import ReprieveError, quoted, whole_number
from reprieve.words import exclusions
from reprieve.words.entries import Entries, require_entry_limit
from reprieve.words.labels import Labels, labels_of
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
    entries: Entries,
    spelling: Spelling,
    exclude: Collection[str],
    report: Report,
    *,
    from_file: bool = False,
) -> tuple[list[str], dict[str, int] | None, Labels]:
    texts, weights = entries.texts, entries.weights
    require_entry_limit(len(texts), report.name)
    spelled, letters_only = _spell(texts, spelling)
    words = spelled
    strangers = (
        spelling.strangers(letters_of("".join(words))) if spelling.conventions.script else set()
    )
    if (
        letters_only
        and not strangers
        and "names" not in exclude
        and max(map(len, words)) <= MAX_LENGTH
    ):
        kept: Sequence[int] = range(len(words))  # A clean list needs no look at each entry.
    else:
        kept = _usable(entries, words, "names" in exclude, from_file, strangers, report)
    if len(kept) < len(words):
        words, weights = [words[at] for at in kept], [weights[at] for at in kept if weights]
    if not exclude and _are_distinct(words):
        merged = dict(zip(words, weights, strict=True)) if weights else None
    else:
        merged = _merge(entries, spelled, kept, report)
        for word in exclusions.excluded(merged, exclude, spelling, report):
            del merged[word]
        words = list(merged)
    if not words:
        skipped = ", ".join(map(str, report.skipped))
        why = "; ".join([f"skipped {skipped}"] * bool(skipped) + report.notes)
        raise ReprieveError(f"{report.name} has no words" + f": {why}" * bool(why))
    return words, merged if weights else None, labels_of(entries, spelled, kept)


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


def _usable(
    entries: Entries,
    words: list[str],
    no_names: bool,
    from_file: bool,
    strangers: set[str],
    report: Report,
) -> list[int]:
    text = "".join(words)
    letters = "".join(letters_of(text))
    has_symbol = re.compile(f"[^{re.escape(letters + SHOWN)}]").search
    has_punctuation = re.compile(f"[^{re.escape(letters + JOINERS)}]").search
    # Among titles `E.T.` is one, but among words `etc.` and `and/or` are none.
    are_titles = not from_file or (" " in text and 5 * sum(" " in w for w in words) >= len(words))
    names = exclusions.names_among(entries.texts, report) if no_names else set()
    too_long = f"longer than {MAX_LENGTH} characters"
    kept, skipped = [], dict[str, list[int]]()
    for index, (entry, word) in enumerate(zip(entries.texts, words, strict=True)):
        if len(word) > MAX_LENGTH:
            reason = too_long
        elif not word:
            reason = "empty"
        elif (
            not word.isalpha()
            and has_punctuation(word)
            and (has_symbol(word) or not (are_titles or _is_title(entry)))
        ):
            reason = "punctuation or a symbol"
        elif not word.strip(SHOWN):
            reason = "no letters"
        elif strangers and not strangers.isdisjoint(word):
            reason = "in another script"
        elif entry in names:
            reason = "name"
        else:
            kept.append(index)
            continue
        skipped.setdefault(reason, []).append(index)
    for reason, places in skipped.items():
        group = entries.at(places)
        report.skip(reason, group.texts, group.lines, harmless=reason in ("name", "empty"))
    return kept


def _is_title(entry: str) -> bool:
    """A phrase, a name such as `Airplane!` or `AC/DC`, or a word with the l·l of Catalan."""
    return (
        " " in entry.strip() or "l·l" in entry.lower() or (entry[0].isupper() and entry[-1] != ".")
    )


def _merge(
    entries: Entries, words: list[str], kept: Sequence[int], report: Report
) -> dict[str, int]:
    merged: dict[str, int] = {}
    repeats, weights = [], entries.weights
    for index in kept:
        word = words[index]
        if word in merged:
            repeats.append(index)
        merged[word] = merged.get(word, 0) + (weights[index] if weights else 0)
    group = entries.at(repeats)
    report.skip("duplicate, merged", group.texts, group.lines, harmless=True)
    return merged
