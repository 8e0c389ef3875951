"""Writing measured figures into the docs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from reprieve.system.files import replacing

DOCS = Path(__file__).resolve().parent.parent / "docs"


def table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells)
        return f"| {' | '.join(texts)} |"

    return "\n".join([line(headings), line(["--:"] * len(headings)), *map(line, rows)])


def publish(page: str, name: str, text: str) -> None:
    """Replace what stands between a page's `<!-- name -->` and the next `<!-- end -->`."""
    path = DOCS / page
    before, mark, rest = path.read_text(encoding="utf-8").partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        raise SystemExit(f"{path} has no place for {name}")
    with replacing(path) as file:
        file.write(f"{before}{mark}\n{text}\n\n{end}{after}".encode())
    print(f"{name}\n{text}\n", flush=True)
