"""Source code as Pygments cuts it up: literals, names and signs, nested by their brackets."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from pygments import lexers  # type: ignore[import-untyped]
from pygments.token import Comment, Name, Number, String  # type: ignore[import-untyped]

from reprieve.system.errors import ReprieveError

_NO_CODE = ("special", "markup", "data", "configs", "textfmts")  # Modules of Pygments.
_DISPUTED = {"m": "matlab", "h": "cpp", "sql": "sql", "r": "r", "pl": "perl"}  # Among its lexers.
_BY_SIGN = {
    r"<\?php|^\s*\$\w+ ?=": "php",
    r"^(?i:insert into) ": "sql",
    r"^\s*%|\.\.\.\s*$|\{\s*'[^']*'\s*[;']|\w''\w": "matlab",
    r"^#include": "cpp",
    r'(?:^|\s)#|"""|^def ': "python",
    "": "javascript",
}
_LITERAL = re.compile(r"""(?s)([\w@$]*)("{3}|'{3}|["'`])(.*)\2""")
_ESCAPE = re.compile(r"(?s)\\(?:u\{?([0-9a-fA-F]{4})\}?|x([0-9a-fA-F]{2})|([0-3][0-7]{2})|(.))")


class Text(str):
    """A string or a number, where a plain `str` is a name or a sign."""


class Group(list[Any]):
    """What stands within a pair of brackets."""

    opener = ""


def lexer_for(suffix: str, text: str, *, is_code: bool) -> Any:
    """By the file's ending, or else by its looks if it is known to be code."""
    name = _DISPUTED.get(suffix)
    found = not name and lexers.find_lexer_class_for_filename(f"f.{suffix}", text[:5000])
    if found and not found.__module__.endswith(_NO_CODE) and re.search("[\"']|%w|qw", text):
        name = found.aliases[0]
    elif is_code and not name:
        name = next(one for sign, one in _BY_SIGN.items() if re.search(sign, text, re.M))
    return name and lexers.get_lexer_by_name(name, startinline="<?" not in text)


def nested(text: str, lexer: Any, name: str) -> Group:
    stack = [Group()]
    for atom in _atoms(re.sub(r"(?m)^```.*", "", text), lexer):
        if is_sign(atom, *"([{"):
            stack.append(Group())
            stack[-1].opener = atom
            stack[-2].append(stack[-1])
        elif is_sign(atom, *")]}"):
            stack = stack[:-1] or stack
        else:
            stack[-1].append(atom)
    if len(stack) > 1:
        raise ReprieveError(f"{name} is truncated or damaged: a {stack[-1].opener} is not closed")
    return stack[0]


def is_sign(atom: object, *signs: str) -> bool:
    return type(atom) is str and atom in signs


def is_name(atom: object) -> bool:
    return type(atom) is str and atom.isidentifier()


def _atoms(text: str, lexer: Any) -> Iterator[str]:
    for is_string, run in groupby(lexer.get_tokens(text), lambda token: token[0] in String):
        if is_string:
            yield from _literal("".join(part for _, part in run), lexer.name)
            continue
        for kind, part in run:
            if kind in Number or part.isdigit():
                yield Text(part)
            elif kind in Name.Attribute and part.startswith("["):  # As C#'s lexer takes ["key"].
                yield from list(_atoms(part, lexers.get_lexer_by_name("javascript")))[:-1]
            elif kind in Comment or part.isspace():
                yield from "\n" * ("\n" in part[len(part.rstrip()) :])
            elif not part.startswith(("\\", "...")):  # These join lines.
                yield from re.findall(r"\w+|[-=]>|[=!<>+:]=|::|<-|\S", part)


def _literal(source: str, language: str) -> list[str]:
    if words := re.fullmatch(r"(?s)(?:%w|qw)\W(.*)\W", source):  # Of Ruby and Perl.
        return [Text(words[1]), "split"]
    if not (found := _LITERAL.fullmatch(source)):
        return [source.strip(":") or "?"]
    prefix, quote, body = found.groups()
    if "@" in prefix or language in ("Matlab", "SQL"):
        return [Text(body.replace(2 * quote, quote)), *"," * (language == "Matlab")]
    if "r" in prefix.lower():
        return [Text(re.sub(r"(?s)^(\w*)\((.*)\)\1$", r"\2", body))]
    text = _ESCAPE.sub(_unescaped, body)
    with suppress(UnicodeError):  # Escapes of bytes spell UTF-8, or else Latin-1.
        text = text.encode("latin-1").decode() if body.isascii() else text
    return [Text(text)]


def _unescaped(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2] or escape[3]:
        return chr(int(code, 8 if escape[3] else 16))
    return {"n": "\n", "t": "\t", "r": "\r", "\n": "", "s": "\\s"}.get(escape[4], escape[4])
