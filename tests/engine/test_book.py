"""The opening books are for the words that ship, and say what a search would."""

import json
import random

import pytest

import reprieve
from reprieve.engine import book
from reprieve.game import Goal
from reprieve.words import task_at

BOOKS = [("english", 6), ("english", 10), ("everyday", 6)]


def entries(name, lives):
    path = book.FOLDER / f"{name}-{lives}.json"
    assert json.loads(path.read_text())["version"] == book.VERSION
    return list(book.read(path).items())


def test_every_book_is_checked():
    assert {path.name for path in book.FOLDER.iterdir()} == {f"{a}-{b}.json" for a, b in BOOKS}


@pytest.mark.parametrize(("name", "lives"), BOOKS)
def test_a_book_is_for_the_words_that_ship(name, lives):
    words = reprieve.load_words(name)
    for at, entry in entries(name, lives)[::7]:
        assert book.look_up(task_at(words, Goal(lives=lives), at)) == entry


@pytest.mark.parametrize(("name", "lives"), BOOKS)
def test_a_sample_of_a_book_recomputes(name, lives):
    """`solve` uses no book, and reads its first letter off a whole strategy."""
    listed = entries(name, lives)
    for at, entry in random.Random(0).sample(listed, min(12, len(listed) // 30 + 1)):
        board, missed = at[:2]
        found = reprieve.solve(name, board=board, missed=missed, lives=lives, cache=False)
        assert (found.first, found.cost, found.proved) == (entry.letter, entry.cost, True)


@pytest.mark.parametrize("missed", ["", "q", "jz"])
def test_the_book_answers_with_no_time_to_search(missed, monkeypatch):
    assert reprieve.hint("_______", missed, time_limit=0, cache=False).proved
    assert not reprieve.hint("_______", missed, time_limit=0, lives=5).proved
    assert not reprieve.hint("_______", missed, time_limit=0, objective="misses").proved
    assert not reprieve.solve(board="_______", missed=missed, time_limit=0).proved
    monkeypatch.setenv("REPRIEVE_NO_BOOK", "1")
    assert not reprieve.hint("_______", missed, time_limit=0).proved


def test_every_first_hint_on_everyday_is_proved():
    words = reprieve.load_words("everyday")
    for length in words.lengths:
        assert reprieve.hint("_" * length, words=words, cache=False).proved


def test_a_review_with_ten_lives_starts_from_the_book():
    (found,) = reprieve.review("garden", "t", lives=10, time_limit=5, cache=False).guesses
    assert found.proved
