"""Runs the manual's shell examples, and follows its links. Its Python examples are doctests.

A shell example is a `console` block, in which each command follows `$ ` and has its output below.

- A page's commands run in order, in one empty folder that has the clone's examples in it.
- Every command must succeed, unless an error is shown.
- If output is shown, it must match, and `...` stands for any text.
- `cat FILE` for a file that is not there yet writes what is shown.
- What follows a prompt in the output is typed in, so a game can be shown as it is played.
- `reprieve serve` runs on a free port until the page ends, and its address stands for `ADDRESS`.

A command in any other kind of block fails, unless `NOT_RUN` says why no test can run it.
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
from conftest import needs, needs_module, running

from reprieve.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
ADDRESS = "http://127.0.0.1:8611/"

NOT_RUN = {
    r"(uv tool|pip) install |(\w+=\S+ )?uv sync ": "It installs Reprieve.",
    r"uv run --group test pytest": "It runs these tests.",
    r"uv run (--group \w+ )?python (-m bench|scripts/)": "It is long, or rewrites the clone.",
    r"inspect eval |reprieve grade logs/": "It needs a model. tests/test_evals.py has a mock one.",
    r"dask |reprieve sweep --scheduler ": "It needs several machines.",
}
# Its commands build, check and regenerate the clone.
NOT_THE_MANUAL = {"development.md"}
EXTRAS = {"serve": "fastapi", "sweep": "distributed"}

BLOCK = re.compile(
    r"^ *```(?P<kind>\w*)\n(?P<fenced>(?s:.*?))^ *```$|(?<=\n\n)(?P<indented>(?: {4}.*\n)+)", re.M
)
COMMAND = re.compile(r"(\$|reprieve|uv|pip|python3?|import|curl|dask|node|octave|c\+\+) ")


class Example(NamedTuple):
    command: str
    shown: str


def blocks(text):
    """The kind and the text of each block of code."""
    return [(m["kind"] or "", m["fenced"] or m["indented"] or "") for m in BLOCK.finditer(text)]


def examples(text):
    session = "".join(body for kind, body in blocks(text) if kind == "console")
    return [Example(*part.split("\n", 1)) for part in re.split(r"(?m)^\$ ", session)[1:]]


def untested(text):
    """The lines of code that neither this file nor doctest runs."""
    for kind, body in blocks(text):
        lines = [line.strip() for line in body.splitlines() if line.strip()]
        if body.lstrip().startswith(">>> ") or (kind == "console" and body.startswith("$ ")):
            continue
        may_be_formula = kind in ("", "text", "cpp")
        yield from filter(COMMAND.match, lines) if may_be_formula else lines


def matches(shown, printed):
    pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n|\.\.\.", shown)))
    return re.fullmatch(pattern, printed, re.S) is not None


class Keyboard:
    """Stands in for `input`, and answers each prompt as the example does."""

    def __init__(self, shown):
        self._lines = iter(shown.splitlines())

    def __call__(self, prompt):
        line = next((line for line in self._lines if line.startswith(prompt)), None)
        assert line is not None, f"the example has no answer to {prompt!r}"
        print(line)
        return line.removeprefix(prompt)


class Shell(ExitStack):
    """Runs a page's commands in the current folder: Reprieve in this process, others in a shell."""

    address = ADDRESS

    def check(self, example):
        printed = self._run(*example)
        assert not example.shown or matches(example.shown, printed), (
            f"$ {example.command}\nThe manual shows:\n{example.shown}It prints:\n{printed}"
        )

    def _run(self, command, shown):
        words = shlex.split(command, comments=True)
        if words[0] == "cat" and not Path(words[1]).exists():
            Path(words[1]).write_text(shown, encoding="utf-8")
            return shown
        typed = ""
        if words[0] == "echo" and words[2:4] == ["|", "reprieve"]:
            typed, words = words[1] + "\n", words[3:]
        if words[0] != "reprieve":
            return self._other(command, words)
        if words[1] in EXTRAS:
            needs_module(EXTRAS[words[1]])
        if words[1] == "serve":
            return self._serve([word for word in words if word != "&"])
        if words[-2] == ">":
            Path(words[-1]).write_text(self._reprieve(words[1:-2], typed, shown), encoding="utf-8")
            return ""
        return self._reprieve(words[1:], typed, shown)

    def _reprieve(self, args, typed, shown):
        with (
            redirect_stdout(io.StringIO()) as screen,
            redirect_stderr(screen),
            mock.patch(
                "sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed.encode())))
            ),
            mock.patch("builtins.input", Keyboard(shown)),
        ):
            status = main(args)
        assert status == 2 * shown.startswith("reprieve: error: "), (
            f"reprieve {shlex.join(args)}\n{screen.getvalue()}"
        )
        return screen.getvalue()

    def _serve(self, words):
        server = self.enter_context(running(*words, "--port", 0, stdout=subprocess.PIPE))
        self.address = server.stdout.readline().strip()
        assert self.address, f"{shlex.join(words)} did not start"
        return re.sub(r":\d+/", ":8611/", self.address) + "\n"

    def _other(self, command, words):
        program = words[words.index("|") + 1] if "|" in words else words[0]
        needs(Path(shutil.which(program) or program), program)
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(
            command.replace(ADDRESS, self.address),
            shell=True,
            env=os.environ | {"PATH": path, "no_proxy": "127.0.0.1"},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        return done.stdout if done.stdout.endswith("\n") else done.stdout + "\n"


@pytest.fixture
def shell(tmp_path, monkeypatch):
    for name in ("core", "examples", "matlab"):
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)
    with Shell() as shell:
        yield shell


