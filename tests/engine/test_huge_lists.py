"""How a time limit is kept where even greedy play takes long."""

from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judge import objectives, weighted_words

import reprieve
from reprieve import Limits
from reprieve.engine import job


def test_time_is_left_for_the_words_still_to_come(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("reprieve.system.limits.time", mock.Mock(monotonic=lambda: now[0]))
    monkeypatch.setattr(job, "_SECONDS_A_WORD", 1)
    given = []
    for part, _ in job.Job(limits=Limits(time_limit=12)).share("abc", [1, 1, 9]):
        given.append(part.seconds_left())
        now[0] += given[-1]
    assert given == [2, 1, 9]


@pytest.mark.parametrize("objective", ["wins", "misses", "worst-case"])
@pytest.mark.parametrize("lives", [1, 4])
def test_letters_that_time_does_not_reach_cost_what_a_sure_miss_does(monkeypatch, objective, lives):
    words = [word for word in reprieve.load_words().of_length(3) if "q" not in word][::3]
    rules = {"objective": objective, "lives": lives, "cache": False}

    def costs(seconds):
        found = reprieve.openings([*words, "q"], 3, time_limit=seconds, **rules)
        return {one.letter: one.cost for one in found}

    exact, greedy = costs(None), costs(0)
    monkeypatch.setattr(job, "_HUGE_LIST", 100)
    monkeypatch.setattr(job, "_SAMPLE_WORDS", 20)
    hurried = costs(0)
    assert costs(None) == exact
    assert all(hurried[letter] >= cost for letter, cost in exact.items())
    (played,) = [letter for letter in exact if hurried[letter] != greedy["q"]] or "q"
    assert hurried[played] == greedy[played]


@given(weighted_words(), objectives, st.integers(1, 4), st.sampled_from(["", "a"]))
def test_the_core_plays_as_the_referee_does(weights, objective, lives, letters):
    def played():
        rules = {"objective": objective, "lives": lives, "given": letters}
        greedy = reprieve.simulate(weights, player="greedy", **rules)
        return (
            reprieve.hardest(weights, top=99, **rules),
            reprieve.simulate(weights, **rules),
            greedy,
        )

    expected = played()
    with (
        mock.patch("reprieve.play.matches._HUGE_LIST", 0),
        mock.patch("reprieve.game.referee.play", None),
    ):
        assert played() == expected
