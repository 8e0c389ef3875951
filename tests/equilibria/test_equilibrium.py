"""Mixed strategies: their value, their bounds, and runs that are cut short."""

import json
import random
import signal
import subprocess
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import highspy
import pytest

import reprieve
from reprieve import ReprieveError, ReprieveWarning
from reprieve.equilibria import lp, rounds, search, vertex

ENDING = "agog ahoy alow amok apod atom atop avow awol"
THREES = list(reprieve.load_words().of_length(3))


def answers(words, letter):
    groups = {}
    for word in words:
        groups.setdefault(tuple(own == letter for own in word), []).append(word)
    return [(tuple(group), not any(places)) for places, group in groups.items()]


@cache
def winnable(words, lives):
    """The sets of words that each fixed strategy wins."""
    if lives == 0 or len(words) == 1:
        return {frozenset(words if lives else ())}
    found = set()
    for letter in set("".join(words)):
        if len(groups := answers(words, letter)) > 1:
            choices = [winnable(group, lives - missed) for group, missed in groups]
            found |= {frozenset().union(*chosen) for chosen in product(*choices)}
    return found


def matrix_value(words, lives):
    game = highspy.Highs()
    game.silent()
    mix = {won: game.addVariable() for won in winnable(tuple(words), lives)}
    value = game.addVariable()
    game.addConstr(game.qsum(mix.values()) == 1)
    for word in words:
        game.addConstr(game.qsum(mix[won] for won in mix if word in won) - value >= 0)
    game.maximize(value)
    return game.val(value)


def chance(strategy, word, lives, board, missed=""):
    """By the public probabilities alone."""
    if "_" not in board or len(missed) == lives:
        return float("_" not in board)
    total = 0
    for letter, share in strategy.probabilities(board, missed).items():
        shown = "".join(own if own in board + letter else "_" for own in word)
        total += share * chance(strategy, word, lives, shown, missed + letter * (shown == board))
    return total


@pytest.mark.parametrize("seed", range(40))
def test_the_value_is_that_of_the_full_matrix_game(seed):
    source = random.Random(seed)
    length, lives = source.choice([2, 3, 4]), source.choice([1, 2, 2, 3])
    alphabet = "abcdefghij"[: source.randint(4, 10)]
    words = sorted({"".join(source.choices(alphabet, k=length)) for _ in range(10)})
    found = reprieve.equilibrium(words, lives=lives, gap=0)
    assert found.lower == found.upper == pytest.approx(matrix_value(words, lives), abs=1e-8)
    worst = min(chance(found.strategy, word, lives, "_" * length) for word in words)
    assert worst == pytest.approx(found.lower, abs=1e-12)
    best = max(sum(found.secrets.get(w, 0) for w in won) for won in winnable(tuple(words), lives))
    assert best == pytest.approx(found.upper, abs=1e-12)


@pytest.fixture
def unhurried(monkeypatch):
    """The last step, which makes a small game exact, gets its time on a slow machine too."""
    monkeypatch.setattr(rounds, "_LEAST_ALLOWANCE", 300)


def test_the_ending_of_2001(cli, word_file):
    args = "--words", word_file(ENDING), "--board", "a_o_", "--missed", "eius"
    (found,) = cli.json("equilibrium", *args)["results"]
    assert (found["length"], found["lower"], found["upper"]) == (4, 0.4, 0.4)
    assert sum(found["first"].values()) == pytest.approx(1)
    assert sum(found["secrets"].values()) == pytest.approx(1)
    assert "40.0000% (proved)" in cli("equilibrium", *args).stdout


@pytest.mark.parametrize(("length", "value"), [(2, Fraction(2, 5)), (11, Fraction(8, 9))])
def test_enable(enable, length, value, unhurried):
    found = reprieve.equilibrium(enable, length)
    assert found.lower == found.upper == float(value)


@pytest.mark.parametrize(
    ("lives", "value"), [(1, 1 / 47), (3, 6 / 47), (4, 10 / 47), (5, 15 / 47), (7, 7 / 15)]
)
def test_a_small_game_is_exact_whatever_its_odds(enable, tmp_path, lives, value, unhurried):
    found = reprieve.equilibrium(enable, 2, lives=lives, output=tmp_path / "run.json")
    assert found.lower == found.upper == value
    assert reprieve.verify(tmp_path / "run.json")


