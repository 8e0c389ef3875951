import random
import string

import pytest
from judge import brute_force

import reprieve
from reprieve.game import Position

WORDS = sorted(reprieve.load_words().of_length(3))[::20]


def test_the_optimal_player_has_no_regret():
    game = reprieve.TextGame(words="english", length=4, lives=6, seed=1)
    for _ in range(10):
        while not game.over:
            letter = reprieve.hint(game.board, game.missed).letter
            assert letter == game.best_letter()
            step = game.step(f"I will try [{letter.upper()}].")
            assert (step.guess, step.valid, step.regret, step.proved) == (letter, True, 0, True)
        assert game.given_away() == 0
        game = game.another()


@pytest.mark.parametrize("given", ["", "e"])
def test_a_random_players_regret_equals_brute_force(given):
    source, regrets = random.Random(1), []
    game = reprieve.TextGame(WORDS, lives=3, seed=2, given=given)
    for _ in range(12):
        while not game.over:
            absent = game.missed + given * (given not in game.board)
            words = dict.fromkeys(Position(game.board, absent).candidates(WORDS), 1)
            letter = source.choice(sorted(set(string.ascii_lowercase) - {*game.board, *absent}))
            lives = 3 - len(game.missed)
            lost = brute_force(words, "wins", lives, letter) - brute_force(words, "wins", lives)
            regrets.append(game.step(f"[{letter}]").regret)
            assert regrets[-1] == pytest.approx(lost / len(words))
        game = game.another()
    assert max(regrets) > 0.2


def test_a_seed_repeats_the_secrets():
    def secrets(seed):
        game = reprieve.TextGame(WORDS, seed=seed)
        return [game.another().record()["word"] for _ in range(8)]

    assert secrets(1) == secrets(1) != secrets(2)


def test_slips_cost_no_life_until_they_forfeit_the_game():
    game = reprieve.TextGame(WORDS, word=WORDS[3], lives=3, slips=3)
    steps = [game.step(reply) for reply in ("Yes", "[Q]", "Again: [q]")]
    assert [(s.guess, s.valid, s.repeated, s.over) for s in steps] == [
        (None, False, False, False),
        ("q", True, False, False),
        ("q", True, True, False),
    ]
    assert "Lives left: 2" in game.prompt
    steps.append(game.step("[toolong]"))
    assert (steps[-1].over, steps[-1].won) == (True, False)
    with pytest.raises(reprieve.ReprieveError, match="over"):
        game.step("[a]")
    (player,) = reprieve.grade([game.record()], WORDS).players
    assert player.wins_given_away == pytest.approx(game.given_away())
    assert game.given_away() == pytest.approx(sum(step.regret for step in steps))
    assert (player.invalid_share, player.repeated_share) == (0.5, 0.25)


def test_the_regret_allows_for_the_category_that_was_shown(tmp_path):
    rows = "word,clue,category\ncat,A cat purrs,Pets\nbox,It has a lid,Things\nfox,It is red,Things"
    (path := tmp_path / "words.csv").write_text(rows)
    game = reprieve.TextGame(path, word="cat", lives=1)
    assert "Category: Pets\nClue: A ___ purrs" in game.prompt
    assert (game.step("[CAT]").regret, game.won) == (0, True)
    assert reprieve.grade([game.record()], path).players[0].wins_given_away == 0
    blind = reprieve.TextGame(path, word="cat", lives=1, clues=False)
    assert "Pets" not in blind.prompt
    assert blind.step("[t]").regret == 0 < blind.another("cat").step("[z]").regret
    with pytest.raises(reprieve.ReprieveError, match="not listed"):
        game.another("dog")
