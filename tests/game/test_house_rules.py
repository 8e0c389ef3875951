"""Letters that are given at the start, guesses of a whole word, and games between friends."""

import io
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import brute_force, objectives, weighted_words

import reprieve
from reprieve import ReprieveError
from reprieve.game import Spelling
from reprieve.game.guesses import read_guesses

FORMATS = Path(__file__).parents[1] / "formats"
RHYMES = ["bat", "cat", "hat", "mat", "cot", "eau", "fly"]


def by_given(weights, letters):
    groups = {}
    for word, weight in weights.items():
        groups.setdefault(tuple(m if m in letters else "_" for m in word), {})[word] = weight
    return list(groups.values())


def least_cost(weights, objective, lives, letters):
    costs = [brute_force(group, objective, lives) for group in by_given(weights, letters)]
    return max(costs) if objective == "worst-case" else sum(costs)


@given(weighted_words(), objectives, st.integers(1, 3), st.sampled_from(["aeiou", "b", "abc"]))
def test_given_letters_cost_nothing(weights, objective, lives, letters):
    found = reprieve.solve(weights, objective=objective, lives=lives, given=letters)
    assert found.cost == found.lower == least_cost(weights, objective, lives, letters)
    assert found.words == len(weights)
    assert reprieve.verify(found.strategy, optimal=True).valid


@settings(max_examples=30)
@given(weighted_words(), st.integers(1, 2))
def test_every_question_knows_the_given_letters(weights, lives):
    words, rules = dict.fromkeys(weights, 1), {"lives": lives, "given": "ae"}
    lost = least_cost(words, "wins", lives, "ae")
    assert [score.games - score.won for score in reprieve.simulate(words, **rules)] == [lost]
    assert sum(word.lost for word in reprieve.hardest(words, **rules)) == lost
    assert all(opening.cost >= lost for opening in reprieve.openings(words, **rules))
    solver = reprieve.Solver(words, reprieve.Goal(**rules))
    for group in by_given(words, "ae"):
        word = min(group)
        if "_" in (board := "".join(mark if mark in "ae" else "_" for mark in word)):
            hint = solver.hint(board)
            assert (hint.cost, hint.lives_left) == (brute_force(group, "wins", lives), lives)
            assert hint.missed == ""
            (first,) = reprieve.review(word, hint.letter, words, **rules).guesses
            assert (first.board, first.verdict, first.chance_after) == (board, "best", hint.chance)


def test_a_strategy_keeps_its_given_letters(cli, word_file, tmp_path):
    saved, words = tmp_path / "saved.json", word_file(" ".join(RHYMES))
    asked = "--words", words, "--lives", 2
    (result,) = cli.json("solve", *asked, "--given", "A E I O U", "--output", saved)["results"]
    assert (result["words"], result["cost"]) == (7, 2)
    written = re.sub(r'"provenance": \{.*?\}, ', "", saved.read_text())
    assert written == (FORMATS / "strategy-2.json").read_text()
    assert cli.json("verify", saved)["valid"]
    assert cli.json("show", saved, "--board", "_a_")["candidates"] == 4
    assert "0. [EAU, IO] won [1/1] EAU" in cli("show", saved).stdout
    assert cli.json("simulate", "--strategy", saved)["results"][0]["won"] == 5
    assert "aeiou given" in cli.refusal("simulate", "--strategy", saved, "--given", "a")
    assert "is given" in cli.refusal("solve", *asked, "--given", "a", "--first", "a")


def test_an_equilibrium_keeps_its_given_letters():
    found = reprieve.equilibrium(RHYMES, lives=2, given="aeiou", gap=0)
    assert found.lower == found.upper == 0.5
    for strategy in (found.strategy, reprieve.MixedStrategy.load(FORMATS / "equilibrium-2.json")):
        assert reprieve.verify(strategy).valid
        assert reprieve.hint("_a_", strategy=strategy).lives_left == 2
    with pytest.raises(ReprieveError, match="spell every word"):
        reprieve.equilibrium(["eau"], given="aeu")


def test_given_letters_are_spelled_as_the_list_is():
    turkish = reprieve.load_words(["kır", "kir"], language="tr")
    assert reprieve.hint("kı_", words=turkish, given="I").candidates == 1
    assert reprieve.hint("k__", words=turkish, given="I").likeliest == ["kir"]


