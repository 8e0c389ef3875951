"""The letter model: what it learns, and how it is kept."""

import hashlib
import math
from unittest import mock

import pytest

import reprieve
from reprieve import ReprieveError
from reprieve._model import Model
from reprieve.guessers.letter_model import learning
from reprieve.guessers.letter_model.learning import learn

WORDS = [word for word in reprieve.load_words() if word.startswith(("ba", "pe", "sta"))]


@pytest.fixture(autouse=True)
def forget_models():
    learning._recent.clear()


def is_taught(words=WORDS, **options):
    """Whether the ranker was trained, in a process that has no model in memory."""
    learning._recent.clear()
    calls, taught = [], Model.taught
    with mock.patch.object(Model, "taught", lambda *args: calls.append(args) or taught(*args)):
        learn(words, **options)
    return bool(calls)


def outlook(model):
    return model.outlook("_a_", "s")


def test_progress_rises_to_one():
    reports = []
    learn(WORDS, progress=reports.append)
    assert reports == sorted(reports)
    assert 0 <= reports[0] < reports[-1] == 1


def test_a_cached_model_is_the_one_that_was_learned():
    learned = learn(WORDS)
    learning._recent.clear()
    assert outlook(learn(WORDS)) == outlook(learned)
    assert outlook(learn(WORDS, seconds=0, cache=False)) != outlook(learned)


def test_the_models_last_used_stay_in_memory():
    lists = [WORDS[start:60] for start in range(learning.REMEMBERED + 1)]
    with mock.patch.object(learning, "_count", wraps=learning._count) as count:
        for words in [*lists, lists[-1], lists[1], lists[0]]:
            learn(words, cache=False)
    assert count.call_count == len(lists) + 1


def test_it_spells_unlisted_words_that_fit():
    outlook = learn([word for word in WORDS if word != "banking"]).outlook("ban_ing", "e")
    assert "banking" in outlook.likeliest
    assert not set(outlook.likeliest) & set(WORDS) - {"banking"}
    assert not set(outlook.chances) & set("banige")
    assert list(outlook.chances.values()) == sorted(outlook.chances.values(), reverse=True)
    assert sum(outlook.chances.values()) == pytest.approx(1, abs=1e-3)  # One blank, one letter.


def test_any_alphabet():
    stems, endings = ["книг", "рук", "ног", "рек", "сумк"], ["а", "у", "ами", "ой"]
    words = [stem + ending for stem in stems for ending in endings if stem + ending != "реками"]
    assert next(iter(learn(words).outlook("река_и", "").chances)) == "м"


def test_the_order_of_the_words_changes_nothing():
    one, other = (learn(words, cache=False) for words in (WORDS, WORDS[::-1]))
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
    assert not learn(WORDS, seconds=0).complete
    assert learn(WORDS, seconds=math.inf).complete
    learning._recent.clear()
    assert learn(WORDS, seconds=0).complete


def test_a_damaged_file_is_learned_again(cache_folder):
    learn(WORDS)
    (entry,) = (cache_folder.parent / "reprieve-models").iterdir()
    entry.write_bytes(entry.read_bytes()[:-4])
    assert is_taught()


def test_progress_may_stop_it():
    def stop(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learn(WORDS, progress=stop)
    assert is_taught()


def test_bad_input():
    with pytest.raises(ReprieveError, match="no word to learn from"):
        learn([])
    with pytest.raises(ReprieveError, match="must have a blank"):
        learn(["cat"]).outlook("cat", "")
