"""Workbooks, Hunspell, scripts, and what becomes of clues, categories and odd lines."""

import gzip
import io
import json
import multiprocessing
import random
import zipfile
from itertools import accumulate
from xml.sax.saxutils import escape

import pytest

import reprieve
from reprieve import ReprieveError, ReprieveWarning, load_words, solve
from reprieve.words import Reader

ODS = "application/vnd.oasis.opendocument.spreadsheet"
GROUPS = "category,word,clue\nDiggers,Badger,digs\nHunters,otter,swims\nhunters,badger,hunts\n"


def read(data, name="f", **choices):
    return Reader(**choices).read_data(data if isinstance(data, bytes) else data.encode(), name)


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx_of(bodies, shared=""):
    numbered = list(enumerate(bodies, 1))
    sheets = "".join(f'<sheet name="{s}" sheetId="{n}" r:id="r{n}"/>' for n, s in numbered)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationship Id="{}" Type="' + kind + '/{}" Target="{}"/>'
    links = "".join(link.format(f"r{n}", "worksheet", f"worksheets/{n}.xml") for n, _ in numbered)
    root = link.format("r", "officeDocument", "xl/workbook.xml")
    members = {
        "_rels/.rels": f"<Relationships>{root}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{sheets}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
    }
    for n, name in numbered:
        body = f"<worksheet><sheetData>{bodies[name]}</sheetData></worksheet>"
        members[f"xl/worksheets/{n}.xml"] = body
    return zipped(members)


def xlsx(**sheets):
    def cell(value):
        if isinstance(value, int):
            return f"<c><v>{value}</v></c>"
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else "<c/>"

    def body(rows):
        return "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)

    return xlsx_of({name: body(rows) for name, rows in sheets.items()})


def ods_row(cells, repeats=1, across=1):
    start = f'<table:table-cell table:number-columns-repeated="{across}"'
    text = "".join(
        f'{start} office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        if cell
        else f"{start}/>"
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{repeats}">{text}</table:table-row>'


def ods(*rows):
    table = f'<table:table table:name="Words">{"".join(rows)}</table:table>'
    return zipped({"mimetype": ODS, "META-INF/manifest.xml": "<manifest/>", "content.xml": table})


def test_a_sheet_with_a_title_a_margin_and_counts():
    rows = [
        [],
        ["Spelling, week 3"],
        ["", "#", "Word", "Hint", "Count"],
        ["", 1, "badger", '=digs "setts"\nat night', 5000],
        ["", 2, "Run, Otter, Run!", "", 700],
        ["", 3, "a_b", "", 1],
    ]
    words = read(xlsx(Sheet1=rows, Sheet2=[]), weighted=True)
    assert (list(words), words.weight) == (["badger", "run, otter, run!"], 5700)
    assert (words.clue("badger"), words.categories) == ('=digs "setts" at night', {})
    assert [skip.lines for skip in words.skipped] == [[2], [3], [6]]


def test_each_sheet_is_a_category():
    data = xlsx(
        Instructions=[["Fill in a sheet for each topic"]],
        Diggers=[["Word"], ["marmot"], ["badger"]],
        Films=[["Run, Otter, Run!"], ["Otters, Inc."]],
    )
    words = read(data)
    assert words.categories == {"Diggers": 2, "Films": 2}
    assert "'Instructions'" in words.report.summary(harmless_too=False)
    assert list(read(data, column="diggers")) == ["badger", "marmot"]


def test_an_ods_sheet_whose_empty_rows_run_to_the_end():
    rows = ["Diggers", "Hunters"], ["badger", "otter"], ["", "stoat"]
    words = read(ods(*map(ods_row, rows), ods_row([""], 1_048_573, 1024)))
    assert (list(words), words.category("stoat")) == (["badger", "otter", "stoat"], "Hunters")


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx_of({"a": '<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'}),
        lambda: xlsx_of({"a": '<row><c r="A1"><v>1</v></c><c r="Z1048576"><v>1</v></c></row>'}),
        lambda: xlsx_of({"a": '<row><c t="s"><v>0</v></c></row>' * 9000}, "otter" * 200_000),
        lambda: ods(ods_row(["otter"], 1_048_576, 1024)),
        lambda: ods(ods_row(["otter"], 100_000, 500)),
        lambda: (
            '<!DOCTYPE kvtml [<!ENTITY a "otter"><!ENTITY b "&a;&a;">]>'
            "<kvtml><e><o>&b;</o></e></kvtml>"
        ),
    ],
    ids=["corners", "far apart", "a shared string", "repeated rows", "fewer rows", "entities"],
)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(make):
    with pytest.raises(ReprieveError, match=r"unpacks? past the (size )?limit"):
        read(make())


