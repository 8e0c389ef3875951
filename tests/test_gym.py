import pickle
from collections import Counter

import pytest
from conftest import needs_module

import reprieve
from reprieve import ReprieveError

needs_module("gymnasium")
import gymnasium  # noqa: E402
from gymnasium.utils.env_checker import check_env  # noqa: E402

import reprieve.gym  # noqa: E402, F401

SMALL = ["cat", "cot", "cut", "dog", "hen", "pen"]


def make(**options):
    return gymnasium.make("reprieve/Hangman-v0", **options)


def play(env, **reset):
    """By the optimal actions."""
    env.reset(**reset)
    over = False
    while not over:
        observation, reward, over, _, info = env.step(env.unwrapped.optimal_action())
        assert observation in env.observation_space
        assert over or reward == 0
    return info["word"], reward


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"length": 4, "setter": "fair", "given": "aeiou"},
        {"words": SMALL, "setter": "hard", "lives": 2},
        {"words": SMALL, "setter": "cheating"},
        {"words": ["кот", "кто-то"], "render_mode": "ansi"},
    ],
)
def test_gymnasiums_own_check(options):
    check_env(make(**options).unwrapped)


@pytest.mark.parametrize("rules", [{"lives": 6}, {"lives": 2, "given": "e"}])
def test_the_optimal_actions_win_what_solve_proves(rules):
    env, solution = make(length=3, **rules), reprieve.solve("english", 3, **rules)
    won = sum(play(env, options={"word": word})[1] for word in reprieve.load_words().of_length(3))
    assert (won, solution.proved) == (solution.words - solution.cost, True)


def test_what_an_agent_sees():
    env = make(words=["a-b", "abcd"], lives=2, given="z", render_mode="ansi")
    _, first = env.reset(options={"word": "A-B"})
    for action in (1, 2, 2):
        observation, *outcome, info = env.step(action)
    assert (observation["board"].tolist(), observation["lives_left"]) == ([26, 27, 1, 28], 1)
    assert observation["guessed"].nonzero()[0].tolist() == [1, 2, 25]
    assert (info["action_mask"] == 1 - observation["guessed"]).all()
    assert (info["action_mask"] == env.unwrapped.action_masks()).all()
    assert (outcome, first["action_mask"].sum(), "word" in info) == ([0, False, False], 25, False)
    assert env.render() == "_ - b  missed: c  lives: 1"
    assert env.step(0)[1:3] == (1, True)


def test_a_seed_repeats_the_draws_and_they_follow_the_weights():
    def words(seed):
        env = make(words={"ab": 9, "cd": 1, "ef": 0})
        return [play(env, seed=seed)[0], *(play(env)[0] for _ in range(299))]

    assert words(1) == words(1) != words(2)
    counts = Counter(words(1))
    assert (15 < counts["cd"] < 45, counts["ef"]) == (True, 0)


def test_other_setters(tmp_path):
    assert not any(play(make(words=SMALL, lives=2, setter="cheating"), seed=n)[1] for n in range(5))
    reprieve.equilibrium(SMALL, lives=1, output=tmp_path / "mix.json")
    env = make(setter=str(tmp_path / "mix.json"))
    assert env.reset(seed=0)[0]["lives_left"] == 1
    assert len({play(env)[0] for _ in range(50)} & set(SMALL)) > 1


def test_an_agent_that_only_repeats_itself_is_cut_short():
    env = make(words=SMALL)
    env.reset()
    assert [env.step(0)[3] for _ in range(1000)].index(True) == 999


def test_bad_input():
    env = make(words=SMALL).unwrapped
    for act, cause in [
        (lambda: env.step(0), "no game yet"),
        (lambda: env.reset(options={"word": "otter"}), "does not fit"),
        (lambda: (env.reset(), env.step(-1)), "at least 0"),
        (lambda: (play(env), env.step(0)), "the game is over"),
        (lambda: make(setter="kind"), "the setter must be"),
        (lambda: make(words=["aa"], given="a"), "no word has a letter left"),
    ]:
        with pytest.raises(ReprieveError, match=cause):
            act()


@pytest.mark.parametrize("setter", ["random", "fair", "cheating"])
def test_a_pickled_copy_goes_on_with_the_same_games(setter):
    env = make(length=3, setter=setter)
    env.reset(seed=1)
    env.step(env.unwrapped.optimal_action())
    copy = pickle.loads(pickle.dumps(env))
    assert copy.unwrapped.optimal_action() == env.unwrapped.optimal_action()
    assert [play(copy) for _ in range(3)] == [play(env) for _ in range(3)]
