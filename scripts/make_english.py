"""Make the built-in list `english` from Debian's scowl package (apt-get install scowl).

uv run python scripts/make_english.py
"""

import re
import shutil
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).resolve().parent.parent / "src/reprieve/words/data"
LARGEST_SIZE = 70


def english_words() -> list[str]:
    """The english and american words up to the largest size, by length and then alphabet."""
    words: set[str] = set()
    for spelling in ("english", "american"):
        for path in SCOWL.glob(f"{spelling}-words.*"):
            if int(path.suffix[1:]) <= LARGEST_SIZE:
                lines = path.read_text(encoding="utf-8").splitlines()
                words.update(line for line in lines if re.fullmatch("[a-z]{2,}", line))
    return sorted(words, key=lambda word: (len(word), word))


def main() -> None:
    words = english_words()
    if not words:
        raise SystemExit(f"no words in {SCOWL}: install Debian's scowl package")
    (DATA / "english.txt").write_text("\n".join(words) + "\n", encoding="utf-8")
    shutil.copyfile(NOTICE, DATA / "SCOWL-NOTICE")
    print(f"english: {len(words):,} words")


if __name__ == "__main__":
    main()
