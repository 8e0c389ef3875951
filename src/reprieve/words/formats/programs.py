"""Lists in source code: its runs of string literals. Nothing is run or worked out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from reprieve.system.errors import ReprieveError, argument, quoted
from reprieve.words.entries import EVERY_COLUMN, LayoutChoices
from reprieve.words.formats.nested import Object, leave_out, leaves
from reprieve.words.formats.tokens import Group, Text, is_name, is_sign, nested
from reprieve.words.layout.headings import role
from reprieve.words.layout.readings import CLEAR, LEAST, likeness
from reprieve.words.report import Report

MOST_MIB = 16  # A lexer takes some seconds for each.

_FEW = 6  # A list with fewer entries, beside one that is three times as long, is a setting.
_is_splitter = re.compile("(?i)split|explode|^(?:fields|lines)$").search

Run = tuple[str, Any]  # A name, and its list.


def read_code(text: str, lexer: Any, choices: LayoutChoices, report: Report) -> object:
    """The lists of words, as an object with a member for each."""
    if len(text) > MOST_MIB << 20:
        raise ReprieveError(f"{report.name} is larger than the limit for code, {MOST_MIB} MiB")
    if not (runs := list(filter(_worth, _runs(nested(text, lexer, report.name), "")))):
        raise ReprieveError(f"{report.name} has no words: it is code with no list of them")
    if (choices.column or "?").lower() not in [EVERY_COLUMN, *(name.lower() for name, _ in runs)]:
        best = _worth(max(runs, key=lambda run: (len([*leaves(run[1])]) >= _FEW, _worth(run))))
        sizes = [len("".join(leaves(run[1]))) * (CLEAR * _worth(run) >= best) for run in runs]
        least = [max(sizes) / 3 if len([*leaves(value)]) < _FEW else 1 for _, value in runs]
        minor = [run for at, run in enumerate(runs) if sizes[at] < least[at] and not role(run[0])]
        leave_out([name or next(leaves(value)) for name, value in minor], report)
        if len(runs := [run for run in runs if run not in minor]) > 1:
            report.note(f"it has several lists; {argument('column')} takes one by its name")
    report.tell("source code")
    if names := [quoted(name) for name, _ in runs[:8] if name]:
        report.tell(f"the list{'s' * (len(names) > 1)} {', '.join(names)}")
    return Object(runs)


def _worth(run: Run) -> float:
    """How much it, or a column of it, looks like secrets. 0 if it is plainly something else."""
    name, value = run
    texts = [text for text in leaves(value) if not text[:1].isdigit()]
    keys = [key for key, one in value if isinstance(one, str)] if isinstance(value, Object) else []
    rows = [list(leaves(row)) for row in value if isinstance(row, list)]
    worth = max(0.01, *map(likeness, [texts, keys, *zip(*rows, strict=False)]))
    fields = [key for row in value[:1] if isinstance(row, Object) for key, _ in row]
    is_named = role(name) == "clue" or "word" in map(role, [name, *fields])
    return worth * (len(texts) > (not is_named) and (is_named or worth > CLEAR * LEAST))


def _parted(atoms: list[Any], sign: str) -> list[list[Any]]:
    """A line ends a statement as `;` does, if it is whole and the next starts with a name."""
    parts: list[list[Any]] = [[]]
    for atom, following in zip(atoms, [*atoms[1:], ""], strict=False):
        may_end = sign == ";" and parts[-1] and not is_sign(parts[-1][-1], *"=+,.", "=>")
        is_start = is_name(following) or is_sign(following, *"$@\n")
        if is_sign(atom, sign) or (may_end and is_start and is_sign(atom, "\n")):
            parts.append([])
        elif not is_sign(atom, "\n"):
            parts[-1].append(atom)
    return list(filter(None, parts))


def _place(atoms: list[Any], *signs: str) -> int:
    return next((at for at, atom in enumerate(atoms) if is_sign(atom, *signs)), 0)


def _runs(atoms: list[Any], outer: str) -> Iterator[Run]:
    """Literals between commas, a literal that is split, or those of statements that are alike."""
    alike = defaultdict[tuple[str, ...], list[list[Any]]](list)
    for line in _parted(atoms, ";"):
        for statement in _parted(line, ",") if line.count("=") > 1 else [line]:
            alike[tuple(atom if type(atom) is str else "" for atom in statement)].append(statement)
    for shape, statements in alike.items():
        at = _place(statements[0], "=", ":=", "+=", "<-", "VALUES", "values")
        target = shape[: shape.index(":") if ":" in shape[1:at] else at]
        hinted = (one for one in shape if role(one) == "word")
        name = [*filter(is_name, reversed(target)), *hinted, outer][0]
        if len(statements) > 2 and all(rows := list(map(_values, statements))):
            yield name, [row[-1] if len(row) == 1 or str(row[0]).isdigit() else row for row in rows]
        else:
            yield from (run for one in statements for run in _runs_in(one[at:], name, at > 0))


def _runs_in(source: list[Any], name: str, is_assigned: bool) -> Iterator[Run]:
    groups, value = [atom for atom in source if isinstance(atom, Group)], _last(source)
    parts = _parted(source[1:], ",") if is_assigned else []
    if len(parts) > 1 and type(parts[0][0]) is not str:
        value = _list(parts)  # It needs no brackets.
    elif isinstance(value, str):  # A loop or a stream may split it later.
        words = _split(value, "") if is_assigned else []
        value = words[2:] and (role(name) == "word" or len(words) > value.count(" ") + 1) and words
    elif groups and groups[-1].opener == "(" and len(_parted(groups[-1], ",")) == 2:
        value = (is_assigned or role(name)) and value  # Or they are the arguments of some call.
    while isinstance(value, Object) and len(value) == 1 and isinstance(value[0][1], list):
        name, value = value[0]
    within = (run for group in groups for run in _runs(group, name))
    yield from [(name, value)] if value else within


def _last(atoms: list[Any]) -> Any:
    return [None, *_values(atoms)][-1]


def _values(atoms: list[Any]) -> list[Any]:
    """The literals and the lists among some atoms. Literals that are added together are one."""
    values: list[Any] = []
    for before, atom in zip(["", *atoms], atoms, strict=False):
        if type(atom) is not str:
            value: Any = _value(atom) if isinstance(atom, Group) else str(atom)
            is_added = is_sign(before, "+") or isinstance(before, Text)
            if is_added and values and type(value) is type(values[-1]):
                value = values.pop() + value
            values += [value] * (value is not None)
    if values and any(is_name(atom) and _is_splitter(atom) for atom in atoms):
        mark, text = ["", "", *sorted(leaves(values), key=len)][-2:]
        return [_split(text, mark)]
    return values


def _value(group: Group) -> Any:
    """None for a block of code. Brackets round one thing add nothing."""
    items = (list(one) for _, one in groupby(group, lambda atom: is_sign(atom, ",")))
    if any(map(is_name, group)) and (_place(group, ";") or any(_parted(i, ";")[1:] for i in items)):
        return None
    found = _list(parts := _parted(group, ","))
    is_one = type(found) is list and len(parts) == 1 and len(found) == 1
    return found[0] if is_one and (group.opener == "(" or isinstance(found[0], list)) else found


def _list(parts: list[list[Any]]) -> Any:
    items, members = list[object](), Object()
    for part in parts:
        if at := _place(part[:4], ":", "=", "=>", "->", "to"):
            members.append((str(next(leaves(part[at - 1]), "")), _last(part[at + 1 :])))
        elif all(isinstance(atom, Text) and " " not in atom for atom in part):
            items += map(str, part)  # A comma that was forgotten.
        else:
            items.append(_last(part))
    if len(members) >= len(items):
        return members if any(value is not None for _, value in members) else None
    found = [item for item in items if item is not None]
    if len(found) > 3 and all(isinstance(one, list) == at % 2 for at, one in enumerate(found)):
        return Object(zip(map(str, found[::2]), found[1::2], strict=False))
    return found if 2 * len(found) >= len(items) else None


def _split(text: str, mark: str) -> list[str]:
    """A mark that is not in the text is taken for a pattern, and the text shows what it means."""
    if not mark or mark not in text:
        mark = next((one for one in ",;|" if one in text), "\n" if "\n" in mark else " ")
    parts = (part for line in text.splitlines() for part in line.split(mark.strip("\r\n") or "\n"))
    return list(filter(None, map(str.strip, parts)))
