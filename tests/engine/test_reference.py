"""ENABLE against the values of an independent solver. `pytest -m slow` has the long lengths."""

import pytest

import reprieve

LENGTHS = [*range(2, 26), 27, 28]


def lengths(slow):
    return [pytest.param(n, marks=[pytest.mark.slow] if n in slow else []) for n in LENGTHS]


def check(enable, expected, length, objective):
    solution = reprieve.solve(enable, length, objective=objective)
    assert solution.proved
    assert (solution.words, solution.cost) == (expected["words"], expected["cost"])


@pytest.mark.parametrize("length", lengths(slow={7, 8}))
def test_words_lost(enable, reference, length):
    expected = reference["lengths"][str(length)]
    check(enable, expected | {"cost": expected["lost"]}, length, "wins")


@pytest.mark.parametrize("length", lengths(slow={5, 6, 7}))
def test_total_misses(enable, reference, length):
    expected = reference["lengths"][str(length)]
    check(enable, expected | {"cost": expected["misses"]}, length, "misses")


def test_every_length_is_covered(enable, reference):
    assert enable.lengths == LENGTHS == sorted(map(int, reference["lengths"]))
