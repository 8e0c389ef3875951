"""Spelling, weights and exclusions."""

import re
from pathlib import Path

import pytest
from conftest import needs

import reprieve
from reprieve import ReprieveError, ReprieveWarning, load_words


def test_repeats_count_once_unless_they_have_weights():
    assert load_words(["cat", "CAT"]).of_length(3) == {"cat": 1}
    assert load_words({"cat": 2, "CAT": 3}).of_length(3) == {"cat": 5}


def test_no_word_is_dropped_silently():
    with pytest.warns(ReprieveWarning, match=r"skipped 2 \(punctuation or a symbol, such as '<b>'"):
        assert list(load_words(["<b>", "r&b", "cat", "a_b"])) == ["cat", "r&b"]


@pytest.mark.parametrize(
    ("choices", "written", "read"),
    [
        ({}, "Café", "café"),
        ({}, "cœur", "cœur"),
        ({}, "It’s  a ﬁn", "it's a fin"),
        ({}, "हिन्दी", "हिन्दी"),
        ({"accents": "fold"}, "Smørbrød-café", "smorbrod-cafe"),
        ({"accents": "fold"}, "한글 हिन्दी", "한글 हिन्दी"),
        ({"language": "en"}, "Naïve", "naive"),
        ({"language": "de_AT"}, "GRÖẞE Café", "größe cafe"),
        ({"language": "de", "accents": "fold"}, "Bär", "bar"),
        ({"language": "es"}, "PIÑÓN", "piñon"),
        ({"language": "fr"}, "ŒUVRÉ", "oeuvre"),
        ({"language": "fr", "accents": "keep"}, "Œuvré", "œuvré"),
        ({"language": "tr"}, "IŞIK İğne kâr", "ışık iğne kar"),
        ({"language": "tr"}, "KIR", "kır"),
        ({"language": "el"}, "Προϊόντος", "προιοντοσ"),
        ({"language": "vi"}, "Tiếng Việt đẹp", "tiêng viêt đep"),
        ({"language": "ro"}, "Ştiinţă", "știință"),
        ({"language": "hr"}, "Đurđevak čaj", "đurđevak čaj"),
        ({"language": "da"}, "Smørrebrød café", "smørrebrød cafe"),
        ({"language": "ru"}, "Ёлкой за́мок", "елкой замок"),
    ],
)
def test_spelling(choices, written, read):
    assert list(load_words([written], **choices)) == [read]


def test_a_board_is_read_in_the_spelling_of_the_list():
    words = load_words(["ılık", "ilik", "âlem"], language="tr")
    assert reprieve.hint("I_I_", words=words).likeliest == ["ılık"]
    assert reprieve.hint("____", "Â İ", words=words).likeliest == ["ılık"]


def test_english_and_everyday():
    english, everyday = load_words("english"), load_words("everyday")
    assert 111_000 < len(english) < 112_000
    assert all(re.fullmatch("[a-z]{2,}", word) for word in english)
    assert "color" in english
    assert "colour" not in english
    assert list(everyday) == list(english)
    five = everyday.of_length(5)
    assert five["house"] > five["otter"] > five["xebec"] > 0


def test_plurals():
    kept = "bus bu cat box fly glas glass hi his church hero news ox oxen series"
    plurals = "cats boxes flies churches heroes glasses"
    words = load_words(f"{kept} {plurals}".split(), exclude="plurals")
    assert set(words) == set(kept.split())
    assert [(skip.reason, skip.count) for skip in words.skipped] == [("plural", 6)]


def test_names_and_possessives():
    entries = ["Bill", "bill", "NATO", "dog's", "dogs'", "o'clock"]
    assert list(load_words(entries, exclude=["names", "possessives"])) == ["bill", "o'clock"]
    with pytest.warns(ReprieveWarning, match="names cannot be told"):
        assert len(load_words(["BILL", "DOG"], exclude="names")) == 2


def test_offensive_words_go_and_their_lookalikes_stay():
    clean = load_words("everyday", exclude="offensive")
    assert not any(word in clean for word in ("shit", "bitched", "whores", "farting"))
    assert all(word in clean for word in ("assess", "spiced", "lens", "tested", "pawn", "gay"))
    assert clean.of_length(5)["house"] == load_words("everyday").of_length(5)["house"]
    assert list(load_words(["holy shit", "shiitake"], exclude="offensive")) == ["shiitake"]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"language": "xx"}, "language must be an ISO 639 code"),
        ({"accents": "drop"}, "keep, fold"),
        ({"exclude": "verbs"}, "plurals, names"),
        ({"exclude": 3}, "kinds of word"),
        ({"weighted": True}, "no counts"),
        ({"column": 2}, "from a file"),
    ],
)
def test_a_bad_choice_names_its_cause(choices, cause):
    with pytest.raises(ReprieveError, match=cause):
        load_words("english", **choices)


@pytest.mark.parametrize(
    ("name", "language"),
    [("american-english", "en"), ("ngerman", "de"), ("french", "fr"), ("spanish", "es")],
)
@pytest.mark.slow
def test_debians_lists_are_accounted_for_and_solved(cli, name, language):
    path = needs(Path("/usr/share/dict") / name, "Debian's wamerican, wngerman, wfrench, wspanish")
    report = cli.json("words", "--words", path, "--language", language)
    skipped = sum(skip["count"] for skip in report["skipped"])
    assert report["words"] + skipped + report["blank_lines"] == len(path.read_bytes().splitlines())
    solved = cli.json("solve", "--words", path, "--language", language, "--length", 10)
    (result,) = solved["results"]
    assert (result["words"], result["proved"]) == (report["lengths"]["10"], True)


def test_a_list_made_directly_is_read_like_any_other():
    with pytest.warns(ReprieveWarning, match="skipped 1 .* 'a_c'"):
        words = reprieve.WordList(["Abc", "a_c", "abc"])
    assert (list(words), reprieve.solve(words).cost) == (["abc"], 0)
    assert reprieve.WordList(["Abc", "abc"], {"Abc": 2, "abc": 3}).of_length(3) == {"abc": 5}
    assert len(reprieve.WordList([])) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([3], "a list"),
        ([["cat", None]], "must be text"),
        ([["a" * 65]], "longer than 64"),
        ([["cat", "dog"], {"cat": 1}], "weight of 'dog'"),
        ([["cat"], {"cat": -1}], "weight of 'cat'"),
        ([["cat"], [1]], "must map"),
    ],
)
def test_a_bad_list_made_directly_names_its_cause(arguments, cause):
    with pytest.raises(ReprieveError, match=cause):
        reprieve.WordList(*arguments)


def test_a_list_made_directly():
    words = reprieve.WordList(["cat", "dog", "cat"])
    assert (len(words), reprieve.solve(words, lives=1).cost) == (2, 1)
    assert reprieve.WordList(entries=["cat"], weights={"cat": 3}).of_length(3) == {"cat": 3}
