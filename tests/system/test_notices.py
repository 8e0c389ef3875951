"""Whatever is bundled has its notice in the wheel, and its licence in the metadata."""

import re
from importlib.metadata import distribution
from pathlib import Path

import reprieve

# Each notice: what it is for, its licences, and a holder that it must name.
NOTICES = {
    "LICENSE": (
        r".*\.(py|pyi|js|css|html|svg|cpp|typed)|books/.*|fitted.json|worksheet.txt",
        "MIT",
        "Reprieve",
    ),
    "SCOWL-NOTICE": ("english.txt|everyday-weights.txt", "LicenseRef-SCOWL", "Kevin Atkinson"),
    "offensive-NOTICE": (
        "offensive.json|not-for-school.txt",
        "CC-BY-4.0 LicenseRef-WordNet",
        "Titus Wormer",
    ),
    "pairs-NOTICE": ("pairs.txt.xz", "Apache-2.0", "Grant Jenks"),
    "senses-NOTICE": (
        "senses.tsv.xz",
        "CC-BY-4.0 Unicode-DFS-2016 LicenseRef-WordNet",
        "Princeton",
    ),
    "embedding-NOTICE": ("embedding.*", "Apache-2.0", "Nils Reimers"),
    "translations-NOTICE": (
        r"translations/\w+.tsv.xz",
        "CC-BY-3.0 CC-BY-SA-3.0 CC-BY-SA-4.0",
        "Wiktionary",
    ),
    "nanobind-NOTICE": (r"_\w+\..*(so|pyd)", "BSD-3-Clause", "Wenzel Jakob"),
    "robin_map-NOTICE": ("", "MIT", "Goetghebuer-Planchon"),
    "winpthreads-NOTICE": ("", "MIT BSD-3-Clause", "Lockless"),
    "mingw-w64-NOTICE": ("", "ZPL-2.1 LicenseRef-MinGW-w64-runtime", "mingw-w64 project"),
}
WHEEL = distribution("reprieve")


def test_every_bundled_file_has_a_notice():
    covered = "|".join(files for files, _, _ in NOTICES.values())
    files = (path for path in Path(reprieve.__file__).parent.rglob("*") if path.is_file())
    names = {path.as_posix() for path in files if "__pycache__" not in path.parts}
    assert len(names) > 100
    assert [name for name in names if not re.search(f"/({covered}|.*-NOTICE)$", name)] == []


def test_every_notice_is_in_the_wheel():
    shipped = {Path(name).name: name for name in WHEEL.metadata.get_all("License-File")}
    assert shipped.keys() == NOTICES.keys()
    for name, (_, _, holder) in NOTICES.items():
        assert holder in WHEEL.read_text(f"licenses/{shipped[name]}")


def test_the_expression_names_every_licence():
    wanted = {one for _, licences, _ in NOTICES.values() for one in licences.split()}
    assert set(WHEEL.metadata["License-Expression"].split(" AND ")) == wanted
