"""No output replaces an input, a stranger's file, or a better result."""

import gzip
import json
import shlex
import sys

import pytest

import reprieve
from reprieve import MixedStrategy, ReprieveError, ReprieveWarning, Strategy

BOT = f"{shlex.quote(sys.executable)} bot.py"
WRITERS = {
    "strategy": ["solve", "--output"],
    "certificate": ["solve", "--certificate"],
    "equilibrium": ["equilibrium", "--output"],
    "log": ["simulate", "--player-command", BOT, "--log"],
}
HURRIED = "--time-limit", 0, "--no-cache"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("abc\nabd\naef\negh\n")
    (tmp_path / "bot.py").write_text("import sys\nfor line in sys.stdin: print('a', flush=True)")
    return tmp_path


def line(kind, path, *more):
    return [*WRITERS[kind], path, "--words", "words.txt", "--lives", 1, *more]


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize(
    "data",
    [b"my thesis", b'{"word": "cat", "guesses": "cat"}\n', gzip.compress(b"x"), b"\x1f\x8bbroken"],
    ids=["text", "games by hand", "gzip", "broken gzip"],
)
def test_a_strangers_file_needs_overwrite(cli, folder, kind, data):
    (folder / "out").write_bytes(data)
    assert "--overwrite" in cli.refusal(*line(kind, "out"))
    assert (folder / "out").read_bytes() == data
    assert cli(*line(kind, "out", "--overwrite")).returncode == 0
    assert (folder / "out").read_bytes() != data


@pytest.mark.parametrize("kind", WRITERS)
def test_only_its_own_kind_or_an_empty_file_is_replaced(cli, folder, kind):
    (folder / "out.gz").touch()
    assert cli(*line(kind, "out.gz")).returncode == cli(*line(kind, "out.gz")).returncode == 0
    for other in WRITERS.keys() - {kind}:
        assert "--overwrite" in cli.refusal(*line(other, "out.gz"))


@pytest.mark.parametrize("kind", WRITERS)
def test_an_input_is_never_replaced(cli, folder, kind):
    (folder / "soft").symlink_to("words.txt")
    (folder / "hard").hardlink_to("words.txt")
    for name in ["words.txt", "soft", "hard", *["bot.py"] * (kind == "log")]:
        assert "is an input" in cli.refusal(*line(kind, name, "--overwrite"))
    assert (folder / "words.txt").read_text() == "abc\nabd\naef\negh\n"


def test_nor_by_the_library(folder):
    words = reprieve.load_words(reprieve.load_words("words.txt"), exclude="plurals")
    writers = [
        lambda path, **more: reprieve.solve(words, output=path, **more),
        lambda path, **more: reprieve.solve("words.txt", certificate=path, **more),
        lambda path, **more: reprieve.solve(words).strategy.save(path, **more),
        lambda path, **more: reprieve.equilibrium(words, output=path, **more),
        lambda path, **more: reprieve.equilibrium(words).strategy.save(path, **more),
        lambda path, **more: reprieve.simulate(secrets=words, player=max, log=path, **more),
    ]
    for write in writers:
        with pytest.raises(ReprieveError, match="is an input"):
            write("words.txt", overwrite=True)
        with pytest.raises(ReprieveError, match="`overwrite`"):
            write("bot.py")


def test_the_refusal_comes_before_the_search(cli, hard_path):
    assert "--overwrite" in cli.refusal("solve", "--words", hard_path, "--output", "bot.py")


def test_a_later_versions_file_is_left_alone(cli, folder):
    (folder / "out").write_text(json.dumps({"format": "reprieve-strategy", "version": 99}))
    assert "--overwrite" in cli.refusal(*line("strategy", "out"))


@pytest.mark.parametrize("more", [[], ["--overwrite"]])
def test_a_worse_strategy_or_certificate_replaces_no_better_one(cli, folder, more):
    solve = "solve", "--length", 4, "--output", "four", "--certificate", "proof"
    cli(*solve)
    before = (folder / "four").read_bytes(), (folder / "proof").read_bytes()
    done = cli(*solve, *HURRIED, *more)
    assert (done.returncode, "better result for length 4, which is kept" in done.stderr) == (
        0,
        True,
    )
    assert ((folder / "four").read_bytes(), (folder / "proof").read_bytes()) == before


def test_each_length_keeps_its_best_and_another_problem_replaces_it():
    reprieve.solve(length=4, output="out")
    with pytest.warns(ReprieveWarning, match="length 4, which is kept"):
        hurried = reprieve.solve(length=[4, 5], time_limit=0, cache=False, output="out")
    four, five = reprieve.verify("out").results
    assert (four.cost, five.cost) == (1589, hurried.strategy.games[1].cost)
    reprieve.solve(length=4, lives=5, time_limit=0, cache=False, output="out")
    assert Strategy.load("out").goal.lives == 5


def test_a_file_that_only_claims_to_be_better_is_replaced(folder):
    hurried = reprieve.solve(length=4, time_limit=0, cache=False, output="out")
    false = (folder / "out").read_text().replace(f'"cost": {hurried.cost}', '"cost": 1589')
    (folder / "out").write_text(false)
    hurried.strategy.save("out")
    assert reprieve.verify("out").results[0].cost == hurried.cost


def test_a_worse_equilibrium_replaces_no_better_one(cli):
    best = reprieve.equilibrium(length=2, output="out").strategy
    assert cli("equilibrium", "--length", 2, "--output", "out", *HURRIED).returncode == 0
    with pytest.warns(ReprieveWarning, match="which is kept"):
        reprieve.equilibrium(length=2, time_limit=0).strategy.save("out", overwrite=True)
    assert MixedStrategy.load("out").games == best.games
    assert reprieve.verify("out")
