"""Players of one's own, as functions and as programs."""

import json
import runpy
import shlex
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import NormalDist

import pytest
from conftest import eventually

import reprieve
from reprieve import ReprieveError, ReprieveWarning
from reprieve.system.confidence import interval

EXAMPLES = Path(__file__).parents[2] / "examples"
WORDS = ["cat", "cot", "dog", "hen"]


def in_order(board, missed):
    return next(letter for letter in "catodghen" if letter not in board + missed)


@pytest.fixture
def program(tmp_path):
    """Plays as `in_order`, but first runs `code` for each question. It notes its starts."""

    def write(code="pass"):
        (tmp_path / "bot.py").write_text(
            f"import json, os, sys, time\nprint(os.getpid(), file=open({str(starts)!r}, 'a'))\n"
            "for line in sys.stdin:\n"
            "    board, missed = json.loads(line)['board'], json.loads(line)['missed']\n"
            f"    {code}\n"
            "    print(next(x for x in 'catodghen' if x not in board + missed), flush=True)\n"
        )
        return shlex.join([sys.executable, "-S", str(tmp_path / "bot.py")])

    starts = tmp_path / "starts"
    write.starts = lambda: starts.read_text().split()
    return write


@pytest.mark.parametrize("given", ["", "eo"])
def test_both_examples_score_as_the_player_that_they_copy(word_file, given):
    path = word_file(" ".join(reprieve.load_words().of_length(2)))
    rules = {"length": 2, "given": given, "lives": 4}
    (built_in,) = reprieve.simulate(player="greedy", **rules)
    (function,) = reprieve.simulate(player=runpy.run_path(EXAMPLES / "greedy.py")["guess"], **rules)
    command = shlex.join(["node", str(EXAMPLES / "greedy.js"), str(path)])
    (program,) = reprieve.simulate(player_command=command, **rules)
    assert function == program == built_in == program.greedy
    assert 0 < built_in.won < built_in.games
    assert program.optimal.games - program.optimal.won == reprieve.solve(**rules).cost


def test_the_protocol(program, cli, word_file, tmp_path):
    command = program(f"open({str(tmp_path / 'seen')!r}, 'a').write(line)")
    args = "simulate", "--words", word_file("dog hen"), "--lives", 4, "--player-command", command
    (score,) = cli.json(*args)["results"]
    assert (score["won"], score["misses"], score["faults"], len(program.starts())) == (1, 9, 0, 1)
    assert (score["optimal"]["won"], score["greedy"]["won"]) == (2, 2)
    seen = (tmp_path / "seen").read_text().splitlines()
    assert '{"board": "_o_", "missed": "act", "lives_left": 1}' in seen
    assert '{"board": "he_", "missed": "acdgot", "lives_left": 0}' in seen
    assert cli(*args).stdout.split()[-4:] == ["9.5-90.5%", "0", "100.00%", "100.00%"]


@pytest.mark.parametrize(
    ("code", "reason", "starts"),
    [
        ("print('o', flush=True); continue", "repeated 'o'", 1),
        ("print('?!', flush=True); continue", "nonsense", 1),
        ("print(flush=True); continue", "nonsense", 1),
        ("os.write(1, b'\\xff\\n'); continue", "nonsense", 1),
        ("print('thinking')", "", None),
        ("sys.exit(3)", "exited with status 3", None),
        ("os.kill(os.getpid(), 9)", "died of signal 9", None),
        ("time.sleep(60)", "no answer within", None),
        ("print('x' * 100_000, end='', flush=True)", "a line of more than", None),
    ],
)
def test_a_program_loses_only_the_game_of_its_fault(program, code, reason, starts):
    command = program(f"if board == '_o_': {code}")
    seconds = 1.5 if "sleep" in code else 60
    (score,) = reprieve.simulate(WORDS, player_command=command, lives=9, guess_time=seconds)
    (fault,) = score.faulted
    assert (score.won, score.faults, score.most_misses) == (3, 1, 9)
    assert (fault.word, fault.board, fault.missed) == ("dog", "_o_", "act")
    assert reason in fault.reason
    assert starts in (None, len(program.starts()))
    assert not any(Path("/proc", pid).exists() for pid in program.starts())


def spin():
    while True:
        pass


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda: "a", "repeated 'a'"),
        (lambda: None, "must be text"),
        (lambda: "elephant", "a whole word of 3"),
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (sys.exit, "raised SystemExit"),
        (spin, "no answer within"),
        (lambda: time.sleep(1.5), "no answer within"),
    ],
)
def test_a_function_loses_only_the_game_of_its_fault(act, reason):
    def player(board, missed):
        return act() if board == "_o_" else in_order(board, missed)

    before = set(threading.enumerate())
    with ThreadPoolExecutor() as pool:  # No signal could stop it there.
        (score,) = pool.submit(
            reprieve.simulate, WORDS, player=player, lives=9, guess_time=0.5
        ).result()
    assert (score.won, [fault.word for fault in score.faulted]) == (3, ["dog"])
    assert reason in score.faulted[0].reason
    eventually(lambda: set(threading.enumerate()) <= before, 10)


