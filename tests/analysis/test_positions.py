import json

import pytest
from judge import brute_force

import reprieve
from reprieve.game import Position

WORDS = sorted(reprieve.load_words().of_length(3))[::20]


@pytest.mark.parametrize("player", ["optimal", "greedy", "random"])
def test_positions_are_distinct_seeded_and_exact(player):
    def sample(seed):
        return list(reprieve.positions(30, WORDS, player=player, seed=seed, lives=3))

    found = sample(1)
    assert found == sample(1) != sample(2)
    assert len({(one.board, one.missed) for one in found}) == 30
    for one in found:
        words = Position(one.board, one.missed).candidates(WORDS)
        assert one.proved
        assert one.secret in words
        assert one.hits == {x: sum(x in w for w in words) / len(words) for x in one.values}
        for letter in list(one.values)[::5]:
            lost = brute_force(dict.fromkeys(words, 1), "wins", one.lives_left, letter)
            assert one.values[letter] == pytest.approx(1 - lost / len(words))


@pytest.mark.parametrize(("player", "field"), [("optimal", "values"), ("greedy", "hits")])
def test_each_player_makes_its_own_moves(player, field):
    found = list(reprieve.positions(35, WORDS, player=player, lives=3))
    by_position = {(one.board, one.missed): one for one in found}
    for one in found[1:]:
        at, last = Position("___"), None
        while at[:2] != (one.board, one.missed):
            last = getattr(by_position[at[:2]], field)
            guessed = set(one.board + one.missed) - set(at.board + at.missed)
            best = [x for x in last if last[x] == max(last.values()) and x in guessed]
            at = next(a for x in best if (a := at.reply(x, one.secret))[:2] in by_position)
        assert last


def test_a_secret_keeps_its_split_whatever_the_seed_or_the_player():
    splits = {
        (one.secret, one.split)
        for seed, player in enumerate(["optimal", "random"])
        for one in reprieve.positions(70, WORDS, player=player, seed=seed, test_share=0.5)
    }
    assert len(splits) == len(dict(splits))
    assert set(dict(splits).values()) == {"train", "test"}
    assert {one.split for one in reprieve.positions(50, WORDS, test_share=0)} == {"train"}


def test_it_says_when_play_reaches_no_more():
    with pytest.warns(reprieve.ReprieveWarning, match="only 5 different"):
        assert len(list(reprieve.positions(9, ["ab", "xyz"]))) == 5


def test_the_command_writes_what_values_reads(cli, tmp_path):
    (path := tmp_path / "rows.jsonl").write_text(
        cli("positions", "--count", "20", "--length", "3").stdout
    )
    rows = list(map(json.loads, path.read_text().splitlines()))
    again = cli.json("values", str(path))["positions"]
    assert len(rows) == 20
    assert [{name: row[name] for name in again[0]} for row in rows] == again
    assert "from 0 to 1" in cli.refusal("positions", "--count", "1", "--test-share", "10")
    assert "count" in cli.refusal("positions", "--count", "0")
