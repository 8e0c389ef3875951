"""Offensive words stay in the sums, but are neither shown nor dealt."""

import codecs
import json
import random
import re
import string
import tomllib
from pathlib import Path

import pytest
from conftest import needs_module

import reprieve
from reprieve import ReprieveError
from reprieve.game import Spelling
from reprieve.guessers.advisor import LANGUAGES
from reprieve.play import word_choice
from reprieve.service.games import new_game
from reprieve.service.request import Request
from reprieve.words.censor import OFFENSIVE, is_offensive

SLUR = codecs.decode("avttre", "rot13")
RUDE = ["fuck", "shit", "cunt"]
FILLER = [
    f"{a}{b}{c}{a}{b}" for a in "bdg" for b in string.ascii_lowercase for c in "aeiouylmnrstw"
]


def words_in(text):
    return set(re.findall(r"\w+", text.lower()))


@pytest.mark.parametrize(
    ("language", "offensive", "harmless"),
    [
        (
            "en",
            codecs.decode("qntb jbtf lvq qnexvr pbbyvr tlccrq cvpxnavaal fdhnj unysoerrq", "rot13"),
            "scunthorpe assassin classic cocktail shiitake snigger grape therapist con peacock",
        ),
        (
            "de",
            "votze fotzen Arschlöcher scheiße scheisse Negerkuss fucking",
            "dick marsch kekse sextett",
        ),
        ("es", "putas gilipollas coño cabrones mierda", "cono negro pollo computadora martillo"),
        ("fr", "enculés putain bite pédé salopes", "cône douche retard queue salopette"),
        ("it", "cazzo stronzi puttane", "pesce regina cazzuola stronzio"),
        ("nl", "klootzakken hoeren kut", "kunt honger asbak negeren"),
        ("pl", "kurwami pierdolony chuj", "jajko buzi"),
        ("pt", "caralho buceta", "cerveja aranha"),
        ("ru", "хуйня пиздец блядь", "хлеб рубля команда"),
        ("sv", "knullade fittan", "slut fart sex fick"),
        ("tr", "orospular siktir", "sikke"),
        ("ko", "씨발", "수달"),
    ],
)
def test_the_filter(language, offensive, harmless):
    def flagged(words):
        return [word for word in words if is_offensive(Spelling(language).apply(word), language)]

    assert flagged([*offensive.split(), *harmless.split()]) == offensive.split()


def test_phrases():
    assert all(is_offensive(one, "en") for one in ("holy shit", "porch monkey!", "a blow job"))
    assert not any(is_offensive(one, "en") for one in ("moby dick", "sperm whales", "sea otter"))


def test_every_language_of_the_advisor_has_the_labelled_words():
    labels = Path(__file__).parents[2] / "scripts/labels/offensive.toml"
    labels, data = tomllib.loads(labels.read_text()), json.loads(OFFENSIVE.read_bytes())
    for language in LANGUAGES:
        own = labels[language]
        assert data["roots"].get(language, []) == own.get("roots", "").split()
        for word in f"{own.get('more', '')} {own.get('exact', '')}".split():
            assert is_offensive(word.replace("_", " "), language), (language, word)


def test_a_hint_hides_words_and_keeps_its_values(cli):
    shown, whole = (cli.json("hint", "_igger", *more) for more in ([], ["--uncensored"]))
    assert SLUR in whole["likeliest"]
    assert shown == whole | {"likeliest": [w for w in whole["likeliest"] if w != SLUR], "hidden": 1}
    assert reprieve.hint("_igger").hidden == 1
    assert SLUR in reprieve.hint("_igger", uncensored=True).likeliest
    assert SLUR in reprieve.Solver(uncensored=True).hint("_igger").likeliest


def test_advice_hides_words_and_keeps_its_values(advising):
    shown, whole = reprieve.advise("_igger"), reprieve.advise("_igger", uncensored=True)
    assert SLUR in {one.word for one in whole.likeliest} - {one.word for one in shown.likeliest}
    assert (shown.letters, shown.hidden > 0, whole.hidden) == (whole.letters, True, 0)


@pytest.mark.parametrize("more", [[], ["--words", "everyday"]])
def test_advice_can_take_the_setter_to_be_decent(advising, cli, more):
    def hit(*flags):
        advice = cli.json("advise", "fu_k", *more, *flags)
        return next(one["hit"] for one in advice["letters"] if one["letter"] == "c")

    assert hit("--exclude", "offensive") < 0.01 < 0.1 < hit()


@pytest.mark.parametrize(
    "line",
    [
        "advise _igger",
        "advise fu__/_ou",
        "hint _uck",
        "hint fuck_____",
        "hint _uck/_hit",
        "hardest --length 4",
        "solve --length 4 --given hist",
        "words --exclude offensive",
        "equilibrium --board _uck --lives 1",
        "show {fixed} --board _uck --missed {missed}",
        "hint _uck --strategy {mixed}",
        "show {mixed}",
        "hardest --strategy {fixed}",
    ],
)
def test_no_command_volunteers_one(advising, cli, tmp_path, line):
    files = {"fixed": tmp_path / "fixed", "mixed": tmp_path / "mixed", "missed": "z"}
    reprieve.solve(board="_uck", missed="z", lives=2, output=files["fixed"])
    reprieve.equilibrium(board="_uck", lives=1, output=files["mixed"])

    def offensive(*flags):
        done = cli(*line.format(**files).split(), *flags)
        assert done.returncode == 0, done.stderr
        found = words_in(done.stdout + done.stderr) - words_in(line)
        return [word for word in found if "_" not in word and is_offensive(word, "en")]

    assert offensive() == offensive("--json") == []
    assert offensive("--json", "--uncensored")


