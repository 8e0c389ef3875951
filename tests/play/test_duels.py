"""Any player against any setter, and the engine against a person."""

import pytest

import reprieve
from reprieve import CheatingSetter, FairSetter, Goal, Guesser, HardSetter, ReprieveError, Solver
from reprieve.engine import Job

WORDS = ["abc", "abd", "aef", "egh"]


def players(lives):
    fixed, mixed = (find(WORDS, lives=lives) for find in (reprieve.solve, reprieve.equilibrium))
    return ["optimal", "greedy", "entropy", "model", "advisor", fixed.strategy, mixed.strategy]


def test_every_player_finishes_the_game_of_every_setter(advising):
    mixed = reprieve.equilibrium(WORDS, lives=2).strategy
    for player in players(2):
        kinds = reprieve.RandomSetter, FairSetter, HardSetter, CheatingSetter
        for game in [*(kind(WORDS, lives=2) for kind in kinds), reprieve.EquilibriumSetter(mixed)]:
            assert reprieve.duel(game, player) == (game.board == game.word)
            assert (game.over, game.word in WORDS) == (True, True)
            assert set(game.missed) == set(game.guesses) - set(game.word)


@pytest.mark.parametrize(("player", "won"), [("optimal", {"aef", "egh"}), ("greedy", {"abc"})])
def test_a_duel_is_the_game_that_a_simulation_plays(player, won):
    games = [reprieve.RandomSetter(WORDS, lives=1, seed=seed) for seed in range(30)]
    assert {game.word for game in games if reprieve.duel(game, player)} == won


def test_a_cheat_beats_best_play_unless_there_are_lives_to_spare():
    words = list(reprieve.load_words().of_length(3))[::12]
    most = reprieve.solve(words, objective="worst-case")
    assert not reprieve.duel(CheatingSetter(words, lives=most.cost, time_limit=None))
    assert reprieve.duel(CheatingSetter(words, lives=most.cost + 1, time_limit=None))


def test_a_cheat_breaks_ties_the_same_way_whichever_search_finishes_first(monkeypatch):
    def board_after_a():
        game = CheatingSetter(["abb", "acc", "add", "bab", "cac", "dad"], lives=2, time_limit=None)
        game.guess("a")
        return game.board

    unhurried, search, starved = board_after_a(), Job.search, []

    def starve_the_first(job, task, *args):
        starved.append(not starved)
        return search(job.within(0) if starved[-1] else job, task, *args)

    monkeypatch.setattr(Job, "search", starve_the_first)
    assert board_after_a() == unhurried


def test_a_duel_takes_over_a_game_in_progress(advising):
    for player in players(9):
        game = reprieve.RandomSetter(WORDS, lives=9)
        game.guess("z")
        assert reprieve.duel(game, player)
        assert reprieve.duel(game, player)  # Nothing is left to play.


@pytest.mark.parametrize(
    ("words", "lives", "cause"),
    [
        (WORDS, 2, "other rules"),
        (["ab"], 6, "no words of length 3"),
        (["a-b"], 6, "does not start"),
    ],
)
def test_a_strategy_must_suit_the_setter(words, lives, cause):
    with pytest.raises(ReprieveError, match=cause):
        reprieve.duel(FairSetter(WORDS), reprieve.solve(words, lives=lives).strategy)


@pytest.mark.parametrize(("kind", "name"), [(FairSetter, "fair"), (HardSetter, "hard")])
def test_the_librarys_setters_are_those_of_play(kind, name, cli, monkeypatch):
    game, letters = kind(seed=5), iter("zqxjkvwyfbghmpdclnustroiae")
    reprieve.duel(game, "greedy")
    monkeypatch.setattr("builtins.input", lambda _: next(letters))
    shown = cli("play", "--setter", name, "--seed", 5, "--time-limit", 0).stdout
    assert f"The word was {game.word}." in shown


def test_every_word_of_ones_own_list_is_dealt():
    words = ["ei", "dick", "apfel", "donaudampfschiff"]
    games = [FairSetter(words, seed=seed) for seed in range(40)]
    assert all(map(reprieve.duel, games))
    assert {game.word for game in games} == set(words)


def test_the_engine_finds_a_word_or_a_phrase():
    solver = Solver(goal=Goal(lives=20), limits=reprieve.Limits(time_limit=0))
    for secret, shape in (("garden", 6), ("big house", "3 5")):
        guesser = Guesser(shape, solver, listed=True)
        while hint := guesser.turn.hint:
            guesser.answer([at for at, own in enumerate(secret, 1) if own == hint.letter])
            assert not guesser.doubtful
        assert (guesser.turn.board, guesser.turn.result) == (secret, "won")


def test_a_slip_is_doubted_once_and_can_be_undone():
    guesser = Guesser(3, Solver(["cat", "cot"]), listed=True)
    guesser.undo()
    guesser.answer("c _ _")
    assert (guesser.turn.hint.letter, guesser.doubtful) == ("t", False)
    guesser.answer()
    assert (guesser.doubtful, guesser.turn.lives_left) == (True, 5)
    assert [(one.letter, one.words) for one in guesser.turn.doubts] == [("t", ["cat", "cot"])]
    guesser.answer([2])
    assert (guesser.doubtful, guesser.turn.unlisted) == (False, True)
    guesser.undo()
    guesser.undo()
    assert (guesser.turn.board, guesser.turn.missed, guesser.turn.doubts) == ("c__", "", [])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ([[4]], "from 1 to 3"),
        ([[0]], "at least 1"),
        ([[1]], "already has"),
        (["x__"], "contradicts"),
        ([2], "list of numbers"),
        ([[2], "c"], "answered already"),
    ],
)
def test_a_bad_answer_changes_nothing(answer, cause):
    guesser = Guesser(3, Solver(["cat"]), listed=True)
    guesser.answer([1], "c")
    with pytest.raises(ReprieveError, match=cause):
        guesser.answer(*answer)
    assert (guesser.turn.board, guesser.turn.missed) == ("c__", "")


def test_a_word_may_be_longer_than_any_listed():
    assert Guesser(64, Solver(["cat"]), listed=True).turn.board == "_" * 64


@pytest.mark.parametrize("shape", [0, None, "six", "", "99 " * 9])
def test_a_bad_shape(shape):
    with pytest.raises(ReprieveError, match=r"shape|number of letters|limit"):
        Guesser(shape)
