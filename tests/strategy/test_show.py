import re

import pytest

import reprieve

ENTRY = re.compile(r"(\d+)\. (\[\S+, \S+\]) (\w+) \[(\d+)/(\d+)\](.*)")


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "strategy.json"
    reprieve.solve(["at", "be", "abc", "abd", "aef", "egh"], lives=1).strategy.save(path)
    return path


def read_as_a_person(text, word):
    """Search the text for each position in turn, and do as it says. Returns whether that wins."""
    guessed, missed = set(), set()
    while not guessed >= set(word):
        board = "".join(letter if letter in guessed else "-" for letter in word)
        key = f"[{board if board.strip('-') else '**'}, {''.join(sorted(missed)) or '**'}]"
        assert text.count(key) == 1
        start = text.rfind("\n", 0, text.index(key)) + 1
        guesses, _, letter, _, candidates, listed = ENTRY.match(text, start).groups()
        assert int(guesses) == len(guessed)
        assert (word in listed.split()) == (int(candidates) < 12 or letter == "lost")
        if letter == "lost":
            return False
        guessed.add(letter)
        missed |= set(letter) - set(word)
    return True


@pytest.mark.parametrize(("length", "lives"), [(3, 6), (17, 1)])
def test_the_text_alone_reaches_the_wins_that_it_claims(length, lives):
    solution = reprieve.solve("english", length, lives=lives)
    text = solution.strategy.to_text(uncensored=True)
    wins = sum(
        read_as_a_person(text, word.upper()) for word in reprieve.load_words().of_length(length)
    )
    assert 0 < wins == solution.words - solution.cost < solution.words
    assert f"\n0. [**, **] {solution.first.upper()} [{wins}/{solution.words}]\n" in text


def test_the_text_form(cli, saved):
    assert cli("show", saved, "--format", "text", "--length", 3).stdout.splitlines()[3:] == [
        "Length 3: 4 words, cost 2, saved as proved",
        "0. [**, **] E [2/4] ABC ABD AEF EGH",
        "1. [**, E] lost [0/2] ABC ABD",
        "1. [E--, **] G [1/1] EGH",
        "2. [EG-, **] H [1/1] EGH",
        "1. [-E-, **] A [1/1] AEF",
        "2. [AE-, **] F [1/1] AEF",
    ]


def test_capitals_that_would_read_back_wrongly_stay_small():
    assert "[1/1] ßıÄ" in reprieve.solve(["ßıä"]).strategy.to_text()


@pytest.mark.parametrize(
    ("args", "letter", "likeliest"),
    [
        (["--board", "ae_"], "f", ["aef"]),
        (["--board", "-E-"], "a", ["aef"]),
        (["--board=-E-", "--missed", "**"], "a", ["aef"]),
        (["--board", "--"], "a", ["at", "be"]),
        (["--board", "**", "--length", 2], "a", ["at", "be"]),
        (["--board", "[---, E]"], None, ["abc", "abd"]),
    ],
)
def test_looking_up_a_position(cli, saved, args, letter, likeliest):
    found = cli.json("show", saved, *args)
    assert (found["letter"], found["likeliest"], found["candidates"]) == (
        letter,
        likeliest,
        len(likeliest),
    )


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--board a__", "never reaches"),
        ("--board **", "needs a length"),
        ("--length 9", "no words of length 9"),
        ("--json", "one position"),
        ("--format dot --depth -1", "--depth"),
    ],
)
def test_a_bad_look_up_names_its_cause(cli, saved, args, cause):
    assert cause in cli.refusal("show", saved, *args.split())


@pytest.mark.parametrize(
    "args",
    [
        ["---A--", "--missed", "E"],
        ["--missed", "E", "---A--"],
        ["[---A--, E]"],
        ["--missed=e", "--quiet", "---a--"],
        ["--missed", "e", "--", "---a--"],
    ],
)
def test_hint_takes_the_same_notation(cli, args):
    assert cli("hint", *args).stdout.split()[:9] == ["Board:", *"___a__", "Missed:", "e"]


@pytest.mark.parametrize("board", ["--", "--ing", "-h--", "---"])
def test_a_board_may_look_like_an_option(cli, board):
    for args in ([board], ["--missed", "z", board]):
        assert cli.json("hint", *args)["board"] == board.replace("-", "_")


def test_a_mistyped_option_is_not_taken_for_a_board(cli):
    assert "--mised" in cli.refusal("hint", "c__", "--mised", "e")


@pytest.mark.parametrize(("depth", "nodes"), [(0, 1), (1, 4), (9, 6)])
def test_dot_draws_to_a_depth(cli, saved, depth, nodes):
    dot = cli("show", saved, "--format", "dot", "--length", 3, "--depth", depth).stdout
    assert (dot.count('[label="'), dot.count("->")) == (nodes, nodes - 1)
    assert '"___" [label="[**, **]\\nE [2/4]"];' in dot
