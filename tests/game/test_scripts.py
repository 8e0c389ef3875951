"""Scripts with more signs than a game can have letters, and the customs of languages."""

import re
import unicodedata

import pytest

import reprieve
from reprieve import ReprieveError
from reprieve.game import Spelling
from reprieve.game.notation import read_letter, read_letters, read_position


@pytest.mark.parametrize(
    ("language", "written", "played"),
    [
        ("vi", "Rái cá ở đầm", "rai ca ơ đâm"),
        ("ko", "수달", "ㅅㅜㄷㅏㄹ"),
        ("ko", "닭 왜 꽃", "ㄷㅏㄹㄱ ㅇㅗㅐ ㄲㅗㅊ"),
        ("ja", "カワウソ がっこう ﾊﾟﾝ ラーメン", "かわうそ かつこう はん らーめん"),
        ("th", "น้ำ น\u0e4d\u0e49า เป็ด การ์ตูน", "นำ นำ เปด การตูน"),
        ("nl", "IJs ĳs ruïne", "ĳs ĳs ruine"),
        ("az", "QIŞ İl", "qış il"),
        ("est", "Jäätis", "jäätis"),
    ],
)
def test_a_language_is_played_as_its_speakers_do(language, written, played):
    spelling = Spelling(language)
    for form in ("NFC", "NFD"):
        assert spelling.apply(unicodedata.normalize(form, written)) == played
    assert spelling.apply(played) == played


@pytest.mark.parametrize(
    ("codes", "language"),
    [("de deu ger DE-at de_DE.UTF-8", "de"), ("tha th", "th"), ("hr hrv", "sh"), ("haw", "haw")],
)
def test_any_iso_code_is_a_language(codes, language):
    assert {Spelling(code).language for code in codes.split()} == {language}


@pytest.mark.parametrize("code", ["xx", "english", "", "und", 3])
def test_other_codes_are_refused(code):
    with pytest.raises(ReprieveError, match="ISO 639"):
        Spelling(code)


def test_the_advisor_names_its_languages():
    with pytest.raises(ReprieveError, match="language for advice must be one of ar, bg"):
        reprieve.advise("___", language="ko")


def test_the_dutch_ij_is_one_letter_but_a_run_of_guesses_is_not():
    dutch = Spelling("nl")
    assert read_letter("a guess", "IJ", dutch) == "ĳ"
    assert read_letters("missed", "hijk", dutch) == "hijk"
    assert read_letters("missed", "k, ij", dutch) == "kĳ"
    assert {read_position(b, spelling=dutch).board for b in ("_ij_", "_ ij _", "_ I J _")} == {
        "_ĳ_"
    }
    assert Spelling("nl", "fold").apply("ĳs ijs") == "ijs ijs"


def test_turkish_boards_read_back(cli, word_file, tmp_path):
    words, saved = word_file("kır kir ilk ılık isik işik"), tmp_path / "turkish.json"
    cli("solve", "--words", words, "--language", "tr", "--output", saved)
    entries = re.findall(r"^[1-9]\. (\[.*?\]) (\w) ", cli("show", saved).stdout, re.MULTILINE)
    assert {"I", "İ"} <= set(str(entries))
    for key, letter in entries:
        found = cli.json("show", saved, "--board", key, *["--length", 3] * ("[**" in key))
        assert found["letter"] == Spelling("tr").apply(letter)
