"""A request means the same in the library and on the command line."""

import argparse
import ast
import gc
import inspect
import json
import re
import subprocess
import sys
import weakref
from pathlib import Path

import pytest
import surface
from conftest import needs_module

import reprieve
from reprieve import ReprieveError
from reprieve.certificates import checking
from reprieve.cli import dispatch
from reprieve.engine import cache
from reprieve.service.request import Request
from reprieve.service.types import plain
from reprieve.words import Reader

TURKISH = ["ılık", "ilik", "kıyı"]
CAPITALS = ["ILIK", "İLİK", "KIYI"]


@pytest.fixture(params=["fixed", "mixed"])
def strategy(request):
    """For Turkish, and one life."""
    find = reprieve.solve if request.param == "fixed" else reprieve.equilibrium
    return find(reprieve.load_words(TURKISH, language="tr"), lives=1).strategy


def test_words_beside_a_strategy_are_read_in_its_language(strategy, cli, word_file, tmp_path):
    scores = reprieve.simulate(strategy, secrets=TURKISH, seed=1)
    assert reprieve.simulate(strategy, secrets=CAPITALS, seed=1) == scores
    assert scores[0].games == 3
    strategy.save(path := tmp_path / "strategy.json")
    capitals = word_file(" ".join(CAPITALS))
    for option in ("--secrets", "--words"):
        (found,) = cli.json("simulate", "--strategy", path, option, capitals, "--seed", 1)[
            "results"
        ]
        assert found == json.loads(json.dumps(plain(scores[0])))
    if isinstance(strategy, reprieve.MixedStrategy):
        assert reprieve.hint("____", "", CAPITALS, strategy=strategy).candidates == 3
        assert reprieve.equilibrium(CAPITALS, resume=strategy).words == 3


@pytest.mark.parametrize("rule", [{"lives": 6}, {"lives": 2}, {"objective": "misses"}])
def test_a_rule_that_is_given_must_be_the_strategys(strategy, rule):
    calls = [lambda **rules: reprieve.simulate(strategy, **rules)]
    if isinstance(strategy, reprieve.MixedStrategy):
        calls.append(lambda **rules: reprieve.hint("____", strategy=strategy, **rules))
    else:
        calls.append(lambda **rules: reprieve.hardest(strategy, **rules))
    for call in calls:
        assert call()
        assert call(lives=1)
        assert call(objective="wins")
        with pytest.raises(ReprieveError, match="other rules: wins, 1 lives"):
            call(**rule)


def test_lengths_may_come_from_an_iterator(strategy):
    assert reprieve.simulate(strategy, iter([4]))[0].games == 3
    if isinstance(strategy, reprieve.MixedStrategy):
        assert reprieve.equilibrium(None, iter([4]), resume=strategy).words == 3
    else:
        assert len(reprieve.hardest(strategy, iter([4]))) == 3


def test_a_default_that_is_given_is_checked_too():
    misses = reprieve.solve(TURKISH, objective="misses").strategy
    with pytest.raises(ReprieveError, match="other rules"):
        reprieve.simulate(misses, objective="wins")
    with pytest.raises(ReprieveError, match="other words"):
        reprieve.hint("____", "", "english", strategy=reprieve.equilibrium(TURKISH).strategy)


def test_a_message_names_the_argument_or_the_flag(cli):
    assert cli.refusal("hint", "**").endswith("give --length")
    with pytest.raises(ReprieveError, match=r"give `length`$"):
        reprieve.hint("**")


def test_no_text_below_the_front_ends_names_a_flag():
    package = Path(dispatch.__file__).parents[1]
    flags = {fact.split()[2].rstrip(":") for fact in surface.flags() if " --" in fact}
    assert {"--column", "--resume"} < flags
    for path in package.rglob("*.py"):
        if path.parent.name != "cli" and path.name != "guard.py":
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    assert not flags.intersection(re.findall("--[a-z-]+", node.value)), path


@pytest.mark.parametrize("run", ["solve", "openings", "equilibrium", "hardest", "simulate"])
def test_no_cache_turns_the_cache_off(run, cli, word_file, cache_folder, monkeypatch):
    monkeypatch.setattr(cache, "LEAST_SECONDS", 0)
    words = word_file("abc abd aef egh")

    def answer(*more):
        found = cli.json(run, "--words", words, *more)
        return re.sub(r"'(nodes|seconds)': [^,}]+", "", str(found))

    fresh = answer("--no-cache")
    assert not cache_folder.exists()
    assert answer() == fresh
    monkeypatch.delattr("reprieve.engine.borrowing.Engine")
    assert answer() == fresh
    with pytest.raises(NameError, match="Engine"):
        answer("--no-cache")


def test_verify_never_uses_the_cache(monkeypatch):
    strategy = reprieve.solve(TURKISH, lives=1).strategy
    mixed = reprieve.equilibrium(TURKISH, lives=1).strategy
    for name in ("fetch", "keep"):
        monkeypatch.delattr(f"reprieve.engine.job.{name}")
    assert reprieve.verify(strategy, optimal=True)
    assert reprieve.verify(mixed)


