"""Games one after another."""

import pytest

import reprieve

WORDS = [start + end for start in "bcfhm" for end in ("at", "ill", "ound", "ast")]


def dealt(games, lost=()):
    words = []
    for game in games:
        for guess in "qxzjvk" if len(words) in lost else [game.record()["word"]]:
            game.guess(guess)
        words.append(game.word)
    return words


@pytest.mark.parametrize("seed", range(5))
def test_each_word_comes_once_and_lost_ones_come_back_once(seed):
    words = dealt(reprieve.rounds(WORDS, seed=seed), lost={3, 7, 20})
    assert (sorted(words[:20]), words[20:]) == (sorted(WORDS), [words[3], words[7]])
    assert words[:20] not in (WORDS, dealt(reprieve.rounds(WORDS, seed=seed + 1)))


def test_more_rounds_than_words_go_through_the_list_again():
    words = dealt(reprieve.rounds(WORDS[:3], 30, seed=0))
    assert [set(words[at : at + 3]) for at in range(0, 30, 3)] == [set(WORDS[:3])] * 10


def test_the_terminal_ends_with_the_words_to_practise(cli, word_file, monkeypatch):
    typed = iter(["x", "straße"])
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    args = "--words", word_file("Straße"), "--language", "de", "--lives", 1
    printed = cli("play", *args, "--rounds", "all").stdout
    assert (printed.count("Round"), printed.split()[-3:]) == (2, ["To", "practise:", "Straße"])
