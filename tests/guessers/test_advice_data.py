"""The size and the form of what is prepared for a language."""

import gzip
import json
import subprocess
import sys
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reprieve import advise
from reprieve.game.languages import LANGUAGES
from reprieve.game.spelling import MAX_LENGTH, Spelling
from reprieve.guessers.advisor import embedding, folder_of, lexicon, senses
from reprieve.guessers.advisor.columns import Alphabet, Column
from reprieve.guessers.advisor.runs import Runs
from reprieve.system import cache_folder

pytestmark = pytest.mark.usefixtures("advising")

ENGLISH = Spelling("en")
LENGTHS = range(1, MAX_LENGTH + 1)


@cache
def gzipped(entry):
    return len(gzip.compress(cache_folder.read(folder_of(ENGLISH), entry), 6))


@pytest.fixture
def read_by(monkeypatch):
    """The cache's entries that a process reads for its first advice."""
    entries, read = set(), cache_folder.read

    def recorded(kind, name):
        entries.add(name)
        return read(kind, name)

    def read_by(board, **options):
        entries.clear()
        lexicon._recent.clear()
        with monkeypatch.context() as patch:
            patch.setattr(cache_folder, "read", recorded)
            advise(board, **options)
        return set(entries)

    return read_by


def by_size(kind):
    """Lengths, that of the largest part first."""
    return sorted(LENGTHS, key=lambda length: -gzipped(lexicon.entry_name(f"{kind}-{length}")))


def test_a_word_reads_little(read_by):
    assert 100_000 < sum(map(gzipped, read_by("_" * by_size("words")[0]))) <= 1_000_000


def test_a_phrase_reads_little(read_by):
    """A phrase also reads the entries of its whole length, so this is more than any reads."""
    first, second, third, *_ = by_size("words")
    entries = read_by(f"{'_' * first} / {'_' * second}") | {lexicon.entry_name(f"words-{third}")}
    assert 1_000_000 < sum(map(gzipped, entries)) <= 2_200_000


def test_a_clue_reads_little_more(read_by):
    """This clue has a word of every length that fits."""
    clue = "animal " + " ".join("a" * length for length in range(2, 43))
    board = " / ".join("_" * length for length in by_size("meanings")[:2])
    more = read_by(board, clue=clue) - read_by(board)
    assert 1_000_000 < sum(map(gzipped, more)) <= 8_000_000


def test_prepared_advice_needs_none_of_the_sources():
    program = (
        "import json, sys, reprieve; before = set(sys.modules);"
        "reprieve.advise('___ / ____', clue='small animals');"
        "print(json.dumps(list(set(sys.modules) - before)))"
    )
    modules = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    packages = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names
    assert {name for name in packages if name[0] != "_"} == {"cachetools", "numpy", "reprieve"}


def test_the_pairs_tell_which_word_follows():
    english = lexicon.lexicon_of(ENGLISH, float, cache=True)
    keys, chances = english.pairs

    def id_of(word):
        places = english.column(len(word)).find(Alphabet(english.letters).pattern(word)[None])
        return Column.ids_of(len(word), places.astype(np.int32))[0]  # As a browser has them.

    for first, likeliest in [("united", "states"), ("of", "the"), ("ice", "cream")]:
        own = keys >> 32 == id_of(first)
        assert keys[own][chances[own].argmax()] == id_of(first) << 32 | id_of(likeliest)
        assert chances[own].sum() == pytest.approx(1)


@cache
def table():
    with np.load(embedding.PATH) as file:
        return dict(file)


@cache
def tokenizer():
    return embedding.Tokenizer(table())


def as_lists(runs):
    return [
        runs.values[start:end].tolist() for start, end in pairwise([0, *accumulate(runs.sizes)])
    ]


def test_a_word_and_its_forms_share_a_token_and_the_commonest_have_none():
    otter, river = tokenizer().tokens("otter river")
    found = as_lists(tokenizer().encode(["The Otters of the rivers, and an otter", "the qzxv", ""]))
    assert found == [[otter, river], [embedding.NO_TEXT], [embedding.NO_TEXT]]
    assert not embedding.vectors_of(table())[embedding.NO_TEXT].any()


def test_products_are_exact():
    directions = np.random.default_rng(0).integers(-127, 128, (2, 256))
    exact = embedding.vectors_of(table()).astype(np.int64) @ directions.T
    assert (embedding.products(table(), directions) == exact).all()


def test_every_language_has_translations_to_senses_of_its_words():
    english = list(senses.senses_of("en", {}))
    for language in ("es", "th"):
        found = senses.translations_of(language)
        (dog,) = (one for word, one in found.items() if word in ("perro", "สุนัข"))
        assert dog.english[0] == "dog"
        assert "dog" in english[dog.senses[0]].entries
    bundled = {path.name.partition(".")[0] for path in senses.TRANSLATIONS.iterdir()}
    assert bundled == set(LANGUAGES) - {"en", "ja", "ko"}


@given(st.lists(st.lists(st.integers(0, 70_000)), min_size=1), st.data())
def test_runs_are_stored_and_taken_as_lists_are(lists, data):
    values = np.array([value for one in lists for value in one], int)
    runs = Runs.read(Runs(values, np.array(list(map(len, lists)))).stored("some"), "some")
    chosen = data.draw(st.lists(st.integers(0, len(lists) - 1)))
    assert as_lists(runs.take(np.array(chosen, int))) == [lists[at] for at in chosen]
