"""Reading lists as people save them."""

import contextlib
import gzip
import io
import json
import re
import sys
import unicodedata
import warnings
from unittest import mock

import pytest
from conftest import shared_file
from hypothesis import given, settings
from hypothesis import strategies as st

from reprieve import ReprieveError, ReprieveWarning, load_words
from reprieve.game.spelling import SHOWN, is_letter
from reprieve.system import files
from reprieve.words import Reader, entries

ANIMALS = ["badger", "otter", "stoat"]
COUNTED = {"badger": 5000, "otter": 700, "stoat": 9}


def read(text, **choices):
    return Reader(**choices).read_data(text if isinstance(text, bytes) else text.encode(), "'f'")


def weights(words):
    return {w: n for length in words.lengths for w, n in words.of_length(length).items()}


def variants(name, data, args):
    """The same file saved in other ways, none of which loses anything."""
    yield data
    yield gzip.compress(data) if not name.endswith(".gz") else gzip.decompress(data)
    if name.endswith(".gz"):
        return
    text = data.decode({"CUSTOM.DIC": "utf-16", "german-1252.txt": "cp1252"}.get(name, "utf-8-sig"))
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
        with contextlib.suppress(UnicodeEncodeError):
            yield text.encode(encoding)
    lines = text.splitlines()
    for ending in ("\n", "\r\n", "\r", "\n\n", " \n", "\r\r\n"):
        yield ending.join(lines).encode()
        yield (ending * 2 + ending.join(lines) + ending * 3).encode()
    for at in range(1, len(lines)):
        yield "\n".join([*lines[:at], "", *lines[at:]]).encode()
    yield unicodedata.normalize("NFD", text).encode()
    if "tr" not in args and "--exclude" not in args:
        yield from (text.lower().encode(), text.replace("ß", "ẞ").upper().encode())


def test_the_shared_lists_and_their_variants(cli, tmp_path):
    folder = shared_file("word-lists")
    for name, want in json.loads((folder / "expected.json").read_text())["files"].items():
        for data in variants(name, (folder / name).read_bytes(), want["args"]):
            (tmp_path / name).write_bytes(data)
            args = ["words", "--words", tmp_path / name, *want["args"]]
            if "refused" in want:
                assert want["refused"] in cli.refusal(*args), (name, data)
                continue
            assert cli(*args, "--list").stdout.splitlines() == sorted(want["words"]), (name, data)
            args += [] if "weight" in want else ["--no-weighted"]
            assert cli.json(*args)["weight"] == want.get("weight", len(want["words"])), (name, data)


@pytest.mark.parametrize(
    "text",
    [
        "My animals\n\nbadger\notter\nstoat",
        "Animals (2019), by the club.\nbadger\notter\nstoat",
        "// animals\nbadger  # digs\notter\nstoat",
        "- badger\n- otter\n- stoat",
        "1) badger\n2) otter\n7) stoat",
        "11111 badger\n11112 otter\n11121 stoat",
        "badger, otter,\nstoat",
        "badger;otter;stoat",
        '```json\n["badger", "otter", "stoat"]\n```',
        "badger,n/a\notter,2\nstoat,3",
        "badger,\notter,2\nstoat,3",
        "'badger',\n'otter',\n'stoat'",
        "words = ['badger', 'otter',\n  'stoat',]",
        "% Cody\nwords = {'BADGER', ...\n'OTTER';'STOAT'};",
        '[{"word": "badger", "kind": "n"}, {"word": "otter"}, {"word": "stoat", "kind": "n"}]',
        '{"1": "badger", "2": "otter", "3": "stoat"}',
        '{"tags": ["wild"], "words": ["badger", "otter", "stoat"]}',
        'word,meaning\nbadger,"digs, at night."\notter,swims\nstoat',
        "3\nbadger/SM po:noun\n\ta remark\notter\tpo:noun\nstoat/S",
        "badger otter stoat " * 5,
    ],
)
def test_layouts(text):
    assert list(read(text)) == ANIMALS


def test_invisible_marks_are_taken_out():
    marked = "bad\u00adger\n\ufeffotter\u200b\nstoat\x1a"
    assert list(read(marked)) == ANIMALS
    others = list(load_words().of_length(7))[::300]
    assert list(read("\n".join([*others, marked]))) == sorted(others + ANIMALS)


