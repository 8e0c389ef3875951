"""The stems of a Hunspell dictionary, by the rules in its `.aff` file."""

import re
from pathlib import Path

from reprieve.base import files
from reprieve.words.entries import SAMPLE, Entries, Table
from reprieve.words.report import Report

_ENCODINGS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}  # As Python names them.
_COMMENT = "\t#/%"
# A stem and its flags. A tab, or a field such as ` po:noun`, starts what else is known of it.
_STEM = re.compile(r"(.(?:[^/\t\n ]++|(?<=\\)/| (?![a-z]{2}:))*+)(?:/(\S*))?.*")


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
    lines = [n for n, line in enumerate(raw, 1) if line and not line.isspace()]
    report.blank_lines = len(raw) - len(lines)
    report.skip("header", [raw[lines[0] - 1]], lines[:1], harmless=True)
    comments = [n for n in lines[1:] if raw[n - 1][0] in _COMMENT]
    report.skip("comment", [raw[n - 1] for n in comments], comments, harmless=True)
    lines = [n for n in lines[1:] if raw[n - 1][0] not in _COMMENT]
    rows = _STEM.findall("\n".join([raw[n - 1] for n in lines]))
    stems = Entries([stem.strip().replace("\\/", "/") for stem, _ in rows], lines=lines)
    if banned := _forbidding({flags for _, flags in rows}, affixes):
        gone = stems.at([at for at, (_, flags) in enumerate(rows) if flags in banned])
        report.skip("forbidden", gone.texts, gone.lines, harmless=True)
        stems = stems.at([at for at, (_, flags) in enumerate(rows) if flags not in banned])
    return Table([stems.texts], [""], stems.lines)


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
