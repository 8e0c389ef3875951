"""Writing a certificate with `solve`, and checking it with `verify`."""

import json
import random
from functools import partial
from itertools import product
from pathlib import Path
from unittest.mock import ANY

import pytest

import reprieve
from reprieve import ReprieveError, ReprieveWarning, _core, _prover
from reprieve.certificates.writing import certify
from reprieve.engine import Job

FORMATS = Path(__file__).parents[1] / "formats"
WORDS = "bad bar bat rug run at it is ox x-ray t-bar sprat"


@pytest.fixture
def files(tmp_path):
    return tmp_path / "strategy.json", tmp_path / "proof"


@pytest.fixture
def solve(cli, files):
    return lambda *args: cli.json("solve", "--output", files[0], "--certificate", files[1], *args)


@pytest.fixture
def verify(cli, files):
    def run(*args):
        done = cli("verify", files[0], "--certificate", files[1], "--json", *args)
        return done.returncode, json.loads(done.stdout)

    return run


def is_optimal(solution, path):
    verdict = reprieve.verify(solution.strategy, certificate=path)
    assert verdict.results, verdict.reason
    assert verdict.valid == all(one.optimal and one.lower == one.cost for one in verdict.results)
    return verdict.valid


@pytest.mark.slow
def test_the_short_and_the_easy_lengths_of_enable(solve, verify, enable_path, reference):
    solved = solve("--words", enable_path, "--length", "2-4,9-28")["results"]
    status, verdict = verify()
    assert (status, len(verdict["results"])) == (0, 22)
    for found, result in zip(solved, verdict["results"], strict=True):
        lost = reference["lengths"][str(result["length"])]["lost"]
        assert (found["certified"], result["lower"], result["optimal"]) == (lost, lost, True)


@pytest.mark.parametrize(("objective", "lengths"), [("misses", [2, 11]), ("worst-case", [2, 5, 8])])
def test_the_other_objectives(files, objective, lengths):
    found = reprieve.solve("english", lengths, objective=objective, certificate=files[1])
    assert found.cost
    assert is_optimal(found, files[1])


@pytest.mark.parametrize("objective", ["wins", "misses", "worst-case"])
@pytest.mark.parametrize(
    "start",
    [
        {"length": [2, 3, 4], "given": "ae"},  # That spells the word `ae`.
        {"board": "_a__", "missed": "es"},
        {"board": "__o__", "missed": "t", "given": "s", "first": "q"},
        {"length": 2, "first": "e"},
    ],
)
def test_weights_given_letters_and_starts(enable, files, objective, start):
    dice = random.Random(0)
    short = [word for word in enable.entries if len(word) == 2 or (len(word) < 6 and word < "d")]
    words = {word: dice.choice([0, 1, 7, 1 << 40]) for word in short}
    found = reprieve.solve(words, objective=objective, lives=3, certificate=files[1], **start)
    assert found.cost
    assert is_optimal(found, files[1])


@pytest.mark.parametrize("lives", [1, 63, 64, 65, 1_000_000])
def test_the_most_letters_and_lives(files, lives):
    words = [chr(0x4E00 + number) for number in range(64)]
    for first in None, words[-1]:
        found = reprieve.solve(words, lives=lives, first=first, certificate=files[1])
        assert found.cost == max(0, 64 - lives)
        assert is_optimal(found, files[1])


def test_a_table_that_forgets_still_gives_a_proof(enable, files):
    found = reprieve.solve(enable, 3, lives=4, memory=1, certificate=files[1])
    assert is_optimal(found, files[1])


def test_what_verify_prints(cli, solve, files, word_file):
    solve("--words", word_file(WORDS), "--lives", 2)
    done = cli("verify", files[0], "--certificate", files[1])
    assert [line.split() for line in done.stdout.splitlines()[:3]] == [
        ["length", "words", "cost", "lower", "optimal"],
        ["2", "4", "1", "1", "yes"],
        ["3", "5", "1", "1", "yes"],
    ]
    assert "It is optimal" in done.stdout


def test_version_1_still_holds():
    verdict = reprieve.verify(
        FORMATS / "certificate-1/strategy.json", certificate=FORMATS / "certificate-1/proof"
    )
    assert [(one.length, one.lower, one.optimal) for one in verdict.results] == [
        (3, 68, True),
        (5, 0, True),
        (6, 0, True),
    ]


@pytest.mark.parametrize(
    ("words", "options", "reason"),
    [
        (WORDS.replace("bar", "ban"), {}, "another word list"),
        (dict.fromkeys(WORDS.split(), 2), {}, "other weights"),
        (WORDS, {"lives": 1}, "lives left 1, and the strategy is for wins from '__', lives left 2"),
        (WORDS, {"objective": "misses"}, "it is for misses"),
        (WORDS, {"first": "a"}, "first guess 'a'"),
        (WORDS, {"missed": "z", "lives": 3}, "missed 'z'"),
        (WORDS, {"given": "t"}, "and the strategy is for"),
        (WORDS, {"length": 2}, "ends with no proof for wins from '___'"),
        (WORDS + " longer", {}, "a game that the strategy lacks"),
    ],
)
def test_it_must_be_for_the_strategy(solve, verify, files, word_file, words, options, reason):
    solve("--words", word_file(WORDS), "--lives", 2)
    words = words.split() if isinstance(words, str) else words
    reprieve.solve(words, certificate=files[1], **{"lives": 2} | options)
    status, verdict = verify()
    assert (status, verdict["valid"]) == (1, False)
    assert reason in verdict["reason"]


