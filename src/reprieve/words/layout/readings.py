"""Where a file can be read in several ways: how much each looks like one list of secrets."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain

from reprieve.game.languages import LANGUAGES
from reprieve.game.spelling import MAX_LENGTH, fold_case
from reprieve.system.errors import ReprieveError, quoted
from reprieve.words import built_in
from reprieve.words.entries import SAMPLE
from reprieve.words.formats.code_pages import is_common
from reprieve.words.layout.headings import height
from reprieve.words.report import Report

CLEAR = 1.3  # A reading wins if it scores so many times as much as any other.
LEAST = 0.3  # Entries that score less are no list of secrets.

_ENOUGH_KNOWN = 0.6  # Any list has names and rare words too.
_USUAL_LANGUAGES = ("de", "es", "fr", "ru", "pt", "it", "nl", "pl")
# Addresses, file names, dates, colour codes, markup and the names in a program.
_is_no_secret = re.compile(
    r"://|www\.|\w\.(?:com|org|png|jpe?g|gif|svg|mp3|wav|txt|html?|js)\b|[_<>{}|\\=@^~\t\n]|%\w|^#"
    r"|^[\W\d]*$|^[a-z]+[A-Z]\w*$|^(?:\d+[a-f]+){2}"
).search
# What is left in an entry when its line was parted in the wrong place, or not at all.
_UNPARTED = r"\s[-–—/]+\s|[:;\[]|\w[,#*]\w|^[A-Z]{2,} .*[a-z]{2}|^\W?\d+[.)] |[a-z]\d+$"
_MESSAGE = r"^[A-Z]\S* .*[.!?]$|[:= ]$"
_FAULTS = {_UNPARTED: 0.6, _MESSAGE: 0.35, "^.$": 0.5}  # How much of an entry each takes away.


def likeness(entries: Sequence[str]) -> float:
    """From 0 to 1: whether they are playable, distinct, alike in kind, and of one language."""
    texts = list(filter(None, entries[:SAMPLE]))
    some = texts[:: len(texts) // 50 + 1]
    if not (fit := [text for text in some if len(text) <= MAX_LENGTH and not _is_no_secret(text)]):
        return 0.0
    faults = sum(cost for fault, cost in _FAULTS.items() for text in fit if re.search(fault, text))
    ((_, alike),) = Counter((height(text), text[-1].isdigit()) for text in fit).most_common(1)
    # In a long list a few categories repeat far more than a word does that has several clues.
    distinct = (len(set(texts)) / len(texts)) ** (2 if len(texts) < 30 else 1)
    known = _known(tuple(re.findall(r"[^\W\d_]{2,}", fold_case(" ".join(fit)))[:60]))
    playable = max(len(fit) - faults, 0) / len(some)
    return float(playable * distinct * (0.8 + 0.2 * alike / len(fit)) * (0.7 + 0.3 * known))


def score(entries: Sequence[str]) -> float:
    """Of two readings of the same rows, that with fewer words in an entry has left out the clue."""
    return float(likeness(entries) / max(words_in(entries), 1) ** 0.6)


def words_in(cells: Sequence[str]) -> float:
    sample = list(filter(None, cells[:SAMPLE]))
    return len(" ".join(sample).split()) / max(len(sample), 1)


@lru_cache(maxsize=64)
def _known(words: tuple[str, ...]) -> float:
    """1 if one language has enough of them. Others than English are opened only as needed."""
    others: Iterable[Callable[[str], bool]] = (
        partial(is_common, code) for code in (*_USUAL_LANGUAGES, *LANGUAGES)
    )
    most = 0.0
    for has in chain([built_in.has], others) if words else ():
        if (most := max(most, sum(map(has, words)) / len(words) / _ENOUGH_KNOWN)) >= 1:
            break
    return min(most, 1)


def rivals(scores: Mapping[int, float]) -> list[int]:
    """The best, and those that are too near it to be ruled out."""
    order = sorted(scores, key=lambda at: -scores[at])
    return [at for at in order if CLEAR * scores[at] >= scores[order[0]]]


def in_doubt(report: Report, what: str, readings: Mapping[str, Sequence[str]]) -> ReprieveError:
    """`readings` has the entries that each option would give."""
    ways = (
        f"{option} gives {', '.join(map(quoted, report.examples(entries, 3)[0])) or 'nothing'}"
        for option, entries in list(readings.items())[:6]
    )
    return ReprieveError(f"{report.name} {what}, so choose how to read it: {'; '.join(ways)}")
