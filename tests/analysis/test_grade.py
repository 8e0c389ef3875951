"""Files of games, and the values of many positions."""

import gzip
import hashlib
import json
import random
import subprocess
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judge import brute_force, objectives, weighted_words

import reprieve
from reprieve import ReprieveError

WORDS = ["cat", "cot", "cut", "dog", "hen", "pen"]
ROWS = [("cat", ["c", "a", "t"], "Ann"), ("hen", ["e", "pen", "hen"], "Zoë")]
LINES = "".join(
    json.dumps(dict(zip(("word", "guesses", "player"), row, strict=True))) + "\n" for row in ROWS
)
CSV = 'word,guesses,player\ncat,cat,Ann\nhen,"e,pen,hen",Zoë\n'


def games_of(grades):
    return [(one.word, [guess.letter for guess in one.guesses], one.player) for one in grades.games]


@pytest.fixture
def graded(tmp_path):
    def grade(data):
        (tmp_path / "games").write_bytes(data.encode() if isinstance(data, str) else data)
        return reprieve.grade(tmp_path / "games", WORDS)

    return grade


def test_workers_agree_with_review(advising):
    dice, rows, tallies = random.Random(0), [], []
    for word in [*dice.choices(list(reprieve.load_words().of_length(3)), k=70), "zoq"]:
        guesses = dice.sample([*"aeiotsrnpd", "the", word], 9)
        rows.append((word, guesses + guesses[:1], dice.choice("xy")))
    rules = {"lives": 4, "given": "u"}
    grades = reprieve.grade(rows, threads=2, progress=lambda *tally: tallies.append(tally), **rules)
    assert [(game.line, game.player) for game in grades.games] == [
        (line, row[2]) for line, row in enumerate(rows, 1)
    ]
    for game, (word, guesses, _) in zip(grades.games, rows, strict=True):
        assert asdict(reprieve.review(word, guesses, **rules)).items() <= asdict(game).items()
    assert [game.listed for game in grades.games] == [True] * 70 + [False]
    assert sorted((one.unlisted, one.proved) for one in grades.players) == [(0, True), (1, False)]
    assert tallies[-1] == (71, 71)


def test_no_advisor_is_prepared_for_words_that_it_cannot_judge(cache_folder):
    grades = reprieve.grade([("дом", "окдм")] * 200, ["кот", "кит"], threads=2, memory="2G")
    assert [game.added for game in grades.games] == [True] * 200
    assert not cache_folder.with_name("reprieve-advisor").exists()


def test_over_every_word_there_is_no_luck(tmp_path):
    def careless(board, missed):
        return next(letter for letter in "tenoacudghp" if letter not in board + missed)

    def perfect(board, missed):
        return reprieve.hint(board, missed, WORDS, lives=2).letter

    def quitter(board, missed):
        return "" if board + missed != "___" else "z"

    most = len(WORDS) - reprieve.solve(WORDS, lives=2).cost
    for player in (careless, quitter, perfect):
        (score,) = reprieve.simulate(WORDS, player=player, lives=2, log=tmp_path / "log")
        (grade,) = reprieve.grade(tmp_path / "log", WORDS, lives=2).players
        assert (grade.games, grade.won, grade.interval) == (6, score.won, score.interval)
        assert (grade.expected_wins, grade.luck) == pytest.approx((most, 0))
        assert grade.wins_given_away == pytest.approx(most - score.won)
        assert (grade.best_share == 1) == (grade.chance_lost == 0) == (player is perfect)


def test_a_lucky_blunder():
    words = ["ab", "ac", "ad", "ae"]  # With 2 lives, two of the four can be won.
    (grade,) = reprieve.grade([("ab", "zba"), ("ab", "ab")], words, lives=2).players
    assert (grade.won, grade.expected_wins, grade.wins_given_away, grade.luck) == (2, 1, 0.25, 1.25)
    assert (grade.chance_lost, grade.best_share) == (0.25 / 5, 4 / 5)
    assert grade.given_away_margin == pytest.approx(1.96 * 0.25, abs=1e-4)


