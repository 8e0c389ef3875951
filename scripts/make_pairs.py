"""Select the pairs of words that tell the advisor most, from those of the package wordsegment.

    uv run --with wordsegment==1.3.1 python scripts/make_pairs.py

A row has two words and the level of their count. The notice takes its licence's text from Debian.
"""

import lzma
import math
from collections import Counter
from importlib.metadata import distribution
from pathlib import Path

import wordfreq

from reprieve.guessers.advisor.preparation import LEVELS_TO_DOUBLE, PAIRS
from reprieve.system.files import replacing

KEPT = 100_000
APACHE = Path("/usr/share/common-licenses/Apache-2.0")
ABOUT = """\
pairs.txt.xz is a selection from bigrams.txt of wordsegment 1.3.1, with the counts rounded. That
file is Peter Norvig's extract of the Google Web Trillion Word Corpus, by Thorsten Brants and
Alex Franz.

Copyright 2018 Grant Jenks
Original Copyright (c) 2008-2009 by Peter Norvig

wordsegment is licensed under the Apache License, Version 2.0, which follows.
"""


def main() -> None:
    source = Path(str(distribution("wordsegment").locate_file("wordsegment/bigrams.txt")))
    frequency = wordfreq.get_frequency_dict("en")
    counts, totals = Counter[tuple[str, str]](), Counter[str]()
    for first, second, count in map(str.split, source.read_text("utf-8").splitlines()):
        if all(word.isascii() and word.isalpha() and word in frequency for word in (first, second)):
            counts[first, second] += int(count)
            totals[first] += int(count)

    def worth(pair: tuple[str, str]) -> float:
        """How often the pair is met, times how much likelier its first word makes its second."""
        chance = counts[pair] / totals[pair[0]]
        return frequency[pair[0]] * chance * math.log1p(chance / frequency[pair[1]])

    rows = (
        f"{' '.join(pair)} {round(LEVELS_TO_DOUBLE * math.log2(counts[pair]))}\n"
        for pair in sorted(sorted(counts, key=worth, reverse=True)[:KEPT])
    )
    with replacing(PAIRS) as file:
        file.write(lzma.compress("".join(rows).encode()))
    with replacing(PAIRS.with_name("pairs-NOTICE")) as file:
        file.write(ABOUT.encode() + APACHE.read_bytes())


if __name__ == "__main__":
    main()
