"""A quick fixed run on one thread. If its node count changes, a change has altered the search.

uv run python -m bench.nodes
"""

import reprieve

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
