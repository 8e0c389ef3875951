"""Advice for the words that people really choose."""

import itertools
import json
import lzma
import math
import os
import random
import socket
import subprocess
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from conftest import shared_file
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import brute_force

import reprieve
from reprieve import ReprieveError, ReprieveWarning, advise
from reprieve._model import Speller
from reprieve.engine import Job
from reprieve.game import Goal, Position
from reprieve.game.spelling import Spelling
from reprieve.guessers.advisor import LANGUAGES, lexicon, look_ahead, sources
from reprieve.guessers.advisor.belief import Belief, SecretModel
from reprieve.guessers.advisor.columns import Alphabet, Column
from reprieve.guessers.advisor.senses import SENSES

pytestmark = pytest.mark.usefixtures("advising")


def likeliest(*args, **options):
    return [one.word for one in advise(*args, **options).likeliest]


def misses(secret, **options):
    """Of a game that follows the advice."""
    position = Position("".join(mark if mark in " -'" else "_" for mark in secret))
    while letter := advise(position.board.replace(" ", " / "), position.missed, **options).letter:
        assert not position.has_guessed(letter)
        (position,) = position.answers(letter, [secret])
    return len(position.missed)


def test_names_and_phrases_count():
    assert "mexico" in likeliest("_e_i_o", "a")[:5]
    assert likeliest("_ / love / _o_")[0] == "i love you"
    assert likeliest("s_ar / _ars")[0] == "star wars"
    assert likeliest("don'_ / _o_ / _ee", "m")[0].startswith("don't ")
    assert likeliest("r2_2 / uni_")[0][:2] == "r2"


def test_a_phrase_seldom_ends_in_an_article():
    assert not any(phrase.endswith((" the", " and")) for phrase in likeliest("_ / ____ / ___")[:3])


def test_the_letter_model_has_its_share_at_every_move():
    assert 0.001 < advise("_______").unlisted < 0.3
    strange = advise("_rachyxanthosaurus", "e")
    assert (strange.unlisted, strange.likeliest[0].word) == (1, "brachyxanthosaurus")


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(["a", "otter", "it's", "the", "xqzv", "co-op", "b52"]),
        min_size=1,
        max_size=3,
    ),
    st.sets(st.sampled_from("aeiostrxq"), max_size=6),
)
def test_any_position_gets_coherent_advice(words, guessed):
    secret = " ".join(words)
    board = "".join("_" if mark.isalpha() and mark not in guessed else mark for mark in secret)
    position = Position(board, "".join(sorted(guessed - set(secret))))
    advice = advise(board.replace(" ", " / "), position.missed)
    assert (advice.board, advice.missed) == position[:2]
    if Goal().result(position) != "unfinished":
        assert (advice.letter, advice.letters, advice.chance) == (None, [], "_" not in board)
        return
    assert {one.letter for one in advice.letters} == set("abcdefghijklmnopqrstuvwxyz") - guessed
    assert (advice.letter, advice.chance) == (advice.letters[0].letter, advice.letters[0].chance)
    assert all(0 <= one.chance <= advice.chance < 1 and 0 <= one.hit <= 1 for one in advice.letters)
    secrets = {one.word: one.probability for one in advice.likeliest}
    assert position.candidates(secrets) == list(secrets)
    assert list(secrets.values()) == sorted(secrets.values(), reverse=True)
    assert sum(secrets.values()) <= 1.02  # The letter model's total is from a sample.
    for one in advice.letters:
        assert one.hit >= sum(p for word, p in secrets.items() if one.letter in word) - 0.02
    assert 0.999 < sum(one.hit for one in advice.letters) <= board.count("_") + 1e-6


def test_a_phrases_hits_are_the_sums_over_its_readings():
    secrets = SecretModel(
        lexicon.lexicon_of(Spelling("en"), float, cache=True), reprieve.WordList([]), None
    )
    belief = secrets.at(Position("i_ i_ _n", "e"), 20_000)
    assert sum(belief.likeliest.values()) == pytest.approx(1, abs=1e-6)
    for number, letter in enumerate(secrets.alphabet.letters, 1):
        holders = sum(p for phrase, p in belief.likeliest.items() if letter in phrase)
        assert belief.hits[number] == pytest.approx(holders, abs=1e-6)


def test_the_users_words_are_the_likeliest_but_not_the_only_ones():
    own = {"xerxo": 1, "qebab": 3, "sea stoat": 1}
    assert likeliest("_e___", words=own)[:2] == ["qebab", "xerxo"]
    assert likeliest("___ / _____", words=own)[0] == "sea stoat"
    assert misses("garden", words=own) < 6
    assert likeliest("____", words=["ёжик", "мышь"])[:2] == ["мышь", "ёжик"]
    assert misses("ёжик", words=["ёжик", "мышь"]) <= 1


