import pytest

import reprieve
from reprieve import players
from reprieve.rules import Position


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
    assert players.greedy(weights)(Position("___"), list(weights)) == "a"
    assert players.entropy(weights)(Position("___"), list(weights)) == "b"