@pytest.mark.parametrize(
    "data",
    [
        LINES,
        LINES.replace('"', "'").replace("}", ",}"),
        CSV,
        CSV.replace("ë", "e\u0308"),
        "\ufeff" + CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r").encode("utf-16"),
        gzip.compress(LINES.encode(), mtime=0),
        "# two games\n\n" + LINES.replace("\n", ",\n\n"),
        json.dumps(list(map(json.loads, LINES.splitlines()))),
        json.dumps({"games": list(map(json.loads, LINES.splitlines()))}, indent=1),
        "\n".join(json.dumps(json.loads(line), indent=1) for line in LINES.splitlines()),
        "sep=;\nWord and guesses;;\n;;\nWord;Guesses;Player\nCAT;C A T;Ann\n;;\nHEN;E,PEN,HEN;Zoë",
        "id\tmodel\tSecret word\tguesses\n1\tAnn\tcat\tcat\n2\tZoë\then\te pen hen\n",
        "player, word, guesses,,\nAnn, cat, c,a,t\nplayer, word, guesses,,\nZoë, hen, e,pen,hen\n",
        ",word,guesses,player\n0,cat,\"['c', 'a', 't']\",Ann\n1,hen,\"['e', 'pen', 'hen']\",Zoë\n",
        'word,note,guesses,player\ncat,"two\nlines","c,a,t" ,Ann\nhen,,e;pen;hen,Zoë\n',
    ],
)
def test_files_as_people_save_them(graded, data):
    grades = graded(data)
    assert (games_of(grades), grades.skipped) == (ROWS, [])


