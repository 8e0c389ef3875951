"""What is prepared for a language, and how it is kept."""

import pytest

from reprieve import advise
from reprieve.guessers.advisor import lexicon, sources
from reprieve.guessers.advisor.sources import Sense

KIND = Sense("en", "thing", "1", "", "animal", "it lives", [])  # Every language has some.


@pytest.fixture
def prepared_times(monkeypatch):
    """A language of three words, and a list that grows each time that it is prepared."""
    times = []
    senses = [Sense("it", "emoji", "", "", "", "cat animal", ["gatto"]), KIND]
    counted = {"gatto": 1e-4, "fatto": 1e-3, "lontra": 1e-6}, {"gatto": "gatto", "fatto": "fare"}
    monkeypatch.setattr(sources, "senses_of", lambda *_: senses)
    monkeypatch.setattr(sources, "translations_of", lambda _: {})
    monkeypatch.setattr(sources, "counted_words", lambda _: times.append(1) or counted)
    return times


def ask(board="_atto", **options):
    lexicon._recent.clear()
    return advise(board, language="it", **options)


def test_a_language_is_prepared_once(prepared_times, cache_folder):
    fresh = ask(cache=False)
    assert not cache_folder.parent.exists()
    assert ask() == ask() == fresh
    assert len(prepared_times) == 2


def test_a_damaged_or_missing_part_is_prepared_again(prepared_times, cache_folder):
    before = ask()
    folder = cache_folder.with_name("reprieve-advisor") / "it"
    part = folder / lexicon.entry_name("words-5")
    part.write_bytes(part.read_bytes()[:-1])
    assert ask() == before
    part.unlink()
    assert ask() == ask() == before
    assert len(prepared_times) == 3


def test_another_version_or_other_weights_are_not_used(prepared_times, monkeypatch):
    ask()
    monkeypatch.setattr(lexicon, "CACHE_VERSION", lexicon.CACHE_VERSION + 1)
    ask()
    monkeypatch.setitem(lexicon.fitted.FITTED["other"]["phrases"], "zipf", 9)
    ask()
    assert len(prepared_times) == 3


def test_progress_may_stop_it(prepared_times):
    def stop(done):
        if done > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ask(progress=stop)
    assert advise("_ontra", language="it").letter == "l"


def test_the_languages_used_least_lately_go(prepared_times, cache_folder, monkeypatch):
    def kept():
        return {path.parent.name for path in cache_folder.parent.glob("reprieve-advisor/*/*")}

    ask()
    size = sum(max(path.stat().st_size, 4096) for path in cache_folder.parent.glob("*/it/*"))
    monkeypatch.setattr(lexicon, "MOST_CACHED_BYTES", int(2.5 * size))
    advise("_atto", language="es")
    ask()
    advise("_atto", language="fr")
    assert kept() == {"it", "fr"}


def test_dutch_has_one_spelling(monkeypatch, word_file, cli):
    counted = {"moeilijk": 1e-4, "makkelijk": 1e-4, "ijs": 1e-4, "jas": 1e-4}, {}
    monkeypatch.setattr(
        sources, "senses_of", lambda *_: [Sense("nl", "emoji", "", "", "", "", ["ijs"]), KIND]
    )
    monkeypatch.setattr(sources, "translations_of", lambda _: {})
    monkeypatch.setattr(sources, "counted_words", lambda _: counted)
    words = "--words", word_file("fiets vrijdag")
    for flags, word in [([], "moeilĳk"), (["--accents", "fold"], "moeilijk")]:
        asked = "mo_ilijk", "--language", "nl", *flags
        board = cli.json("hint", *asked, *words)["board"]
        for advice in cli.json("advise", *asked), cli.json("advise", *asked, *words):
            assert (advice["board"], advice["likeliest"][0]["word"]) == (board, word)
