"""Whatever a program could rely on in the last release still holds. Additions are free."""

from pathlib import Path

import surface
from conftest import needs_module

import reprieve

RELEASED = Path(__file__).with_name("released-surface.txt").read_text().splitlines()

# These defaults became None, so that an argument that is given can be checked against a strategy.
# Leaving one out still means the same.
NOW_NONE = {
    "hint(words) defaults to 'english'",
    *(f"{name}(lives) defaults to 6" for name in ("hint", "simulate", "hardest")),
    *(f"{name}(objective) defaults to 'wins'" for name in ("hint", "simulate", "hardest")),
}
# CHANGELOG.md tells of these: where they are left out, the heading of a column now decides.
NOW_NONE |= {
    "load_words(weighted) defaults to False",
    "POST /api/lists query weighted has default False",
    *(fact for fact in RELEASED if " --weighted: " in fact),
}
# OpenAPI stated a media type that no refusal ever had. They were JSON, and are.
CORRECTED = {fact for fact in RELEASED if " 4XX application/x-ndjson " in fact}


def test_the_released_surface_holds(server):
    needs_module("distributed")
    assert sorted(set(RELEASED) - surface.facts(server) - NOW_NONE - CORRECTED) == []


def test_none_means_the_released_default():
    rules = {"lives": 6, "objective": "wins"}
    assert reprieve.hint("_a_") == reprieve.hint("_a_", words="english", **rules)
    for function in (reprieve.simulate, reprieve.hardest):
        assert function(length=3) == function(length=3, **rules)