@pytest.mark.parametrize(
    ("board", "clue", "secret"),
    [
        ("______", "animals", "monkey"),
        ("______", "Countries", "brazil"),
        pytest.param(
            *("_____", "You use it to cut bread.", "knife"),
            marks=pytest.mark.xfail(reason="Foods come first, and knife has 1.998%", strict=True),
        ),
        ("___", "barks and wags its tail", "dog"),
    ],
)
def test_a_clue_favours_related_words(board, clue, secret):
    def chance(**options):
        return sum(
            one.probability for one in advise(board, **options).likeliest if one.word == secret
        )

    assert chance(clue=clue) > max(2 * chance(), 0.02)


def test_a_clue_is_not_its_own_answer():
    assert "animal" not in likeliest("______", clue="animals")


@pytest.mark.parametrize("clue", ["zxqvk 123 !!", "the", "猫"])
def test_a_meaningless_clue_changes_nothing_and_says_so(clue, cli):
    with pytest.warns(ReprieveWarning, match="means nothing"):
        found = advise("_a__e_", clue=clue)
    assert asdict(found) == asdict(advise("_a__e_")) | {"clue_understood": False}
    assert "means nothing" in cli("advise", "_a__e_", "--clue", clue).stderr


def test_a_misleading_clue_loses_no_easy_game():
    secrets = ["telephone", "elephant", "yesterday", "mountain", "chocolate", "teacher", "orange"]
    for secret, clue in itertools.product(secrets, ["chemical elements", "capital cities"]):
        assert misses(secret) <= 2
        assert misses(secret, clue=clue) < 6


@pytest.mark.parametrize("lives", [1, 2, 3])
def test_the_look_ahead_is_exact_where_the_belief_is_whole(lives):
    source = random.Random(lives)
    words = sorted(source.sample(list(reprieve.load_words().of_length(3)), 25))
    weights = dict.fromkeys(words, 1)
    belief = Belief(0, np.zeros(64), dict.fromkeys(words, 1 / 25), 0)
    hits = {letter: sum(letter in word for word in words) / 25 for letter in "aeotp"}
    found = look_ahead.outlook(Job(goal=Goal(lives=lives)), Position("___"), belief, hits).after
    for letter in hits:
        assert found[letter] == pytest.approx(1 - brute_force(weights, "wins", lives, letter) / 25)


def test_it_plays_for_the_win_and_not_for_the_next_hit():
    advice = advise("___", words=["qbc", "qbd", "qxf", "xgh"], lives=1)
    assert (advice.letter, max(advice.letters, key=lambda one: one.hit).letter) == ("x", "q")


def test_the_same_advice_in_another_process_and_on_another_instruction_set(command):
    args = command("advise", "_e__e_ / __e", "--missed", "a", "--clue", "food", "--json")
    environment = os.environ | {"REPRIEVE_PORTABLE": "1", "OPENBLAS_CORETYPE": "Nehalem"}
    found = json.loads(subprocess.check_output(args, env=environment))
    assert found.pop("provenance")["list_sha256"] is None
    assert found == asdict(advise("_e__e_ / __e", "a", clue="food"))


@pytest.mark.filterwarnings("ignore:the clue .H2O. means nothing")
def test_a_cell_of_the_docs_table_recomputes():
    lines = shared_file("secrets/clues.txt").read_text("utf-8").splitlines()[::5]
    games = [line.split("\t") for line in lines]
    docs = (Path(__file__).parents[2] / "docs/advice.md").read_text("utf-8")
    row = docs.partition("<!-- parts -->")[2].partition("| clues |")[2].split("|")
    for column, has_clue in ((0, True), (6, False)):
        won = sum(misses(secret, clue=clue * has_clue) < 6 for secret, clue in games)
        assert row[column].strip() == f"{won / len(games):.1%}"


def test_the_command(cli, word_file):
    shown = cli("advise", "_E_I_O", "--missed", "a").stdout
    assert "Chance to win: about" in shown
    assert not any(word in shown for word in ("proved", "optimal", "best"))
    assert "the game is won" in cli("advise", "cat").stdout
    assert cli.json("advise", "___", "--words", word_file("qzx"))["likeliest"][0]["word"] == "qzx"
    assert "need --words" in cli.refusal("advise", "___", "--weighted")
    assert "objective wins" in cli.refusal("advise", "___", "--objective", "misses")
    hinted = cli("hint", "_e_i_o", "--missed", "a").stdout
    assert "100.00% (proved best), if the word is listed" in hinted
    assert hinted.endswith("reprieve advise _e_i_o --missed a\n")


def test_a_simulation_plays_the_advice():
    secrets = ["mexico", "kenya", "zelda", "iphone", "gandalf", "tokyo", "pikachu", "iraq"]
    scores, each = reprieve.simulate(player="advisor", secrets=secrets), list(map(misses, secrets))
    assert sum(score.won for score in scores) == sum(count < 6 for count in each) >= 6
    assert sum(score.misses for score in scores) >= sum(each)  # It plays lost games to the end.


