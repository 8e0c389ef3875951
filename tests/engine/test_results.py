"""The stored results in the docs, against a fresh search and the independent values."""

import json
import random
from pathlib import Path

import pytest

import reprieve

CASES = json.loads((Path(__file__).parents[2] / "docs/results.json").read_text())["cases"]
QUICK = [case for case in CASES if case["length"] in (2, 3) or case["length"] > 8]


@pytest.mark.parametrize("objective", ["wins", "misses", "worst-case"])
def test_a_sample_recomputes(enable, objective):
    cases = [case for case in QUICK if case["objective"] == objective and case["length"] < 14]
    for case in random.Random(0).sample(cases, 6):
        found = reprieve.solve(
            enable, case["length"], objective=objective, lives=case["lives"] or 1
        )
        assert {
            name: getattr(found, name) for name in ("cost", "lower", "greedy")
        }.items() <= case.items()


def test_they_equal_the_reference(reference):
    costs = {(case["objective"], case["length"], case["lives"]): case["cost"] for case in CASES}
    for length, expected in reference["lengths"].items():
        assert costs["wins", int(length), 6] == expected["lost"]
        assert costs["misses", int(length), 0] == expected["misses"]


def test_the_worst_case_is_the_most_lives_that_lose_a_word():
    worst = {case["length"]: case["cost"] for case in CASES if case["objective"] == "worst-case"}
    for case in CASES:
        if case["objective"] == "wins" and case["lives"] <= worst[case["length"]]:
            assert case["cost"] > 0
        elif case["objective"] == "wins":
            assert case["lower"] == 0


def test_a_sample_without_plurals_recomputes(enable_path):
    page = (Path(__file__).parents[2] / "docs/results.md").read_text(encoding="utf-8")
    words = reprieve.load_words(enable_path, exclude=["plurals"])
    for length in (4, 9):
        found = reprieve.solve(words, length)
        assert f"| {length} | {found.words:,} | {found.words - found.cost:,} |" in page
