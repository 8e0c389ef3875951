"""Learn the advisor's weights from lists of secrets. It takes about ten minutes.

    apt-get install gcompris-qt-data tuxtype-data miscfiles fortunes-min dict-gcide
    uv run --group data python scripts/fit_advisor.py [STEP...]

Each step maximises the likelihood of what it sees, and rests on the steps before it.
"""

import json
import multiprocessing
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from secret_lists import LANGUAGES, picks

from reprieve import Goal, Limits, ReprieveWarning
from reprieve.engine import Job
from reprieve.game import BLANK, Position, Spelling
from reprieve.guessers.advisor import advisor_for, clues, look_ahead, no_words, sources
from reprieve.guessers.advisor.belief import WORD, SecretModel
from reprieve.guessers.advisor.columns import Alphabet, Column, spell
from reprieve.guessers.advisor.fitted import FITTED, PATH, Array
from reprieve.guessers.advisor.lexicon import Lexicon, lexicon_of
from reprieve.guessers.advisor.preparation import word_counts
from reprieve.system.files import replacing
from reprieve.words import Reader

# How often a setter wants each kind of secret is assumed. So is the last kind, a word of running
# text by the square root of its frequency, which covers setters who are like none of the lists.
SHARES = {"words": 0.51, "names": 0.17, "first names": 0.07, "rarities": 0.1}
RUNNING_TEXT = {
    "share": 0.15,
    "unlisted": 0,
    "log length": 2,
    "spread": 1,
    "weights": {"zipf": 1.1513},
}
GROUPS = {"en": LANGUAGES[:1], "other": LANGUAGES[1:]}
RIDGE = 1.0
CLUES = 90  # In each language, and five times as many in English.
LIVES = (6, 6, 6, 6, 3, 4, 8)

Choice = tuple[Array, Array]  # The facts of all that could be chosen, and the places of what was.


def softmax_fit(names: Sequence[str], choices: Sequence[Choice]) -> dict[str, float]:
    """By Newton's method, with the step halved until it gains."""

    def loss(weights: Array) -> tuple[float, Array, Array]:
        value, slope = float(RIDGE * weights @ weights / 2), RIDGE * weights
        curve = RIDGE * np.eye(len(names))
        for facts, chosen in choices:
            scores = facts @ weights
            odds = np.exp(scores - scores.max())
            chances = odds / odds.sum()
            mean = chances @ facts
            value += len(chosen) * (scores.max() + np.log(odds.sum())) - scores[chosen].sum()
            slope = slope + len(chosen) * mean - facts[chosen].sum(0)
            curve = curve + len(chosen) * ((facts.T * chances) @ facts - np.outer(mean, mean))
        return value, slope, curve

    return newton(names, loss)


def logistic_fit(rows: Sequence[Mapping[str, float]], won: Sequence[bool]) -> dict[str, float]:
    names = ["one", *rows[0]]
    facts, outcomes = np.array([[1, *row.values()] for row in rows]), np.array(won, float)

    def loss(weights: Array) -> tuple[float, Array, Array]:
        scores = facts @ weights
        chances = 1 / (1 + np.exp(-scores))
        value = np.logaddexp(0, scores).sum() - scores @ outcomes + RIDGE * weights @ weights / 2
        curve = (facts.T * (chances * (1 - chances))) @ facts + RIDGE * np.eye(len(names))
        return value, (chances - outcomes) @ facts + RIDGE * weights, curve

    return newton(names, loss)


def newton(
    names: Sequence[str], loss: Callable[[Array], tuple[float, Array, Array]]
) -> dict[str, float]:
    weights = np.zeros(len(names))
    value, slope, curve = loss(weights)
    while (step := np.linalg.solve(curve, slope)) @ slope > 1e-3:
        while (tried := loss(weights - step))[0] > value:
            step /= 2
        weights, (value, slope, curve) = weights - step, tried
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}