def read(page):
    return page.read_text(encoding="utf-8")


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


MANUAL = [page for page in PAGES if page.name not in NOT_THE_MANUAL]


def in_its_tier(page):
    """Only the second tier installs Octave."""
    marks = [pytest.mark.slow] if "$ octave" in read(page) else []
    return pytest.param(page, marks=marks)


@each([in_its_tier(page) for page in MANUAL if examples(read(page))])
@pytest.mark.usefixtures("advising")
def test_the_commands_print_what_is_shown(page, shell):
    for example in examples(read(page)):
        shell.check(example)


@each(MANUAL)
def test_every_example_is_run(page):
    excused = re.compile("|".join(NOT_RUN))
    assert [line for line in untested(read(page)) if not excused.match(line)] == []


@pytest.mark.parametrize("pattern", NOT_RUN)
def test_every_excuse_is_needed(pattern):
    assert any(re.match(pattern, line) for page in MANUAL for line in untested(read(page)))


@pytest.mark.parametrize(
    ("session", "complaint"),
    [
        ("$ reprieve guess ab ac\nz\n", "The manual shows"),
        ("$ reprieve words --words english\n...\nno such line\n...\n", "The manual shows"),
        ("$ reprieve guess --no-such-flag\n", "unrecognized"),
        ("$ reprieve play --word cat\n", "no answer"),
        ("$ ls no-such-file\n", "no-such-file"),
    ],
)
def test_a_wrong_example_fails(session, complaint, shell):
    (example,) = examples(f"```console\n{session}```\n")
    with pytest.raises(AssertionError, match=complaint):
        shell.check(example)


@pytest.mark.parametrize(
    "block",
    ["    reprieve solve\n", "```sh\nls\n```\n", "```python\nf()\n```\n", "```console\nls\n```\n"],
)
def test_an_example_that_nothing_runs_is_found(block):
    assert list(untested(f"Try this.\n\n{block}"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))


def prose(page):
    return BLOCK.sub("", read(page))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each(PAGES)
def test_the_links_resolve(page):
    def resolves(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(page) if not resolves(link)] == []


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert set(others) - {ROOT / link for link in links(readme)} == set()
