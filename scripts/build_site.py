"""Builds the static site: the page, with the engine running inside the browser.

Any static host can serve the folder, under any path. docs/site.md says how it works.
"""

import argparse
import gzip
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import site_credits
import site_pieces
import site_tools

from reprieve.browser.routes import workspace
from reprieve.guessers.advisor import LANGUAGES
from reprieve.system.plain import plain

ROOT = Path(__file__).resolve().parents[1]
PAGE, SITE = ROOT / "src/reprieve/page", ROOT / "site"
USUAL_LANGUAGES = "en,de,es,fr,it,pt,nl,pl"
_MANIFEST = "manifest.webmanifest"
_POLICY = (
    """<meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'">"""
)
_API_LINK = '<a href="openapi.json">API</a>'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--languages",
        default=USUAL_LANGUAGES,
        metavar="CODES",
        help="those to give advice in, or all; English is always one (default: %(default)s)",
    )
    args = parser.parse_args()
    asked = LANGUAGES if args.languages == "all" else args.languages.replace(",", " ").split()
    if unknown := [code for code in asked if code not in LANGUAGES]:
        parser.error(
            f"there is no advice for {', '.join(unknown)}: choose from {', '.join(LANGUAGES)}"
        )
    output = args.output.resolve()
    if output.exists() and not _is_replaceable(output):
        parser.error(f"{args.output} exists, and is not a site that this script built")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        built = Path(scratch, "new")
        for name, data in files(sorted({"en", *asked})).items():
            (built / name).parent.mkdir(parents=True, exist_ok=True)
            (built / name).write_bytes(data)
        if output.exists():
            output.rename(Path(scratch, "old"))
        built.rename(output)
    print(f"The site is in {args.output}")


def _is_replaceable(folder: Path) -> bool:
    """It must be empty, or have what a build writes and nothing else."""
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else {""}
    pages = {"index.html", "lesson.html", "credits.html"}
    return names in (set(), {"app", "data", "sw.js", _MANIFEST, *pages})


def files(languages: list[str]) -> dict[str, bytes]:
    pieces = list(site_pieces.pieces(languages))
    with ThreadPoolExecutor() as pool:
        packed = list(pool.map(lambda piece: gzip.compress(piece.data, 7, mtime=0), pieces))
    data, index = {}, {}
    for piece, body in zip(pieces, packed, strict=True):
        # Not .gz, which some hosts would mark for the browser to unpack.
        data[name := f"{piece.name}.{_digest(body)}.bin"] = body
        index[piece.name] = {"file": name, "size": len(body), "provides": piece.provides}
    app = _app(index, languages)
    pages = {
        "index.html": _index_page(),
        "lesson.html": _moved("lesson.html").replace("<title>", f"{_POLICY}\n<title>"),
        "credits.html": site_credits.page(_text(SITE / "credits.html")),
        _MANIFEST: _text(SITE / _MANIFEST),
    }
    version = _digest(repr([sorted(app.items()), pages, _text(SITE / "sw.js")]).encode())
    shell = {name: text.replace("APP/", f"app/{version}/").encode() for name, text in pages.items()}
    shell |= {f"app/{version}/{name}": body for name, body in app.items()}
    kept = ["./" if name == "index.html" else name for name in shell]
    about = json.dumps({"version": version, "shell": kept, "pieces": list(data)})
    worker = f"const SITE = {about};\n{_text(SITE / 'sw.js')}".encode()
    return shell | {"sw.js": worker} | {f"data/{name}": body for name, body in data.items()}


def _app(index: dict[str, dict[str, object]], languages: list[str]) -> dict[str, bytes]:
    """The small files, which go in a folder that is named after all of their contents."""
    paths = (path for folder in (PAGE, SITE) for path in sorted(folder.iterdir()))
    app = {path.name: path.read_bytes() for path in paths if path.suffix in (".js", ".css", ".svg")}
    del app["sw.js"]
    pyodide = site_tools.pyodide()
    for name in ("pyodide", "pyodide.asm"):  # Not every host knows the ending .mjs.
        app[f"{name}.js"] = (pyodide / f"{name}.mjs").read_bytes()
    lock = json.loads(_text(pyodide / "pyodide-lock.json")) | {"packages": {}}
    listing = {"pieces": index, "environment": site_pieces.ENVIRONMENT, "lock": lock}
    setup = replace(workspace().setup(id), advice_languages=tuple(languages))
    return app | {
        "pieces.json": json.dumps(listing).encode(),
        "setup.json": json.dumps(plain(setup)).encode(),
    }


def _moved(name: str) -> str:
    """A page, with its scripts and styles in the folder of this version."""
    page = _text(PAGE / name)
    for attribute in ("href", "src"):
        for path in PAGE.iterdir():
            page = page.replace(f'{attribute}="{path.name}"', f'{attribute}="APP/{path.name}"')
    return page


def _index_page() -> str:
    """The served page, with the site's own parts for its head, its body and its footer."""
    page = _moved("index.html")
    head, body, footer = _text(SITE / "additions.html").split("\n\n")
    places = {'  <script type="module"': f"  {_POLICY}\n{head}\n", "</main>": f"{body}\n"}
    for place, addition in places.items():
        assert page.count(place) == 1, place
        page = page.replace(place, addition + place)
    assert _API_LINK in page
    return page.replace(_API_LINK, footer.strip())


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]


if __name__ == "__main__":
    main()
