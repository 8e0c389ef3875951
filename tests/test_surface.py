"""Whatever the last release's docs promised to programs still holds. Additions are free."""

import re
from pathlib import Path

import surface
from conftest import needs_module

import reprieve

ROOT = Path(__file__).parents[1]
RELEASED = Path(__file__).with_name("released-surface.txt").read_text().splitlines()


def test_the_released_surface_holds(server, advising):
    needs_module("distributed")
    assert sorted(set(RELEASED) - surface.facts(server)) == []


def test_the_manual_shows_all_that_is_pinned():
    pages = [path for path in (ROOT / "docs").glob("*.md") if path.name != "development.md"]
    shown = set(re.findall(r"\w+", " ".join(path.read_text() for path in pages)))
    members = {one for names in surface.MEMBERS.values() for one in names.split() if one[0] != "_"}
    assert {*reprieve.__all__, *members} - shown == set()


def test_a_solver_has_only_its_documented_members():
    public = {name for name in dir(reprieve.Solver(["cat"])) if not name.startswith("_")}
    assert public == set(surface.MEMBERS["Solver"].split())


def test_none_means_the_usual_words_and_rules():
    rules = {"lives": 6, "objective": "wins"}
    assert reprieve.hint("_a_") == reprieve.hint("_a_", words="english", **rules)
    for function in (reprieve.simulate, reprieve.hardest):
        assert function(length=3) == function(length=3, **rules)
