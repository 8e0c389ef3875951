import contextlib
import re
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reprieve import ReprieveError, ReprieveWarning, load_words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_case_and_line_ending(tmp_path, encoding, ending):
    path = tmp_path / "words.txt"
    lines = ["Otter", "", "BÄR", " stoat\t", "otter", "ba\u0308r"]
    path.write_bytes(ending.join(lines).encode(encoding))
    assert list(load_words(path)) == list(load_words(str(path))) == ["bär", "otter", "stoat"]


def test_repeats_count_once_unless_they_have_weights():
    assert load_words(["cat", "CAT"]).of_length(3) == {"cat": 1}
    assert load_words({"cat": 2, "CAT": 3}).of_length(3) == {"cat": 5}


def test_no_word_is_dropped_silently():
    with pytest.warns(ReprieveWarning, match="2 with not only letters, such as 'r2d2'"):
        assert list(load_words(["r2d2", "cat", "a_b"])) == ["cat"]


def test_english():
    words = load_words("english")
    assert 111_000 < len(words) < 112_000
    assert all(re.fullmatch("[a-z]{2,}", word) for word in words)
    assert "color" in words
    assert "colour" not in words


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "no words"), (b"\n \n", "no words"), (b"\x7fELF\0\1", "binary")]
)
def test_a_bad_file_names_its_cause(tmp_path, data, cause):
    (tmp_path / "bad").write_bytes(data)
    with pytest.raises(ReprieveError, match=cause):
        load_words(tmp_path / "bad")


@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_give_words_or_a_reprieve_error(tmp_path, data):
    (tmp_path / "any").write_bytes(data)
    with contextlib.suppress(ReprieveError), warnings.catch_warnings(action="ignore"):
        assert all(word.isalpha() for word in load_words(tmp_path / "any"))
