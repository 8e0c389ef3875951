from unittest import mock

import pytest
from cachetools import LRUCache
from hypothesis import given, settings
from judge import brute_force, weighted_words

import reprieve
from reprieve import ReprieveError
from reprieve.analysis import cody
from reprieve.engine import Job


def total_misses(words, guess=reprieve.guess):
    """Cody's game: each guess is deleted from the words still possible, until none is left."""
    if not words[0]:
        return 0
    letter = guess(words)
    groups = {}
    for word in words:
        places = tuple(mark == letter for mark in word)
        groups.setdefault(places, []).append(word.replace(letter, ""))
    missed = sum(letter not in word for word in words)
    assert missed < len(words)
    return missed + sum(total_misses(group, guess) for group in groups.values())


def test_the_words_of_codys_test():
    words = "BUZZ COZY DOZE FUZZ GAZE HAZE JAZZ LAZY SIZE ZERO ZONE"
    assert total_misses(words.split()) == 9


def test_every_twentieth_four_letter_word(enable):
    words = list(enable.of_length(4))[::20]
    assert (len(words), total_misses(words)) == (196, 550)
    assert reprieve.simulate(words, player="greedy")[0].misses == 558


@settings(max_examples=60)
@given(weighted_words())
def test_whole_games_reach_the_optimum(weights):
    counts = {word: 1 + weight % 3 for word, weight in weights.items()}
    words = [word for word, count in counts.items() for _ in range(count)]
    assert total_misses(words) == brute_force(counts, "misses", 1)


def test_the_answer_depends_on_the_argument_alone(monkeypatch):
    def guess(words):
        remembered = reprieve.guess(words)
        with monkeypatch.context() as patch:
            patch.setattr(cody, "_answers", {})
            patch.setattr(cody, "_remember", lambda *_: None)
            assert reprieve.guess(words[::-1]) == remembered
        return remembered

    assert total_misses(list(reprieve.load_words().of_length(5))[::40], guess) > 0


def test_with_no_time_it_is_still_better_than_greedy():
    words = list(reprieve.load_words().of_length(3))[1::2]
    (greedy,) = reprieve.simulate(words, player="greedy")
    assert total_misses(words, lambda left: reprieve.guess(left, time_limit=0)) < greedy.misses


@pytest.mark.parametrize(
    ("words", "letter"),
    [(["G"], "G"), (["ed", "eg", "ad"], "d"), (("ÄB", "ÄC"), "Ä"), (["Ab", "ac"], "A")],
)
def test_the_letter_is_in_the_words_own_case(words, letter):
    assert reprieve.guess(words) == letter


def test_the_answers_last_used_are_remembered_within_a_bound(monkeypatch):
    def words(first):
        """Only the first position has more than the eight words that are worth remembering."""
        return [first + last for last in "pqrstuvw"] + ["yz"]

    room = 2 * len(" ".join(words("a")) + " 5.0")
    monkeypatch.setattr(cody, "_answers", LRUCache(room, cody._answers.getsizeof))
    with mock.patch.object(Job, "search", autospec=True, side_effect=Job.search) as search:
        for first in "abacab":
            assert reprieve.guess(words(first)) == first
    assert [call.args[1].words[0][0] for call in search.call_args_list] == list("abcb")


def test_a_remembered_answer_does_not_measure_the_machine(monkeypatch):
    words = ["a" + last for last in "pqrstuvwx"]
    assert reprieve.guess(words) == "a"
    monkeypatch.delattr("reprieve.system.limits.machine")
    assert reprieve.guess(words) == "a"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "no words"),
        ([""], "game is over"),
        ("CAT", "list of words"),
        (["AB", "C"], "differ in length"),
        (["A1"], "not a letter"),
        (["A" * 65], "too many letters"),
    ],
)
def test_bad_words_name_their_cause(words, cause):
    with pytest.raises(ReprieveError, match=cause):
        reprieve.guess(words)


def test_a_patient_call_does_not_change_a_hurried_one():
    words = list(reprieve.load_words().of_length(3))[4::12]
    hurried = reprieve.guess(words, time_limit=0)
    assert reprieve.guess(words) != hurried == reprieve.guess(words, time_limit=0)


def test_letters_of_different_words_are_not_composed():
    assert reprieve.guess(["\u1100", "\u1161"]) == "\u1100"
