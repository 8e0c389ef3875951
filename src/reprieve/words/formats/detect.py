"""Which format a file is in. Each is loaded only when it is met, to keep start-up short."""

import re
from pathlib import Path

from reprieve.game import Spelling
from reprieve.system import process_memory
from reprieve.system.errors import ReprieveError
from reprieve.system.files import MAX_BYTES, expanded
from reprieve.words.entries import LayoutChoices, Table, require_entry_limit
from reprieve.words.formats import decoding
from reprieve.words.formats.plain import read_plain
from reprieve.words.report import Report

_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_BYTES_A_PACKED_BYTE, _BYTES_TO_DECODE = 100, 8
_BYTES_IN_HAND = 5  # For each byte of a file: the byte itself, and its text.

_COMMENT = r"(?:%|#|//|```)[^\r\n]*+|/\*(?s:.*?)\*/"
_GAP = rf"(?:\s++|{_COMMENT}|\.\.\.)*+"
_ARRAY = rf"{_GAP}(?=[\[{{]{_GAP}(?:[\"'\[{{\]}}]|(?:null|-?[0-9.]++)\s*+,)|\{{{_GAP}\w++\s*+:)"
_CODE = (
    rf"(?m)^[\w \t<>\[\]:,.*]{{1,200}}=\s*+(?:[\w.<>\[\] ]{{0,80}}[\[{{(]{_GAP})++(?:[\"'`]|\w++:)"
    r"|[\"'`]\s*+\)?\.[sS]plit(?:lines)?\(|^#include\s*+[<\"]|^(?:export default|module.exports)"
    r"|^<\?php|^(?i:insert into) "
)
_COUNT_LINE = r"\s*[0-9]+(?:[ \t]+(?:[0-9#].*)?)?[\r\n]+\s*+(?![0-9]+\s+\D+\s)\S"
_XML = r"\s*+<(?:\?xml|!(?i:doctype)|!--|(?i:svg|html|kvtml)\b|([\w:-]++)[^<>]*+>\s*+<\w)"


def bytes_to_read(size: int, lines: int) -> int:
    """The most that a text file takes, as measured."""
    return 200 * lines + (23 + _BYTES_IN_HAND) * size


def read_tables(
    stored: bytes,
    path: Path | None,
    choices: LayoutChoices,
    report: Report,
    encoding: str | None,
    spelling: Spelling,
    most_bytes: int | None,
) -> tuple[list[Table], LayoutChoices]:
    """The tables, and what is left to ask of them."""
    data = expanded(stored, report.name, most_bytes)
    report.read_as += [] if data is stored else ["gzip"]
    stage, is_workbook = f"reading {report.name}", data.startswith(_WORKBOOKS)
    process_memory.require(
        len(data) * (_BYTES_A_PACKED_BYTE if is_workbook else _BYTES_TO_DECODE), stage
    )
    if is_workbook:
        from reprieve.words.formats.workbooks import read_workbook

        return read_workbook(data, choices, most_bytes or MAX_BYTES, report)
    affixes = b""
    if path and choices.suffix == "dic":
        from reprieve.words.formats import hunspell

        affixes = hunspell.read_affixes(path)
        encoding = encoding or (None if decoding.has_mark(data) else hunspell.encoding_of(affixes))
    if declared := re.match(rb"<\?xml[^>]*encoding=[\"']((?!(?i:utf))[\w-]+)", data):
        encoding = encoding or declared[1].decode()
    text = decoding.decode_words(data, report, encoding, spelling)
    lines = max(text.count("\n"), text.count("\r"))
    require_entry_limit(lines - 1, report.name)
    process_memory.require(130 * lines + 10 * len(data), stage)  # As measured.
    if choices.layout is None and (table := read_plain(text, report)):
        return [table], choices
    process_memory.require(bytes_to_read(len(data), lines) - _BYTES_IN_HAND * len(data), stage)
    if choices.layout is None:
        if re.match(_COUNT_LINE, text):
            from reprieve.words.formats.hunspell import read_stems

            rules = affixes.decode(encoding or "utf-8", "replace")
            if table := read_stems(text, choices.suffix, rules, report):
                return [table], choices
        try:
            if found := _read_structured(text, choices, report):
                return found
        except RecursionError:
            raise ReprieveError(f"{report.name} is nested too deeply to be a word list") from None
    from reprieve.words.formats.layouts import read_text

    return [read_text(text, choices, report)], choices


def _read_structured(
    text: str, choices: LayoutChoices, report: Report
) -> tuple[list[Table], LayoutChoices] | None:
    value: object = None
    if "<script" in text and (scripts := re.findall(r"(?s)<script[^>]*+>(.*?)</script", text)):
        text, choices = "\n".join(scripts), choices._replace(suffix="js")
    if re.match(_XML, text):
        from reprieve.words.formats.markup import read_xml

        value = read_xml(text, report)
    elif start := re.match(_ARRAY, text):
        require_entry_limit(text.count(",") // 2, report.name)
        from reprieve.words.formats.json_text import read_json

        value = read_json(text := text[start.end() :].rstrip().rstrip("`").rstrip(), report)
    if value is None:
        has_code = not choices.is_sheet and re.search(_CODE, text[:100_000])
        is_code = bool(has_code or re.match(_ARRAY, text))
        if not (is_code or (choices.suffix not in ("", "txt") and re.search(r"[=({\[]", text))):
            return None
        from reprieve.words.formats.programs import read_code
        from reprieve.words.formats.tokens import lexer_for

        if not (lexer := lexer_for(choices.suffix, text, is_code=is_code)):
            return None
        value = read_code(text, lexer, choices, report)
    from reprieve.words.formats.nested import read_nested

    return ([value], choices) if isinstance(value, Table) else read_nested(value, choices, report)
