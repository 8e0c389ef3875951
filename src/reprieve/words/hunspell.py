"""The stems of a Hunspell dictionary, by the rules in its `.aff` file."""

import re
from pathlib import Path

from reprieve.base import files
from reprieve.words.entries import SAMPLE, Table
from reprieve.words.report import Report

_ENCODINGS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}  # As Python names them.
_STEM = re.compile(r"(.(?:[^/\t ]|(?<=\\)/| (?![a-z]{2}:))*+)(?:/(\S*))?")


def read_affixes(path: Path) -> bytes:
    """Of the `.aff` file beside a `.dic` file. Empty if there is none."""
    stem = re.sub(r"(?i)\.dic(\.gz)?$", "", path.name)
    for ending in (".aff", ".AFF", ".aff.gz"):
        if (beside := path.with_name(stem + ending)).is_file():
            return files.expanded(files.read_bytes(beside), repr(str(beside)))
    return b""


def encoding_of(affixes: bytes) -> str | None:
    name = _setting(affixes.removeprefix(b"\xef\xbb\xbf").decode("latin-1"), "SET")
    return _ENCODINGS.get(name.lower(), name) or None


def read_stems(text: str, suffix: str, affixes: str, report: Report) -> Table | None:
    """None unless it starts with the number of its stems, as a dictionary does."""
    if not re.match(r"\s*[0-9]+(?:[ \t]+(?:[0-9#].*)?)?[\r\n]+\s*+(?![0-9]+\s+\D+\s)\S", text):
        return None
    raw = text.splitlines()
    if suffix != "dic" and not any("/" in line for line in raw[:SAMPLE]):
        return None
    report.tell("a Hunspell dictionary" + " with its .aff file" * bool(affixes))
    report.note("these are Hunspell stems, and their affixes are not expanded")
    if not affixes:
        report.note("there is no .aff file beside it, so any forbidden words are kept")
    lines = [n for n, line in enumerate(raw, 1) if line.strip()]
    report.blank_lines = len(raw) - len(lines)
    report.skip("header", [raw[lines[0] - 1]], lines[:1], harmless=True)
    comments = [n for n in lines[1:] if raw[n - 1].startswith(("\t", "#", "/", "%"))]
    report.skip("comment", [raw[n - 1] for n in comments], comments, harmless=True)
    others = {lines[0], *comments}
    stems = {
        n: found for n in lines if n not in others and (found := _STEM.match(raw[n - 1].strip()))
    }
    banned = _forbidding({found[2] for found in stems.values() if found[2]}, affixes)
    forbidden = [n for n, found in stems.items() if found[2] in banned]
    report.skip("forbidden", [stems.pop(n)[1] for n in forbidden], forbidden, harmless=True)
    return Table([[found[1].replace("\\/", "/") for found in stems.values()]], [""], list(stems))


def _forbidding(written: set[str], affixes: str) -> set[str]:
    """Those of the ways that flags are written which have the flag of a forbidden word."""
    flag = _setting(affixes, "FORBIDDENWORD")
    one_flag = {"long": "..", "num": "[0-9]+"}.get(_setting(affixes, "FLAG"), ".")
    # The first of these is their number, so that the others count from 1.
    aliases = re.findall(r"(?m)^AF[ \t]+(\S+)", affixes)
    meant = {str(number): flags for number, flags in enumerate(aliases)}
    return {flags for flags in written if flag in re.findall(one_flag, meant.get(flags, flags))}


def _setting(affixes: str, name: str) -> str:
    found = re.search(rf"(?:^|[\r\n])\ufeff?{name}[ \t]+([^ \t\r\n]+)", affixes)
    return found[1] if found else ""
