"""From counts as people write them to the whole weights that the search takes."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Context, Decimal

from reprieve.system.errors import ReprieveError, quoted
from reprieve.words.entries import Entries
from reprieve.words.report import Report
from reprieve.words.wordlist import MAX_TOTAL_WEIGHT

_GROUPING = "'’_ \u00a0\u202f"
_TOO_LONG = r"^\+?(?:[0-9][.,]?){61}|^\+?[0-9.,]+[eE][-+]?[0-9]{4}"
_EXACT = Context(prec=100)


def weighed(entries: Entries, counts: Sequence[str], report: Report, way_out: str) -> Entries:
    """In the same proportions as the counts, exactly where the total leaves room.

    `way_out` tells how to do without them, and is empty if the user asked for them.
    """
    joined = "".join(counts)
    if joined.isascii() and joined.isdigit() and all(counts) and max(map(len, counts)) < 60:
        weights = list(map(int, counts))
        if sum(weights) <= MAX_TOTAL_WEIGHT:
            return entries._replace(weights=weights)
    counts = [unicodedata.normalize("NFKC", count) for count in counts]  # Fullwidth digits.
    read = _values(counts, report)
    values = [value for value in read if value is not None]
    if len(values) < len(read):
        odd = entries.at([at for at, value in enumerate(read) if value is None])
        is_usual = len(values) < 3 or len(odd.texts) > max(1, len(values) // 10)
        for at in (at for at, value in enumerate(read) if value is None):
            place = f" on line {entries.lines[at]}" if entries.lines else ""
            which = f"in {report.name} the count of {quoted(entries.texts[at])}{place}"
            if re.search(_TOO_LONG, counts[at]):
                raise ReprieveError(
                    f"{which} is too large: the limit is 60 digits, and 3 in an exponent{way_out}"
                )
            if is_usual:
                raise ReprieveError(
                    f"{which} must be a number from 0, not {quoted(counts[at])}{way_out}"
                )
        if way_out:  # Nobody asked for weights, so they must not cost a word.
            least = min(filter(None, values), default=Decimal(1))
            values = [least if value is None else value for value in read]
            which = f"{len(odd.texts):,} with no count" + "".join(
                f", as on line {n}" for n in odd.lines[:1]
            )
            report.note(f"{which}, weigh as the rarest word does{way_out}")
        else:
            report.skip("no count", odd.texts, odd.lines)
            entries = entries.at([at for at, value in enumerate(read) if value is not None])
    places = max(0, *(-int(value.normalize(_EXACT).as_tuple().exponent) for value in values))
    total, most = sum(values, Decimal()), MAX_TOTAL_WEIGHT - len(values)
    power = min(places, (most / total).adjusted()) if total else 0
    scaled = [value.scaleb(power, _EXACT) for value in values]
    weights = [max(round(value), 1) if value else 0 for value in scaled]
    changes = [f"multiplied by 10^{power}"] if power else []
    changes += ["rounded"] if weights != scaled else []
    if changes:
        report.notes.append(f"the counts were {' and '.join(changes)} to give whole weights")
    return entries._replace(weights=weights)


def _values(counts: Sequence[str], report: Report) -> list[Decimal | None]:
    """The whole column settles whether a comma marks decimals or thousands."""
    point = [_value(count, ".", ",") for count in counts]
    if None not in point and not any("," in count or _is_grouped(count) for count in counts):
        return point
    comma = [_value(count, ",", ".") for count in counts]
    if None in point or None in comma:
        return min(point, comma, key=lambda values: values.count(None))
    doubtful = [index for index, value in enumerate(point) if value != comma[index]]
    # Beside 700, the 1.200 of a program that writes fractions would have been 1.2.
    grouped = len(doubtful) < len(counts) and any(counts[at].endswith("0") for at in doubtful)
    values = comma if grouped and "." in counts[doubtful[0]] else point
    report.notes += [f"{counts[at]} was read as {values[at]}" for at in doubtful[:1]]
    return values


def _is_grouped(count: str) -> bool:
    return count[-4:-3] == "." and not count.startswith("0")


def _value(count: str, decimal: str, thousands: str) -> Decimal | None:
    match = re.fullmatch(
        rf"\+?([1-9][0-9]{{0,2}}(?:[{thousands}{_GROUPING}][0-9]{{3}}){{1,20}}|[0-9]{{0,60}})"
        rf"(?:[{decimal}]([0-9]{{0,60}}))?([eE][-+]?[0-9]{{1,3}})?%?",
        count,
    )
    if not match or not (match[1] or match[2]):
        return None
    whole = match[1] if match[1].isdigit() else re.sub("[^0-9]", "", match[1])
    return Decimal(f"{whole or 0}.{match[2] or ''}{match[3] or ''}")
