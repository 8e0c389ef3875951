import pytest

import reprieve
from reprieve.game import policy
from reprieve.game.rules import Position


@pytest.mark.parametrize(("length", "lives"), [(3, 6), (4, 2), (9, 3)])
def test_the_referee_confirms_the_solver(length, lives):
    solution = reprieve.solve("english", length, lives=lives)
    for player, lost in (("optimal", solution.cost), ("greedy", solution.greedy)):
        (score,) = reprieve.simulate("english", length, lives=lives, player=player)
        assert (score.games, score.games - score.won) == (solution.words, lost)


def test_lost_games_are_played_to_the_end():
    (score,) = reprieve.simulate(["ab", "cb", "db", "eb"], lives=1)
    assert (score.won, score.misses, score.most_misses) == (1, 0 + 1 + 2 + 3, 3)


def test_the_other_objectives_are_confirmed_too():
    for objective, figure in (("misses", "misses"), ("worst-case", "most_misses")):
        (score,) = reprieve.simulate("english", 2, objective=objective)
        assert getattr(score, figure) == reprieve.solve("english", 2, objective=objective).cost


def test_entropy_prefers_the_letter_that_tells_more():
    weights = dict.fromkeys(["abc", "acb", "ade", "afg"], 1)
    assert policy.greedy(weights).guess(Position("___"), list(weights)) == "a"
    assert policy.entropy(weights).guess(Position("___"), list(weights)) == "b"


def test_the_hardest_words(cli, word_file):
    args = "hardest", "--words", word_file("ab cb db eb"), "--lives", 2
    assert cli.json(*args, "--top", 3)["words"] == [
        {"word": "eb", "misses": 3, "lost": True, "chance": 0, "percentile": 100},
        {"word": "db", "misses": 2, "lost": True, "chance": 0, "percentile": 67},
        {"word": "cb", "misses": 1, "lost": False, "chance": 1, "percentile": 33},
    ]
    assert cli(*args).stdout.split()[4:7] == ["eb", "3", "yes"]


def test_by_default_every_lost_word_is_listed():
    assert sum(hard.lost for hard in reprieve.hardest("english", 3, uncensored=True)) == 493
    shown = reprieve.hardest("english", 3)
    assert (len(shown) + shown.hidden, shown.hidden > 0) == (493, True)


def test_a_saved_strategy_plays_by_its_own_rules(cli, tmp_path):
    path = tmp_path / "strategy.json"
    solution = reprieve.solve("english", 3, lives=4)
    solution.strategy.save(path)
    (score,) = cli.json("simulate", "--strategy", path)["results"]
    assert (
        score["games"] - score["won"]
        == solution.cost
        == len(reprieve.hardest(solution.strategy, uncensored=True))
    )
    assert "other rules" in cli.refusal("simulate", "--strategy", path, "--lives", 6)
    with pytest.raises(reprieve.ReprieveError, match="other rules"):
        reprieve.simulate(solution.strategy, lives=1)
    assert "leave out --player" in cli.refusal("simulate", "--strategy", path, "--player", "greedy")
    (tmp_path / "cat.txt").write_text("cat")
    assert "other words" in cli.refusal(
        "hardest", "--strategy", path, "--words", tmp_path / "cat.txt"
    )
