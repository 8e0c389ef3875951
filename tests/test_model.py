"""The letter model: what it learns, and how it is kept."""

import hashlib
import math
import shutil
from pathlib import Path

import pytest

import reprieve
from reprieve import ReprieveError, model
from reprieve.model import learning

WORDS = [word for word in reprieve.load_words() if word.startswith(("ba", "pe", "sta"))]


@pytest.fixture(autouse=True)
def forget_models():
    learning._recent.clear()


def is_taught(words=WORDS, **options):
    learning._recent.clear()
    reports = []
    model.learn(words, progress=reports.append, **options)
    assert reports == sorted(reports)
    assert reports[-1] == 1
    return len(reports) > 1


def test_it_spells_unlisted_words_that_fit():
    outlook = model.learn([word for word in WORDS if word != "banking"]).outlook("ban_ing", "e")
    assert "banking" in outlook.likeliest
    assert not set(outlook.likeliest) & set(WORDS) - {"banking"}
    assert not set(outlook.chances) & set("banige")
    assert list(outlook.chances.values()) == sorted(outlook.chances.values(), reverse=True)
    assert sum(outlook.chances.values()) == pytest.approx(1, abs=1e-3)  # One blank, one letter.


def test_any_alphabet():
    stems, endings = ["книг", "рук", "ног", "рек", "сумк"], ["а", "у", "ами", "ой"]
    words = [stem + ending for stem in stems for ending in endings if stem + ending != "реками"]
    assert next(iter(model.learn(words).outlook("река_и", "").chances)) == "м"


def test_the_order_of_the_words_changes_nothing():
    one, other = (model.learn(words, cache=False) for words in (WORDS, WORDS[::-1]))
    assert one.outlook("_a__e_", "s") == other.outlook("_a__e_", "s")


def test_it_wins_most_held_out_words():
    held_out = [word for word in WORDS if hashlib.sha256(word.encode()).digest()[0] % 10 == 0]
    known = sorted(set(WORDS) - set(held_out))
    scores = reprieve.simulate(known, player="model", secrets=held_out)
    assert sum(score.won for score in scores) > 0.9 * len(held_out)


def test_it_is_learned_once(cache_folder):
    assert is_taught(cache=False)
    assert not cache_folder.parent.exists()
    assert is_taught()
    assert not is_taught()
    assert is_taught(WORDS[1:])


def test_a_hurried_model_gives_way_to_the_complete_one():
    assert not model.learn(WORDS, seconds=0).complete
    assert model.learn(WORDS, seconds=math.inf).complete
    learning._recent.clear()
    assert model.learn(WORDS, seconds=0).complete


def test_a_damaged_file_is_learned_again(cache_folder):
    model.learn(WORDS)
    (entry,) = (cache_folder.parent / "reprieve-models").iterdir()
    entry.write_bytes(entry.read_bytes()[:-4])
    assert is_taught()


def test_a_model_of_version_1_still_opens(cache_folder):
    shutil.copytree(
        Path(__file__).parent / "formats/model-1", cache_folder.with_name("reprieve-models")
    )
    assert not is_taught(
        [f"{a}{b}{c}" for a in "bcdfghklmn" for b in "aeiou" for c in "bdglmnprstx"]
    )


def test_progress_may_stop_it():
    def stop(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        model.learn(WORDS, progress=stop)
    assert is_taught()


def test_bad_input():
    with pytest.raises(ReprieveError, match="no word to learn from"):
        model.learn([])
    with pytest.raises(ReprieveError, match="must have a blank"):
        model.learn(["cat"]).outlook("cat", "")
