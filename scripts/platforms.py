"""Build for other platforms, and run all of that which can be run here.

    uv run --group platforms python scripts/platforms.py [windows] [arm] [macos] [wheel]

It needs Linux on x86-64, and from Debian g++-mingw-w64-x86-64-posix, wine, g++-aarch64-linux-gnu
and qemu-user. The wheels go to dist/. docs/platforms.md says what each step shows.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILDS = ROOT / "build/platforms"
TESTS = ("contracts", "stress", "model_stress")
POLICY = "manylinux_2_28_x86_64"


def run(*command: object, **environment: str) -> None:
    subprocess.run(list(map(str, command)), env=os.environ | environment, check=True, cwd=ROOT)


def zig(target: str) -> str:
    """Clang, with the headers and libraries of many systems."""
    return f"{sys.executable} -m ziglang c++ -target {target} -g0"


def native_tests(name: str, system: str, processor: str, compiler: str, *targets: str) -> Path:
    folder = BUILDS / name
    settings = {"CMAKE_SYSTEM_NAME": system, "CMAKE_SYSTEM_PROCESSOR": processor}
    settings |= {"CMAKE_BUILD_TYPE": "Release", "CMAKE_LINK_DEPENDS_USE_LINKER": "OFF"}
    settings |= dict.fromkeys(
        ("REPRIEVE_NATIVE_TESTS", "REPRIEVE_STRICT", "REPRIEVE_ASSERTS"), "ON"
    )
    options = [f"-D{key}={value}" for key, value in settings.items()]
    run(
        "cmake",
        "-S",
        ROOT,
        "-B",
        folder,
        "-G",
        "Ninja",
        "--log-level=ERROR",
        *options,
        CXX=compiler,
    )
    run("ninja", "-C", folder, "--quiet", *targets)
    return folder


def windows(_: argparse.Namespace) -> None:
    folder = native_tests("windows", "Windows", "AMD64", "x86_64-w64-mingw32-g++-posix")
    for test in TESTS:
        run("wine", folder / f"{test}.exe", WINEPREFIX=str(BUILDS / "wine"), WINEDEBUG="-all")


def arm(_: argparse.Namespace) -> None:
    folder = native_tests("arm", "Linux", "aarch64", "aarch64-linux-gnu-g++")
    for test in TESTS:
        run("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", folder / test)


def macos(_: argparse.Namespace) -> None:
    """Only compiled: nothing here can run it."""
    native_tests("macos", "Darwin", "arm64", zig("aarch64-macos"), "engine_portable", "system")


def wheel(args: argparse.Namespace) -> None:
    for python in args.python or [sys.executable]:
        with tempfile.TemporaryDirectory() as name:
            work = Path(name)
            run(
                *("uv", "build", "--quiet", "--wheel", "--python", python, "--out-dir", work),
                f"-Cbuild-dir={BUILDS / 'wheel'}",  # The core is the same for every Python.
                "-Ccmake.define.REPRIEVE_STRICT=ON",
                "-Ccmake.define.CMAKE_LINK_DEPENDS_USE_LINKER=OFF",
                CXX=zig("x86_64-linux-gnu.2.28"),
            )
            repair = "repair", "--only-plat", "--plat", POLICY, "--wheel-dir", work / "repaired"
            run(sys.executable, "-m", "auditwheel", *repair, *work.glob("*.whl"))
            (repaired,) = work.glob("repaired/*.whl")
            _try_with_no_compiler(repaired, python, work)
            (ROOT / "dist").mkdir(exist_ok=True)
            shutil.copy(repaired, ROOT / "dist")


def _try_with_no_compiler(built: Path, python: str, work: Path) -> None:
    uv, user = shutil.which("uv"), work / "user"
    bare = {"PATH": str(user / "bin"), "REPRIEVE_CACHE_DIR": str(work / "cache")}
    run(uv, "venv", "--quiet", "--python", python, user)
    # Of the dependencies, only wheels and plain Python can be installed with this path.
    run(uv, "pip", "install", "--quiet", "--no-cache", "--python", user, built, **bare)
    run(user / "bin/python", "-W", "error", ROOT / "tests/installed.py", **bare)


STEPS = {step.__name__: step for step in (windows, arm, macos, wheel)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", help=f"of {', '.join(STEPS)} (default: all)")
    parser.add_argument(
        "--python", action="append", help="one to build a wheel for (default: this one)"
    )
    args = parser.parse_args()
    if unknown := set(args.steps) - set(STEPS):
        parser.error(f"there is no step {min(unknown)}")
    for name in args.steps or STEPS:
        print(f"== {name}", flush=True)
        STEPS[name](args)


if __name__ == "__main__":
    main()
