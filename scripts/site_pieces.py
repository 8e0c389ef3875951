"""The site's large parts: Python, Reprieve, the packages that it imports, and the languages."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import site_core
import site_tools

from reprieve.guessers.advisor import WITH_DICTIONARY, folder_of, spelling_of
from reprieve.guessers.advisor.lexicon import lexicon_of
from reprieve.guessers.advisor.senses import TRANSLATIONS
from reprieve.system import cache_folder

PACKAGES = f"/lib/python{site_tools.PYTHON}/site-packages"
ENVIRONMENT = {"REPRIEVE_CACHE_DIR": "/cache", "PYTHONOPTIMIZE": "2"}

# Those that are compiled for Pyodide. The others are copied from this environment.
WHEELS = {
    "msgpack": "msgpack==1.2.4",
    "numpy": "numpy==2.6.0",
    "python_calamine": "python-calamine==0.11.0",
}
# Each package that is fetched on first import, with the files that the page never needs.
OPTIONAL: dict[str, Sequence[str]] = {
    "numpy": (
        "*/tests/*",
        "tests/*",
        "f2py/*",
        "fft/*",
        "polynomial/*",
        "random/*",
        "testing/*",
        "*_tests.*",
        "*/include/*",
        "*.a",
    ),
    "python_calamine": (),
    "charset_normalizer": (),
    "json5": (),
    "langcodes": ("tests/*",),
    "msgpack": (),
    "pygments": ("formatters/*", "styles/*"),
    "segno": ("cli.py", "helpers.py"),
    "simplemma": (),
    "spylls": ("hunspell/data/*",),
    "wordfreq": ("data/[!s]*",),
}
_ONE_BY_ONE = "*.plzma", "*.msgpack.gz"  # Files for one language, each fetched when it is opened.
_NOT_IN_THE_ENGINE = (
    "cli/*",
    "server/*",
    "page/*",
    "sweeps/*",
    "*-NOTICE",
    "*.cpp",
    "*/advisor/data/*[!n]",
)
_NOT_IN_THE_LIBRARY = (
    "unittest/*",
    "_pyrepl/*",
    "xmlrpc/*",
    "wsgiref/*",
    "pdb.*",
    "pydoc*",
    "doctest.*",
)
_SMALL_BYTES = 20_000  # A language's smaller parts come together.

Files = Mapping[str, bytes]


class Piece(NamedTuple):
    name: str
    data: bytes
    provides: Sequence[str] = ()  # The imports and the paths that call for it.


def pieces(languages: Iterable[str]) -> Iterator[Piece]:
    yield Piece("runtime", (site_tools.pyodide() / "pyodide.asm.wasm").read_bytes())
    yield Piece("standard-library", _standard_library())
    modules = {path.name: path.read_bytes() for path in site_core.modules()}
    engine = _package("reprieve", _NOT_IN_THE_ENGINE) | _package("cachetools")
    engine |= {f"{PACKAGES}/reprieve/{name}": data for name, data in modules.items()}
    yield Piece("engine", _packed(engine))
    page = {
        f"{PACKAGES}/reprieve/page/{path.name}": path.read_bytes()
        for path in sorted((folder_of_package("reprieve") / "page").iterdir())
    }
    yield Piece("page", _packed(page), list(page))  # A lesson's file is made of these.
    for code in WITH_DICTIONARY:  # A review in one of these is by the words of its dictionary.
        path = f"{PACKAGES}/reprieve/guessers/advisor/data/translations/{code}.tsv.xz"
        data = (TRANSLATIONS / Path(path).name).read_bytes()
        yield Piece(f"{code}-dictionary", _packed({path: data}), [path])
    for name, unused in OPTIONAL.items():
        files = _package(name, unused)
        for path in [path for path in files if _matches(path, _ONE_BY_ONE)]:
            yield Piece(
                f"{name}-{Path(path).name.split('.')[0]}", _packed({path: files[path]}), [path]
            )
            files[path] = b""  # So that a listing of its folder still has it.
        yield Piece(name, _packed(files), [name])
    for language in languages:
        yield from _language(language)


def folder_of_package(name: str) -> Path:
    if name in WHEELS:
        return site_tools.wheel(WHEELS[name]) / name
    spec = find_spec(name)
    assert spec is not None
    return Path(str(spec.origin)).parent


def _package(name: str, unused: Sequence[str] = ()) -> dict[str, bytes]:
    folder = folder_of_package(name)
    unused = *unused, "*__pycache__*", "*.pyi", *([] if name in WHEELS else ["*.so", "*.pyd"])
    paths = {
        path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()
    }
    files = {
        f"{name}/{key}": one.read_bytes() for key, one in paths.items() if not _matches(key, unused)
    }
    return {f"{PACKAGES}/{path}": data for path, data in _compiled(files).items()}


def _standard_library() -> bytes:
    with zipfile.ZipFile(site_tools.pyodide() / "python_stdlib.zip") as archive:
        names = [
            name for name in archive.namelist() if not _matches(name, ("*/", *_NOT_IN_THE_LIBRARY))
        ]
        files = _compiled({name: archive.read(name) for name in names})
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def _compiled(files: Files) -> dict[str, bytes]:
    """Bytecode in place of source, as compiling it would be most of the time to start."""

    def make(folder: Path) -> None:
        for name, data in files.items():
            if name.endswith(".py"):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
        options = "-q", "-b", "-o2", "--invalidation-mode", "unchecked-hash", "-s", folder
        site_tools.run("python", "-W", "ignore", "-m", "compileall", *options, folder)

    source = sorted((name, data) for name, data in files.items() if name.endswith(".py"))
    folder = site_tools.kept("bytecode", (site_tools.TOOLS, source), make)
    compiled = {name + "c": (folder / (name + "c")).read_bytes() for name, _ in source}
    return dict(
        sorted((compiled | {k: v for k, v in files.items() if not k.endswith(".py")}).items())
    )


def _language(code: str) -> Iterator[Piece]:
    """Its files in the cache, where the advisor will look for them."""
    spelling = spelling_of(code)
    lexicon_of(spelling, float, cache=True)
    kind, small = folder_of(spelling), {}
    for file in sorted(cache_folder.folder(kind).glob("[!.]*")):
        path, data = f"{ENVIRONMENT['REPRIEVE_CACHE_DIR']}/{kind}/{file.name}", file.read_bytes()
        if len(data) < _SMALL_BYTES:
            small[path] = data
        else:
            yield Piece(f"{code}-{file.name.split('-', 3)[3]}", _packed({path: data}), [path])
    yield Piece(code, _packed(small), list(small))


def _packed(files: Files) -> bytes:
    """As `site/pieces.js` unpacks them."""
    sizes = json.dumps([[path, len(data)] for path, data in files.items()])
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)
