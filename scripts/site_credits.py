"""The site's page of credits, with the notice of everything that it hands out."""

from collections.abc import Iterator
from html import escape
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

import site_pieces
import site_tools

ROOT = Path(__file__).resolve().parents[1]


def page(template: str) -> str:
    notices = (
        f"<details><summary>{escape(title)}</summary><pre>{escape(text)}</pre></details>"
        for title, text in _notices()
    )
    return template.replace("<!-- notices -->", "\n".join(notices))


def _notices() -> Iterator[tuple[str, str]]:
    tools = site_tools.tools()
    files = {
        "Reprieve": ROOT / "LICENSE",
        **{
            path.name.removesuffix("-NOTICE"): path for path in sorted(ROOT.glob("src/**/*-NOTICE"))
        },
        **{name: ROOT / f"notices/{name}-NOTICE" for name in ("nanobind", "robin_map")},
        "Python": tools / f"lib/python{site_tools.PYTHON}/LICENSE.txt",
        "Emscripten": next(tools.glob("lib/emscripten*/LICENSE")),
    }
    yield from ((title, path.read_text(encoding="utf-8")) for title, path in files.items())
    for name in ("cachetools", *site_pieces.OPTIONAL):
        if name in site_pieces.WHEELS:
            (package,) = distributions(path=[str(site_pieces.folder_of_package(name).parent)])
        else:
            package = distribution(name)
        yield f"{package.name} {package.version}", _licences(package)


def _licences(package: Distribution) -> str:
    paths = (path for path in package.files or () if path.parts[0].endswith(".dist-info"))
    texts = [
        path.read_text(encoding="utf-8")
        for path in paths
        if "licenses" in path.parts or path.name.startswith(("LICEN", "COPYING", "NOTICE"))
    ]
    if not texts:
        raise SystemExit(f"{package.name} has no licence file")
    return "\n\n".join(texts)
