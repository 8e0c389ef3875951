"""Lists in source code. Pygments gives the tokens, and nothing is run."""

import re
from collections.abc import Iterator
from itertools import groupby

from pygments.lexers import get_lexer_by_name  # type: ignore[import-untyped]
from pygments.token import Comment, Name, Number, String  # type: ignore[import-untyped]

from reprieve.system.errors import ReprieveError, quoted
from reprieve.words.entries import LayoutChoices
from reprieve.words.formats.nested import Object, leave_out, leaves
from reprieve.words.layout.headings import parts_of, role
from reprieve.words.report import Report

MAX_CODE = 16 << 20  # Characters. A lexer takes some seconds for each million.

_LONGEST_HEAD = 100  # Tokens of a type and a name.
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MAKERS = frozenset(
    "aslist of ofentries listof arrayof setof mapof mutablelistof arraylistof newarraylist"  # noqa: SIM905
    " array list tuple set frozenset dict map vector arraylist hashset c".split()
)
_ADDERS = frozenset({"add", "append", "push", "push_back", "emplace_back", "put", "insert"})
_SPLITTERS = frozenset({"split", "splitlines", "split_whitespace", "lines", "fields", "explode"})
# What a game keeps in lists beside its words.
_OTHER_NAMES = re.compile(
    "message|msg|letter|alphabet|vowel|key|stage|pic|image|img|sound|part|option|menu|prompt|"
    "response|guess|class|style|config|setting|stop|bad|banned|used|wrong|yes|arg|import|state|"
    "^(?:difficult(?:y|ies)|levels|choices|all)$"
)
_LITERAL = re.compile(r"""(?s)([\w@$]*)("{3}|'{3}|["'`])(.*)\2""")
_ESCAPE = re.compile(r"(?s)\\(?:u\{?([0-9a-fA-F]{4})\}?|x([0-9a-fA-F]{2})|(.))")
_is_wordlike = re.compile(r"(?!.*\.\w{2,4}$)\W?[^\W_][^\n_<>{}|\\=%]{0,200}").fullmatch


class _Text(str):
    """A string or a number, where a plain `str` is a name or a sign."""


class _Group(list[object]):
    """What stands within a pair of brackets."""

    opener = ""


def read_code(text: str, language: str, choices: LayoutChoices, report: Report) -> object:
    """The lists of words, as an object with a member for each."""
    if len(text) > MAX_CODE:
        raise ReprieveError(
            f"{report.name} is larger than the limit for code, {MAX_CODE >> 20} MiB"
        )
    finder = _Finder(language == "matlab")
    finder.search(_nested(_atoms(text, language), report), "")
    lists = [(name, value) for name, value in finder.lists() if _has_words(name, value)]
    if not lists:
        raise ReprieveError(f"{report.name} has no words: it is code with no list of them")
    if len(lists) > 1 and not any(
        name.lower() == (choices.column or "").lower() for name, _ in lists
    ):
        wanted = [pair for pair in lists if not _OTHER_NAMES.search(pair[0].lower())] or lists
        named = [pair for pair in wanted if "word" in map(role, parts_of(pair[0]))]
        beside = [pair for pair in wanted if role(pair[0]) in ("clue", "category")]
        wanted = named + [pair for pair in beside if pair not in named] if named else wanted
        wanted = [pair for pair in wanted if pair[0]] or wanted
        if choices.column != "all":
            leave_out(
                [pair[0] or next(leaves(pair[1]), "") for pair in lists if pair not in wanted],
                report,
            )
            lists = wanted
    if names := [quoted(name) for name, _ in lists[:8] if name]:
        report.tell(f"the list{'s' * (len(names) > 1)} {', '.join(names)}")
    return Object(lists)


def _has_words(name: str, value: object) -> bool:
    texts = [key for key, _ in value] if isinstance(value, Object) else []
    texts += [text for text in leaves(value) if not text[:1].isdigit()]
    is_named = "word" in name.lower()
    if not is_named and len(texts) == 1 and name:
        return False
    words = [text for text in texts if _is_wordlike(text) and (is_named or len(text) > 1)]
    return 3 * len(words) >= len(texts) > 0