def test_the_size_limit_holds_within_an_archive():
    for data in xlsx_of({"a": " " * (2 << 20)}), gzip.compress(b"<kvtml>" + b" " * (2 << 20)):
        with pytest.raises(ReprieveError, match="larger than the limit of 1 MiB"):
            Reader().read_data(data, "f", 1 << 20)


@pytest.mark.parametrize("data", [zipped({"word/document.xml": ""}), xlsx(a=[["otter"]])[:-30]])
def test_another_archive_is_refused(data):
    with pytest.raises(ReprieveError, match="no workbook"):
        read(data)


@pytest.mark.parametrize(
    ("affixes", "good", "bad"),
    [
        ("FORBIDDENWORD !", "AB", "A!"),
        ("FLAG long\nFORBIDDENWORD Fw", "aFwb", "AbFw"),
        ("FLAG num\nFORBIDDENWORD 6", "16,66", "16,6"),
        ("FLAG UTF-8\nFORBIDDENWORD ž", "z", "zž"),
        ("FORBIDDENWORD w\nAF 2\nAF ab # 1\nAF aw # 2", "1", "2"),
        ("FLAG num\nAF 2\nAF 5\nAF 5,1\nFORBIDDENWORD 1", "1", "2"),
    ],
)
@pytest.mark.parametrize("encoding", ["UTF-8", "ISO8859-2"])
def test_a_hunspell_dictionary_follows_its_affix_file(tmp_path, affixes, good, bad, encoding):
    (tmp_path / "sl.aff").write_text(f"# Slovene\nSET {encoding}\n{affixes}\n", encoding)
    stems = f"3\t# about\n\ta remark\nžaba/{good}\tpo:noun\nžabba/{bad}\nčebela po:noun\n"
    (tmp_path / "sl.dic").write_text(stems, encoding)
    words = Reader().read(tmp_path / "sl.dic")
    assert list(words) == ["čebela", "žaba"]
    assert (words.skipped[-1].reason, words.skipped[-1].lines) == ("forbidden", [4])


def test_slips_in_a_hunspell_dictionary(tmp_path):
    (tmp_path / "en.dic").write_text("2\notter/7\nstoat/1\n")
    (tmp_path / "en.aff").write_text("AF 1\nAF S\nSFX S Y 9\nSFX S 0 s [\nFORBIDDENWORD !")
    assert list(Reader().read(tmp_path / "en.dic")) == ["otter", "stoat"]
    (tmp_path / "en.aff").write_text("AF many")
    with pytest.raises(ReprieveError, match=r"\.aff file .* is damaged"):
        Reader().read(tmp_path / "en.dic")


def test_a_header_of_two_words_is_not_called_a_phrase():
    words = read("Vocabulary Word\notter\nstoat", "f.csv")
    assert (list(words), words.report.notes) == (["otter", "stoat"], [])


