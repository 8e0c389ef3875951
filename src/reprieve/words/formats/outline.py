"""The lines of a text file, sorted into entries and the headings and remarks around them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import compress, count, pairwise
from operator import not_

from reprieve.words.entries import DELIMITERS, SAMPLE, Table
from reprieve.words.formats.plain import MOST_BY_HAND
from reprieve.words.layout.headings import SECTION, height, is_header, is_titled
from reprieve.words.layout.tables import Columns, mostly
from reprieve.words.report import Report

BLANK = "".join(DELIMITERS) + ' "\u00a0'  # An empty row of a spreadsheet is made of these.
MOST_TITLE_LINES = 20

_COMMENT = ("#", "//", "%", "```")
_is_comment = re.compile(r"\s*+(?:#(?![\t,;|]\s*+\w)|//|%|```)").match
_is_rule = re.compile(r"[-=_*~+|: ]*[-=_*~]{3}[-=_*~+|: ]*").fullmatch
_decorated = re.compile(r"\[([^]]+)\]|[-=*_~]{2,} ?(\w.*?):? ?[-=*_~]{2,}:?|(\w[^:]*):").fullmatch
_named = re.compile(r"(?:Category|Topic|Theme|CATEGORY): *(\w.{0,40})").fullmatch
_is_section = re.compile(rf"(?=[A-Z]){SECTION}.{{0,40}}|[A-Z][\w ]{{0,30}} (?i:words)").fullmatch
_is_form = re.compile(r"(?i)(?:name|date|class)\W*___").match
_is_remark = re.compile(
    r"(?i)©|copyright|all rights|https?:|www\.|\w@\w|word ?list|list of|\bwords\b|spelling|"
    r"vocabulary|edition|(?:week|list|unit|lesson|grade) \d|"
    r"^(?:name|date|note|source|author|title):"
).search
_is_punctuated = re.compile(r"[!-&(-,./:-@\[-`{-~©]").search
_is_prose = re.compile(r"[()\[\]/;:\d]|\.$|^[^A-Z]*,").search


class Outline:
    """`texts` are the lines that may yet be entries, and `lines` their numbers in the file."""

    def __init__(self, raw: Sequence[str], report: Report) -> None:
        self.report, self.sections = report, dict[int, str]()
        self._title: dict[int, str] = {}
        self.lines = [
            n for n, line in enumerate(raw, 1) if line.strip(BLANK) and not line.isspace()
        ]
        self.texts = [raw[n - 1].strip(" \u00a0") for n in self.lines]
        report.blank_lines += len(raw) - len(self.lines)
        self.tops = set(self.lines[:1])  # The lines that start a block.
        if len(self.lines) > 1 and self.lines[-1] - self.lines[0] >= len(self.lines):
            # A file may be double-spaced.
            usual = min(b - a for a, b in pairwise(self.lines)) if self.lines[2:] else 1
            self.tops.update(b for a, b in pairwise(self.lines) if b - a > usual)

    def table(self, columns: Columns, headings: Sequence[str] | None = None) -> Table:
        return Table(columns, headings, self.lines, self.sections)

    def scattered(self, rows: Sequence[Sequence[str]]) -> Table:
        """Each cell of each line is an entry."""
        lines = [line for line, row in zip(self.lines, rows, strict=True) for cell in row if cell]
        return Table([[cell for row in rows for cell in row if cell]], [""], lines, self.sections)

    def where(self, test: Callable[[str], object]) -> list[int]:
        """The places of the lines that pass. Bare words, which most are, never do."""
        others = compress(count(), map(not_, map(str.isalpha, self.texts)))
        return [at for at in others if test(self.texts[at])]

    def is_top(self, at: int) -> bool:
        return self.lines[at] in self.tops

    def drop(self, places: Collection[int], reason: str, *, harmless: bool = False) -> None:
        order = sorted(places)
        texts = [self.texts[at].strip(BLANK) for at in order]
        if reason == "title" and order:
            self._title = {self.lines[order[-1]]: texts[-1]}
        self.report.skip(reason, texts, [self.lines[at] for at in order], harmless=harmless)
        self.remove(order)

    def remove(self, places: Iterable[int]) -> None:
        if gone := set(places):
            for at in sorted(gone):
                self.tops.update(self.lines[at + 1 : at + 2] if self.is_top(at) else ())
            self.texts = [text for at, text in enumerate(self.texts) if at not in gone]
            self.lines = [line for at, line in enumerate(self.lines) if at not in gone]

    def head(self, names: Mapping[int, str], *, harmless: bool = False) -> None:
        self.sections |= {self.lines[at]: name.strip(BLANK + ":") for at, name in names.items()}
        if names and all(map(_is_section, self._title.values())):  # It was the first of these.
            self.sections |= self._title
        self.drop(names, "heading", harmless=harmless)

    def take_comments(self, text: str) -> None:
        """Short comments that each stand above a block are headings too, as in Markdown."""
        if not any(mark in text for mark in _COMMENT):
            return
        comments = dict.fromkeys(self.where(_is_comment))
        names = {
            self.lines[at]: found[1].strip(BLANK + ":")
            for at in comments
            if (found := re.fullmatch(r"(?:#++|//) ?(\w[^.]{0,40}?)[ #]*", self.texts[at]))
            and at + 1 not in comments
            and (
                self.is_top(at)
                or (" " in self.texts[at] and (at - 1 in comments or len(self.tops) == 1))
            )
        }
        self.sections |= names if len(names) > 1 else {}
        self.drop(comments, "comment", harmless=True)
        for at in self.where(lambda line: " #" in line):
            self.texts[at] = re.sub(r' #(?!\d)[^"]*$', "", self.texts[at]).rstrip(" ")

    def take_marked_headings(self) -> None:
        """Such as `Animals:`, `[Animals]`, `== Animals ==`, or a line that is underlined."""
        marked = self.where(lambda line: not line[-1].isalnum())
        rules = {at for at in marked if _is_rule(self.texts[at])}
        found = {at: _decorated(self.texts[at].strip(BLANK)) for at in marked}
        names = {at: match[match.lastindex or 0] for at, match in found.items() if match}
        has_colons = mostly([":" in line.rstrip(":") for line in self.texts[:SAMPLE]])
        for at in self.where(_named):
            if self.is_top(at) or not has_colons:
                names[at] = self.texts[at].partition(":")[2]
        if has_colons:  # Then `otter:` is a word that lacks its clue.
            bare = [at for at in names if self.texts[at][-1] == ":" and not _is_section(names[at])]
            for at in bare:
                if not (self.is_top(at) and height(names[at])):
                    del names[at]
        names = names if 2 * len(names) <= len(self.texts) else {}
        for at in {at - 1 for at in rules if at} - rules:
            line = self.texts[at]
            is_apart = self.is_top(at) or at - 1 in rules
            if is_apart and height(line) and not re.search(r"[\t|,;]|  ", line):
                names[at] = line
        kept = {self.lines[at] for at in rules}
        self.head(names, harmless=True)
        if rules:
            self.drop([at for at, n in enumerate(self.lines) if n in kept], "rule", harmless=True)
        self.drop([at for at, text in enumerate(self.texts[:20]) if _is_form(text)], "title")

    def take_unindented(self, raw: Sequence[str]) -> None:
        """Lines that each have several indented below them."""
        if len(self.lines) < 2 or self.sections or not raw[self.lines[1] - 1][0].isspace():
            return
        heads = [at for at, line in enumerate(self.lines) if not raw[line - 1][0].isspace()]
        gaps = [b - a for a, b in pairwise([*heads, len(self.lines)])]
        names = {at: self.texts[at] for at in heads}
        is_bare = all(re.fullmatch(r"[^\W\d][\w &'-]*", name) for name in names.values())
        if is_bare and len(heads) > 1 and min(gaps) > 1 and mostly([gap > 2 for gap in gaps]):
            self.head(names)

    def take_odd_lines(
        self, words: Sequence[str | None], *, strict: bool = False, has_phrases: bool = True
    ) -> None:
        """`words` has the word of each line that has the form of the rest, and else None.

        A line that looks like those words stays as one. If `strict`, only a lower-case word does,
        and without `has_phrases` only a single word.
        """
        odd = [at for at, word in enumerate(words) if word is None]
        if not odd:
            return
        known = list(filter(None, words))[:SAMPLE]
        heights, most = set(map(height, known)), max((w.count(" ") for w in known), default=0)
        all_lead = odd[0] == 0 and len(odd) > 1 and all(map(self.is_top, odd))
        all_lead = all_lead or (strict and odd[0] == 0)
        names, remarks = {}, []
        for at in odd:
            text = self.texts[at].strip(BLANK)
            is_long, is_top = text.count(" ") > most, self.is_top(at)
            stands_out = is_long or height(text) > max(heights, default=2)
            leads = at + 1 < len(words) and words[at + 1] is not None
            is_short = text.count(" ") < 5 and text[-1] not in ".!?" and not is_header([text])
            if not any(map(str.isalpha, text)):
                remarks.append(at)
            elif leads and is_short and (all_lead or _is_section(text)):
                names[at] = text
            elif (stands_out and (is_top or strict)) or (is_long and is_remark(text)):
                if leads and is_short:
                    names[at] = text
                else:
                    remarks.append(at)
            elif not has_phrases and " " in text:
                remarks.append(at)
            elif strict and is_top and leads:
                names[at] = text
        if list(names) == [0]:  # A lone heading names the list, and no part of it.
            names, remarks = {}, [0, *remarks]
        first = next((self.lines[at] for at, word in enumerate(words) if word is not None), 0)
        others = {self.lines[at] for at in remarks}
        self.head(names)
        for reason, is_above in ("title", True), ("unlike the other lines", False):
            places = [
                at for at, n in enumerate(self.lines) if n in others and (n < first) == is_above
            ]
            self.drop(places, reason)

    def take_unmarked_headings(self) -> None:
        """In a list with no other form to go by: the tops of blocks, or the lines in capitals."""
        texts = self.texts
        if self.sections or not texts or not height(texts[0]):
            return
        if len(texts) > MOST_BY_HAND and len(self.tops) < 2:
            return
        tops = list(filter(self.is_top, range(len(texts))))
        tops = [at for at in tops if at - 1 not in tops[:SAMPLE]]  # A blank line may follow one.
        capitals = [at for at, text in enumerate(texts[:MOST_BY_HAND]) if text.isupper()]
        for places in tops, capitals:
            rest = [texts[at] for at in sorted(set(range(len(texts))).difference(places))]
            names = [texts[at] for at in places]
            if (
                len(names) < 2
                or places[0]
                or min(len(name.strip(BLANK)) for name in names) < 3
                or len(rest) < 2 * len(names)
            ):
                continue
            gaps = [b - a for a, b in pairwise([*places, len(texts)])]
            least = min(map(height, names))
            is_higher = 10 * sum(height(text) >= least for text in rest) < len(rest)
            plurals = [
                [bool(re.search("(?i)[^'isu]s$", text)) for text in some] for some in (names, rest)
            ]
            is_plural = (
                least and places is tops and all(plurals[0]) and 5 * sum(plurals[1]) <= len(rest)
            )
            if min(gaps) > 2 and len(set(map(height, names))) == 1 and (is_higher or is_plural):
                self.head(dict(zip(places, names, strict=True)))
                return

    def take_title(self, is_entry: Callable[[str], bool]) -> None:
        """The block at the top, if no line of it is as nearly all those below are."""
        starts = range(1, min(len(self.texts), MOST_TITLE_LINES + 1))
        length = next(filter(self.is_top, starts), 0)
        block, body = self.texts[:length], self.texts[length : length + SAMPLE]
        if (
            not block
            or len(block) > len(body) + 1
            or (self.sections and min(self.sections) < self.lines[0])
        ):
            return
        if mostly(list(map(is_remark, body))):  # As rows with an address in them seem to be.
            return
        is_other = not any(map(is_entry, block)) and all(map(is_entry, body))
        is_prose = _is_punctuated(block[0]) and not any(map(_is_punctuated, body))
        is_higher = len(body) > 3 and length == 1 and height(block[0]) > max(map(height, body))
        if (
            is_other and (len(block) < len(body) or (" " in block[0] and "," in body[0]))
        ) or is_higher:
            self.drop(range(length), "title")
        elif " " in block[0] and (is_remark(block[0]) or (is_prose and not is_titled(block[0]))):
            self.drop(range(length if all(" " in line for line in block) else 1), "title")

    def take_remarks(self) -> None:
        """Sections and sentences among single words, and sentences at the top of any list."""
        spaced = self.where(lambda text: " " in text)
        if not spaced:
            return
        is_of_words = 2 * len(spaced) <= len(self.texts) and any(map(str.isalpha, self.texts))
        sections = {at: self.texts[at] for at in spaced if _is_section(self.texts[at])}
        if 1 < len(sections) < len(self.texts) / 2 and (
            is_of_words or all(map(self.is_top, sections))
        ):
            self.head(sections)
        length = 0
        for text in self.texts[: min(MOST_TITLE_LINES, len(self.texts) - 1)]:
            is_named = is_remark(text) and ((height(text) and is_of_words) or _is_section(text))
            if not is_of_words and not is_remark(re.sub("(?i)words", "", text)) and is_remark(text):
                break  # Titles and sayings speak of words too.
            if " " not in text or not (is_named or _is_stray(text)):
                break
            length += 1
        if 2 * length > len(self.texts):  # A title does not outnumber its list.
            length = 0
        if is_of_words or not any(map(_is_punctuated, self.texts[length:])):
            self.drop(range(length), "title")
        elif length and is_remark(self.texts[0]):
            self.drop([0], "title")
        if is_of_words and 3 * len(spaced := self.where(lambda t: " " in t)) <= len(self.texts):
            self.drop([at for at in spaced if _is_stray(self.texts[at])], "unlike the other lines")
            self.head({at: self.texts[at] for at in self.where(_is_section) if at})


def is_remark(text: str) -> bool:
    """Whether it speaks of the list."""
    return " " in text and bool(_is_remark(text[:SAMPLE]))


def _is_stray(text: str) -> bool:
    """Whether it is punctuated as a sentence is, and not as a title or a saying."""
    return bool(
        _is_punctuated(text) and (is_remark(text) or (_is_prose(text) and not is_titled(text)))
    )