def with_whole_words(weights, objective, lives, tried=()):
    """Brute force in which any word may be guessed too, and a wrong one is a miss."""

    @cache
    def best(words, lives):
        if lives == 0:
            return sum(weights[word] for word in words)
        costs = []
        for guess in {*"".join(words), *((word,) for word in words)}:
            groups = {}
            for word in words:
                answer = (guess == (word,),) if type(guess) is tuple else [m == guess for m in word]
                groups.setdefault(tuple(answer), []).append(word)
            if len(groups) > 1:
                parts = [part(tuple(group), not any(key), lives) for key, group in groups.items()]
                costs.append(max(parts) if objective == "worst-case" else sum(parts))
        return min(costs, default=0)

    def part(words, missed, lives):
        if objective == "wins":
            return best(words, lives - missed)
        price = sum(weights[word] for word in words) if objective == "misses" else 1
        return missed * price + best(words, lives)

    return best(tuple(word for word in weights if word not in tried), lives - len(tried))


@given(weighted_words(most_words=9), objectives, st.integers(1, 3))
def test_whole_words_never_improve_the_optimum(weights, objective, lives):
    found = reprieve.solve(weights, objective=objective, lives=lives)
    assert found.cost == with_whole_words(weights, objective, lives)


@given(weighted_words(most_words=9).filter(lambda w: len(w) > 1 < len(min(w))), st.data())
def test_a_wrong_word_costs_a_life_and_is_ruled_out(weights, data):
    words = dict.fromkeys(weights, 1)
    secret, wrong = data.draw(st.permutations(sorted(words)))[:2]
    solver, blank = reprieve.Solver(words, reprieve.Goal(lives=3)), "_" * len(secret)
    solver.hint(blank)  # An engine that is kept must not answer for all of the words.
    hint, lost = solver.hint(blank, tried=[wrong]), with_whole_words(words, "wins", 3, [wrong])
    assert (hint.cost, hint.lives_left, hint.candidates) == (lost, 2, len(words) - 1)
    review = reprieve.review(secret, [wrong, secret], words, lives=3)
    assert (review.result, [guess.hit for guess in review.guesses]) == ("won", [False, True])
    assert review.guesses[0].chance_after == 1 - lost / len(words)
    assert review.guesses[1].chance_before == hint.chance


@pytest.mark.parametrize(
    ("typed", "board", "guesses"),
    [
        ("otter", "_____", list("otter")),
        ("e,a,otter", "_____", ["e", "a", "otter"]),
        ("E A Otter", "_____", ["e", "a", "otter"]),
        (["otter"], "_____", ["otter"]),
        ("otter,", "_____", ["otter"]),
        ("e a, t; otters", "_____", ["e", "a", "t", "otters"]),
        ("e, Mr Otter", "__. _____", ["e", "mr. otter"]),
        ("e mrotter", "__. _____", ["e", "mr. otter"]),
    ],
)
def test_guesses(typed, board, guesses):
    assert read_guesses(typed, board, Spelling(), "") == guesses


def test_tried_words_on_the_command_line(cli, word_file):
    asked = "hint", "_at", "--words", word_file(" ".join(RHYMES)), "--lives", 3
    hint = cli.json(*asked, "--tried", "Bat, cat")
    assert (hint["likeliest"], hint["lives_left"], hint["chance"]) == (["hat", "mat"], 1, 0.5)
    assert "--tried bat,cat" in cli(*asked, "--tried", "bat", "--tried", "cat").stdout
    assert "game is over" in cli.refusal(*asked, "--tried", "bat,cat", "--missed", "m")
    assert "give it as --missed" in cli.refusal(*asked, "--tried", "b")


def test_advice_rules_a_tried_word_out(advising):
    before = reprieve.advise("_ouse", "")
    word, share = before.likeliest[0].word, before.likeliest[0].probability
    after = reprieve.advise("_ouse", tried=word)
    assert (after.lives_left, after.likeliest[0].word) == (5, before.likeliest[1].word)
    assert after.likeliest[0].probability == pytest.approx(
        before.likeliest[1].probability / (1 - share)
    )
    assert next(one.hit for one in after.letters if one.letter == word[0]) < 1e-6
    free = reprieve.advise("_ou_e", given="aeiou")
    assert (free.lives_left, free.missed) == (6, "")
    assert not {one.letter for one in free.letters} & set("aeiou")