def fit_setters() -> None:
    """Which facts make an entry a likely pick, and how often a pick is no entry."""
    for group, languages in GROUPS.items():
        choices: dict[str, list[Choice]] = {kind: [] for kind in (*SHARES, "phrases")}
        unlisted = {kind: [5, 7, 10] for kind in SHARES}  # Lengths. No source has every pick.
        for language in languages:
            known = sources.gather(Spelling(language))
            facts = np.stack([known.facts[name] for name in sources.FACTS], axis=1, dtype=float)
            counts, secrets = word_counts(known.entries), {one[:2] for one in picks(language)}
            for count in (1, 2, 3):
                places = {
                    known.entries[at]: n for n, at in enumerate(np.flatnonzero(counts == count))
                }
                own = facts[counts == count]
                for kind in SHARES if count == 1 else ["phrases"]:
                    wanted = [s for s, k in sorted(secrets) if kind in (k, "phrases")]
                    choices[kind].append(
                        (own, np.array([places[s] for s in wanted if s in places], int))
                    )
                    if count == 1:
                        unlisted[kind] += (
                            len(s) for s in wanted if s.isalpha() and s not in places
                        )
        setters = {
            kind: {
                "share": share,
                "unlisted": round(
                    len(lengths) / (len(lengths) + sum(len(c) for _, c in choices[kind])), 4
                ),
                "log length": round(float(np.log(lengths).mean()), 4),
                "spread": round(float(np.log(lengths).std()), 4),
                "weights": softmax_fit(sources.FACTS, choices[kind]),
            }
            for kind, share in SHARES.items()
            if (lengths := unlisted[kind])
        }
        FITTED[group] = {
            "words": setters | {"running text": RUNNING_TEXT},
            "phrases": softmax_fit(sources.FACTS, choices["phrases"]),
        }


def look_up(lexicon: Lexicon, entry: str) -> tuple[Column, int]:
    column = lexicon.column(len(entry))
    return column, int(column.find(Alphabet(lexicon.letters).pattern(entry)[None])[0])


def mixture_fit(chances: Array) -> list[float]:
    """The share of each column, by expectation and maximisation."""
    shares = np.full(chances.shape[1], 1 / chances.shape[1])
    for _ in range(200):
        parts = chances * shares
        shares = (parts / parts.sum(1, keepdims=True)).mean(0)
    return [round(float(share), 4) for share in shares]


def fit_phrases() -> None:
    """Where the words of an English phrase come from, and how often it is known as a whole."""
    lexicon = lexicon_of(Spelling("en"), float, cache=True)
    alphabet = Alphabet(lexicon.letters)
    after = dict(zip(*(values.tolist() for values in lexicon.pairs), strict=True))
    firsts = {key >> 32 for key in after}

    def sources_of(word: str) -> tuple[int, list[float]]:
        column, place = look_up(lexicon, word)
        if place >= 0:
            return int(Column.ids_of(len(word), np.array(place))), [
                column.chance[place],
                column.frequency[place],
                0,
            ]
        spelled = spell(lexicon.speller, column, alphabet.pattern(word), 0, len(alphabet.letters))
        return -1, [0, 0, spelled.chance[0] * lexicon.spelling_scale(len(word))]

    phrases = sorted({one.secret for one in picks("en") if re.search("[ -]", one.secret)})
    found = [list(map(sources_of, WORD.findall(phrase))) for phrase in phrases]
    alone = np.array([chances for words in found for _, chances in words], float)
    # The spelled words' chances add up to their share among single words, and not to 1.
    unlisted = sum(one["share"] * one["unlisted"] for one in FITTED["en"]["words"].values())
    picked, running, spelled = mixture_fit(alone / [1 - unlisted, 1, unlisted])
    shares = {"picked": picked / (1 - unlisted), "running": running, "spelled": spelled / unlisted}
    steps = [
        [after.get(first << 32 | second, 0), np.dot(chances, list(shares.values()))]
        for words in found
        for (first, _), (second, chances) in pairwise(words)
        if first in firsts
    ]
    fitted: dict[str, Any] = {name: round(share, 4) for name, share in shares.items()}
    FITTED["phrases"] = fitted | {"paired": mixture_fit(np.array(steps))[0], "known": [0, 0]}
    secrets, known = (
        SecretModel(lexicon, no_words(Reader(spelling=Spelling("en"))), None),
        [],
    )
    for count in (2, 3):
        rows = []
        for phrase in np.array(phrases)[word_counts(phrases) == count].tolist():
            column, place = look_up(lexicon, phrase)
            chained = np.exp(secrets.at(Position(phrase), 1).log_chance)
            rows.append([column.chance[place] if place >= 0 else 0, chained])
        known.append(mixture_fit(np.array(rows))[0])
    FITTED["phrases"]["known"] = known