def test_a_broken_install_is_not_blamed_on_the_workbook(tmp_path, monkeypatch):
    (tmp_path / "python_calamine.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ReprieveError, match="did not start"):
        read(xlsx(a=[["otter"]]))


def test_a_workbook_is_read_in_the_worker_of_a_pool(tmp_path):
    """Such a process may not start others, unless it sees to it that they end."""
    (path := tmp_path / "words.xlsx").write_bytes(xlsx(a=[["otter"], ["stoat"]]))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert list(pool.apply(reprieve.load_words, [path])) == ["otter", "stoat"]


def test_xml_is_read_in_the_encoding_that_it_declares():
    text = '<?xml version="1.0" encoding="ISO-8859-2"?><kvtml><e><o>žaba</o></e></kvtml>'
    assert list(read(text.encode("iso-8859-2"))) == ["žaba"]


def test_long_loose_json_is_read_as_short_is():
    records = [{"word": f"w{number}", "hint": 'a "b"\n'} for number in range(2000)]
    words = read(f"// Words\n{json.dumps(records)[:-1]},]", "f.json")
    assert (len(words), words.clue("w1999")) == (2000, 'a "b"')


def test_code_is_never_run(tmp_path):
    code = (
        f"open({str(tmp_path / 'ran')!r}, 'w')\nwords = ['otter', 'stoat']\nfoes = ['fox', 'owl']"
    )
    words = read(code, "f.py")
    assert (list(words), list(tmp_path.iterdir())) == (["otter", "stoat"], [])
    assert "'foes'" in words.report.summary(harmless_too=False)
    assert list(read(code, "f.py", column="foes")) == ["fox", "owl"]


def test_clues_and_categories_for_programs(tmp_path):
    (tmp_path / "f.csv").write_text(GROUPS)
    words = load_words(tmp_path / "f.csv")
    assert words.categories == {"Diggers": 1, "Hunters": 2}
    assert (words.clue("BADGER"), words.category("badger")) == ("digs", "Diggers")
    assert (words.clue("stoat"), words.category("stoat")) == (None, None)
    assert load_words(tmp_path / "f.csv", category="hunters").clue("badger") == "hunts"
    assert list(load_words(words, category="diggers")) == ["badger"]
    assert load_words(words, category="diggers, hunters", language="en").clue("otter") == "swims"


def test_the_words_command_shows_what_it_took_for_what(cli, tmp_path):
    (tmp_path / "f.csv").write_text(GROUPS.replace("digs", '"=<b>""digs""\x1b[2J"'))
    args = "words", "--words", tmp_path / "f.csv"
    report = cli.json(*args, "--length", 5)
    assert (report["categories"], report["clues"]) == ({"Hunters": 1}, 1)
    text = cli(*args).stdout
    assert "clues in column 'clue'; categories in column 'category'" in text
    assert "Diggers: 1, Hunters: 2" in text
    assert """'=<b>"digs" [2J' for 'badger'""" in text
    assert cli(*args, "--list", "--category", "Diggers").stdout == "badger\n"


@pytest.mark.parametrize("odd", ["25", "<b>", "???", "See www.example.org for more."])
@pytest.mark.parametrize(
    "form", ["{1}", "{0}. {1}", "- {1}", "{1} {0}", "{1},{0}", "{1}: a kind of weasel", "{1}\ta b"]
)
def test_one_odd_line_is_reported_by_its_number(form, odd):
    animals = ["badger", "ferret", "marten", "otter", "stoat"]
    for at in range(6):
        lines = [form.format(*row) for row in enumerate(animals, 1)]
        words = read("\n".join([*lines[:at], odd, *lines[at:]]))
        assert list(words) == animals
        assert f"{odd!r} on line {at + 1}" in words.report.summary(harmless_too=False)


def test_rows_of_words_name_the_flag_that_splits_them(cli, tmp_path):
    (tmp_path / "f").write_text("badger otter\nstoat mink vole\n")
    args = "words", "--list", "--words", tmp_path / "f"
    assert "--layout spaces" in cli(*args).stderr
    assert len(cli(*args, "--layout", "spaces").stdout.splitlines()) == 5


@pytest.mark.parametrize(
    ("language", "signs"),
    [
        ("vi", [start + v for start in "bcdđghlmnt" for v in "aăâeêioôơuưyàáảãạằắẳẵặầấẩẫậèéẻẽẹềếểễệòóỏõọồốổỗộờớởỡợừứửữự"]),  # noqa: E501
        ("ko", list(map(chr, range(0xAC00, 0xD7A4, 7)))),
        ("ja", [*map(chr, range(0x3041, 0x3094)), *map(chr, range(0x30A1, 0x30F4))]),
        ("th", [chr(c) + v for c in range(0xE01, 0xE2F) for v in "ะัาำิีึืุูเแโใไ็่้๊๋์"]),
    ],
)  # fmt: skip
def test_a_long_list_in_a_script_of_many_letters_solves(tmp_path, language, signs):
    chance = random.Random(1)
    signs = chance.sample(signs, len(signs))
    totals = list(accumulate(1 / rank for rank in range(1, len(signs) + 1)))  # By Zipf's law.
    sizes = chance.choices(range(6, 21), k=50_000)
    entries = ["".join(chance.choices(signs, cum_weights=totals, k=size)) for size in sizes]
    (tmp_path / "f").write_text("\n".join([*entries, *map(chr, range(0x4E00, 0x4E40))]), "utf-8")
    with pytest.warns(ReprieveWarning, match=f"another script.*read as `language` {language}"):
        words = load_words(tmp_path / "f")
    assert (words.spelling.language, len(words) > 45_000) == (language, True)
    assert solve(words, length=20, time_limit=60).proved
