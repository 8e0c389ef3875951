"""The reader weighs its readings, says when it is unsure, and shows what it took for what."""

import csv
import io
import json

import pytest
from conftest import shared_file
from hypothesis import given, settings
from hypothesis import strategies as st

from reprieve import ReprieveError, load_words
from reprieve.words import Reader

PAIRS = "Deutsch;English\nHund;dog\nKatze;cat\nStraße;street\n"
WORDS = [word for word in load_words().of_length(7) if word[0] in "bfhmz"][::7]


def read(text, name="f", **choices):
    return Reader(**choices).read_data(text.encode(), name)


@pytest.mark.parametrize("folder", ["hard-word-lists", "more-word-lists"])
def test_the_shared_lists(cli, folder):
    path = shared_file(folder)
    for name, want in json.loads((path / "expected.json").read_text("utf-8"))["files"].items():
        found = cli.json("words", "--list", "--words", path / name, *want["args"])
        assert found["list"] == sorted(want["words"]), name
        assert found["weight"] == want.get("weight", found["words"]), name


def as_table(rows, delimiter, has_header):
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter)
    writer.writerows([list(rows[0])] * has_header + [list(row.values()) for row in rows])
    return text.getvalue()


def as_cells(row):
    return ", ".join(map(json.dumps, row.values()))


LAYOUTS = {
    "f.csv": lambda rows: as_table(rows, ",", False),
    "headed.csv": lambda rows: as_table(rows, ";", True),
    "f.tsv": lambda rows: as_table(rows, "\t", False),
    "f.txt": lambda rows: as_table(rows, "|", False),
    "f.json": json.dumps,
    "rows.json": lambda rows: json.dumps(
        {"colors": ["red"], "rounds": [[*r.values()] for r in rows]}
    ),
    "f.js": lambda rows: f"let players = ['Ann', 'Ben'];\nconst bank = {json.dumps(rows)};",
    "f.py": lambda rows: f"db.insert('x', {[tuple(row.values()) for row in rows]})",
    "f.java": lambda rows: "".join(f"bank.add(new Entry({as_cells(row)}));\n" for row in rows),
    "f.php": lambda rows: f"<?php $x = array({', '.join(f'array({as_cells(r)})' for r in rows)});",
}


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(WORDS), min_size=8, max_size=14, unique=True),
    st.sets(st.sampled_from(["id", "clue", "level", "url", "date"])),
    st.sampled_from([str.lower, str.title, str.upper]),
    st.sampled_from(sorted(LAYOUTS)),
    st.randoms(),
)
def test_any_list_in_any_layout_is_read_back(words, others, case, name, random):
    fields = ["word", *sorted(others)]
    random.shuffle(fields)
    cells = [
        {
            "word": case(word),
            "id": at + 1,
            "clue": f"it comes just after the {WORDS[at]}",
            "level": ["easy", "hard"][at % 2],
            "url": f"https://example.org/{word}",
            "date": f"2020-01-{at + 10}",
        }
        for at, word in enumerate(words)
    ]
    found = read(LAYOUTS[name]([{field: row[field] for field in fields} for row in cells]), name)
    assert list(found) == sorted(words)
    assert found.written(words[0]) == case(words[0])
    assert found.clue(words[0]) == (cells[0]["clue"] if "clue" in others else None)


def test_a_doubt_shows_each_reading_and_names_its_option(cli, tmp_path):
    (path := tmp_path / "f.csv").write_text(PAIRS, "utf-8")
    message = cli.refusal("words", "--words", path)
    assert "--column 'Deutsch' gives 'Hund', 'Katze', 'Straße'" in message
    assert "--column 'English' gives 'dog', 'cat', 'street'" in message


def test_lists_of_two_kinds_and_one_size_are_in_doubt():
    code = 'let a = ["otter", "stoat", "badger"], b = [{word: "oak", hint: "tall"}, {word: "fir", hint: "green"}];'  # noqa: E501
    with pytest.raises(ReprieveError, match="`column` 'a' gives 'otter'"):
        read(code, "f.js")
    assert list(read(code, "f.js", column="b")) == ["fir", "oak"]


@given(st.lists(st.from_regex("[qxzj]{1,3}( [qxz]{2})?", fullmatch=True), min_size=1, unique=True))
def test_a_plain_list_is_never_doubted(entries):
    assert list(read("\n".join(entries))) == sorted(entries)


@pytest.mark.parametrize(("words", "clues"), [("Deutsch", "english"), ("2", "1")])
def test_a_table_is_played_either_way_round(words, clues):
    found = read(PAIRS, "f.csv", column=words, clue_column=clues)
    pairs = {found.written(word): found.clue(word) for word in found}
    wanted = {"Hund": "dog", "Katze": "cat", "Straße": "street"}
    assert pairs == (wanted if words == "Deutsch" else {b: a for a, b in wanted.items()})


def test_roles_are_given_and_taken_away():
    text = "word,clue,level\notter,swims,easy\nstoat,hunts,hard\n"
    swapped = read(text, clue_column="level", category_column="2")
    assert (swapped.clue("otter"), swapped.category("otter")) == ("easy", "swims")
    bare = read(text, clue_column="none", category_column="none")
    assert (bare.clue("otter"), bare.categories) == (None, {})
    with pytest.raises(ReprieveError, match="only one role"):
        read(text, column="1", clue_column="word")
    with pytest.raises(ReprieveError, match="no column 'hint': give `clue_column`"):
        read(text, clue_column="hint")


def test_the_first_rows_are_shown_under_their_roles(cli, tmp_path):
    rows = "url,word,count\nx.org,New York,5\ny.org,fuck,1\nz.org,Straße,2\n"
    (path := tmp_path / "f.csv").write_text(rows, "utf-8")
    found = cli.json("words", "--words", path, "--language", "de")
    first = {"word": "new york", "written": "New York", "clue": None, "category": None, "weight": 5}
    assert found["preview"][0] == first
    assert [one["role"] for one in found["columns"]] == ["ignored", "word", "count"]
    assert found["columns"][1]["cells"] == ["New York", "Straße"]
    assert (
        "IGNORED  WORD      COUNT\nx.org    New York  5\n" in cli("words", "--words", path).stdout
    )
    for command in ("hint", "n__ / ____"), ("find", "n__ / ____"), ("hardest",):
        assert "New York" in cli(*command, "--words", path).stdout


@pytest.mark.parametrize("cell", ["{}", '"{}"', '"a\n{}"'])
def test_a_huge_cell_is_refused(cell):
    with pytest.raises(ReprieveError, match="a cell past the limit of 131,072 characters"):
        read("word,clue\notter,swims\nstoat," + cell.format("a b " * 40_000), "f.csv")


def test_a_list_that_starts_with_a_number_is_no_hunspell_dictionary():
    assert "Hunspell" not in str(read("\n".join(["06", "km/h", *WORDS])).report.read_as)
