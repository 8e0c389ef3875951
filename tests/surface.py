"""What the user docs promise to programs, as one fact on each line.

A release records its facts, and `test_surface.py` holds every later version to them:

    uv run --group test python tests/surface.py > tests/released-surface.txt

To break a promise, delete its line there and put the upgrade step in CHANGELOG.md.
"""

import argparse
import contextlib
import inspect
import io
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock
from urllib.request import ProxyHandler, Request, build_opener

import reprieve
from reprieve.cli import main

GAME = "board guess guesses lives_left missed over won word"
# The members that the docs show. Any other class is a result, whose fields are those of the JSON.
MEMBERS = {
    "Goal": "objective lives given",
    "Limits": "",
    "Solver": "solutions openings hint letter_values",
    "Guesser": "answer doubtful turn undo",
    "Strategy": "lengths letter load save to_dot to_text",
    "MixedStrategy": "lengths letter load probabilities save",
    "Verdict": "valid results reason __bool__",
    "WordList": "alphabet categories category clue lengths of_length skipped weight"
    " __len__ __iter__ __contains__",
    **{f"{kind}Setter": GAME for kind in ("", "Random", "Fair", "Hard", "Cheating", "Equilibrium")},
}
# The classes that the docs call, each with the arguments that they show, or None for all.
CALLED = {
    "WordList": ("entries", "weights"),
    **dict.fromkeys(("Goal", "Limits", "Solver", "Guesser")),
    **dict.fromkeys(name for name in MEMBERS if name.endswith("Setter") and name != "Setter"),
}
DATA_KEYS = {
    "lengths",
    "first",
    "secrets",
    "probabilities",
    "values",
}  # Objects whose keys are no fields.
WORDS = "--words words.txt --lives 1"
RUNS = [
    f"solve {WORDS} --output fixed.json",
    f"equilibrium {WORDS} --output mixed.json",
    f"hint ___ {WORDS}",
    f"hint z__ {WORDS}",
    "hint ___ --strategy mixed.json",
    f"openings {WORDS}",
    f"hardest {WORDS}",
    f"simulate {WORDS}",
    "simulate --strategy mixed.json",
    "show fixed.json --board ___",
    "show mixed.json --board ___",
    "verify fixed.json",
    "verify mixed.json",
    "verify false.json",
    "words --list --words words.txt",
    "guess ab ac",
    f"review abd ac {WORDS}",
    f"grade games.jsonl {WORDS}",
    f"values positions.jsonl {WORDS}",
    "advise c_t",
    f"solve {WORDS} --output fixed.json --certificate proof",
    "verify fixed.json --certificate proof",
    f"sweep {WORDS} --output sweep --threads 1",
]


def library():
    for name in reprieve.__all__:
        value = getattr(reprieve, name)
        yield f"reprieve.{name}"
        if not inspect.isclass(value):
            yield from _signature(name, value)
            continue
        yield from (
            f"{name} is a {base.__name__}"
            for base in value.__mro__[1:]
            if base.__name__ in reprieve.__all__ or base.__module__ == "builtins"
        )
        if name in CALLED:
            yield from _signature(name, value, CALLED[name])
        if not issubclass(value, BaseException):
            yield from _members(name, value)


def _members(name, kind):
    fields = getattr(kind, "__dataclass_fields__", ())
    properties = [one for one in dir(kind) if isinstance(getattr(kind, one), property)]
    for member in MEMBERS[name].split() if name in MEMBERS else [*fields, *properties]:
        value = None if member in fields else getattr(kind, member)
        yield f"{name}.{member} is {'called' if callable(value) else 'read'}"
        if callable(value):
            yield from _signature(f"{name}.{member}", value)


def _signature(name, function, shown=None):
    parameters = inspect.signature(function).parameters.values()
    yield f"{name}() requires {[one.name for one in parameters if one.default is one.empty]}"
    for place, one in enumerate(parameters):
        if one.name == "self" or (shown and one.name not in shown):
            continue
        if one.kind != one.POSITIONAL_ONLY:
            yield f"{name}({one.name}) by keyword"
        if one.kind != one.KEYWORD_ONLY:
            yield f"{name}({one.name}) at {place}"
        if one.default is not one.empty:
            yield f"{name}({one.name}) defaults to {one.default!r}"