@pytest.mark.parametrize(
    "text",
    [
        "word count\nbadger 5000\notter 700\nstoat 9",
        "My counts\n\nbadger 5000\notter 700\nstoat 9",
        "badger,5000\notter,700\nstoat,9\nTotal,5709",
        "badger: 5000\notter: 700\nstoat: 9",
        "   5000 badger\n    700 otter\n      9 stoat",
        "1. badger 5000\n2. otter 700\n3. stoat 9",
        "1 badger 5000\n2 otter 700\n3 stoat 9",
        "badger 5,000\notter 700\nstoat 9",
        "badger 4000\notter 700\nstoat 9\nBadger 1e3",
        'sep=,\nAnimals,\n,\nWord,Count\nbadger,"5,000"\notter,700\nstoat,9',
        "Wort;Anzahl\nbadger;5.000\notter;700\nstoat;9",
        "badger;5 000,0\notter;700,0\nstoat;9,0",
        ",word,n,length\n0,badger,5000,6\n1,otter,700,5\n2,stoat,9,5",
        '[["badger", 5000], ["otter", 700], ["stoat", 9]]',
        '[{"word": "badger", "freq": 5e3}, {"word": "otter", "freq": 700}, {"word": "stoat", "freq": 9}]',  # noqa: E501
        '{"badger": 4000, "otter": 700, "stoat": 9, "badger": 1000}',
        "word,count\nbadger,５０００\notter,700\nstoat,9",
        "badger 0.5\notter 0.07\nstoat 0.0009",
        "badger;0,5\notter;0,07\nstoat;0,0009",
    ],
)
def test_counts(text):
    assert weights(read(text, weighted=True)) == COUNTED
    assert weights(read(text, weighted=False)) == dict.fromkeys(ANIMALS, 1)
    is_headed = re.search(r'word count|,[Cc]ount|Anzahl|,n,|"freq"', text)
    assert weights(read(text)) == (COUNTED if is_headed else dict.fromkeys(ANIMALS, 1))


@pytest.mark.parametrize("ending", ["", ",", ',"x"'])
def test_a_long_table(ending):
    counts = {f"w{number}": number for number in range(2500, 0, -1)}
    text = "".join(f"{word},{count}{ending}\n" for word, count in counts.items())
    assert weights(read("word,count\n" + text, weighted=True, column="word")) == counts


def test_rounded_counts_are_mentioned_and_no_word_rounds_to_nothing(tmp_path):
    (tmp_path / "f").write_text(f"badger {3 * 10**30}\notter {10**30}\nstoat 1")
    with pytest.warns(ReprieveWarning, match="rounded"):
        found = weights(load_words(tmp_path / "f", weighted=True))
    assert (found["badger"], found["stoat"]) == (3 * found["otter"], 1)


def test_a_line_ends_in_a_count_only_if_every_line_does():
    assert list(read("route 66\ncatch 22\notter")) == ["catch 22", "otter", "route 66"]
    with pytest.raises(ReprieveError, match="'otter' ends in no count"):
        read("route 66\ncatch 22\notter", weighted=True)


def test_a_first_phrase_is_not_taken_for_a_title():
    assert "sea otter" in read("sea otter\nbadger\nstoat")
    assert "sea otter" in read("sea otter\n\nbadger\n\nstoat")


@pytest.mark.parametrize(
    ("column", "words"),
    [("German", ["dachs", "otter"]), ("all", ["badger", "dachs", "otter"])],
)
def test_column_settles_a_table(column, words):
    assert list(read("english,german\nbadger,Dachs\notter,Otter", column=column)) == words


def test_column_settles_the_counts():
    table = "word,1990,2020\nbadger,1,5\notter,2,7"
    with pytest.raises(ReprieveError, match="`column` WORDS,COUNTS"):
        read(table, weighted=True)
    assert weights(read(table, weighted=True, column="word,2020")) == {"badger": 5, "otter": 7}


def test_an_old_encoding_is_named_or_follows_the_language(tmp_path):
    path = tmp_path / "f"
    path.write_bytes("мышь\nчайка".encode("cp1251"))
    assert list(load_words(path, encoding="cp1251")) == ["мышь", "чайка"]
    assert list(load_words(path, language="ru")) == ["мышь", "чайка"]


