"""What pupils hand in, as it really reaches a teacher."""

import csv
import zipfile
from pathlib import Path

import pytest
from words.test_word_formats import xlsx

import reprieve

FORMATS = Path(__file__).parents[1] / "formats"
LESSON = (FORMATS / "lesson-1.txt").read_text().strip()
LINK = f"https://example.org/lesson.html#{LESSON}"
ZOE, FORMULA = (FORMATS / "result-codes-1.txt").read_text().split()
ROWS = [("=1+1", 2, 0, ["Straße", "New York"]), ("Zoë", 3, 2, ["New York"])]


def rows(found):
    (lesson,) = found.lessons
    return [(one.name, one.played, one.won, one.practise) for one in lesson.pupils]


@pytest.mark.parametrize(
    "data",
    [
        f"{ZOE}\n{FORMULA}\n{ZOE}".encode(),
        f"{ZOE}\r\n{FORMULA}".encode("utf-16"),
        f"Here is mine: {ZOE}. Thanks\n> {FORMULA.lower()}".encode(),
        f"{ZOE} {FORMULA}".replace("0", "O").replace("-", "-\n", 2).encode(),
        f'time,code\n9:00,"{ZOE}"\n9:05,{FORMULA}'.encode("utf-8-sig"),
        xlsx(a=[["code"], [ZOE], [FORMULA]]),
    ],
    ids=["twice", "utf-16", "mail", "by hand", "form", "workbook"],
)
def test_codes_of_version_1_are_found_wherever_they_stand(tmp_path, data):
    (path := tmp_path / "handed").write_bytes(data)
    found = reprieve.grade_class(path, lesson=LINK)
    assert (rows(found), found.skipped) == (ROWS, [])
    assert [(one.played, one.won) for one in found.lessons[0].words] == [(2, 1), (2, 0), (1, 1)]


def test_no_single_slip_in_a_code_changes_a_result(tmp_path):
    slips = [ZOE[:at] + "Z" + ZOE[at + 1 :] for at in range(3, len(ZOE) - 1) if ZOE[at] not in "-Z"]
    (path := tmp_path / "codes.txt").write_text("\n".join([*slips, ZOE[:-6], FORMULA]))
    found = reprieve.grade_class(path, lesson=LINK)
    assert rows(found) == ROWS[:1]
    assert ["mistyped" in one.reason for one in found.skipped] == [True] * (len(slips) + 1)


def test_a_folder_is_graded_and_what_is_not_a_result_is_named(cli, tmp_path):
    (tmp_path / "one.txt").write_text(f"{ZOE}\n{LESSON}")
    (tmp_path / "essay.txt").write_text("My holidays")
    with zipfile.ZipFile(tmp_path / "more.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("two.txt", FORMULA)
    for _ in range(2):  # The second finds the first's table there.
        done = cli("grade", tmp_path, "--output", table := tmp_path / "class.csv")
        assert (done.returncode, done.stderr.count("skipped")) == (0, 1)
    assert "essay.txt" in done.stderr
    assert "Straße, New York" in done.stdout
    assert list(csv.reader(table.read_text("utf-8-sig").splitlines()))[:3] == [
        ["lesson", "pupil", "played", "won", "Straße", "New York", "Bär"],
        ["Diktat", "'=1+1", "2", "0", "lost", "lost", ""],
        ["Diktat", "Zoë", "3", "2", "won", "won at the second try", "won with a hint"],
    ]
    table.write_text(table.read_text() + "Diktat,Zoë,was ill\n")
    assert "--overwrite" in cli.refusal("grade", tmp_path / "one.txt", "--output", table)


def test_a_code_without_its_lesson_says_what_is_lacking(cli, tmp_path):
    (path := tmp_path / "codes.txt").write_text(ZOE)
    assert "add the lesson's own file" in cli.refusal("grade", path)
