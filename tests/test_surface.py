"""Whatever a program could rely on in the last release still holds. Additions are free."""

from pathlib import Path

import surface
from conftest import needs_module

RELEASED = Path(__file__).with_name("released-surface.txt").read_text().splitlines()


def test_the_released_surface_holds(server):
    needs_module("distributed")
    assert sorted(set(RELEASED) - surface.facts(server)) == []
