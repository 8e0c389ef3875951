"""A clue does not give its answer away."""

import pytest

import reprieve
from reprieve.service.games import friends_game
from reprieve.service.request import Request


@pytest.mark.parametrize(
    ("language", "word", "clue", "shown"),
    [
        (None, "otter", "An otter swims", "An ___ swims"),
        (
            None,
            "otter",
            "OTTERS swim; the Otter's fur is hotter",
            "___ swim; the ___'s fur is hotter",
        ),
        (None, "mouse", "Three blind mice", "Three blind ___"),
        (None, "puppies", "A puppy barks", "A ___ barks"),
        (None, "swim", "She swam, and is swimming", "She ___, and is ___"),
        (None, "quokka", "Quokkas smile", "___ smile"),
        (None, "cat", "It can catch a rat, in any category", "It can catch a rat, in any category"),
        (None, "sea otter", "Sea-otters live in the sea", "___ live in the sea"),
        (None, "ice cream", "I like icecream", "I like ___"),
        (None, "cafe", "A café sells coffee", "A ___ sells coffee"),
        ("de", "Fuchs", "Füchse sind schlau", "___ sind schlau"),
        ("es", "pez", "Los peces nadan", "Los ___ nadan"),
        ("fr", "éléphant", "L’éléphant est gris", "L’___ est gris"),
        ("ko", "수달", "수달은 헤엄친다", "___은 헤엄친다"),
        ("ja", "ねこ", "ネコがすき", "___がすき"),
    ],
)
def test_the_answer_and_its_forms_are_blanked(language, word, clue, shown):
    assert friends_game(Request([word], language=language, clue=clue), word).clue == shown


def test_in_a_game_from_a_list(cli, tmp_path, monkeypatch):
    (path := tmp_path / "list.csv").write_text("word,clue,category\notter,An otter swims,Otters")
    game = reprieve.FairSetter(path)
    assert (game.clue, game.category) == ("An ___ swims", "___")
    assert reprieve.load_words(path).clue("otter") == "An otter swims"