def test_a_review_goes_on_where_a_log_is_untidy(advising):
    late = reprieve.review("cat", "x,y,a,cat", RHYMES, lives=2)
    assert (late.result, len(late.guesses), late.ignored) == ("lost", 2, ["a", "cat"])
    assert "Ignored, as the game was over: a, cat." in late.summary
    unlisted = reprieve.review("Texas", "e,q,taxes,texas")
    assert (unlisted.result, unlisted.listed) == ("won", False)
    assert not any(guess.proved for guess in unlisted.guesses)
    assert unlisted.guesses[1].chance_before == reprieve.advise("_e___").chance
    assert unlisted.guesses[1].loss() > 0
    assert "the advisor's estimates" in unlisted.summary


def test_an_unlisted_word_is_reviewed_in_a_language_without_advice():
    known = {"ねこ": 5, "いぬ": 2, "たこ": 3}
    words, whole = (reprieve.load_words(w, language="ja") for w in (known, known | {"はこ": 2}))
    found, listed = (reprieve.review("はこ", "ねこは", w, lives=2) for w in (words, whole))
    assert (found.result, found.listed, found.added, listed.added) == ("won", False, True, False)
    assert found.guesses == [replace(guess, proved=False) for guess in listed.guesses]
    assert "the chances if it were" in found.summary
    grades = reprieve.grade([("はこ", "ねこは"), ("さかな", "さ")], words, lives=2)
    assert [game.guesses for game in grades.games] == [found.guesses]
    assert "ja has no advice" in grades.skipped[0].reason
    assert reprieve.review("дом", "окдм", ["кот", "кит"]).added
    with pytest.raises(ReprieveError, match="give its `language`"):
        reprieve.review("дом", "окдм")


def test_a_game_that_cannot_be_reviewed_still_ends_well(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("ね\nこ\n"))
    done = cli("play", "--word", "ねこ", "--language", "ja")
    assert (done.returncode, "You won" in done.stdout) == (0, True)
    assert "cannot be reviewed" in done.stderr


@pytest.mark.parametrize("kind", [reprieve.RandomSetter, reprieve.CheatingSetter])
def test_setters_keep_the_house_rules(kind):
    game = kind(RHYMES, lives=4, given="aeiou", board="_at", missed="h", seed=1)
    assert (game.board, game.missed, game.lives_left) == ("_at", "h", 3)
    assert not game.guess("e")
    assert not game.guess("rat")
    assert not game.guess("RAT")
    with pytest.raises(ReprieveError, match="whole word of 3"):
        game.guess("rats")
    assert (game.moves, game.guesses, game.lives_left) == (["rat"], "", 2)
    for word in ("bat", "cat", "mat"):
        if not game.over:
            game.guess(word)
    assert game.won == (game.moves[-1] == game.word)
    assert not (game.won and kind is reprieve.CheatingSetter)


@pytest.fixture
def play(cli, word_file, monkeypatch):
    def run(typed, *args):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
        done = cli("play", "--words", word_file(" ".join(RHYMES)), *args)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_a_friend_hides_a_word(play, advising):
    clue = '<b>"=1"\x1b[2J'
    shown = play(["12", "Mr. Otter", "o", "mr ott", "mr otter"], "--word", "--clue", clue)
    before, _, after = shown.partition("You won")
    assert '<b>"=1"\\x1b[2J' in before
    assert "_ _ . / o _ _ _ _" in before
    assert before.count("Try again") == 2
    assert "the advisor's estimates" in after


def test_play_starts_from_a_position(play, cli):
    shown = play(["c", "bat", "m", "h"], "--board", "_at", "--guessed", "tabz", "--seed", 1)
    assert "_ a t" in shown.split("Your guess")[0]
    assert "Lives left: 4" in shown.split("Your guess")[0]
    assert "Lives left: 5" in play(["c"], "--word", "cat", "--board", "_at", "--missed", "b")
    assert "does not fit" in cli.refusal("play", "--word", "cat", "--board", "_ot")
    thought = play(["1"], "--think", "--listed", "--board", "_at", "--missed", "bch")
    assert "Your word is mat." in thought


def test_the_engine_asks_about_given_letters_for_free(play):
    typed = ["no", "2", "1", "3"]
    shown = play(typed, "--think", "--listed", "--given", "ao", "--length", 3, "--lives", 1)
    assert shown.index("Where is a?") < shown.index("Where is o?")
    assert "Your word is cot." in shown


def test_a_review_says_that_the_setter_cheated(play):
    shown = play(list("cbhm"), "--setter", "cheating", "--board", "_at", "--lives", 2)
    assert "The setter cheated" in shown
    assert "bad luck" not in shown
    assert "A miss can be the best guess" in shown
    assert "can tie for best" in shown
