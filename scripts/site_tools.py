"""The pinned tools and packages that the site is built from. They are installed once, and kept."""

import asyncio
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path

import platformdirs

PYODIDE = "314.0.8"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
# From conda-forge. Its Python gives the headers, and compiles the bytecode.
TOOLS = ("emscripten==4.0.9", "clang==21.1.8", f"python {PYTHON}.* *_cp314", "nodejs")

HOME = Path(os.environ.get("REPRIEVE_SITE_TOOLS") or platformdirs.user_cache_path("reprieve-site"))


def kept(name: str, identity: object, make: Callable[[Path], object]) -> Path:
    """A folder that `make` fills once for each `identity`."""
    folder = HOME / f"{name}-{sha256(repr(identity).encode()).hexdigest()[:16]}"
    if not (done := folder.with_name(folder.name + ".done")).exists():
        print(f"making {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        done.touch()
    return folder


@cache
def tools() -> Path:
    from rattler import VirtualPackage, install, solve

    async def make(folder: Path) -> None:
        records = await solve(["conda-forge"], TOOLS, virtual_packages=VirtualPackage.detect())
        await install(records, folder, show_progress=False)

    return kept("tools", TOOLS, lambda folder: asyncio.run(make(folder)))


def run(program: str, *arguments: object, cwd: Path | None = None) -> None:
    folder = tools() / "bin"
    environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("PYTHONPATH", None)
    command = [str(folder / program), *map(str, arguments)]
    subprocess.run(command, check=True, cwd=cwd, env=environment, stdout=sys.stderr)


def pyodide() -> Path:
    def make(folder: Path) -> None:
        run("npm", "pack", "--silent", f"pyodide@{PYODIDE}", cwd=folder)
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            for member in archive:
                if member.isfile() and (file := archive.extractfile(member)):
                    (folder / Path(member.name).name).write_bytes(file.read())

    return kept("pyodide", PYODIDE, make)


def wheel(requirement: str) -> Path:
    """A package that is compiled for Pyodide, unpacked."""

    def make(folder: Path) -> None:
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
        command += ["--only-binary", ":all:", "--platform", PLATFORM, "--python-version", PYTHON]
        command += ["--disable-pip-version-check", "--root-user-action", "ignore"]
        subprocess.run([*command, "--target", str(folder), requirement], check=True)

    return kept("wheel", (requirement, PLATFORM), make)
