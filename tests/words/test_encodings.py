"""An older file is read rightly, or is refused."""

import pytest

from reprieve import ReprieveError, load_words

LISTS = {
    "ru": "мышь чайка собака кошка лошадь корова",
    "uk": "миша їжак собака кішка кінь корова",
    "pl": "żółw łoś świnia gęś źrebię wąż",
    "cs": "kůň žába myš šašek ježek příklad",
    "fr": "été forêt garçon élève château voilà",
    "de": "bär größe straße tür übung löwe",
    "es": "año canción pingüino niño así árbol",
    "el": "γάτα σκύλος άλογο θάλασσα ήλιος",
    "tr": "ışık çiçek ağaç güneş köpek",
    "hu": "erdő tűz kő szőlő fű",
}
CODE_PAGES = [
    *(("ru", page) for page in ("cp1251", "koi8_r", "cp866", "iso8859_5")),
    *((code, page) for code in ("pl", "cs") for page in ("cp1250", "iso8859_2", "cp852")),
    *((code, page) for code in ("fr", "de", "es") for page in ("cp1252", "mac_roman", "cp850")),
    *(("uk", "koi8_u"), ("el", "cp1253"), ("el", "iso8859_7"), ("tr", "cp1254"), ("hu", "cp1250")),
    *(("ru", form) for form in ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32_le")),
]


def saved(folder, text, encoding):
    (folder / "list.txt").write_bytes(text.encode(encoding))
    return folder / "list.txt"


@pytest.mark.filterwarnings("ignore:.*it was taken to be")
@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(("language", "encoding"), CODE_PAGES)
def test_a_languages_usual_code_pages(tmp_path, language, encoding, case):
    words = case(LISTS[language]).split()
    path = saved(tmp_path, "\n".join(words), encoding)
    assert list(load_words(path, language=language)) == list(load_words(words, language=language))
    assert list(load_words(path)) == list(load_words(words))


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        ("de", LISTS["ru"], "cp1251"),
        ("fr", LISTS["pl"], "iso8859_2"),
        ("ru", LISTS["fr"], "mac_iceland"),
        ("ru", "щыщц жъхэ", "koi8_r"),
        (None, "수달 오소리 토끼", "cp949"),
    ],
)
def test_a_reading_in_doubt_is_refused(tmp_path, language, text, encoding):
    path = saved(tmp_path, text.replace(" ", "\n"), encoding)
    with pytest.raises(ReprieveError, match="name its encoding with `encoding`"):
        load_words(path, language=language)
    assert len(load_words(path, encoding=encoding)) == len(text.split())


def test_utf_8_with_a_broken_byte_is_not_read_as_a_code_page(tmp_path):
    (tmp_path / "list.txt").write_bytes("bär\ntür\n".encode() + b"\xff")
    with pytest.raises(ReprieveError, match="`encoding`"):
        load_words(tmp_path / "list.txt", language="de")


@pytest.mark.parametrize("language", ["en", "es", "fr", "ru"])
def test_a_word_processors_marks_are_no_letters(tmp_path, language):
    path = saved(tmp_path, "quoll\xa0\nnumbat’s\nbilby", "cp1252")
    assert list(load_words(path, language=language)) == ["bilby", "numbat's", "quoll"]
