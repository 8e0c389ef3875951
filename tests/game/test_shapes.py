"""Boards as people type them, and words with spaces, hyphens, apostrophes and digits."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judge import brute_force

import reprieve
from reprieve.game.notation import read_position, spaced, write_position
from reprieve.game.rules import Position
from reprieve.words.report import Report

MIXED = ["cat", "cot", "dog", "a-b", "c-d", "e-f", "a b", "c d", "i'm", "b52"]
SHAPES = [MIXED[:3], MIXED[3:6], MIXED[6:8], MIXED[8:9], MIXED[9:]]


@pytest.fixture
def mixed_file(tmp_path):
    (tmp_path / "mixed.txt").write_text("\n".join(MIXED))
    return tmp_path / "mixed.txt"


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        *((typed, "a__le") for typed in ("a__le", "a _ _ l e", "A--LE", "a??le", "a..le")),
        ("**PP*", "__pp_"),
        ("a…e", "a___e"),
        ("-a--", "_a__"),
        ("- a - -", "_a__"),
        ("w___-f__", "w___-f__"),
        ("w???-f??", "w___-f__"),
        ("_ _ - _", "__-_"),
        *((t, "_a__ _a_") for t in ("_a__ _a_", "_ a _ _ / _ a _", "_ a _ _   _ a _", "-a--/-a-")),
        ("_ / _", "_ _"),
        ("i’_ 66", "i'_ 66"),
    ],
)
def test_boards(typed, board):
    assert read_position(typed).board == board


@pytest.mark.parametrize("missed", ["xyz", "x,y,z", "X Y Z", "z, y; x", ["X", "yz"]])
def test_missed_letters(missed):
    assert read_position("a__", missed).missed == "xyz"


@given(st.lists(st.text("a_-'1ß", min_size=1, max_size=3), min_size=1, max_size=3))
def test_a_written_board_reads_back(words):
    position = Position(" ".join(words) + "_", "x")
    assert read_position(spaced(position.board), "x") == position
    assert read_position(write_position(position), "", [len(position.board)]) == position


@pytest.mark.parametrize(("typed", "board"), [("-a-", "_a_"), ("-?-", "-_-"), ("- a -", "_a_")])
def test_a_board_may_start_with_a_hyphen(cli, word_file, typed, board):
    words = word_file("cat -a- -b-")
    assert cli.json("hint", typed, "--words", words)["board"] == board
    assert cli("solve", "--board", typed, "--words", words).returncode == 0


def test_the_board_is_echoed(cli, mixed_file):
    assert "Board:         a / _" in cli("hint", "A/?", "--words", mixed_file).stdout


@pytest.mark.parametrize("objective", ["wins", "misses", "worst-case"])
def test_shapes_are_separate_games(objective):
    letters = [{"".join(filter(str.isalpha, word)): 1 for word in shape} for shape in SHAPES]
    costs = [brute_force(shape, objective, 1) for shape in letters]
    solution = reprieve.solve(MIXED, lives=1, objective=objective)
    assert solution.cost == (max if objective == "worst-case" else sum)(costs) > 0
    assert (solution.length, solution.words, solution.proved) == (3, len(MIXED), True)


def test_a_blank_never_hides_a_mark():
    assert reprieve.hint("___", words=MIXED).likeliest == MIXED[:3]
    hint = reprieve.hint("_ / _", words=MIXED)
    assert (hint.method, hint.likeliest) == ("exact", ["a b", "c d"])


def test_every_command_gives_one_result_for_a_length(cli, mixed_file, tmp_path):
    common, saved = ["--words", mixed_file, "--lives", 1], tmp_path / "s.json"
    (solved,) = cli.json("solve", *common, "--output", saved)["results"]
    assert [shape["board"] for shape in solved["shapes"]] == ["_-_", "___", "_ _", "_'_", "_52"]
    assert cli.json("verify", saved)["results"] == [
        {"length": 3, "words": 10, "cost": solved["cost"]}
    ]
    for args in (common, ["--strategy", saved]):
        (played,) = cli.json("simulate", *args)["results"]
        assert (played["games"], played["won"]) == (10, 10 - solved["cost"])
    (ranked,) = cli.json("openings", *common)["results"]
    for opening in ranked["letters"]:
        assert opening["cost"] == reprieve.solve(MIXED, lives=1, first=opening["letter"]).cost
    assert cli.json("show", saved, "--board", "_-_")["candidates"] == 3
    assert "0. [-/-, **] A [1/2] A/B C/D" in cli("show", saved).stdout


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        *((t, "__a_") for t in (r"\_ \_ a \_", r"\\_\\_a\\_", "`_ _ a _`", r"**\_ \_ A \_**")),
        *((t, "__a_") for t in ("_,_,a,_", "_, _, a, _", "['_', '_', 'a', '_']", '"_ _ a _"')),
        (r"\*\*a\*", "__a_"),
        ("＿＿a＿", "__a_"),
        ("__. _____", "__. _____"),
        ("_ _ . / _ _ _", "__. ___"),
        ("______ & ______", "______ & ______"),
        ("_____ is ___ _____?", "_____ is ___ _____?"),
        ("???, ??!", "___, __!"),
        (r"__\/__", "__/__"),
    ],
)
def test_pasted_and_punctuated_boards(typed, board):
    assert read_position(typed).board == board


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        *((t, "_____") for t in ("5", " 5 ", "(5)", "_ _ _ _ _ (5)", "?????(5 letters)")),
        *((t, "____ ___") for t in ("4 3", "4, 3", "____ ___ (4, 3)", "_ _ _ _ _ _ _ (4,3)")),
        *((t, "__-_") for t in ("2-1", "___ (2-1)", "__-_ (3)", "__-_ (4)")),
        ("_a_ __ (5)", "_a_ __"),
        ("__'_ __ (3, 2)", "__'_ __"),
        ("______ 13", "______ 13"),
        ("____ (1999)", "____ (1999)"),
        *(
            (t, "_a_")
            for t in ("﹏ a ﹏", "⬜a⬜", "⬜️🅰️⬜️", "🔵 🇦 🔵", "◯a◯", "▢Ⓐ▢", "#a#", "•Ａ•")
        ),
        (":blue_circle: :regional_indicator_a: :blue_circle:", "_a_"),
        ("c□t", "c_t"),
        ("□a□ / □□", "_a_ __"),
        ("  _   A   _", "_a_"),
        *((t, "_a_") for t in ("C00 C01 C02\n  _   A   _", "C00 C01 C02 _ A _")),
        ("Current Board:\n\nC00 C01 C02\n  _   A   _ \nYou have 6 tries.", "_a_"),
    ],
)
def test_boards_as_games_write_them(typed, board):
    assert read_position(typed).board == board


def test_lengths_and_symbols_that_make_no_sense(cli):
    assert "brackets" in cli.refusal("hint", "_ _ _ _ (5)")
    assert "the board has" in cli.refusal("hint", "⬜a🔵")
    assert reprieve.hint("_____ (2)", words=["rocky (2)"]).candidates == 1


def test_guessed_letters_are_compared_with_the_board_as_it_was_read(cli):
    for board in ("C00 C01 C02\n _ A _", "🔵 🇦 🔵", "_a_ (3 letters)"):
        assert cli.json("hint", board, "--guessed", "a 🇨 e")["missed"] == "ce"


def test_think_of_a_word_reads_its_board_likewise():
    boards = [reprieve.Guesser(shape, listed=True).turn.board for shape in ("_ _ _", "__/__")]
    assert boards == ["___", "__/__"]


@pytest.mark.parametrize("language", ["de", None])
@pytest.mark.parametrize(
    ("word", "typed"), [("Käse", "kaese"), ("Straße", "STRASSE"), ("Feuerlöscher", "feuerloescher")]
)
def test_german_without_its_own_letters(word, typed, language):
    words = reprieve.load_words([word, "x" * len(word)], language=language)
    game = reprieve.RandomSetter(reprieve.load_words([word], language=language))
    assert game.guess(typed)
    assert game.won
    assert reprieve.review(word, [typed], words).result == "won"
    assert reprieve.hint(str(len(word)), words=words, tried=typed).candidates == 1


TITLES = reprieve.WordList.as_spelled(
    ["mr. otter", "what?", "whats", "u.s.a.", "ac/dc", "m*a*s*h", "run, marmot, run!", "r&b"],
    report=Report("titles"),
)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("--. -----", "mr. otter"),
        ("??. ?????", "mr. otter"),
        ("____?", "what?"),
        ("?????", "whats"),
        ("_._._.", "u.s.a."),
        ("__/__", "ac/dc"),
        ("_*_*_*_", "m*a*s*h"),
    ],
)
def test_the_list_tells_punctuation_from_blanks(typed, title):
    assert reprieve.hint(typed, words=TITLES).likeliest == [title]


def test_titles_are_solved_saved_and_shown(cli, tmp_path):
    reprieve.solve(TITLES).strategy.save(saved := tmp_path / "titles.json")
    assert cli.json("verify", saved)["valid"]
    keys = re.findall(r"^\d+\. (\[.*?, \S+\]) (\w) ", cli("show", saved).stdout, re.MULTILINE)
    assert len(keys) > 30
    for key, letter in keys:
        length = ["--length", 5] * key.startswith("[**")
        assert cli.json("show", saved, "--board", key, *length)["letter"] == letter.lower()


def test_every_guess_may_be_listed_in_place_of_the_misses(cli, mixed_file):
    words = "--words", mixed_file
    hint = cli.json("hint", "c__", "--guessed", "C, a, x", *words)
    assert hint == cli.json("hint", "c__", "--missed", "ax", *words)
    for command in ("solve", "openings", "equilibrium"):
        (one,) = cli.json(command, "--board", "c_t", "--guessed", "cta", *words)["results"]
        assert one.get("words", 1) == 1
        assert "a" not in [letter["letter"] for letter in one.get("letters", [])]


@pytest.mark.parametrize(
    ("board", "missed", "letters"),
    [("_ love you", "", "ai"), ("_ see", "a", "i"), ("don'_", "s", "t"), ("_'m here", "", "sti")],
)
def test_a_phrase_may_have_a_word_of_one_letter(board, missed, letters):
    words = ["love", "you", "see", "here", "don", "zaz", "ziti"]
    assert reprieve.hint(board, missed, words).letter in letters
