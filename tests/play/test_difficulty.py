"""How hard a word is, and the casual player."""

import pytest

import reprieve
from reprieve.lessons.lesson import Lesson
from reprieve.play.scores import Scale

pytestmark = pytest.mark.usefixtures("advising")

THAI = ["แมว", "หมา", "ปลา", "ควาย", "ลา"]


def rate(*secrets, **options):
    return {one.word: one for one in reprieve.hardest(secrets=secrets, **options)}


def test_jazz_is_harder_than_rate_and_a_seed_repeats(cli):
    asked = "hardest", "rate", "JAZZ", "--against", "casual", "--seed"
    jazz, easy = (found := cli.json(*asked, 1))["words"]
    assert (jazz["word"], jazz["lost"], easy["lost"]) == ("jazz", True, False)
    assert jazz["misses"] > easy["misses"] + 5
    assert jazz["chance"] < 0.1 < 0.5 < easy["chance"]
    assert jazz["percentile"] > 90 > 30 > easy["percentile"]
    assert cli.json(*asked, 1, "--quiet") == found != cli.json(*asked, 2)
    assert vars(rate("jazz", against="casual", seed=1)["jazz"]) == jazz


def test_a_word_has_the_figures_that_it_has_in_its_list():
    ranked = reprieve.hardest(length=3, top=800)
    assert (ranked[0].percentile, ranked[-1].percentile) == (100, 0)
    assert all(one.chance == (one.misses < 6) != one.lost for one in ranked)
    assert list(rate(*(one.word for one in ranked[::100])).values()) == ranked[::100]


@pytest.mark.parametrize("against", ["advisor", "casual"])
def test_a_clue_makes_a_word_easier(against):
    words = {"words": ["fox"], "against": against}
    plain, clued = (rate("jazz", clue=clue, **words)["jazz"] for clue in (None, "music"))
    assert clued.misses < plain.misses - 3


def test_the_advisor_plays_unlisted_words_as_advise_does(cli):
    found = cli.json("hardest", "Qi", "zq")
    assert found["against"] == "advisor"
    for one in found["words"]:
        guessed = ""
        while set(one["word"]) - set(guessed):
            board = "".join(mark if mark in guessed else "_" for mark in one["word"])
            missed = len(set(guessed) - set(one["word"]))
            guessed += reprieve.advise(board, guessed=guessed, lives=max(6, missed + 1)).letter
        assert one["misses"] == len(guessed) - 2


def test_any_phrase_and_any_letter_is_played_to_its_end():
    found = rate("the quick brown fox jumps over the lazy dog!", "naïve", against="casual")
    assert [one.misses > 15 for one in found.values()] == [True, False]


def test_familiar_words_are_hard_and_fair(cli):
    found = cli.json("hardest", "--familiar", "--length", 4)
    assert (found["against"], len(found["words"])) == ("casual", 20)
    assert found["words"][0]["word"] == "jazz"
    words = ["jazz", "rate", "zyga", "qoph"]
    assert {one.word for one in reprieve.hardest(words, familiar=True)} == {"jazz", "rate"}


def test_a_language_with_no_advice_takes_its_words_from_the_list():
    words = reprieve.load_words(THAI, language="th")
    assert {one.word for one in reprieve.hardest(words, against="casual")} == set(THAI)


def test_casual_is_a_player_of_simulate():
    def play(seed):
        return reprieve.simulate(length=4, player="casual", secrets=["jazz", "rate"], seed=seed)

    assert play(1) == play(1)
    assert len({play(seed)[0].misses for seed in range(5)}) > 1


def test_a_lesson_from_easy_to_hard():
    lesson = reprieve.lesson(["jazz", "elephant", "rate"], order="easy-first")
    assert [word.letters for word in lesson.words] == ["elephant", "rate", "jazz"]
    assert Lesson.from_code(lesson.code).in_order
    assert not Lesson.from_code(reprieve.lesson(["jazz"]).code).in_order


def test_percentiles_leave_out_ties():
    assert [Scale([1, 2, 2, 3, 3]).percentile(misses) for misses in range(5)] == [
        0,
        0,
        33,
        100,
        100,
    ]
    assert Scale([2]).percentile(2) == 50


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["cat", "--against", "best", "--clue", "pets"], "takes no clue"),
        (["Käse", "--against", "best", "--language", "de"], "--words"),
        (["cat", "--familiar"], "for a whole list"),
        (["1984"], "letters"),
        (["a", "--given", "a"], "no letter to guess"),
        (["--familiar", "--length", 22], "known to everybody"),
    ],
)
def test_refusals(cli, args, cause):
    assert cause in cli.refusal("hardest", *args)