def test_the_strategy_is_replayed_too(solve, verify, files, word_file):
    solve("--words", word_file(WORDS), "--lives", 2)
    files[0].write_text(files[0].read_text().replace('"cost": 1', '"cost": 2'))
    assert "replay gives 1" in verify()[1]["reason"]


def test_files_that_cannot_be_read(cli, solve, verify, files, word_file):
    solve("--words", word_file(WORDS))
    whole = files[1].read_bytes()
    refusal = partial(cli.refusal, "verify", files[0], "--certificate")
    assert "not a certificate" in refusal(files[0])
    assert "cannot read" in refusal(files[0].parent)
    assert "cannot read" in refusal(files[0].parent / "absent")
    files[1].write_bytes(whole.replace(b" 1\n", b" 2\n", 1))
    assert "not of version 1" in refusal(files[1])
    mixed = FORMATS / "equilibrium-1.json"
    assert "not of version 1" in cli.refusal("verify", mixed, "--certificate", files[1])
    files[1].write_bytes(whole[:-1])
    assert verify() == (
        1,
        {
            "valid": False,
            "reason": f"the certificate: byte {len(whole) - 1}: the file is cut short",
            "provenance": ANY,
        },
    )


def test_what_cannot_be_done_is_said_first(cli, files, word_file, monkeypatch):
    monkeypatch.delattr(_core, "Searcher")
    refusal, words = partial(cli.refusal, "solve", "--certificate"), word_file(WORDS)
    assert "cannot write" in refusal(files[1] / "absent")
    assert "must name a file" in refusal("-")
    assert "is an input" in refusal(words, "--words", words)
    assert "overwrite the strategy" in refusal(files[0], "--output", files[0])
    crowd = word_file(" ".join(map("".join, product("abcdefghijklm", repeat=3))))
    assert "2,197 words from ___ cannot be certified" in refusal(
        files[1], "--words", crowd, "--objective", "misses"
    )
    with pytest.raises(ReprieveWarning, match="length 3, 4, 5: the certificate may take"):
        reprieve.solve(objective="misses", certificate=files[1])
    with pytest.raises(ReprieveWarning, match="length 5: the certificate may take"):
        reprieve.solve(length=5, lives=10, certificate=files[1])
    assert not files[1].exists()


def test_a_time_limit_gives_a_lower_bound_that_is_not_called_optimal(cli, files, enable):
    found = reprieve.solve(enable, 4)
    found.strategy.save(files[0])
    with pytest.warns(ReprieveWarning, match=r"length 4: the certificate proves only \d+ of 2110"):
        certify(Job(enable, limits=reprieve.Limits(1, 0)), found.strategy, files[1])
    (result,) = reprieve.verify(files[0], certificate=files[1]).results
    assert 0 < result.lower < result.cost
    assert not result.optimal
    done = cli("verify", files[0], "--certificate", files[1])
    assert (done.returncode, "is optimal" in done.stdout) == (1, False)


def test_an_interruption_leaves_the_old_file(files, enable):
    def interrupt(progress):
        raise KeyboardInterrupt

    found = reprieve.solve(enable, 4)
    files[1].write_text("old")
    with pytest.raises(KeyboardInterrupt):
        certify(Job(enable, watcher=interrupt), found.strategy, files[1])
    assert [path.read_text() for path in files[1].parent.iterdir() if path.is_file()] == ["old"]


def test_an_unsound_rule_is_caught(enable, files, monkeypatch):
    """The rule is to try only the two commonest letters."""
    solve = partial(reprieve.solve, enable, 3, lives=3, threads=1, cache=False)
    true = solve(certificate=files[1])
    monkeypatch.setattr(_core, "Searcher", partial(_core.Searcher, breadth=2))
    false = solve()
    assert false.proved
    assert false.cost > true.cost
    assert reprieve.verify(false.strategy, optimal=True)  # The same engine repeats its mistake.
    assert not is_optimal(false, files[1])
    with pytest.raises(ReprieveError, match=f"lower bound {false.cost} for ___ is false"):
        solve(certificate=files[1])

    # With the same fault in the pass that writes it, there is a certificate, and it is refused.
    monkeypatch.setattr(_prover, "Prover", partial(_prover.Prover, breadth=2))
    verdict = reprieve.verify(solve(certificate=files[1]).strategy, certificate=files[1])
    assert not verdict
    assert "nothing rules out the letter" in verdict.reason


def test_a_strategy_that_is_not_optimal_fails_with_the_real_certificate(cli, verify, files):
    cli("solve", "--length", 4, "--certificate", files[1])
    cli("solve", "--length", 4, "--time-limit", 0, "--no-cache", "--output", files[0])
    status, verdict = verify()
    assert (status, verdict["valid"], verdict["results"][0]["lower"]) == (1, False, 1589)
    assert "not shown to be optimal" in verdict["reason"]


def test_nor_does_a_mix_with_a_gap_pass_for_optimal():
    mix = reprieve.equilibrium(length=3, time_limit=0).strategy
    assert reprieve.verify(mix)
    assert "do not meet" in reprieve.verify(mix, optimal=True).reason