def test_openings_store_what_a_forced_solve_would(monkeypatch):
    monkeypatch.setattr(cache, "LEAST_SECONDS", 0)
    reprieve.openings(length=3, lives=3)
    for letter in "aqt":
        kept, fresh = (
            reprieve.solve(length=3, lives=3, first=letter, cache=c) for c in (True, False)
        )
        assert (kept.nodes, kept.greedy) == (0, fresh.greedy)
        assert kept.strategy.to_text() == fresh.strategy.to_text()


@pytest.mark.parametrize(
    "run",
    [
        "solve --length 2",
        "hint c_t",
        "advise c_t",
        "openings --length 2",
        "hardest --length 2",
        "simulate --length 2",
        "equilibrium --board c_t",
        "review cat ca",
        "verify tests/formats/strategy-1.json",
        "sweep --length 2 --threads 1 --output {}",
        "words",
        "guess ab",
    ],
)
def test_every_option_is_read(run, cli, tmp_path, monkeypatch, advising):
    unread, parse = set(), dispatch._parse
    if run.startswith("sweep"):
        needs_module("distributed")

    class Spy(argparse.Namespace):
        def __getattribute__(self, name):
            unread.discard(name)
            return super().__getattribute__(name)

    def spy(argv):
        unread.update(options := vars(parse(argv)))
        return Spy(**options)

    def read_field(request, name):
        if name == "reader":  # It takes these by their names.
            unread.difference_update(inspect.signature(reprieve.load_words).parameters)
        unread.discard("no_cache" if name == "cache" else name)
        return object.__getattribute__(request, name)

    monkeypatch.chdir(Path(__file__).parents[2])
    monkeypatch.setattr(dispatch, "_parse", spy)
    monkeypatch.setattr(Request, "__getattribute__", read_field)
    assert cli(*run.format(tmp_path).split()).returncode == 0
    # Only a mixed strategy draws, `words` has no progress to hide, and a check uses no cache.
    assert unread == {"hint": {"seed"}, "words": {"quiet"}, "verify": {"no_cache"}}.get(
        run.split()[0], set()
    )


def test_lengths_from_an_iterator_serve_the_search_and_the_certificate(tmp_path):
    proof = tmp_path / "proof"
    solution = reprieve.solve(["abc", "abd", "ab"], iter([3]), lives=1, certificate=proof)
    assert (solution.length, solution.words, solution.certified) == (3, 2, 1)
    assert reprieve.verify(solution.strategy, certificate=proof)


def test_values_and_hint_agree_on_what_was_missed():
    (found,) = reprieve.values([{"board": "_a_", "missed": "t"}], given="ae")
    assert found.missed == reprieve.hint("_a_", "t", given="ae").missed == "t"


def test_a_file_named_english_is_not_the_built_in_list(tmp_path, advising):
    words = ["zyzzyva", "zyzzyvo", "aaaaaaa"]
    for name in ("english", "other"):
        listed = Reader().read_data("\n".join(words).encode(), name)
        assert reprieve.hint("zyzzyv_", words=listed).likeliest == words[:2]
        guesser = reprieve.Guesser("zyzzyv_", reprieve.Solver(listed))
        assert guesser.turn.advice.likeliest[0].word in words


def test_no_list_is_kept_alive_by_a_game():
    words = reprieve.load_words(["otter", "stoat", "mouse"])
    for setter in (reprieve.FairSetter, reprieve.HardSetter):
        assert setter(words).board == "_____"
    gone = weakref.ref(words)
    del words
    gc.collect()
    assert gone() is None


def test_each_item_of_a_list_is_one_guess():
    review = reprieve.review("b b", ["a a", "b"], ["a a", "b b"])
    assert [guess.letter for guess in review.guesses] == ["a a", "b"]


@pytest.mark.parametrize("name", ["advise", "review", "grade", "play", "equilibrium"])
def test_help_offers_no_objective_where_only_wins_will_do(name, cli, capsys):
    with pytest.raises(SystemExit):
        cli(name, "--help")
    shown = capsys.readouterr().out
    assert "--lives" in shown
    assert "--objective" not in shown


def test_the_help_of_verify_states_the_checkers_time_limit(cli, capsys):
    with pytest.raises(SystemExit):
        cli("verify", "--help")
    assert "an hour for a certificate" in " ".join(capsys.readouterr().out.split())
    assert checking.CHECK_SECONDS == 3600


def test_the_service_loads_no_transport():
    script = (
        "import sys, pkgutil, reprieve.service as s\n"
        "for m in pkgutil.iter_modules(s.__path__, 'reprieve.service.'): __import__(m.name)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "reprieve.service.workspace" in loaded
    assert {"argparse", "dask", "distributed", "fastapi", "pydantic", "rich"}.isdisjoint(loaded)
