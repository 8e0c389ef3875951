"""A quick fixed run on one thread. It fails if its node count has changed, and with it the search.

    uv run python -m bench.nodes

A change that is meant to alter the search changes `SIGNATURE` too.
"""

import sys

import reprieve

SIGNATURE = 1_473_902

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
    solution = reprieve.solve(
        words, length, objective=objective, threads=1, memory="1G", cache=False
    )
    total += solution.nodes
    print(f"{objective:10} length {length}: cost {solution.cost:6}, {solution.nodes:9,} nodes")
print(f"nodes: {total}")
if total != SIGNATURE:
    sys.exit(f"the signature is {SIGNATURE}, so the search has changed")
