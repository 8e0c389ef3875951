"""Writing measured figures into the docs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"


def table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells)
        return f"| {' | '.join(texts)} |"

    return "\n".join([line(headings), line(["--:"] * len(headings)), *map(line, rows)])


def publish(page: str, name: str, text: str) -> None:
    """Replace what stands between a page's `<!-- name -->` and the next `<!-- end -->`."""
    path = DOCS / page
    pattern = re.compile(f"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    written, places = pattern.subn(lambda _: text + "\n", path.read_text(encoding="utf-8"))
    if places != 1:
        raise SystemExit(f"{path} must have one place for {name}")
    draft = path.with_suffix(".draft")
    draft.write_text(written, encoding="utf-8")
    draft.replace(path)
    print(f"{name}\n{text}\n", flush=True)