def _atoms(text: str, language: str) -> Iterator[str]:
    tokens = get_lexer_by_name(language).get_tokens(text)
    for is_string, run in groupby(tokens, lambda token: token[0] in String):
        if is_string:
            yield _literal("".join(part for _, part in run), language)
            continue
        for kind, part in run:
            if kind in Number or part.isdigit():
                yield _Text(part)
            elif kind in Name.Attribute and part.startswith("["):  # As C#'s lexer takes ["key"].
                yield from list(_atoms(part, "javascript"))[:-1]
            elif kind in Comment or part.isspace() or part.startswith(("\\", "...")):
                yield from (
                    ["\n"] if part.endswith("\n") or (part.isspace() and "\n" in part) else ()
                )
            else:
                yield from re.findall(r"\w+|[-=]>|[=!<>+:]=|::|\S", part)


def _literal(source: str, language: str) -> str:
    if not (found := _LITERAL.fullmatch(source)):
        return "?"
    prefix, quote, body = found.groups()
    if "@" in prefix or language == "matlab":
        return _Text(body.replace(2 * quote, quote))
    if "r" in prefix.lower():
        return _Text(re.sub(r"(?s)^(\w*)\((.*)\)\1$", r"\2", body) if language == "cpp" else body)

    def plain(escape: re.Match[str]) -> str:
        if code := escape[1] or escape[2]:
            return chr(int(code, 16))
        return {"n": "\n", "t": "\t", "r": "\r", "\n": "", "s": "\\s"}.get(escape[3], escape[3])

    return _Text(_ESCAPE.sub(plain, body))


def _nested(atoms: Iterator[str], report: Report) -> _Group:
    stack = [_Group()]
    for atom in atoms:
        if _is(atom, *_CLOSERS):
            stack.append(_Group())
            stack[-1].opener = atom
            stack[-2].append(stack[-1])
        elif _is(atom, *_CLOSERS.values()):
            stack = stack[:-1] or stack
        else:
            stack[-1].append(atom)
    if len(stack) > 1:
        raise ReprieveError(
            f"{report.name} is truncated or damaged: a {stack[-1].opener} is not closed"
        )
    return stack[0]


def _is(atom: object, *signs: str) -> bool:
    return type(atom) is str and atom in signs


def _is_group(atom: object, opener: str) -> bool:
    return isinstance(atom, _Group) and atom.opener == opener


def _is_name(atom: object) -> bool:
    return type(atom) is str and atom.isidentifier()


def _parted(atoms: list[object], *signs: str) -> list[list[object]]:
    """At the signs, but not within the angle brackets of a type."""
    parts: list[list[object]] = [[]]
    depth = 0
    for atom in atoms:
        depth = max(depth + _is(atom, "<") - _is(atom, ">"), 0)
        if not depth and _is(atom, *signs):
            parts.append([])
        elif not _is(atom, "\n"):
            parts[-1].append(atom)
    return list(filter(None, parts))


def _statements(atoms: list[object]) -> Iterator[list[object]]:
    statement: list[object] = []
    for atom, following in zip(atoms, [*atoms[1:], ";"], strict=False):
        goes_on = (statement and _is(statement[-1], "=", "+", ",", ".", ":")) or (
            _is(following, "+", ".") or _is_group(following, "{") or isinstance(following, _Text)
        )
        head = statement[:_LONGEST_HEAD] if _is(atom, ",") and _is_name(following) else []
        is_declaration = "=" in head and head.count("<") <= head.count(">")  # As in a = 1, b = 2.
        if _is(atom, ";") or is_declaration or (_is(atom, "\n") and not goes_on):
            yield statement
            statement = []
        elif _is(atom, "\n") and statement and _is(statement[-1], ":") and _is_name(following):
            yield statement  # The head of a block in Python.
            statement = []
        elif not _is(atom, "\n"):
            statement.append(atom)
    yield statement