def clue_choices(language: str) -> Iterator[tuple[str, list[str], Choice]]:
    """A clue's form, the names of its facts, and those of the secret and of its rivals."""
    lexicon, random = lexicon_of(Spelling(language), float, cache=True), np.random.default_rng(0)
    secrets = defaultdict[str, list[str]](list)
    for one in picks(language):
        if one.clue and one.secret.isalpha():
            secrets[one.clue].append(one.secret)
    # The clues with most secrets are the categories, and there are few of them.
    texts = sorted(secrets, key=lambda text: -len(secrets[text]))
    for text in texts[: CLUES * (5 if language == "en" else 1)]:
        clue = clues.Clue(lexicon, lexicon.spelling.apply(text))
        for secret in secrets[text][: 15 if language == "en" else 4]:
            column, place = look_up(lexicon, secret)
            if place >= 0 and clue.is_understood:
                # Rivals drawn by their chances without the clue leave only the clue to explain.
                chance = column.chance.astype(float) * (1 - column.are_phrases())
                rivals = np.append(place, random.choice(len(chance), 1500, p=chance / chance.sum()))
                facts = {k: v for k, v in clue.facts(len(secret)).items() if "picked" not in k}
                rows = np.stack([values[rivals] for values in facts.values()], 1)
                yield clue.form, list(facts), (rows, np.zeros(1, int))


def fit_clue() -> None:
    FITTED["clue"] = {}
    for group, languages in GROUPS.items():
        found = [one for language in languages for one in clue_choices(language)]
        FITTED["clue"][group] = {
            form: softmax_fit(found[0][1], [choice for own, _, choice in found if own == form])
            for form in ("category", "description")
        }


def play(language: str, number: int) -> tuple[list[dict[str, Any]], list[dict[str, Any]], bool]:
    """The facts of each turn: for the search's rest, and for calibration. And whether it is won."""
    pick, lives = picks(language)[number], LIVES[number % len(LIVES)]
    words = no_words(Reader(spelling=Spelling(language)))
    advisor = advisor_for(
        Job(words, Goal("wins", lives), Limits(1)), pick.clue if number % 3 == 0 else None
    )
    position, rest, stated = Position.start(pick.secret), [], []
    while BLANK in position.board and (left := lives - len(position.missed)):
        if not (turn := advisor.turn(position, left)):
            break
        letter = max(turn.hits, key=turn.worth)
        stated.append(turn.facts(turn.outlook.after[letter], left))
        if pick.secret not in turn.belief.likeliest:
            rest.append(look_ahead.rest_facts(left, position.board.count(BLANK), len(pick.secret)))
        position = position.reply(letter, pick.secret)
    return rest, stated, BLANK not in position.board


def fit_games(name: str, which: int, games: int) -> None:
    """So many games in each language, and ten times as many in English."""
    rows, outcomes = [], []
    for language in LANGUAGES:
        lexicon_of(Spelling(language), float, cache=True)
        numbers = range(len(picks(language)))[: games * (10 if language == "en" else 1)]
        with multiprocessing.get_context("fork").Pool() as pool:  # They need FITTED as it is.
            for *facts, won in pool.map(partial(play, language), numbers, 20):
                rows += facts[which]
                outcomes += [won] * len(facts[which])
    FITTED[name] = logistic_fit(rows, outcomes)


STEPS: dict[str, Callable[[], None]] = {
    "setters": fit_setters,
    "phrases": fit_phrases,
    "clue": fit_clue,
    "rest": partial(fit_games, "rest", 0, 60),  # It plays by the weights that it will replace.
    "calibration": partial(fit_games, "calibration", 1, 160),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore", ReprieveWarning)  # A few of the clues mean nothing.
    for name in sys.argv[1:] or STEPS:
        STEPS[name]()
        with replacing(PATH) as file:
            file.write(json.dumps(FITTED, indent=1).encode() + b"\n")
        print(f"fitted: {name}", flush=True)