def test_a_printed_strategy_leaves_out_the_boards_that_spell_one(tmp_path):
    strategy = reprieve.solve(["duck", "luck", *RUDE], lives=1, output=tmp_path / "saved").strategy
    for text in (
        strategy.to_text(),
        strategy.to_dot(9),
        reprieve.Strategy.load(tmp_path / "saved").to_text(),
    ):
        assert not re.search("(?i)fuck|.hit|s.it|sh.t|shi.|.unt|c.nt|cu.t|cun.", text)
    assert "5 words (3 hidden)" in strategy.to_text()
    assert words_in(strategy.to_text(uncensored=True)) > set(RUDE)
    assert words_in((tmp_path / "saved").read_text()) > set(RUDE)


def test_what_was_typed_or_listed_stays_whole(cli):
    assert SLUR in cli("words", "--list", "--length", 6).stdout.split()
    assert cli.json("review", "shit", "shit")["word"] == "shit"


def test_hardest_fills_its_list():
    words = reprieve.hardest(length=3, top=100)
    whole = reprieve.hardest(length=3, top=100 + words.hidden, uncensored=True)
    assert (len(words), words.hidden > 0) == (100, True)
    assert words == [one for one in whole if not is_offensive(one.word, "en")]


def test_a_list_with_no_language_is_hidden_in_any():
    german = ["fotze", "katze", "mütze", "hitze"]
    assert reprieve.hint("__tze", words=german).likeliest == ["hitze", "katze", "mütze"]
    assert reprieve.hint("_ite", words=["bite", "kite", "site"]).hidden == 0
    swedish = reprieve.load_words(["slut", "slit"], language="sv")
    assert reprieve.hint("sl_t", words=swedish).hidden == 0


def test_doubts_and_faults():
    guesser = reprieve.Guesser("_uck", reprieve.Solver(["duck", "fuck"]), listed=True)
    guesser.answer([1], "z")
    assert [(one.words, one.hidden) for one in guesser.turn.doubts] == [(["duck"], 1)]
    (score,) = reprieve.simulate(["duck", "fuck"], player=lambda board, missed: "?")
    assert (score.faults, [one.word for one in score.faulted], score.hidden) == (2, ["duck"], 1)


def lose(game):
    while not game.over:
        game.guess(
            next(one for one in "zqxjvwyabdegl" + "fuckshitn" if not game.position.has_guessed(one))
        )
    return game.word


SETTERS = [reprieve.RandomSetter, reprieve.FairSetter, reprieve.HardSetter, reprieve.CheatingSetter]


@pytest.mark.parametrize("setter", SETTERS)
@pytest.mark.parametrize("language", [None, "de"])
def test_a_list_of_1000_is_screened(setter, language):
    def dealt(size, **options):
        words = reprieve.load_words([*RUDE, "puma", *FILLER][:size], language=language)
        return {lose(setter(words, 4, seed=seed, **options)) for seed in range(12)}

    assert dealt(1000) == {"puma"}
    assert dealt(999) & set(RUDE)
    assert dealt(1000, uncensored=True) & set(RUDE)


@pytest.mark.parametrize("setter", SETTERS)
@pytest.mark.parametrize("words", ["english", "everyday"])
@pytest.mark.parametrize("board", ["suici_e", "con_om", "mur_er", "cocai_e", "fu_ker"])
def test_a_built_in_list_is_fit_for_school(setter, words, board):
    with pytest.raises(ReprieveError, match="`uncensored` deals them"):
        setter(words, board=board)
    assert setter(words, board=board, uncensored=True).board == board


def test_a_part_of_a_list_is_screened_as_the_whole_is():
    no_plurals = reprieve.load_words(reprieve.load_words(), exclude="plurals")
    assert "condom" in word_choice.held_back(no_plurals, 6)
    with pytest.raises(ReprieveError, match="held back"):
        new_game(Request(no_plurals.only(RUDE), seed=0), "cheating")


def test_the_cheat_does_not_change_to_one():
    game = reprieve.CheatingSetter(board="_uck", lives=20, seed=0)
    for letter in "bdghlmprstyf":
        if not game.over:
            game.guess(letter)
    assert game.won
    assert game.word != "fuck"


def test_a_mixed_strategys_setter():
    strategy = reprieve.equilibrium(board="_uck", lives=1).strategy

    def dealt(**options):
        return {reprieve.EquilibriumSetter(strategy, seed=n, **options)._secret for n in range(150)}

    assert dealt(uncensored=True) - dealt() == {"fuck", "suck"}


@pytest.mark.parametrize("setter", ["random", "fair", "hard", "cheating"])
def test_gymnasium(setter):
    needs_module("gymnasium")
    from reprieve.gym import HangmanEnv

    def dealt(**options):
        env = HangmanEnv([*RUDE, "puma", *FILLER], 4, setter=setter, **options)
        return {(env.reset(seed=seed), lose(env._game))[1] for seed in range(12)}

    assert dealt() == {"puma"}
    assert dealt(uncensored=True) & set(RUDE)


def test_words_points_them_out_in_a_short_list(cli, word_file):
    short = word_file("otter shit classic")
    assert "Offensive:     setters will deal shit\n" in cli("words", "--words", short).stdout
    assert cli.json("words", "--words", short)["offensive"] == ["shit"]
    long = word_file(" ".join([*RUDE, *RUDE, *random.Random(0).sample(FILLER, 1000)]))
    assert words_in(cli("words", "--words", long).stdout).isdisjoint(RUDE)
