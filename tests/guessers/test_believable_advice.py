"""Clues, sayings, chances and reasons, as a player meets them."""

import re

import pytest

import reprieve
from reprieve import advise
from reprieve.game import Position

pytestmark = pytest.mark.usefixtures("advising")


def words_for(board, clue, most=8, **options):
    return [one.word for one in advise(board, clue=clue, **options).likeliest[:most]]


@pytest.mark.parametrize(
    ("board", "clue", "secret"),
    [
        ("________", "Capital of Australia", "canberra"),
        ("______", "an animal that builds dams", "beaver"),
        ("_______ / __ / ___ / _____ / ____", "Phrase", "barking up the wrong tree"),
        ("______", "musical instruments", "violin"),
    ],
)
def test_a_clue_finds_its_word(board, clue, secret):
    assert secret in words_for(board, clue, 3)


def test_a_category_is_a_kind_and_not_a_topic():
    assert not {"zoo", "fur", "vet", "paw"} & set(words_for("___", "Animals", 12))
    assert {"dog", "cat"} <= set(words_for("___", "Animals", 12))


def test_a_sort_says_nothing_of_the_topic():
    assert not {"camera", "cinema", "screen"} & set(words_for("______", "Film"))
    assert {"doctor", "father"} & set(words_for("______", "Person"))
    assert {"london", "garden"} & set(words_for("______", "Place"))


def test_clues_in_german():
    assert {"hund", "wolf"} & set(words_for("____", "Tiere", language="de"))
    assert "banane" in words_for("______", "eine gelbe Frucht", language="de")
    assert "rat" not in words_for("___", "Tiere", language="de")  # It means advice.


def test_a_clue_tells_the_users_own_words_apart():
    assert words_for("_____", "a bird", 1, words=["chair", "robin", "table"]) == ["robin"]


def test_a_name_of_two_unknown_parts_is_expected():
    assert advise("kate / wa_s_", "").likeliest[0].word == "kate walsh"


def test_made_up_words_are_marked(cli):
    found = {one.word: one.known for one in advise("zorb_x").likeliest}
    assert found
    assert not any(found.values())
    assert advise("ott_r").likeliest[0].known
    assert advise("big / ott_r").likeliest[0].known
    assert advise("zorb_x", words=["zorbax"]).likeliest[0].known
    assert re.search(r"zorb.x\*", cli("advise", "zorb_x").stdout)


def test_chances_grow_with_the_length_and_the_lives():
    by_length = [advise("_" * length).chance for length in (4, 6, 8, 10, 12)]
    assert by_length == sorted(by_length)
    assert by_length[1] > 0.8
    assert by_length[-1] > 0.95
    by_lives = [advise("______", lives=lives).chance for lives in (1, 3, 6, 9)]
    assert by_lives == sorted(by_lives)
    assert by_lives[0] < 0.3


@pytest.mark.parametrize("missed", ["sn", "snid", "snidl"])
def test_late_in_a_game_the_letters_differ(missed):
    letters = advise("_atch", missed).letters
    chances = [one.chance for one in letters]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > chances[-1] + 0.005


def test_on_the_last_life_only_a_hit_wins():
    assert all(one.chance <= one.hit for one in advise("_atch", lives=1).letters)


def test_a_less_likely_letter_has_its_reason(cli, word_file):
    words = ["abc", "abd", "aef", "egh"]
    advice = advise("___", lives=1, words=words)
    assert advice.letter == "e"
    named = re.fullmatch(
        r"Although a is likelier to hit, e tells (\w+) from (\w+)\.", advice.reason
    )
    by_a, by_e = ({Position("___").reply(one, word) for word in named.groups()} for one in "ae")
    assert (len(by_a), len(by_e)) == (1, 2)
    assert (
        advice.reason
        in cli("advise", "___", "--lives", "1", "--words", word_file(" ".join(words))).stdout
    )
    assert advise("ott_r").reason is None


def test_a_hopeless_guess_at_an_unlisted_word_is_no_best_one():
    review = reprieve.review("canberra", "aernbqxc")
    verdicts = {guess.letter: guess.verdict for guess in review.guesses}
    assert not review.listed
    assert verdicts["q"] == verdicts["x"] == "inaccuracy"


def test_a_listed_word_is_judged_by_its_clue(cli):
    blind, clued = (reprieve.review("yak", "aky", clue=clue) for clue in (None, "a Tibetan ox"))
    assert (blind.clued, clued.clued, clued.listed) == (False, True, True)
    assert clued.guesses[0].chance_before > blind.guesses[0].chance_before + 0.2
    assert not any(guess.proved for guess in clued.guesses)
    text = cli("review", "yak", "aky", "--clue", "a Tibetan ox").stdout
    assert "knew the clue" in text
    assert "Not proved in time" not in text


def test_a_thai_word_is_reviewed_beside_an_english_list():
    review = reprieve.review("แมว", "ว,ม,แ")
    assert review.added
    assert review.result == "won"
    assert review.guesses[0].candidates > 50
