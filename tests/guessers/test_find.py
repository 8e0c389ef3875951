"""Every word that fits, and boards whose letters are shown in one place only."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judge import brute_force, objectives, weighted_words

import reprieve

FRUIT = {"banana": 5, "candle": 1, "canine": 3, "orange": 2}


def words_of(found):
    return [one.word for one in found.words]


def position(weights, seed, partial):
    """A board, its misses, and the letters that were guessed, from a game on one of the words."""
    dice = Random(seed)
    secret = dice.choice(list(weights))
    guessed = "".join(dice.sample("abcdefgh", dice.randint(0, 2)))
    shown = [mark in guessed or (partial and dice.random() < 0.4) for mark in secret]
    board = "".join(mark if is_shown else "_" for mark, is_shown in zip(secret, shown, strict=True))
    return board, "".join(letter for letter in guessed if letter not in secret), guessed


def by_pattern(words, board, absent):
    pattern = re.compile(board.replace("_", f"[^{absent} ]"))
    return sorted(filter(pattern.fullmatch, words))


@given(weighted_words(), st.integers(), st.booleans(), st.text("abc", max_size=2))
def test_find_equals_a_regular_expression(weights, seed, partial, contains):
    board, _, guessed = position(weights, seed, partial)
    options = {"partial": partial, "guessed": guessed, "contains": contains, "uncensored": True}
    found = reprieve.find(board, words=weights, sort="alphabet", **options)
    wanted = [word for word in by_pattern(weights, board, guessed) if set(contains) <= set(word)]
    assert (words_of(found), found.count) == (wanted, len(wanted))
    likeliest = [weights[w] for w in words_of(reprieve.find(board, words=weights, **options))]
    assert likeliest == sorted(map(weights.get, wanted), reverse=True)


@pytest.mark.parametrize("partial", [False, True])
def test_so_it_does_on_the_words_of_the_advisor(advising, partial):
    known, dice = words_of(reprieve.find("5", uncensored=True)), Random(1)
    assert set(reprieve.load_words().of_length(5)) < set(known)
    for word in dice.sample(known[:5000], 12):
        board = "".join(mark if dice.random() < 0.4 else "_" for mark in word[1:]).rjust(5, "_")
        absent = "xq" + "".join(set(board) - {"_"}) * (not partial)
        if not {"x", "q"} & set(board):
            found = reprieve.find(board, "xq", partial=partial, uncensored=True)
            assert sorted(words_of(found)) == by_pattern(known, board, absent)


@given(weighted_words(), st.integers(), objectives, st.integers(1, 3))
def test_a_partial_hint_equals_brute_force(weights, seed, objective, lives):
    board, missed, guessed = position(weights, seed, True)
    fitting = {word: weights[word] for word in by_pattern(weights, board, guessed)}
    if "_" not in board:
        return
    rules = {"objective": objective, "lives": lives + len(missed), "cache": False}
    hint = reprieve.hint(board, words=weights, partial=True, guessed=guessed, **rules)
    assert (hint.proved, hint.candidates) == (True, len(fitting))
    assert hint.cost == brute_force(fitting, objective, lives)
    assert hint.cost == brute_force(fitting, objective, lives, hint.letter)
    assert hint.letter not in guessed


@given(weighted_words(), st.integers(), st.integers(1, 3))
def test_so_does_every_letter_of_the_page(weights, seed, lives):
    from reprieve.service.workspace import Workspace

    board, missed, guessed = position(weights, seed, True)
    fitting = {word: weights[word] for word in by_pattern(weights, board, guessed)}
    if "_" in board and (total := sum(fitting.values())):
        space = Workspace(reprieve.load_words(weights), 6, 1, cache=False)
        asked = {"board": board, "guessed": guessed, "partial": True, "lives": lives + len(missed)}
        for one in space.letter_values(None, **asked).letters:
            assert one.chance == 1 - brute_force(fitting, "wins", lives, one.letter) / total


def test_a_shown_letter_is_asked_only_if_it_can_tell_something():
    assert reprieve.hint("_an___", words=FRUIT, partial=True).letter == "n"
    assert reprieve.hint("_an___", words=FRUIT, partial=True, guessed="n").letter == "c"
    assert reprieve.hint("_an_n_", words=FRUIT, partial=True, given="n").letter == "a"
    assert reprieve.hint("zz_", words=FRUIT, partial=True).letter == "z"


def test_partial_advice(advising):
    advice = reprieve.advise("_an___", partial=True)
    assert (advice.letter, advice.likeliest[0].word, advice.letters[0].hit) == ("a", "banana", 1)
    assert reprieve.advise("_ana_a", partial=True, guessed="a").letter == "n"
    assert "banana" not in [one.word for one in reprieve.advise("_an___").likeliest]
    phrase = reprieve.advise("_an___ sp___", partial=True)
    assert phrase.likeliest[0].word == "banana split"


@pytest.mark.parametrize("name", ["find", "hint", "advise"])
def test_it_says_when_only_partial_fits(advising, cli, word_file, name):
    words = ["--words", word_file("mississippi otter")] * (name == "hint")
    assert "1 would fit" in cli(name, "m_ss_s_ipp_", *words).stderr
    assert cli.json(name, "m_ss_s_ipp_", *words, "--guessed", "s")["partial_fits"] == 0
    assert cli.json(name, "m_ss_s_ipp_", *words, "--partial")["partial_fits"] == 0


def test_the_command(advising, cli):
    found = cli.json("find", "_e_i_o", "--missed", "a", "--clue", "countries")
    assert (found["board"], found["words"][0]["word"]) == ("_e_i_o", "mexico")
    assert sum(one["probability"] for one in found["words"]) == pytest.approx(1)
    assert found["count"] == len(found["words"]) + found["hidden"] > 20
    assert cli.json("find", "_e_i_o", "--missed", "a", "--top", 3)["count"] == found["count"]
    assert "not a letter" in cli.refusal("find", "___", "--contains", "3")
    assert "top" in cli.refusal("find", "___", "--top", 0)


def test_a_clue_orders_a_list_of_ones_own(advising):
    words = ["table", "tiger", "tulip", "tzzzq"]
    for clue, first in (("animals", "tiger"), ("flowers", "tulip")):
        found = reprieve.find("t____", words=words, clue=clue, partial=True)
        assert (words_of(found)[0], found.count) == (first, 4)


@pytest.mark.parametrize("words", [None, "english"])
def test_offensive_words_are_counted_and_hidden(advising, words):
    found, whole = (reprieve.find("_hit", words=words, uncensored=one) for one in (False, True))
    assert set(words_of(whole)) - set(words_of(found)) == {"shit"}
    assert (found.hidden, whole.hidden, found.count) == (1, 0, whole.count)
    for top in range(1, found.count + 1):
        first = reprieve.find("_hit", words=words, top=top)
        assert first.words == found.words[:top]
        assert first.hidden == (words_of(whole).index("shit") < top)


def test_phrases(advising):
    assert "ice cream" in words_of(reprieve.find("_ce c_e__"))
    found = reprieve.find("_ebra __a_e__l_")
    assert (found.count, words_of(found.parts[0])[0]) == (0, "zebra")


def test_every_reading_of_a_board_is_listed(advising):
    assert words_of(reprieve.find("__/__", words=["AC/DC", "no go"])) == ["no go", "ac/dc"]
    assert "ac/dc" in words_of(reprieve.find("__/__"))
    assert "ac/dc" in [one.word for one in reprieve.advise("_c/_c").likeliest]


def test_the_alphabet_has_accents_beside_their_letters():
    found = reprieve.find("___", words=["zug", "öde", "ode", "ohr"], sort="alphabet")
    assert words_of(found) == ["ode", "öde", "ohr", "zug"]