def test_a_bot_that_never_answers_does_not_hold_up_a_long_list():
    for command, asked in (("sleep 60", 3), ("false", 21)):
        (score,) = reprieve.simulate(length=2, player_command=command, guess_time=0.1)
        assert score.faults == score.games > 21
        if command != "false":  # A busy machine may be slow even to die.
            assert sum("not asked" not in fault.reason for fault in score.faulted) == asked


def test_whole_words():
    def player(board, missed, tried, lives_left):
        assert lives_left == max(2 - len(tried), 0)
        return next(word for word in WORDS if word not in tried).upper()

    (score,) = reprieve.simulate(WORDS, player=player, lives=2)
    assert (score.won, score.misses, score.faults) == (2, 0 + 1 + 2 + 3, 0)
    (score,) = reprieve.simulate(WORDS, player=lambda board, missed: "cat")
    assert (score.won, {fault.reason for fault in score.faulted}) == (1, {"repeated 'cat'"})


def test_a_lost_game_ends_with_no_fault():
    (score,) = reprieve.simulate(WORDS, player=lambda _, missed: "xy"[len(missed)], lives=2)
    assert (score.won, score.misses, score.faults) == (0, 8, 0)
    letters = map(chr, range(0x4E00, 0x9000))
    assert reprieve.simulate(["cat"], player=lambda *_: next(letters))[0].misses == 6 + 64


def test_a_sample_and_its_log(tmp_path):
    def play(seed):
        log = tmp_path / "games.jsonl"
        scores = reprieve.simulate(length=[2, 3], player=in_order, games=30, seed=seed, log=log)
        return scores, list(map(json.loads, log.read_text().splitlines()))

    scores, rows = play(1)
    assert sum(score.games for score in scores) == len({row["word"] for row in rows}) == 30
    (grade,) = reprieve.grade(tmp_path / "games.jsonl").players
    assert (grade.player, grade.won) == ("in_order", sum(score.won for score in scores))
    assert (
        grade.unfinished == sum(score.faults for score in scores) == sum("fault" in r for r in rows)
    )
    assert play(1)[1] == rows != play(2)[1]


def test_a_duel():
    assert reprieve.duel(reprieve.RandomSetter(["cat"]), in_order)
    with pytest.warns(ReprieveWarning, match="repeated 'c'"):
        assert not reprieve.duel(reprieve.RandomSetter(["cat"]), lambda *_: "c")


def test_the_interval_is_wilsons():
    z = NormalDist().inv_cdf(0.975)
    # The ends are the rates p at which |won - games p| = z sqrt(games p (1 - p)).
    for rate in interval(81, 263):
        assert abs(81 - 263 * rate) == pytest.approx(z * (263 * rate * (1 - rate)) ** 0.5)
    assert interval(0, 20) == (0, pytest.approx(z**2 / (20 + z**2)))
    assert interval(20, 20)[1] == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"player_command": "./no-such-bot"}, "cannot run './no-such-bot': no such file"),
        ({"player_command": " "}, "must be a command line"),
        ({"player_command": "'bot"}, "no closing quotation"),
        ({"player_command": "cat", "player": "greedy"}, "not both"),
        ({"player": lambda board: "a"}, r"must take \(board, missed\)"),
        ({"player": in_order, "guess_time": 0}, "more than 0 seconds"),
        ({"player": in_order, "log": "no/such/folder"}, "cannot write"),
        ({"player": 7}, "the player must be"),
        ({"guess_time": 1}, "is for a player of your own"),
        ({"games": 0}, "at least 1"),
    ],
)
def test_bad_requests(options, cause):
    with pytest.raises(ReprieveError, match=cause):
        reprieve.simulate(WORDS, **options)


def test_the_log_never_replaces_the_list(cli, word_file):
    path = word_file("cat")
    args = "simulate", "--words", path, "--player-command", "cat", "--log", path
    assert "would overwrite" in cli.refusal(*args)


def test_a_bot_is_sent_the_clue_and_the_category_without_the_answer(tmp_path):
    (path := tmp_path / "words.csv").write_text("word,clue,category\ncat,A cat purrs,Pets\nox,,\n")
    seen = set()

    def bot(board, missed, clue, category):
        seen.add((clue, category))
        return "cat" if clue else "ox"

    assert [score.won for score in reprieve.simulate(path, player=bot, games=2)] == [1, 1]
    assert seen == {("A ___ purrs", "Pets"), (None, None)}


@pytest.mark.parametrize("player", ["optimal", "greedy", "casual"])
def test_a_built_in_players_log_is_graded_under_its_name(tmp_path, player):
    words, log = sorted(reprieve.load_words().of_length(3))[::40], tmp_path / "log.jsonl"
    rules = {"player": player, "lives": 4, "given": "e", "seed": 1}
    (score,) = reprieve.simulate(words, log=log, name="Ann", **rules)
    assert [score] == reprieve.simulate(words, **rules)
    grades = reprieve.grade(log, words)
    (grade,) = grades.players
    assert (grade.player, grade.games, grade.won) == ("Ann", score.games, score.won)
    assert not any(game.ignored or game.result == "unfinished" for game in grades.games)
    assert grade.wins_given_away == 0 or player != "optimal"
