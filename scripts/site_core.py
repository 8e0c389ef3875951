"""Compiles the engine and the letter model to WebAssembly, as modules that Pyodide can import."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nanobind
from site_tools import PYTHON, TOOLS, kept, run, tools

CORE = Path(__file__).resolve().parents[1] / "core"

_EVERYWHERE = ("-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm", "-msimd128")
_COMPILING = ["-std=c++17", "-O2", "-DNDEBUG", "-fvisibility=hidden", "-fno-strict-aliasing"]
_COMPILING += ("-ffp-contract=off", "-DREPRIEVE_ASSERTS=0", "-DREPRIEVE_INSTRUCTIONS=0")
_COMPILING += ("-DREPRIEVE_NEWEST_BUILD=0", f"-ffile-prefix-map={CORE}=core")
# At -O2 the linker would run this toolchain's Binaryen, which is too old for its compiler.
_LINKING = ("-O1", "-sSIDE_MODULE=2", "-Wl,--strip-all")
_SOURCES = {
    "_core": (
        "search/*.cpp",
        "dense/*/*.cpp",
        "python/core_*.cpp",
        "python/mixer_*.cpp",
        "support/*.cpp",
    ),
    "_model": ("python/model_*.cpp", "support/system.cpp"),
}


def modules() -> list[Path]:
    texts = [path.read_bytes() for path in [*sorted(CORE.rglob("*.?pp")), Path(__file__)]]
    return sorted(kept("core", (TOOLS, nanobind.__version__, texts), _compile).glob("*.so"))


def _compile(folder: Path) -> None:
    binding = Path(nanobind.include_dir()).parent
    includes = CORE, _python_headers(folder), binding / "include", binding / "ext/robin_map/include"
    sources = {
        name: [path for one in patterns for path in sorted(CORE.glob(one))]
        + [binding / "src/nb_combined.cpp"]
        for name, patterns in _SOURCES.items()
    }

    def object_of(source: Path) -> Path:
        return folder / f"{source.parent.name}-{source.stem}.o"

    def compile_one(source: Path) -> None:
        domain = f"-DNB_DOMAIN=reprieve_{'model' if 'model' in source.name else 'core'}"
        paths = f"-ffile-prefix-map={binding}=nanobind", f"-ffile-prefix-map={folder}=."
        flags = *_EVERYWHERE, *_COMPILING, domain, *paths, *(f"-I{path}" for path in includes)
        run("em++", *flags, "-c", source, "-o", object_of(source))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_one, {path: None for paths in sources.values() for path in paths}))
    for name, paths in sources.items():
        exported = f"-sEXPORTED_FUNCTIONS=_PyInit_{name}"
        run(
            "em++",
            *_EVERYWHERE,
            *_LINKING,
            exported,
            *map(object_of, paths),
            "-o",
            folder / f"{name}.so",
        )


def _python_headers(folder: Path) -> Path:
    """Those of the same Python for this machine, with the sizes of a 32-bit one."""
    headers = Path(shutil.copytree(tools() / f"include/python{PYTHON}", folder / "python"))
    names = "SIZEOF_(LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T)|ALIGNOF_(LONG|SIZE_T)"
    config = headers / "pyconfig.h"
    config.write_text(re.sub(rf"(#define (?:{names})) 8", r"\1 4", config.read_text()))
    return headers
