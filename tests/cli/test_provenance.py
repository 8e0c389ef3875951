"""Results name the version and the list that made them."""

import hashlib
import json
import tomllib
from pathlib import Path

import pytest

import reprieve

LIST = b"ab\nabc\nabd\naef\negh\n"
EXPECTED = {"version": reprieve.__version__, "list_sha256": hashlib.sha256(LIST).hexdigest()}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_bytes(b"\r\n".join(LIST.upper().split()[::-1]))
    Path("games.csv").write_text("word,guesses\nabc,cab\n")
    Path("boards.csv").write_text("board\na__\n")


@pytest.mark.parametrize(
    "command",
    [
        *("solve", "hint a__", "openings", "hardest", "simulate", "equilibrium", "words"),
        *("review abc cab", "grade games.csv", "values boards.csv", "positions --count 2"),
        *("find a__", "lesson --output lesson.html"),
    ],
)
def test_a_json_result_has_it(cli, command):
    assert cli.json(*command.split(), "--words", "words.txt")["provenance"] == EXPECTED


@pytest.mark.parametrize("command", ["solve", "equilibrium"])
def test_a_saved_file_keeps_that_of_the_whole_list(cli, command):
    cli.json(command, "--words", "words.txt", "--length", "3", "--output", "saved.json")
    kind = reprieve.Strategy if command == "solve" else reprieve.MixedStrategy
    kind.load("saved.json").save("again.json")
    if command == "equilibrium":
        assert cli.json(command, "--resume", "again.json")["provenance"] == EXPECTED
    assert json.loads(Path("again.json").read_text())["provenance"] == EXPECTED
    for use in "verify", "show", "simulate --strategy":
        assert cli.json(*use.split(), "again.json")["provenance"] == EXPECTED


def test_the_citation_names_this_version():
    root = Path(__file__).parents[2]
    about = tomllib.loads((root / "pyproject.toml").read_text())["project"]["description"]
    text = (root / "CITATION.cff").read_text()
    assert f"\nversion: {reprieve.__version__}\n" in text
    assert about.lower() in text.lower()
