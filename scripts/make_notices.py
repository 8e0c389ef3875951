"""Copy the notices of other people's code that is compiled into a wheel.

apt-get install mingw-w64-common
uv run --with 'nanobind<3' python scripts/make_notices.py
"""

import re
from importlib.metadata import distribution
from pathlib import Path

NOTICES = Path(__file__).resolve().parent.parent / "notices"
PTHREAD = Path("/usr/share/mingw-w64/include/pthread.h")
MINGW = Path("/usr/share/doc/mingw-w64-common/copyright")


def opening_comments(source: str) -> str:
    head = source[: source.index("#ifndef")]
    return re.sub(r"(?m)^ ?(/\*+|\*/|\* ?)", "", head).strip() + "\n"


def main() -> None:
    files = {file.name: file for file in distribution("nanobind").files or ()}
    runtime = MINGW.read_text().partition("\nFiles: mingw-w64-headers/")[0]
    notices = {
        "nanobind": ("Each native module holds nanobind.", files["LICENSE"].read_text()),
        "robin_map": (
            "nanobind holds robin_map.",
            opening_comments(files["robin_map.h"].read_text()),
        ),
        "winpthreads": (
            "The native modules for Windows hold winpthreads.",
            opening_comments(PTHREAD.read_text()),
        ),
        "mingw-w64": ("The native modules for Windows hold parts of MinGW-w64's runtime.", runtime),
    }
    NOTICES.mkdir(exist_ok=True)
    for name, (use, terms) in notices.items():
        (NOTICES / f"{name}-NOTICE").write_text(f"{use}\n\n{terms}", encoding="utf-8")


if __name__ == "__main__":
    main()
