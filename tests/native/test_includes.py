"""The folders of the core include each other one way only."""

import re
from pathlib import Path

CORE = Path(__file__).parents[2] / "core"
LOWEST_FIRST = ["support", "sets", "dense", "search", "mix", "model", "proof", "checker", "python"]


def test_no_folder_includes_a_higher_one():
    includes = [
        (path.relative_to(CORE), folder)
        for path in CORE.rglob("*.?pp")
        for folder in re.findall(r'#include "([^"/]+)/', path.read_text())
    ]
    rank = LOWEST_FIRST.index
    assert includes
    assert [(path, to) for path, to in includes if rank(to) > rank(path.parts[0])] == []


def test_certificates_use_nothing_of_the_search():
    def included(folder):
        texts = [path.read_text() for path in (CORE / folder).iterdir()]
        return set(re.findall(r'#include "([^"/]+/?)', "".join(texts)))

    assert not included("checker")
    assert {name for name in included("proof") if name.endswith("/")} == {"support/"}
