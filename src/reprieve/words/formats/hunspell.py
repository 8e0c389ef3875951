"""The stems of a Hunspell dictionary, by the rules in its `.aff` file."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from spylls.hunspell.readers import read_aff, read_dic
from spylls.hunspell.readers.file_reader import BaseReader

from reprieve.system import files
from reprieve.system.errors import ReprieveError
from reprieve.words.entries import SAMPLE, Entries, Table
from reprieve.words.report import Report

_ENCODINGS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}  # As Python names them.
_FORBIDDEN, _PART = "forbidden", "only part of a word"
_COMMENT = "\t#/%"
# spylls would compile every affix, and fail on slips in rules that no list of stems needs.
# They are given in this order, as it would take a numbered flag that follows AF for an alias.
_NEEDED_RULES = ("FLAG", "FORBIDDENWORD", "NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND", "AF")
_STEMS_AT_ONCE = 1000  # It indexes what it reads, at 1 KiB a stem.


class _Rules(BaseReader):  # type: ignore[misc]
    """Some lines of an `.aff` file that is already text."""

    def __init__(self, text: str, names: Sequence[str]) -> None:
        rules = (rf"(?<![^\r\n\ufeff]){name}[ \t]+\S[^\r\n]*" for name in names)
        self.iter = enumerate([line for rule in rules for line in re.findall(rule, text)], 1)
        self.encoding = ""

    def reset_encoding(self, encoding: str) -> None:
        self.encoding = encoding


def read_affixes(path: Path) -> bytes:
    """Of the `.aff` file beside a `.dic` file. Empty if there is none."""
    stem = re.sub(r"(?i)\.dic(\.gz)?$", "", path.name)
    for ending in (".aff", ".AFF", ".aff.gz"):
        if (beside := path.with_name(stem + ending)).is_file():
            return files.expanded(files.read_bytes(beside), repr(str(beside)))
    return b""


def encoding_of(affixes: bytes) -> str | None:
    read_aff(rules := _Rules(affixes.removeprefix(codecs.BOM_UTF8).decode("latin-1"), ["SET"]))
    return _ENCODINGS.get(rules.encoding.lower(), rules.encoding) or None


def read_stems(text: str, suffix: str, affixes: str, report: Report) -> Table | None:
    """The text starts with a number, as a dictionary does. None if it is some other list."""
    raw = text.splitlines()
    is_counted = len(raw) / 2 <= int(text.split(None, 1)[0][:20]) <= 2 * len(raw)
    if suffix != "dic" and not (is_counted and any("/" in line for line in raw[:SAMPLE])):
        return None
    report.tell("a Hunspell dictionary" + " with its .aff file" * bool(affixes))
    report.note("these are Hunspell stems, and their affixes are not expanded")
    if not affixes:
        report.note(
            "there is no .aff file beside it, so forbidden words and parts of words are kept"
        )
    lines = [n for n, line in enumerate(raw, 1) if line and not line.isspace()]
    report.blank_lines = len(raw) - len(lines)
    report.skip("header", [raw[lines[0] - 1]], lines[:1], harmless=True)
    comments = [n for n in lines[1:] if raw[n - 1][0] in _COMMENT]
    report.skip("comment", [raw[n - 1] for n in comments], comments, harmless=True)
    lines = [n for n in lines[1:] if raw[n - 1][0] not in _COMMENT]
    found = list(_stems([raw[n - 1].strip() for n in lines], affixes, report.name))
    stems = Entries([stem for stem, _ in found], lines=lines)
    for reason in _FORBIDDEN, _PART:
        gone = stems.at([at for at, (_, why) in enumerate(found) if why == reason])
        report.skip(reason, gone.texts, gone.lines, harmless=True)
    stems = stems.at([at for at, (_, why) in enumerate(found) if not why])
    return Table([stems.texts], [""], stems.lines)


def _stems(lines: Sequence[str], affixes: str, name: str) -> Iterator[tuple[str, str]]:
    """The stem of each line, and why it is no word, if it is none."""
    try:
        aff, context = read_aff(_Rules(affixes, _NEEDED_RULES))
        # As in Hunspell itself, an alias that is not defined stands for no flags.
        context.flag_synonyms = context.flag_synonyms and defaultdict(set, context.flag_synonyms)
        for start in range(0, len(lines), _STEMS_AT_ONCE):
            some = enumerate(lines[start : start + _STEMS_AT_ONCE], 2)  # Line 1 is the count.
            for word in read_dic(some, aff=aff, context=context).words:
                is_part = not {aff.NEEDAFFIX, aff.ONLYINCOMPOUND}.isdisjoint(word.flags)
                why = _FORBIDDEN if aff.FORBIDDENWORD in word.flags else _PART * is_part
                yield word.stem.strip(), why
    except (ValueError, LookupError, re.error) as error:
        raise ReprieveError(f"{name}, or the .aff file beside it, is damaged: {error}") from None
