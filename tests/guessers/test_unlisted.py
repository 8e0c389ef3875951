"""Hints and games where no listed word fits."""

import pytest

import reprieve
from reprieve import ReprieveWarning

STEMS = "walk talk jump play work look help call turn pull kick lift"
LISTED = [stem + end for stem in STEMS.split() for end in ("", "s", "ed", "ing")]
LISTED.remove("kicking")


def test_a_hint_goes_on_when_no_candidate_is_left(cli, word_file):
    done = cli("hint", "kicki_g", "--words", word_file(" ".join(LISTED)))
    assert "no listed word fits kicki_g" in done.stderr
    assert "n (the likeliest to hit; not proved)" in done.stdout
    found = cli.json("hint", "kicki_g", "--missed", "e", "--words", word_file(" ".join(LISTED)))
    assert (found["method"], found["letter"], found["proved"]) == ("model", "n", False)
    assert (found["candidates"], found["cost"], found["lives_left"]) == (0, None, 5)
    assert found["parts"][0]["likeliest"][0] == "kicking"


def test_a_length_that_the_list_lacks():
    assert reprieve.hint("_" * 12, words=LISTED).method == "model"


def test_the_words_of_a_phrase_share_their_letters():
    hint = reprieve.hint("_a_ t__", words=["cat", "cab", "dab", "the", "tan"])
    # The t of the second word is in no blank of the first, and the a in no blank of the second.
    assert [part.likeliest for part in hint.parts] == [["cab", "dab"], ["the"]]
    assert (hint.method, hint.proved, hint.letter) == ("model", False, "b")


def test_each_side_of_a_hyphen_may_be_listed():
    hint = reprieve.hint("wa__-j___", words=LISTED)
    assert [part.likeliest for part in hint.parts] == [["walk"], ["jump"]]


@pytest.mark.parametrize("player", ["optimal", "greedy", "entropy", "model"])
def test_every_secret_is_played(player):
    secrets = ["walk", "kicking", "walk-in", "quiz"]
    scores = reprieve.simulate(LISTED, player=player, secrets=secrets, lives=26)
    assert [(score.length, score.games, score.won) for score in scores] == [(4, 2, 1), (7, 2, 2)]


def test_listed_secrets_are_played_as_without_secrets():
    assert reprieve.simulate(LISTED, secrets=LISTED, lives=2) == reprieve.simulate(LISTED, lives=2)


def test_a_strategy_says_which_secrets_it_cannot_play():
    strategy = reprieve.solve(LISTED, 4).strategy
    with pytest.warns(ReprieveWarning, match="1 secrets fit no board"):
        assert reprieve.simulate(strategy, secrets=["walk", "tall", "kicking"])[0].games == 2


def test_secrets_from_a_file(cli, word_file, tmp_path):
    (tmp_path / "secrets").write_text("KICKING")
    words = word_file(" ".join(LISTED))
    found = cli.json(
        "simulate", "--player", "model", "--words", words, "--secrets", tmp_path / "secrets"
    )
    assert (found["player"], found["results"][0]["won"]) == ("model", 1)


def test_the_words_inside_listed_phrases_count():
    hint = reprieve.hint("ic_ do_", words=["hot dog", "ice cream", "hit", "road"])
    assert [part.likeliest for part in hint.parts] == [["ice"], ["dog"]]