@pytest.mark.parametrize(
    "data",
    [
        "café,2\nthé,1".encode("cp1252"),
        "bär\ntür\nlöwe".encode("cp1252"),
        "żółw\nłódź\nkot\npies\nkrowa".encode("cp1250"),
        "мышь\nчайка".encode("cp1251"),
    ],
)
def test_an_encoding_that_is_only_a_guess_is_mentioned(tmp_path, data):
    (tmp_path / "f").write_bytes(data)
    with pytest.warns(ReprieveWarning, match="taken to be .* name its encoding with `encoding`"):
        load_words(tmp_path / "f")


@pytest.mark.parametrize("text", ["görüş, off", "ôi\nvì\nthôi", "1. песни\n2. материалов"])
def test_a_short_list_in_utf8_is_never_taken_for_another_encoding(text):
    assert read(text).report.read_as[0] == "UTF-8"


def test_every_line_is_accounted_for(cli, tmp_path):
    lines = ["# list", "otter", "", "Otter", "a&b", "<b>", "42", "x" * 65, "stoat"]
    (tmp_path / "f").write_text("\n".join(lines))
    report = cli.json("words", "--words", tmp_path / "f")
    counts = {skip["reason"]: skip["count"] for skip in report["skipped"]}
    assert (report["words"], report["blank_lines"], report["lengths"]) == (2, 1, {"5": 2})
    assert counts == {
        "comment": 1,
        "duplicate, merged": 1,
        "punctuation or a symbol": 2,
        "no letters": 1,
        "longer than 64 characters": 1,
    }
    assert "'a&b' on line 5, '<b>' on line 6" in cli("words", "--words", tmp_path / "f").stdout
    (line,) = cli("solve", "--words", tmp_path / "f").stderr.splitlines()
    assert "skipped" in line


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"otter, stoat")))
    assert cli("words", "--list", "--words", "-").stdout == "otter\nstoat\n"