def test_think_of_a_word_that_is_on_no_list():
    guesser = reprieve.Guesser(6, clue="countries")
    while letter := guesser.turn.letter:
        guesser.answer([at for at, own in enumerate("mexico", 1) if own == letter])
        assert not guesser.doubtful
    assert guesser.turn.result == "won"
    guesser = reprieve.Guesser(9)
    guesser.answer([1, 2, 3, 5, 7, 8], "q")
    assert guesser.doubtful


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"clue": 3}, "`clue` must be text"),
        ({"clue": "a" * 1001}, "up to 1,000"),
        ({"language": "ja"}, "language for advice must be one of"),
        ({"language": ""}, "ISO 639"),
        ({"lives": 0}, "lives"),
        ({"board": None}, "must be text"),
        ({"board": "c~"}, "the board has"),
        ({"missed": "abdefghijklmnopqrsuvwxyz", "lives": 30}, "every letter"),
        ({"words": [chr(0x4E00 + number) for number in range(40)]}, "too many letters"),
    ],
)
def test_bad_input(options, cause):
    with pytest.raises(ReprieveError, match=cause):
        advise(**{"board": "c_t"} | options)


@pytest.mark.parametrize(
    "board", ["_" * 64, ("_" * 63 + "/") * 8, "_ / " * 200 + "_", "ж__", "'_'", "1_"]
)
def test_extreme_boards(board):
    assert advise(board).letter.isalpha()


def test_german_is_prepared_offline_with_its_own_letters(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    reports = []
    lexicon._recent.clear()  # Another test may have prepared it.
    assert advise("stra_e", language="de", progress=reports.append, cache=False).letter == "ß"
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == (0, 1)
    advice = advise("K_SE", language="de-AT")
    assert (advice.likeliest[0].word, advice.letter) == ("käse", "ä")
    assert {one.letter for one in advice.letters} > set("äöüß")
    folded = reprieve.load_words(["Käse"], language="de", accents="fold")
    assert "ä" not in [one.letter for one in advise("k_se", words=folded).letters]


def test_every_language_of_wordfreq_with_an_alphabet_is_known():
    import wordfreq

    assert set(wordfreq.available_languages()) - set(LANGUAGES) == {"ja", "ko", "zh"}
    with lzma.open(SENSES, "rt", encoding="utf-8") as rows:
        assert {row.partition("\t")[0] for row in rows} == {*LANGUAGES, "*"}


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_is_played_in_its_own_letters(language):
    things = {
        entry
        for one in sources.senses_of(language, {})
        if one.kind == "emoji"
        for entry in one.entries
    }
    words = sorted(set(map(Spelling(language).apply, things)))
    letters = lexicon.lexicon_of(Spelling(language), float, cache=False).letters
    assert set(letters) >= set(Spelling(language).conventions.own_letters)
    playable = [word for word in words if len(word) >= 6 and set(word) <= set(letters + " ")]
    secrets = random.Random(0).sample(playable, 30)
    assert sum(misses(word, language=language, cache=False) < 6 for word in secrets) >= 24


@given(st.sets(st.text("abcd", min_size=1, max_size=4), min_size=1), st.data())
def test_rows_fit_a_board_as_the_rules_say(words, data):
    secret = data.draw(st.sampled_from(sorted(words)))
    position, alphabet = Position("_" * len(secret)), Alphabet("abcd")
    for letter in data.draw(st.sets(st.sampled_from("abcd"))):
        (position,) = position.answers(letter, [secret])
    same = [word for word in words if len(word) == len(secret)]
    column, _ = Column.of(alphabet.encode(same, len(secret)), *np.ones((2, len(same))))
    fits = column.fitting(alphabet.pattern(position.board), alphabet.mask(position.guessed))
    assert alphabet.decode(fits.rows, position.board) == sorted(position.candidates(words))


def test_the_spellers_masses_add_up_to_the_chances_of_all_spellings():
    speller = Speller.learn(b"\0\1\2\3\0\1\1\2\0\3\2\0\2\3\1\1\0", 3, 3)
    _, chances, masses = speller.spell(bytes(6), b"\1\2\3", 1000)
    assert len(np.frombuffer(chances)) > 600
    assert np.frombuffer(masses).sum() == pytest.approx(np.frombuffer(chances).sum(), rel=1e-3)
    sampled = np.frombuffer(speller.spell(bytes(6), b"\1\2\3", 60)[2])
    assert len(sampled) < 200
    assert sampled.sum() == pytest.approx(np.frombuffer(chances).sum(), rel=0.1)


def test_the_chances_of_all_single_words_add_up_to_one():
    english = lexicon.lexicon_of(Spelling("en"), float, cache=True)
    secrets = SecretModel(english, reprieve.WordList([]), None)
    total = sum(math.exp(secrets.at(Position("_" * n), 1).log_chance) for n in range(1, 65))
    for column in map(english.column, range(1, 65)):  # Those with an apostrophe fit no blank board.
        space, hyphen, apostrophe = (
            (column.rows == code).any(1) for code in secrets.alphabet.pattern(" -'")
        )
        total += float(column.chance[apostrophe & ~space & ~hyphen].sum())
    assert total == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("board", ["_" * 65, "a / " + "_" * 65])
def test_a_word_past_the_limit_is_refused(cli, board):
    for command in ("advise", "hint"):
        assert "at most 64 letters, and this has 65" in cli.refusal(command, board)
