"""Make the built-in lists `english` and `everyday` from Debian's package scowl.

uv run python scripts/make_english.py
"""

import re
import shutil
from collections import Counter
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).resolve().parent.parent / "src/reprieve/words/data"
LARGEST_SIZE = 70


def smallest_sizes() -> dict[str, int]:
    """The english and american words, each with the smallest size of dictionary that has it."""
    sizes: dict[str, int] = {}
    for spelling in ("english", "american"):
        for path in SCOWL.glob(f"{spelling}-words.*"):
            if (size := int(path.suffix[1:])) <= LARGEST_SIZE:
                for line in path.read_text(encoding="utf-8").splitlines():
                    if re.fullmatch("[a-z]{2,}", line):
                        sizes[line] = min(size, sizes.get(line, size))
    return sizes


def weights_by_size(sizes: dict[str, int]) -> dict[int, int]:
    """By Zipf's law: inversely as the middle rank of a size's words. The rarest get about 10."""
    weights, commoner = {}, 0
    for size, count in sorted(Counter(sizes.values()).items()):
        weights[size] = round(10 * len(sizes) / (commoner + count / 2))
        commoner += count
    return weights


def main() -> None:
    sizes = smallest_sizes()
    words = sorted(sizes, key=lambda word: (len(word), word))
    if not words:
        raise SystemExit(f"no words in {SCOWL}: install Debian's scowl package")
    (DATA / "english.txt").write_text("\n".join(words) + "\n", encoding="utf-8")
    weights = weights_by_size(sizes)
    (DATA / "everyday-weights.txt").write_text("".join(f"{weights[sizes[w]]}\n" for w in words))
    shutil.copyfile(NOTICE, DATA / "SCOWL-NOTICE")
    print(f"english: {len(words):,} words; everyday: weights by size {weights}")


if __name__ == "__main__":
    main()