def flags():
    with (
        mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse,
        contextlib.suppress(SystemExit),
    ):
        parse.side_effect = SystemExit
        main(["--help"])
    return _flags(parse.call_args.args[0])


def _flags(parser):
    required = [one.option_strings or one.metavar for one in parser._actions if one.required]
    yield f"{parser.prog} requires {required}"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from _flags(command)
            continue
        for flag in action.option_strings or [action.metavar]:
            kind = f"{type(action).__name__[1:]} of {getattr(action.type, '__name__', 'str')}"
            yield f"{parser.prog} {flag}: {kind}, nargs {action.nargs}, default {action.default}"
            yield from (f"{parser.prog} {flag} takes {choice}" for choice in action.choices or ())


def json_fields():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("words.txt").write_text("abc\nabd\naef\negh\na-b\nABC\n")
        Path("games.jsonl").write_text('{"word": "abd", "guesses": "ac", "player": "Ann"}\n[]')
        Path("positions.jsonl").write_text('{"board": "a__"}\n[]')
        for run in RUNS:
            if run == "verify false.json":
                fixed = Path("fixed.json").read_text()
                Path("false.json").write_text(fixed.replace('"cost": 2', '"cost": 1'))
            with (
                contextlib.redirect_stdout(io.StringIO()) as printed,
                contextlib.redirect_stderr(io.StringIO()),
            ):
                status = main([*run.split(), "--json"])
            yield f"{run} exits with {status}"
            yield from _fields(f"{run}: $", json.loads(printed.getvalue()))


def _fields(path, value):
    yield f"{path} is {type(value).__name__}"
    if isinstance(value, list):
        for item in value:
            yield from _fields(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            is_data = path.rpartition(".")[2] in DATA_KEYS
            yield from _fields(f"{path}.{'*' if is_data else key}", item)


def routes(address):
    def call(path, body=None):
        headers = {"Content-Type": "application/json"}
        with build_opener(ProxyHandler({})).open(Request(address + path, body, headers)) as answer:
            return [json.loads(line) for line in answer]

    (spec,) = call("openapi.json")
    schemas = spec["components"]["schemas"]
    for path, methods in spec["paths"].items():
        for method, route in methods.items():
            name, parameters = f"{method.upper()} {path}", route.get("parameters", [])
            yield f"{name} requires {sorted(one['name'] for one in parameters if one['required'])}"
            for one in parameters:
                yield from _schema(f"{name} {one['in']} {one['name']}", one["schema"], schemas)
            for part, body in {"body": route.get("requestBody", {}), **route["responses"]}.items():
                for kind, content in body.get("content", {}).items():
                    yield from _schema(f"{name} {part} {kind} $", content["schema"], schemas)
    # OpenAPI cannot describe the lines of a stream.
    (listed,) = call("api/lists", b"ab\ncd")
    for line in call("api/strategies", json.dumps({"list": listed["id"]}).encode()):
        if "progress" not in line:
            yield from _fields("POST /api/strategies line $", line)


def _schema(path, schema, schemas):
    schema = schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    for key in ("type", "default", "minimum", "maximum", "maxLength"):
        if key in schema:
            yield f"{path} has {key} {schema[key]!r}"
    yield from (f"{path} may be {choice}" for choice in schema.get("enum", ()))
    if " body " in path and "properties" in schema:
        yield f"{path} requires {schema.get('required', [])}"
    for inner in schema.get("anyOf", ()):
        yield from _schema(path, inner, schemas)
    for name, inner in schema.get("properties", {}).items():
        yield from _schema(f"{path}.{name}", inner, schemas)
    if "items" in schema:
        yield from _schema(f"{path}[]", schema["items"], schemas)


def facts(address):
    return {*library(), *flags(), *json_fields(), *routes(address)}


if __name__ == "__main__":
    serve = [sys.executable, "-m", "reprieve", "serve", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as os.environ["REPRIEVE_CACHE_DIR"],
        subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            print("\n".join(sorted(facts(server.stdout.readline().strip()))))
        finally:
            server.kill()
