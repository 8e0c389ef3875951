"""From plain text to a table, whichever way its lines are laid out."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from reprieve.game.spelling import MAX_LENGTH
from reprieve.system.errors import ReprieveError, argument, quoted
from reprieve.words.entries import DELIMITERS, SAMPLE, LayoutChoices, Table, require_entry_limit
from reprieve.words.formats import delimited
from reprieve.words.formats.markers import take_markers
from reprieve.words.formats.outline import Outline, is_remark
from reprieve.words.layout.headings import heads_words, height, is_header, is_titled, role
from reprieve.words.layout.readings import CLEAR, LEAST, in_doubt, likeness, words_in
from reprieve.words.layout.tables import NUMBER, mostly, to_entries, word_columns
from reprieve.words.report import Report

MAX_LINE = 100_000  # Characters, on a line that has nothing to part its words.

Match = Callable[[str], re.Match[str] | None]
Way = Callable[[Outline, LayoutChoices], Table | None]  # None if the lines are not laid out so.
Reading = tuple[Way, bool]  # And whether numbers and bullets are taken off first.

_OPTIONS = "spaces", "clues", "commas", "lines"  # The nearest to each way.

_counted = re.compile(rf"([^\t,;|]*[^\s,;|:=])\s?[:=]?[ \u00a0]++({NUMBER})").fullmatch
_numbered = re.compile(r"([0-9]{1,20}) ++([^\d\t,;|\s][^\t,;|]*)").fullmatch
_SIGN = r"\s*+:(?!//)|\s*+[-=]>|\s*+[=—→]|\s++[-–/]++\s|[-–]++\s|\s*+~|(?<=\w\w)[#*](?=\w)"
_WORD_CLASS = r"(?:n|v|adj|adv|prep|vt|vi)\."
_SEPARATED = rf"({{}}{{{{1,80}}}}?)(?:{_SIGN}|\s++(?=\(|{_WORD_CLASS}))\s*+(.*)"
_clued = re.compile(_SEPARATED.format(r"[^\t,;|]")).fullmatch
_loosely_clued = re.compile(_SEPARATED.format(".")).fullmatch
# With only a space after the word, its case must set it apart.
_HEADWORD = re.compile(r"([\w'-]{2,}+(?:(?: [A-Z]{2,}+)++(?= ))?) ++(.*)")
_explained = re.compile(r"([^\sA-Z,;|]++) ++((?:[A-Z]\S*|an?|to) \S.*)").fullmatch
_stopped = re.compile(r"([\w'-]{3,}+)\. ++([A-Z]\S* [a-z].*)").fullmatch
_first_word = re.compile(r"(\S++)\s++(.*)").fullmatch
_LINKING_WORDS = frozenset({"the", "and", "for", "that", "with", "from", "they", "you", "are"})


def read_text(text: str, choices: LayoutChoices, report: Report, marks: str = "\t;|,") -> Table:
    """`marks` are those that may part cells."""
    raw = text.splitlines()
    for line in raw if max(map(len, raw), default=0) > MAX_LINE else ():
        if len(line) > MAX_LINE and not any(mark in line for mark in (*DELIMITERS, " ")):
            raise ReprieveError(
                f"{report.name} has a line of {len(line):,} characters with no spaces or commas,"
                f" and the limit is {MAX_LINE:,}"
            )
    if '"' in text and choices.layout is None:
        delimited.join_quoted_lines(raw, marks, report)
    if choices.layout is not None:
        return _read(raw, choices, report, _as_asked) or Table([])
    rows = partial(delimited.read_rows, marks=marks)
    ways: list[Way] = [_beside_numbers, _with_clues, rows, _one_on_each_line]
    return _read(raw, choices, report, *_best(raw[:SAMPLE], ways, choices, report)) or Table([])


def _best(raw: list[str], ways: list[Way], choices: LayoutChoices, report: Report) -> Reading:
    """The first way that fits, unless a later one gives a clearly better list, or none is good."""
    best, most, found = (ways[-1], True), -1.0, dict[str, Sequence[str]]()
    for has_markers, (way, name) in product((True, False), zip(ways, _OPTIONS, strict=True)):
        try:
            if not (table := _read(raw, choices, scratch := Report(""), way, has_markers)):
                continue
            texts = to_entries([table], choices._replace(weighted=False), scratch).texts
        except ReprieveError:  # It is for the real reading to tell.
            if most < 0:
                return way, has_markers
            continue
        # One that takes most lines for remarks has explained little.
        worth = likeness(texts) * (len(texts) >= sum(one.count for one in scratch.skipped) / 2)
        found.setdefault(f"{argument('layout')} {name}", texts)
        if most < 0 or worth > max(CLEAR * most, 2 * LEAST):
            best, most = (way, has_markers), worth
        if CLEAR * most >= 1:
            return best
    are_bad = (texts and likeness([*dict.fromkeys(texts)]) < LEAST / 2 for texts in found.values())
    if len(found) > 1 and choices.column is None and all(are_bad):
        raise in_doubt(report, "does not look like a list of words", found)
    return best


def _read(
    raw: list[str], choices: LayoutChoices, report: Report, way: Way, has_markers: bool = True
) -> Table | None:
    outline = Outline(raw, report)
    outline.take_comments("".join(raw))
    if choices.layout != "lines":
        outline.take_marked_headings()
        outline.take_unindented(raw)
        if has_markers:
            take_markers(outline)
    return way(outline, choices) if outline.texts else None


def _defined(line: str) -> re.Match[str] | None:
    found = _HEADWORD.fullmatch(line)
    return found if found and found[1].isupper() and found[2] != found[2].upper() else None


def _as_asked(outline: Outline, choices: LayoutChoices) -> Table:
    if choices.layout == "clues":
        has_signs = mostly(list(map(_loosely_clued, outline.texts[:SAMPLE])))
        return _word_and_clue(outline, _loosely_clued if has_signs else _first_word)
    if choices.layout == "lines":
        outline.report.tell("an entry on each line")
        return outline.table([[text.strip() for text in outline.texts]])
    return _separated(outline, choices.layout == "spaces")


def _separated(outline: Outline, by_spaces: bool) -> Table:
    outline.report.tell(f"words separated by {'spaces' if by_spaces else 'commas'}")
    require_entry_limit(
        sum(line.count(" " if by_spaces else ",") for line in outline.texts), "the list"
    )
    between = re.compile(r"[\s,;]+" if by_spaces else r"\s*+,\s*+")
    return outline.scattered([delimited.unquoted(between.split(line)) for line in outline.texts])


def _beside_numbers(outline: Outline, choices: LayoutChoices) -> Table | None:
    """Lines such as `700 badger` and `badger 700`."""
    top = outline.texts[0].split()
    header = top if len(outline.texts) > 1 and len(top) > 1 and all(map(role, top)) else []
    body = [line.strip() for line in outline.texts[bool(header) : SAMPLE]]
    before = _is_usual(_numbered, body, choices)
    body = [found[2] if before and (found := _numbered(line)) else line for line in body]
    after = _is_usual(_counted, body, choices)
    if not (before or after):
        return None
    outline.report.tell("a word and a count on each line" if after else "numbered lines")
    outline.drop([0] if header else [], "header", harmless=True)

    def parted() -> tuple[list[list[str]], list[str | None]]:
        columns = [list(map(str.strip, outline.texts))]
        if before:
            found = [_numbered(text) or ("", "", text) for text in columns[0]]
            columns = [[one[1] for one in found], [one[2] for one in found]]
        if after:
            found = [_counted(text) or ("", text, "") for text in columns.pop()]
            columns += [[one[1] for one in found], [one[2] for one in found]]
        pairs = zip(columns[before], columns[-1 if after else 0], strict=True)
        return columns, [word if number else None for word, number in pairs]

    columns, words = parted()
    if None in words:
        outline.take_odd_lines(words, has_phrases=False)
        columns, _ = parted()
    columns[before] = delimited.unquoted(columns[before])
    return outline.table(columns, header if len(header) == len(columns) else [""] * len(columns))


def _is_usual(match: Match, lines: Sequence[str], choices: LayoutChoices) -> bool:
    """Titles have numbers too, such as `Route 66`, so an odd line among them counts against."""
    fitting = list(filter(match, lines))
    odd = [line for line in lines if any(map(str.isalpha, line)) and not match(line)]
    odd = [line for line in odd if not is_remark(line)]
    if not odd:
        return mostly(list(map(match, lines)))
    could_be_titles = mostly([line.istitle() for line in fitting]) and not choices.weighted
    return len(fitting) >= (6 if could_be_titles else 3) * len(odd) or (
        len(fitting) > 2 and odd == list(lines[: len(odd)]) and all(" " in line for line in odd)
    )


def _with_clues(outline: Outline, choices: LayoutChoices) -> Table | None:
    """Lines such as `otter: swims`, `otter - swims` and `OTTER a swimmer`."""
    report, sample = outline.report, [line.strip() for line in outline.texts[:SAMPLE]]
    if mostly(
        ["\t" in line or (line[0] == '"' == line[-1] and ":" not in line) for line in sample]
    ):
        return None
    found = [one for one in map(_clued, sample) if one and one[2] and not is_remark(one[1])]
    words = [line for line in sample if " " not in line and not _clued(line)]
    titled = mostly([is_titled(one[1]) and is_titled(one[2]) for one in found])
    if 2 * len(found) >= len(sample) and titled:
        spaced = mostly([" " in one[1] for one in found])
        if (spaced and not mostly(["," in one[2] for one in found])) or (
            4 * len(words) > len(found) or 2 * len(sample) > 3 * len(found)
        ):
            option = f"{argument('layout')} clues"
            report.note(f"{quoted(found[0][0])} was read as a title; {option} parts such lines")
            return None
    elif 2 * len(found) < len(sample):  # A few words of a list may have clues.
        heights = set(map(height, words))
        is_like = all(
            " " not in one[1] and " " in one[0] and height(one[1]) in heights for one in found
        )
        if titled or not is_like or 5 * (len(found) + len(words)) < 4 * len(sample):
            found = []
        found = [one for one in found if not is_remark(one[0])]
    if found:
        return _word_and_clue(outline, _loosely_clued, choices.column is None)
    has_cells = mostly([re.search(r"\S[,;|]\w", line) for line in sample])
    for match in () if has_cells else (_defined, _explained, _stopped):
        fitting = [one[2] for one in map(match, sample) if one]
        if len(fitting) > max(1, 0.6 * len(sample)) and words_in(fitting) > 2.2:
            return _word_and_clue(outline, match)
    return None


def _word_and_clue(outline: Outline, match: Match, may_be_groups: bool = False) -> Table:
    report = outline.report
    found = [match(line.strip()) for line in outline.texts]
    tops = (at for at in range(len(found)) if outline.is_top(at))
    is_of_fields = mostly([one and role(one[1]) for one in found[:SAMPLE]])
    for at in (
        tops
        if not is_of_fields and not mostly([one and is_remark(one[1]) for one in found[:SAMPLE]])
        else ()
    ):
        if (one := found[at]) and (is_remark(one[1]) or (height(one[1]) and _is_label(one[1]))):
            found[at] = None
    outline.take_odd_lines([one and one[1] for one in found])
    rows = [match(text) or ("", text, "") for text in map(str.strip, outline.texts)]
    left = delimited.unquoted([row[1].strip("*_ ") for row in rows])
    right = delimited.unquoted(
        [re.sub(r"^\(([^()]*)\)$", r"\1", row[2].rstrip(",")) for row in rows]
    )
    if is_of_fields and 2 * len(set(left)) <= len(left) and "word" in map(role, left):
        return _records(outline, left, right)
    if may_be_groups and (between := _between_items(left[:SAMPLE], right[:SAMPLE])):
        report.tell("a category and its words on each line")
        report.note(
            f"{quoted(left[0])} was read as a category; if it is a word with its clue,"
            f" give {argument('layout')} clues"
        )
        outline.sections |= dict(zip(outline.lines, left, strict=True))
        return outline.scattered([re.split(between, text.rstrip(".")) for text in right])
    report.tell("a word and its clue on each line")
    if len(left) > 1 and role(left[0]) and role(right[0]) and is_header([left[0], right[0]]):
        return outline.table([left, right])
    if mostly(list(map(re.compile(NUMBER).fullmatch, right[:SAMPLE]))):
        return outline.table([left, right], ["", ""])
    # A word may come again with another clue, so a repeat counts against it only beside bare words.
    own = list(dict.fromkeys(left)) if words_in(right) > 2 or len(left) < 4 else left
    if word_columns([left, right]) == [1] and (words_in(left) >= 3 or likeness(own) < 2 * LEAST):
        return outline.table([left, right], ["", ""])
    return outline.table([left, right], ["word", "clue"])


def _records(outline: Outline, names: list[str], values: list[str]) -> Table:
    """`Word: otter` and `Hint: swims` on lines of their own."""
    outline.report.tell("a field on each line")
    records, lines = list[dict[str, str]](), []
    for line, name, value in zip(outline.lines, names, values, strict=True):
        if not records or name == names[0] or name in records[-1]:
            records.append({})
            lines.append(line)
        records[-1][name] = value
    fields, outline.lines = [name for name in dict.fromkeys(names) if role(name)], lines
    return outline.table([[record.get(name, "") for record in records] for name in fields], fields)


def _is_label(text: str) -> bool:
    return text.lower() in ("name", "date", "title", "author", "source", "category", "topic")


def _between_items(names: list[str], texts: list[str]) -> str | None:
    """`Animals: otter, stoat` has short items, where a clue has clauses. None for clues."""
    are_plural = [name[-1:] in "sS0123456789" for name in names]
    between, least = r"\s*+[,;]\s*+", 2 if mostly(are_plural) else 3
    is_bare = all(re.fullmatch(r"\w{3,}+(?: ++\w{3,}+){2,}+", text) for text in texts)
    if is_bare and all(are_plural) and _LINKING_WORDS.isdisjoint(" ".join(texts).lower().split()):
        between = " +"
    items = [re.split(between, text.rstrip(".")) for text in texts]
    cells = [cell for row in items for cell in row]
    is_short = words_in(cells) < 1.4 or (words_in(cells) < 3 and all(map(is_titled, cells)))
    are_many = len(cells) >= least * len(items) and mostly([len(row) > 1 for row in items])
    return between if is_short and are_many else None


def _one_on_each_line(outline: Outline, choices: LayoutChoices) -> Table:
    report = outline.report
    outline.texts = [line.strip().rstrip(",;") for line in outline.texts]
    sample = outline.texts[:SAMPLE]
    if 2 * sum(len(line) > MAX_LENGTH and " " in line for line in sample) >= len(sample):
        if any(line[-1:] in ".!?" for line in sample):
            option = f"{argument('layout')} lines"
            report.note(f"its lines are too long for phrases and were split; {option} keeps them")
        return _separated(outline, by_spaces=True)
    report.tell("an entry on each line")
    has_header = choices.is_sheet and heads_words(sample[0], sample[1:])
    if not has_header:
        outline.take_unmarked_headings()
        outline.take_title(lambda line: " " not in line)
        outline.take_unmarked_headings()
        outline.take_remarks()
    lines = delimited.unquoted(outline.texts)
    table, sample = outline.table([lines]), lines[:SAMPLE]
    if mostly(list(map(_counted, sample))) and not all(map(_counted, sample)):
        why = f"{quoted(next(line for line in sample if not _counted(line)))} ends in no count"
        report.note(f"{why}, so the numbers are part of the words")
        return table._replace(why_no_counts=why)
    spaced, words = [line for line in sample if " " in line], " ".join(sample).split()
    # The words of a list are distinct and bare, where sayings share some and are punctuated.
    is_bare = mostly([line.replace(" ", "").isalpha() for line in spaced])
    are_rows = 2 * len(spaced) > len(sample) or words_in(spaced) >= 4
    are_even = len(spaced) > 4 and len({line.count(" ") for line in sample}) == 1
    if are_even or (are_rows and is_bare and len(set(words)) > 0.8 * len(words)):
        report.note(
            f"{quoted(spaced[0])} was read as a phrase; if it is a row of words,"
            f" give {argument('layout')} spaces"
        )
    elif spaced == sample[:1] and len(sample) > 1 and not has_header:
        report.note(f"{quoted(spaced[0])} was read as a phrase; start it with # if it is a title")
    return table
