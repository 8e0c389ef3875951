"""A quick fixed run on one thread. It fails if its node count has changed, and with it the search.

    uv run python -m bench.nodes

A change that is meant to alter the search changes `SIGNATURE` too.
"""

import math
import sys

import reprieve
from reprieve.engine.bridge import Engine
from reprieve.words import tasks_for

SIGNATURE = 1_239_454

english = reprieve.load_words("english")
weighted = {word: 1 + index % 7 for index, word in enumerate(english.of_length(4))}
total = 0
for words, length, objective in [
    (english, 5, "wins"),
    (english, 8, "wins"),
    (english, 9, "misses"),
    (english, 7, "worst-case"),
    (reprieve.load_words(weighted), 4, "wins"),
]:
    (task,) = tasks_for(words, reprieve.Goal(objective), length)
    # Dense tables take over by the clock, which would make the count vary.
    found = Engine(task, reprieve.Limits(threads=1, memory="1G"), method="SEARCH").solve(math.inf)
    total += found.nodes
    print(f"{objective:10} length {length}: cost {found.cost:6}, {found.nodes:9,} nodes")
print(f"nodes: {total}")
if total != SIGNATURE:
    sys.exit(f"the signature is {SIGNATURE}, so the search has changed")