class _Finder:
    """It knows only literals, and takes any other expression for None."""

    def __init__(self, is_matlab: bool) -> None:
        self._is_matlab = is_matlab
        self._found: list[tuple[str, object]] = []
        self._texts: dict[str, str] = {}
        self._added: dict[str, list[list[object]]] = {}

    def lists(self) -> list[tuple[str, object]]:
        found = list(self._found)
        for name, rows in self._added.items():
            if all(len(row) == 2 and not str(row[0]).isdigit() for row in rows):
                found.append((name, Object((str(key), value) for key, value in rows)))
            else:
                found.append((name, [row[-1] for row in rows]))
        if not any(_has_words(*pair) and role(pair[0]) == "word" for pair in found):
            # A loop or a stream may do the splitting.
            texts = [(name, _split(text, "")) for name, text in self._texts.items()]
            found += [(name, words) for name, words in texts if words[3:] and role(name) == "word"]
        return found

    def search(self, atoms: list[object], name: str) -> None:
        for statement in filter(None, _statements(atoms)):
            if self._adds(statement, name):
                continue
            at = next((at for at, atom in enumerate(statement) if _is(atom, "=", ":=", "+=")), -1)
            target, source = statement[: max(at, 0)], statement[at + 1 :]
            is_braced = at < 0 and len(source) > 2 and _is_group(source[-1], "{")
            if is_braced and (">" in source or _is_group(source[-2], "[")):
                target, source = source[:-1], source[-1:]  # C++ needs no sign.
            before = target[: target.index(":")] if ":" in target else target
            own = str(next(filter(_is_name, reversed(before)), name))
            if at > 0 and len(_parted(source, ",")) > 1 and isinstance(source[0], _Text):
                value = self._collection(_Group(source))
            else:
                value = self._value(source, is_item=False)
            if isinstance(value, str) and at > 0:
                self._texts[own] = value
            elif isinstance(value, list):
                self._found.append((own, value))
            else:
                for group in source:
                    if isinstance(group, _Group):
                        self.search(group, own)

    def _adds(self, statement: list[object], name: str) -> bool:
        """As `words.add("otter")` and `words[0] = "otter"` do."""
        row: list[object] = []
        match statement:
            case [*owner, str(verb), _Group() as given] if verb.lower() in _ADDERS:
                row = [self._value(part) for part in _parted(given, ",")]
            case [*owner, _Group(opener="[") as key, "=", _Text() | _Group() as given] if key:
                row = [self._value(list(key)), self._value([given])]
        if not row or None in row or (owner and not all(_is_name(a) or _is(a, ".") for a in owner)):
            return False
        if sum(map(_is_name, owner)) > 1 + owner.count("."):  # A declaration, with its size.
            return False
        self._added.setdefault(str(next(filter(_is_name, owner[::-1]), name)), []).append(row)
        return True

    def _value(self, atoms: list[object], *, is_item: bool = True) -> object:
        if len(atoms) == 1 and isinstance(atoms[0], _Text):
            return str(atoms[0])
        if len(terms := _parted(atoms, "+")) > 1:
            values = [self._value(term, is_item=is_item) for term in terms]
            if all(isinstance(value, str) for value in values):
                return "".join(map(str, values))
            return [item for one in values if type(one) is list for item in one] or None
        at = next((at for at, atom in enumerate(atoms) if self._is_start(atoms, at)), len(atoms))
        names, rest = atoms[:at], atoms[at:]
        if not rest or not all(map(_may_lead, names)):
            return None
        callee = str(next(filter(_is_name, reversed(_untyped(names))), "")).lower()
        first, rest = rest[0], rest[1:]
        value: object = first
        if isinstance(first, _Text):
            joined = len(rest) if all(isinstance(one, _Text) for one in rest) else 0
            value, rest = "".join(map(str, [first, *rest[:joined]])), rest[joined:]
        elif isinstance(first, _Group):
            value = self._called(callee, first, names, is_item)
        else:
            value = self._texts[str(first)]
        return self._chained(value, rest)

    def _is_start(self, atoms: list[object], at: int) -> bool:
        """Whether the value starts here, after any type or name of a function."""
        atom, later = atoms[at], atoms[at + 1 : at + 4]
        if isinstance(atom, _Group):
            is_size = (
                atom.opener != "{" and len(atom) < 2 and not any(map(str.isalpha, map(str, atom)))
            )
            return not (is_size and any(_is_group(one, "{") for one in later))
        return isinstance(atom, _Text) or (atom in self._texts and later[:1] == ["."])

    def _called(self, callee: str, group: _Group, names: list[object], is_item: bool) -> object:
        parts = _parted(group, ",")
        if callee in _SPLITTERS:
            texts = [self._value(part) or self._texts.get(str(part[0])) for part in parts]
            given = sorted((text for text in texts if isinstance(text, str)), key=len)
            return _split(given[-1], given[0] if given[1:] else "") if given else None
        if group.opener == "(":
            if (
                len(parts) == 1
                and "," not in group
                and (not callee or callee in _MAKERS or is_item)
            ) and (value := self._value(parts[0])) is not None:
                return value
            if callee not in ("", "return", *_MAKERS) and not is_item:
                return None
        elif group.opener == "[" and len(parts) < 2 and callee not in ("", "return", "default"):
            return None  # A subscript.
        value = self._collection(group)
        if callee == "of" and "Map" in names and type(value) is list:
            return Object(zip(map(str, value[::2]), value[1::2], strict=False))
        return value

    def _chained(self, value: object, rest: list[object]) -> object:
        for at, atom in enumerate(rest):
            if _is_name(atom) and str(atom).lower() in _SPLITTERS and isinstance(value, str):
                given = list(leaves(rest[at + 1 : at + 2]))
                marks = [text for text in given if isinstance(text, _Text)]
                value = None if marks == [""] else _split(value, marks[0] if marks else "")
        is_own = (
            not rest or _is(rest[0], ".", "as", "satisfies", "s", "sv") or _is_group(rest[0], "[")
        )
        return value if is_own else None

    def _collection(self, group: _Group) -> object:
        if self._is_matlab:
            return [self._value([atom]) for atom in group if type(atom) is not str]
        if any(_is(atom, ";") for atom in group):
            return None
        items, members = list[object](), Object()
        for part in _parted(group, ","):
            part = part[1:] if _is(part[0], ".") else part
            if len(part) > 2 and _is(part[1], ":", "=", "=>", "->", "to"):
                key = next(leaves(part[0]), "")
                members.append((str(key), self._value(part[2:])))
            elif all(isinstance(atom, _Text) for atom in part) and group.opener == "[":
                items += map(str, part)  # A comma that was forgotten.
            else:
                items.append(self._value(part))
        if members and len(members) >= len(items):
            return members if any(value is not None for _, value in members) else None
        found = [item for item in items if item is not None]
        return found if 2 * len(found) >= len(items) > 0 else None


def _may_lead(atom: object) -> bool:
    is_sign = _is(atom, ".", "::", "<", ">", ",", "&", "!", "*", "-")
    return is_sign or isinstance(atom, _Group) or (_is_name(atom) and atom not in ("in", "if"))


def _untyped(names: list[object]) -> list[object]:
    return names[: names.index("<")] if "<" in names and names[-1] == ">" else names


def _split(text: str, mark: str) -> list[str]:
    """A mark that is not in the text is taken for a pattern, and the text shows what it means."""
    if not mark or mark not in text:
        mark = next((one for one in ",;|" if one in text), "\n" if "\n" in mark else " ")
    parts = (part for line in text.splitlines() for part in line.split(mark.strip("\r\n") or "\n"))
    return list(filter(None, map(str.strip, parts)))