@pytest.mark.parametrize(
    ("data", "choices", "cause"),
    [
        (b"", {}, "no words"),
        (b"Word,Count", {}, "no words"),
        (b"[]", {}, "no words"),
        (b"1\n2\n3", {}, "no words: skipped 3"),
        (b"\x7fELF\0\1\0\0", {}, "binary"),
        (bytes(range(1, 256)) * 4, {}, "binary"),
        (b"PK\3\4words", {}, "office document"),
        (gzip.compress(b"otter", mtime=0)[:-6], {}, "damaged gzip"),
        (b'["otter", "sto', {}, "truncated"),
        (b"[" * 100_000 + b"]", {}, "nested too deeply"),
        (b"otter,mink\nstoat,vole", {}, "`column`"),
        (b"a,1\nb,2\nc,3\nd," + b"9" * 70, {"weighted": True}, "'d' on line 4 is too large"),
        (b"otter " + b"9" * 5000, {"weighted": True}, "too large"),
        (b'{"otter": 1e9999}', {"weighted": True}, "too large"),
        (
            b'<svg xmlns="http://www.w3.org/2000/svg">\n<text>\notter\n</text></svg>',
            {},
            "an SVG picture",
        ),
        (b"<!DOCTYPE html>\n<p>otter", {}, "a web page"),
        (b'<?xml version="1.0"?><kvtml><e>', {}, "damaged XML"),
        (b"#include <stdio.h>\nint main() {}", {}, "code with no list"),
        (b"otter", {"encoding": "unicode_escape"}, "not a known text encoding"),
        (b"otter", {"categories": ["fish"]}, "no categories"),
        (b"Fish:\ncod", {"categories": ["fish,birds"]}, "no category 'birds': it has 'Fish'"),
        (b"a" * 100_001, {}, "limit is 100,000"),
        ("bär\ntür\n".encode() + b"\xff", {"encoding": "UTF-8"}, "not UTF-8 at byte 10"),
        (b"otter", {"encoding": "klingon"}, "not a known text encoding"),
        (b"otter", {"encoding": "rot13"}, "not a known text encoding"),
        (b"otter,1\nstoat,2", {"column": "3"}, "no column '3'"),
        (b"otter,1\nstoat,-2", {"weighted": True}, "count of 'stoat'"),
        (b"otter,1\nmink,2\nstoat", {"weighted": True}, "count of 'stoat'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_names_its_cause(data, choices, cause):
    with pytest.raises(ReprieveError, match=cause):
        read(data, **choices)


def test_the_limits_on_size_and_entries(monkeypatch, tmp_path):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    monkeypatch.setattr(entries, "MAX_ENTRIES", 10)
    for data in (b"a\n" * 501, gzip.compress(b"a\n" * 501), b"a\n" * 11, b"a," * 11):
        (tmp_path / "f").write_bytes(data)
        with pytest.raises(ReprieveError, match="the limit"):
            load_words(tmp_path / "f")


PIECES = [
    *"\n\n\n,,;\t \"'[]{}:#/.-=%İß\u0301",
    "otter",
    "word",
    "count",
    "1",
    "2.5",
    "1,200",
    "1e9",
]
files_of_any_kind = (
    st.binary()
    | st.text().map(str.encode)
    | st.lists(st.sampled_from(PIECES), max_size=30).map(lambda parts: "".join(parts).encode())
    | st.recursive(
        st.none() | st.floats() | st.sampled_from(PIECES),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(PIECES), inner),
        max_leaves=8,
    ).map(lambda value: json.dumps(value).encode())
)


@settings(max_examples=1500)
@given(
    files_of_any_kind,
    st.booleans(),
    st.sampled_from([None, None, "1", "2,1", "word", "all", ""]),
    st.sampled_from([None, "tr", "fr"]),
)
def test_any_bytes_give_words_or_a_reprieve_error(tmp_path, data, weighted, column, language):
    (tmp_path / "any").write_bytes(data)
    choices = {"weighted": weighted, "column": column, "language": language}
    try:
        with warnings.catch_warnings(action="ignore"):
            words = load_words(tmp_path / "any", **choices)
    except ReprieveError:
        return
    assert len(set(words)) == len(words) > 0
    assert all(is_letter(mark) or mark in SHOWN for word in words for mark in word)
    assert list(load_words(list(words), language=language)) == list(words)


@settings(max_examples=300)
@given(
    st.sets(st.text("bfgjkpqvxz", min_size=3, max_size=9), min_size=2),
    st.sampled_from(["\n", "\r\n", ", ", ";", "\t"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from([bytes, gzip.compress]),
)
def test_an_ordinary_file_is_never_refused(words, between, encoding, pack):
    assert list(read(pack(between.join(sorted(words)).encode(encoding)))) == sorted(words)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["cat", "Dog", "word", "count", "total", "it's", "ёж", "a×"]),
            st.integers(0, 4),
        ),
        min_size=1,
    ),
    st.sampled_from(["{}", "{}\t{}", "{},{}", "{};{}", "{} {}"]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
    st.sampled_from([None, "1", "2,1"]),
)
def test_a_tidy_list_is_read_as_any_other_would_be(rows, form, line_end, weighted, column):
    data = line_end.join(form.format(*row) for row in rows).encode()

    def read():
        try:
            words = Reader(weighted, encoding="utf-8", column=column).read_data(data, "it")
        except ReprieveError as error:
            return str(error)
        return words.entries, words.weights, words.report

    with mock.patch("reprieve.words.formats.detect.read_plain", return_value=None):
        expected = read()
    assert read() == expected


@pytest.mark.parametrize("heading", ["count", "Frequency", "weight", "Word count"])
def test_a_headed_column_of_counts_is_used_by_default(cli, tmp_path, heading):
    (path := tmp_path / "list.csv").write_text(f"word,year,{heading}\nbat,1990,97\ncat,2001,3")
    solve = "solve", "--words", path, "--lives", 1
    assert cli.json(*solve)["results"][0]["weight"] == 100
    assert cli.json(*solve, "--no-weighted")["results"][0]["weight"] == 2


def test_counts_that_were_not_asked_for_cost_no_word():
    assert weights(read("word,letter count\nbat,3\notter,5")) == {"bat": 1, "otter": 1}
    words = read("word,count\nbat,9\ncat,\nhat,4\nmat,5")
    assert weights(words) == {"bat": 9, "cat": 4, "hat": 4, "mat": 5}
    assert "line 3" in words.report.notes[0]
    with pytest.raises(ReprieveError, match="`weighted=False` ignores the counts"):
        read("word,count\nbat,9\ncat,\nhat,\nmat,5")


@pytest.mark.parametrize("rule", ["NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND"])
def test_hunspell_stems_that_are_no_words(tmp_path, rule):
    (tmp_path / "de.aff").write_text(f"SET UTF-8\n{rule} h\n")
    (tmp_path / "de.dic").write_text("4\narbeits/hX\narbeit/X\nhaus/h\nhaus/X\n")
    with pytest.warns(ReprieveWarning, match="Hunspell stems"):
        words = load_words(tmp_path / "de.dic")
    assert list(words) == ["arbeit", "haus"]