@pytest.mark.parametrize(
    ("good", "bad", "reason"),
    [
        (LINES, '{"word": "cat", "guesses": [', "not JSON"),
        (LINES, "[" * 100_000 + "1", "not a JSON object"),
        (LINES, '{"a": ' * 100_000, "too deep"),
        (LINES, '{"word": "cat", "guesses": null}', "no guesses"),
        (LINES, '{"word": 7, "guesses": "a"}', "the word must be text"),
        (LINES, '{"word": "cat", "guesses": 1}', "must be text"),
        (LINES, '{"word": "cat", "guesses": "a", "player": []}', "must be a name"),
        (LINES, "\0" * 300, "not JSON"),  # As a crash leaves in a log.
        (CSV, "\0" * 300, "no guesses"),
        (CSV, 'cat,"c,a,Ann', "quotation marks"),
        (CSV, "cat,c,a,Ann", "more cells"),
        (CSV, "cat,4,Ann", "'4'"),
        (CSV, "cat,,Ann", "no guesses"),
        (CSV, "cat", "no guesses"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_one_bad_row_is_reported_and_the_rest_are_graded(graded, good, bad, reason):
    *top, last = good.splitlines()
    grades = graded("\n".join([*top, bad, last]))
    assert (games_of(grades), [row.line for row in grades.skipped]) == (ROWS, [len(top) + 1])
    assert reason in grades.skipped[0].reason


def test_names_that_look_alike_stay_apart():
    with pytest.warns(reprieve.ReprieveWarning, match=r"'Ann' and 'ANN\.' are graded as two"):
        grades = reprieve.grade([("cat", "c", name) for name in ("Ann", "ANN.", " Ann")], WORDS)
    assert [one.games for one in grades.players] == [2, 1]


def test_the_command(cli, word_file, tmp_path):
    path, words = tmp_path / "games.csv", ("--words", word_file(" ".join(WORDS)))
    path.write_bytes(f"{CSV}cat,4,Ann\ndog,dogs,\x1b[2J\n".encode("cp1252"))
    args = "grade", path, *words, "--encoding", "cp1252"
    found = cli.json(*args)
    assert found["games"][1]["guesses"] == cli.json("review", "hen", "e,pen,hen", *words)["guesses"]
    assert [(one["player"], one["won"]) for one in found["players"][:2]] == [("Ann", 1), ("Zoë", 1)]
    assert [row["line"] for row in found["skipped"]] == [4]
    done = cli(*args, "--reviews")
    assert "Line 3: Zoë on hen, won" in done.stdout
    assert "\x1b" not in done.stdout
    assert "skipped line 4" in done.stderr
    assert "first on line 5" in done.stderr
    for text, cause in (("", "is empty"), ("cat,cat", "headings"), ("word,guesses", "no game")):
        path.write_text(text)
        assert cause in cli.refusal("grade", path)


@given(weighted_words(12, 5), objectives, st.integers(1, 3))
def test_values_are_those_of_brute_force(weights, objective, lives):
    weights = {word: weight + 1 for word, weight in weights.items()}
    goal, blank = reprieve.Goal(objective, lives), "_" * len(min(weights))
    (found,) = reprieve.values([blank], weights, objective=objective, lives=lives)
    costs = {one: brute_force(weights, objective, lives, one) for one in set("".join(weights))}
    total = sum(weights.values())
    assert found.values == {letter: goal.score(cost, total) for letter, cost in costs.items()}
    assert set(found.best) == {one for one in costs if costs[one] == min(costs.values())}
    assert found.proved


def test_values_by_the_rules_of_each_row():
    rows = [("c_t", "z"), {"board": "c_t", "lives_left": 1}, ("c_t", "", None, ["cot"]), "zz_"]
    found = list(reprieve.values(rows, WORDS, lives=3, given="h"))
    assert [(one.missed, one.lives_left, one.candidates) for one in found] == [
        *(("z", 2, 3), ("", 1, 3), ("", 2, 2), ("", 3, 0))
    ]
    assert [one.values.get("a") for one in found] == [*map(pytest.approx, (2 / 3, 1 / 3, 1)), None]
    with pytest.raises(ReprieveError, match="position 2: the game is over"):
        list(reprieve.values(["c_t", "cat"], WORDS))


def test_a_program_can_take_turns_with_values(command, word_file):
    args = command("values", "-", "--words", word_file(" ".join(WORDS)), "--lives", 1)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(args, text=True, **pipes) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert ask('{"board": "_en"}')["best"] == "hp"
        assert ask("{")["line"] == 2
        assert ask('{"board": "c_t"}')["best"] == "aou"
    assert process.returncode == 0


def alphabetical(board, missed):
    return next(letter for letter in "abcdefghijklmnopqrstuvwxyz" if letter not in board + missed)


def test_a_log_brings_its_own_rules(cli, tmp_path):
    logs, rules = [], [{"lives": 20}, {"lives": 3, "given": "aeiou"}]
    for number, chosen in enumerate(rules):
        logs.append(log := tmp_path / f"{number}.jsonl")
        (score,) = reprieve.simulate(length=2, player=alphabetical, log=log, **chosen)
        (player,) = cli.json("grade", log)["players"]
        assert (player["won"], player["luck"]) == (score.won, pytest.approx(0, abs=1e-9))
        assert player["expected_wins"] == pytest.approx(score.optimal.won)
    rows = [json.loads(line) for log in logs for line in log.read_text().splitlines()]
    assert (rows[0]["lives"], rows[-1]["given"]) == (20, "aeiou")
    apart = sum(reprieve.grade(log).players[0].expected_wins for log in logs)
    assert reprieve.grade(rows).players[0].expected_wins == pytest.approx(apart)
    assert "played with lives 20" in cli.refusal("grade", logs[0], "--lives", 6)


def test_a_log_of_another_list_is_refused(cli, word_file, tmp_path):
    words, log = word_file("at ax ox"), tmp_path / "log.jsonl"
    reprieve.simulate(words, player=alphabetical, log=log)
    digest = json.loads(log.read_text().splitlines()[0])["list_sha256"]
    assert digest == hashlib.sha256(b"at\nax\nox\n").hexdigest()
    assert "another list" in cli.refusal("grade", log)
    with pytest.raises(reprieve.ReprieveError, match="other weights"):
        reprieve.grade(log, {"at": 9, "ax": 1, "ox": 1})
    assert len(reprieve.grade(log, ["OX", "at", "ax"]).games) == 3
