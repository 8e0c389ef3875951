"""Making a lesson, and its script beside the referee."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import needs

import reprieve
from reprieve import Lesson, ReprieveError, ReprieveWarning
from reprieve.game import Goal

PAGE = Path(reprieve.__file__).with_name("page")
FORMATS = Path(__file__).parents[1] / "formats"
SITE = "https://example.org/hangman/"
TYPED = {
    "en": ["New York", "o'clock", "Apollo 13", "café", "co-op", "Mr. Otter"],
    "de": ["Straße", "Bär", "Öl", "Café"],
    "es": ["niño", "pingüino", "canción"],
    "fr": ["cœur", "Noël", "aujourd’hui"],
    "tr": ["Işık", "İzmir"],
    "nl": ["IJsland"],
    "el": ["κόσμος"],
    "ko": ["한글"],
    "hi": ["हिंदी"],
}
_REPLAY = """
import { LessonGame } from "./lesson-game.js";
import { readLesson } from "./lesson-code.js";
const seen = [];
for (const [code, at, guesses] of GAMES) {
  const game = new LessonGame(await readLesson(code));
  game.state.queue = [at];
  seen.push([...guesses].map((one) => {
    if (one === "?") game.mayHint && game.hint();
    else game.guess(one);
    return [game.board, game.livesLeft, game.state.isOver];
  }));
}
console.log(JSON.stringify(seen));"""
_CODES = """
import { resultCode } from "./lesson-code.js";
console.log(JSON.stringify(GAMES.map((one) => resultCode(...one))));"""


def in_node(script, games, folder):
    node = needs(Path(shutil.which("node") or "node"), "Debian's nodejs")
    for name in ("lesson-game.js", "lesson-code.js"):
        shutil.copy(PAGE / name, folder)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "main.js").write_text(script.replace("GAMES", json.dumps(games)))
    return json.loads(subprocess.check_output([node, folder / "main.js"]))


def refereed(goal, word, guesses):
    position = goal.start(word)
    for guess in guesses:
        is_on = goal.result(position) == "unfinished"
        if is_on and guess == "?" and goal.lives_left(position) > 1:
            position = position.after_hint(word)
        elif is_on and guess not in "?" + goal.given + position.board + position.missed:
            position = position.reply(guess, word)
        yield [position.board, goal.lives_left(position), goal.result(position) != "unfinished"]


@pytest.mark.filterwarnings("ignore:the buttons are in English")
def test_the_script_plays_as_the_referee_does(tmp_path):
    dice, games, expected = random.Random(0), [], []
    for language, words in [*TYPED.items()] * 3:
        rules = {"lives": dice.randint(2, 8), "given": dice.choice(["", "e", "ae"])}
        lesson = reprieve.lesson(words, language=language, hints=True, **rules)
        assert [str(word) for word in lesson.words] == words
        for at, (letters, *_) in [*enumerate(lesson.words)] * 5:
            likely = [one for one in letters if one in lesson.keys] * 5
            guesses = "".join(dice.choices([*lesson.keys, *likely, "?", "?"], k=20))
            games.append([lesson.code, at, guesses])
            expected.append(list(refereed(Goal(**rules), letters, guesses)))
    assert in_node(_REPLAY, games, tmp_path) == expected
    assert {"_" in game[-1][0] for game in expected if game[-1][2]} == {True, False}


def test_a_hundred_words_make_a_small_file_that_shows_no_answer(tmp_path):
    words = random.Random(0).sample([w for w in reprieve.load_words() if len(w) > 11], 100)
    (source := tmp_path / "words.txt").write_text(
        "".join(f"{word} - clue {at} of a length that is usual\n" for at, word in enumerate(words))
    )
    lesson = reprieve.lesson(source, path := tmp_path / "lesson.html")
    text = path.read_text().lower()
    assert (len(lesson.words), lesson.picture) == (100, "flower")
    assert path.stat().st_size < 150_000
    assert [word for word in [*words, "that is usual"] if word in text] == []
    assert re.findall(r"(?:src|href)=|\burl\(|import ", text) == []


def test_a_worksheet_has_its_answers_on_a_page_of_their_own(cli, tmp_path):
    (source := tmp_path / "Week 1.csv").write_text("word,clue\nNew York,<b>big</b>\nOtter,An otter")
    sheet = tmp_path / "sheet.html"
    cli.json("lesson", "--words", source, "--given", "e", "--worksheet", "--output", sheet)
    questions, answers = sheet.read_text().split('class="answers"')
    assert ("York" in questions, "otter" in questions.lower()) == (False, False)
    assert (questions.count("<b></b>"), questions.count("<span>e</span>")) == (10, 2)
    assert "&lt;b&gt;big" in questions
    assert sorted(re.findall('auto">([^<]+)</li>', answers)) == ["New York", "Otter"]
    assert re.search(r"\.answers {[^}]*break-before: page", questions)


def test_a_link_holds_the_lesson_and_a_qr_code_is_drawn_of_it(cli, word_file, tmp_path):
    qr = tmp_path / "qr.svg"
    made = cli.json("lesson", "--words", word_file("otter"), "--site", f"{SITE}#teach", "--qr", qr)
    address, code = made["link"].split("#")
    assert (address, str(Lesson.from_code(code).words[0])) == (f"{SITE}lesson.html", "otter")
    assert "<svg" in qr.read_text()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--given", "oter"], "no letter left to guess: change --given"),
        (["--timer", "1"], "the timer"),
        (["--lives", "1", "--hints"], "two or more"),
        (["--qr", "qr.svg"], "--qr needs --site"),
        (["--site", "example.org"], "https://"),
        (["--site", SITE, "--qr", "qr.png"], ".svg"),
        (["--words", "english"], "at most 500 words"),
    ],
)
def test_a_refusal_writes_nothing(cli, word_file, tmp_path, monkeypatch, args, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in cli.refusal(
        "lesson", "--words", word_file("otter"), "--output", "a.html", *args
    )
    assert [path.name for path in tmp_path.iterdir()] == ["words.txt"]


def test_only_a_lesson_is_replaced(word_file, tmp_path):
    words, path = word_file("otter"), tmp_path / "a.html"
    reprieve.lesson(words, path)
    reprieve.lesson(words, path, title="</title><b>")
    assert "<title>&lt;/title&gt;&lt;b&gt;</title>" in path.read_text()
    with pytest.raises(ReprieveError, match="overwrite"):
        reprieve.lesson(words, path, worksheet=True)
    with pytest.raises(ReprieveError):
        reprieve.lesson(words, words, overwrite=True)
    assert words.read_text() == "otter"


def test_the_teacher_is_told_of_a_guessed_language_and_of_rude_words():
    with pytest.warns(ReprieveWarning, match="screen is in de"):
        assert reprieve.lesson(["Straße", "Mädchen", "Schule"]).language == "de"
    with pytest.warns(ReprieveWarning, match="may offend: shit"):
        reprieve.lesson(["ship", "shit"])


def test_version_1_of_a_lesson_still_opens(tmp_path):
    code = (FORMATS / "lesson-1.txt").read_text().strip()
    assert Lesson.from_code(code).words[0] == ("straße", "Straße", "Man geht darauf", "Woche 3")
    assert in_node(_REPLAY, [[code, 0, "ßx"]], tmp_path)[0][-1] == ["____ße", 4, False]


def test_every_code_that_the_script_writes_is_read(tmp_path):
    dice, words = random.Random(0), ["otter", "stoat", "badger", "mole", "hare", "deer", "fox"]
    lesson = reprieve.lesson(words)
    names = sorted(("Zoë", "李明", "a", "🙂" * 20, "o'brien; =1", *("b" * n for n in range(1, 41))))
    outcomes = {name: dice.choices(range(5), k=len(words)) for name in names}
    codes = in_node(_CODES, [[lesson.id, *one] for one in outcomes.items()], tmp_path)
    (path := tmp_path / "codes.txt").write_text("\n".join(codes))
    found = reprieve.grade_class(path, lesson=lesson)
    told = ["", "won", "won with a hint", "won at the second try", "lost"]
    assert found.skipped == []
    assert {
        one.name: [*map(told.index, one.outcomes)] for one in found.lessons[0].pupils
    } == outcomes
