"""The judge of the engine: brute force, and a game played one word at a time."""

from functools import cache
from random import Random

from hypothesis import strategies as st


def brute_force(weights, objective, lives, first=None):
    """The least cost, trying every letter that tells some words apart."""

    def groups(words, letter):
        found = {}
        for word in words:
            found.setdefault(tuple(mark == letter for mark in word), []).append(word)
        return found

    def after(words, letter, lives):
        costs = []
        for places, group in groups(words, letter).items():
            missed = not any(places)
            if objective == "wins":
                costs.append(best(tuple(group), lives - missed))
            else:
                price = sum(weights[word] for word in group) if objective == "misses" else 1
                costs.append(missed * price + best(tuple(group), lives))
        return max(costs) if objective == "worst-case" else sum(costs)

    @cache
    def best(words, lives):
        if lives == 0:
            return sum(weights[word] for word in words)
        splitting = [letter for letter in set("".join(words)) if len(groups(words, letter)) > 1]
        return min((after(words, letter, lives) for letter in splitting), default=0)

    return after(tuple(weights), first, lives) if first else best(tuple(weights), lives)


def misses_on(word, choose, lives=None):
    """Play one game with `choose(board, missed)`, until the word is found or the lives are gone."""
    guessed, missed = set(), ""
    while not guessed >= set(word) and len(missed) != lives:
        letter = choose("".join(mark if mark in guessed else "_" for mark in word), missed)
        assert letter not in guessed
        guessed.add(letter)
        missed += "" if letter in word else letter
    return len(missed)


def replayed_cost(weights, choose, objective, lives):
    if objective == "wins":
        return sum(weights[word] for word in weights if misses_on(word, choose, lives) == lives)
    misses = {word: misses_on(word, choose) for word in weights}
    if objective == "misses":
        return sum(weights[word] * misses[word] for word in weights)
    return max(misses.values())


@st.composite
def weighted_words(draw, most_words=24, most_letters=8):
    """A small list that is crowded enough to lose words, with unit, small or huge weights."""
    random = Random(draw(st.integers(0, 1 << 32)))
    letters = "abcdefghijklmnopqrstuvwxyz"[: draw(st.integers(2, most_letters))]
    length, size = draw(st.integers(1, 5)), draw(st.integers(1, most_words))
    words = {"".join(random.choices(letters, k=length)) for _ in range(size)}
    least, most = draw(st.sampled_from([(1, 1), (1, 1), (0, 4), (1, 5000), (1, 1 << 44)]))
    return {word: random.randint(least, most) for word in sorted(words)}


objectives = st.sampled_from(["wins", "wins", "misses", "worst-case"])