def test_a_program_gives_odds_that_floating_point_cannot_tell():
    # One position, where each guess loses half of the words.
    size, source = 60, random.Random(0)
    lost = [sorted(source.sample(range(size), size // 2)) for _ in range(size)]
    starts = [n * (size // 2) for n in range(size + 1)]
    matrix = [size], [0, size], starts, [word for words in lost for word in words]
    guesses, secrets = lp.solve(size, matrix, 300, lambda: None)
    worst = max(
        sum(odds for odds, words in zip(guesses, lost, strict=True) if word in words)
        for word in range(size)
    )
    best = min(sum(secrets[word] for word in words) for words in lost)
    assert Fraction(worst, sum(guesses)) == Fraction(best, sum(secrets))
    assert sum(guesses) > 10**9


def test_odds_too_fine_for_a_file_are_rounded():
    parts = [3**90, 5**62, 7**51, 0, -1]
    odds = vertex.odds(parts)
    assert sum(odds) <= 2**53
    assert odds[3:] == [0, 0]
    for own, part in zip(odds, parts, strict=True):
        assert own / sum(odds) == pytest.approx(part / sum(parts), abs=1e-12)


def test_a_sample_of_the_table_recomputes(enable):
    page = (Path(__file__).parents[2] / "docs/equilibrium.md").read_text(encoding="utf-8")
    rows = {cells[1].strip(): cells for line in page.splitlines() if (cells := line.split("|"))[1:]}
    for length, gap in [(8, 0.02), (9, 0.001), (10, 0)]:
        found = reprieve.equilibrium(enable, length, gap=gap)
        lower, upper = map(float, rows[str(length)][2:4])
        assert found.upper - found.lower <= gap
        assert found.lower <= upper
        assert lower <= found.upper


def test_no_program_runs_where_a_fixed_strategy_wins_all(monkeypatch):
    monkeypatch.setattr(search, "Rounds", None)
    words = ["abc", "abd", "aef", "egh", "ijk"]
    assert reprieve.simulate(words, player="greedy", lives=2)[0].won < len(words)
    found = reprieve.equilibrium(words, lives=3)
    assert (found.lower, found.upper, len(found.first)) == (1, 1, 1)


def test_a_fixed_strategy_that_is_not_greedy_is_kept():
    words = list(reprieve.load_words().of_length(9))
    lives = reprieve.solve(words, objective="worst-case").cost + 1
    assert reprieve.solve(words, lives=lives).greedy > 0
    found = reprieve.equilibrium(words, lives=lives)
    assert found.lower == 1
    assert reprieve.verify(found.strategy)


def test_the_setter_picks_the_hardest_shape_and_ignores_weights():
    found = reprieve.equilibrium({"a-b": 1, "c-d": 0, "e-f": 9, "cat": 1, "dog": 1}, lives=1)
    assert (found.words, found.lower, found.upper) == (5, 1 / 3, 1 / 3)
    assert set(found.secrets) == {"a-b", "c-d", "e-f"}


@pytest.mark.parametrize("seconds", [0, 1])
def test_a_time_limit_leaves_true_bounds(seconds):
    found = reprieve.equilibrium(THREES, gap=0, time_limit=seconds)
    assert 0 <= found.lower < found.upper <= 1
    assert reprieve.verify(found.strategy)


def test_the_bounds_only_close():
    seen = []
    reprieve.equilibrium(THREES, lives=3, gap=0.01, progress=lambda *bounds: seen.append(bounds))
    assert {length for length, _, _ in seen} == {3}
    assert [upper for _, _, upper in seen] == sorted((upper for _, _, upper in seen), reverse=True)
    assert seen[0][1] < seen[-1][1] <= seen[-1][2] <= seen[-1][1] + 0.01


def test_a_failed_program_leaves_certified_bounds(monkeypatch):
    def fail(*_):
        raise vertex.LpError("Solve error")

    monkeypatch.setattr(lp, "solve", fail)
    with pytest.warns(ReprieveWarning, match="linear program failed"):
        found = reprieve.equilibrium(ENDING.split(), board="a_o_", lives=2)
    assert 0.399 <= found.lower <= 0.4 <= found.upper <= 0.401
    assert reprieve.verify(found.strategy)


@pytest.mark.slow
def test_an_interrupted_run_goes_on_from_its_file(tmp_path):
    def interrupt(length, lower, upper):
        if length == 3 and upper - lower < 0.05:
            raise KeyboardInterrupt

    path = tmp_path / "run.json.gz"
    words = [*THREES, *reprieve.load_words().of_length(4)]
    with pytest.raises(KeyboardInterrupt):
        reprieve.equilibrium(words, lives=2, gap=0, output=path, progress=interrupt)
    three, four = reprieve.verify(path).results
    assert (four.upper, three.upper - three.lower < 0.05) == (1, True)
    seen = []
    found = reprieve.equilibrium(resume=path, gap=0.003, progress=lambda *now: seen.append(now))
    assert (found.lives, found.strategy.lengths) == (2, [3, 4])
    assert seen[0] == (3, three.lower, three.upper)
    assert found.upper - found.lower <= 0.003
    assert reprieve.verify(found.strategy)


def test_checkpoints_are_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "CHECKPOINT_SECONDS", 0)
    path, verdicts = tmp_path / "run.json", []

    def look(*_):
        if path.exists() and not verdicts:
            verdicts.append(reprieve.verify(path))

    found = reprieve.equilibrium(THREES, lives=3, gap=0.01, output=path, progress=look)
    assert verdicts[0].results[0].lower < found.lower


def test_an_interrupted_run_spares_a_better_file(tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    path = tmp_path / "run.json"
    reprieve.equilibrium(ENDING.split(), lives=2, output=path)
    before = path.read_bytes()
    with pytest.warns(ReprieveWarning, match="`resume`"), pytest.raises(KeyboardInterrupt):
        reprieve.equilibrium(ENDING.split(), lives=2, output=path, progress=interrupt)
    assert path.read_bytes() == before


def test_files_remember_their_language(cli, tmp_path):
    words = reprieve.load_words(["ôté", "uté"], language="fr")
    reprieve.equilibrium(words, board="_té", lives=1, output=tmp_path / "mixed")
    reprieve.solve(words, board="_té", lives=1).strategy.save(tmp_path / "fixed")
    for name in ("mixed", "fixed"):
        assert cli.json("show", tmp_path / name, "--board", "_TÉ")["candidates"] == 2
    assert reprieve.hint("_té", strategy=tmp_path / "mixed").board == "_te"
    assert reprieve.EquilibriumSetter(tmp_path / "mixed").guess("É")
    resume = "equilibrium", "--resume", tmp_path / "mixed"
    assert cli.json(*resume, "--language", "fr") == cli.json(*resume)


@pytest.mark.slow
def test_a_signal_saves_the_best_so_far(command, cli, tmp_path):
    path = tmp_path / "run.json"
    args = command("equilibrium", "--length", 3, "--gap", 0, "--output", path)
    with subprocess.Popen(args, stderr=subprocess.PIPE, text=True) as process:
        assert "length 3: " in process.stderr.readline()
        process.send_signal(signal.SIGTERM)
        assert any("stopping" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "--resume" in process.stderr.read()
    assert process.returncode == 130
    assert json.loads(path.read_text())["games"][0]["lower"] > 0
    assert cli("equilibrium", "--resume", path, "--gap", 1).returncode == 0


@pytest.mark.parametrize("gap", [-0.1, 1.5, float("nan"), 10**400, "0.1", True, None])
def test_a_gap_outside_0_to_1(gap):
    with pytest.raises(ReprieveError, match="gap must be from 0 to 1"):
        reprieve.equilibrium(ENDING.split(), gap=gap)


def test_bad_requests(cli, word_file, tmp_path):
    saved, words = tmp_path / "saved.json", ("--words", word_file(ENDING))
    assert "no listed word fits" in cli.refusal("equilibrium", *words, "--board", "z___")
    assert "objective wins" in cli.refusal("equilibrium", *words, "--objective", "misses")
    assert cli("equilibrium", *words, "--lives", 2, "--output", saved).returncode == 0
    resume = "equilibrium", "--resume", saved
    assert "other rules" in cli.refusal(*resume, "--lives", 3)
    assert "other words" in cli.refusal(*resume, "--words", "english")
    assert "does not start from" in cli.refusal(*resume, "--board", "a_o_")
    saved.write_text(saved.read_text().replace('"lower": 0.4', '"lower": 0.5'))
    assert "cannot go on with length 4" in cli.refusal(*resume)
