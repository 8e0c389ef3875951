import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import brute_force, weighted_words

import reprieve
from reprieve import ReprieveError
from reprieve.game.rules import Position


@settings(max_examples=100)
@given(weighted_words(), st.data())
def test_a_hint_is_optimal_at_any_position(weights, data):
    secret = data.draw(st.sampled_from(sorted(weights)))
    guessed = data.draw(st.sets(st.sampled_from("abcdz"), max_size=2)) - {secret[0]}
    board = "".join(letter if letter in guessed else "_" for letter in secret)
    missed = "".join(guessed - set(secret))
    fitting = {
        word: weight
        for word, weight in weights.items()
        if board == "".join(letter if letter in guessed else "_" for letter in word)
        and not set(word) & set(missed)
    }
    hint = reprieve.hint(board, missed, weights, lives=3)
    assert (hint.candidates, hint.lives_left, hint.proved) == (len(fitting), 3 - len(missed), True)
    assert hint.cost == brute_force(fitting, "wins", hint.lives_left)
    assert hint.cost == brute_force(fitting, "wins", hint.lives_left, first=hint.letter)
    assert hint.letter not in guessed


def test_a_revealed_letter_is_in_no_blank():
    assert Position("_a__").candidates(["cast", "java", "lama", "tall"]) == ["cast", "tall"]


def test_lives_are_not_wasted_where_every_word_is_safe():
    hint = reprieve.hint("___", words=["abz", "cdz", "efz", "ghy"])
    assert (hint.letter, hint.chance) == ("z", 1)
    assert reprieve.hint("_i__", words=["bill", "fill"]).letter == "l"


def test_the_likeliest_come_first():
    assert reprieve.hint("__", words={"ab": 1, "cd": 5, "ef": 2}).likeliest == ["cd", "ef", "ab"]


def test_a_hint_with_no_time_is_labelled():
    hint = reprieve.hint("______", lives=8, time_limit=0)
    assert (hint.method, hint.proved, len(hint.likeliest)) == ("bounded", False, 20)
    assert hint.lower < hint.cost


@pytest.mark.parametrize(
    ("board", "missed", "cause"),
    [
        ("c__", "c", "both revealed and missed"),
        ("cat", "", "game is over"),
        ("c__", "bdefgh", "game is over"),
        ("z__", "acot", "every letter of the list has been guessed"),
        ("c~_", "", "'~'"),
        ("c__", "1", "not a letter"),
        ("", "", "empty"),
    ],
)
def test_a_bad_position_names_its_cause(board, missed, cause):
    with pytest.raises(ReprieveError, match=cause):
        reprieve.hint(board, missed, ["cat", "cot"])
