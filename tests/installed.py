"""A quick check of an installed wheel, on any platform. It needs nothing but Reprieve.

With the argument `evals` it checks the Inspect task alone, which needs that extra.
"""

import json
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path

import reprieve


def command(*args):
    args += ("--quiet",)
    done = subprocess.run([sys.executable, "-m", "reprieve", *args], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b""), done
    return done.stdout.decode()


def write_workbook(path, words):
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    package = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    link = package + '<Relationship Id="a" Type="' + links + '/{}" Target="{}"/></Relationships>'
    sheets = '<sheets><sheet name="Words" sheetId="1" r:id="a"/></sheets>'
    rows = "".join(f'<row><c t="inlineStr"><is><t>{word}</t></is></c></row>' for word in words)
    parts = {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{links}">{sheets}</workbook>',
        "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(path, "w") as book:
        for name, text in parts.items():
            book.writestr(name, text)


def check_inspect():
    from inspect_ai import eval as evaluate
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    reply = ModelOutput.from_content("mock", "It is [CAT].")
    reply.usage = ModelUsage()  # Or Inspect would fetch a tokenizer.
    model, task = get_model("mockllm/model", custom_outputs=[reply]), {"words": ["cat"], "games": 1}
    with tempfile.TemporaryDirectory() as logs, chdir(logs):
        (log,) = evaluate("reprieve/hangman", model, task_args=task, display="none")
        assert reprieve.grade(log.location, ["cat"]).players[0].won == 1


if sys.argv[1:] == ["evals"]:
    sys.exit(check_inspect())

solver = reprieve.Solver(cache=False)
with ThreadPoolExecutor(4) as pool:
    hints = list(pool.map(solver.hint, ["___a__", "_o___", "___e", "zq__z"] * 8))
assert hints == hints[:4] * 8
assert [hint.method for hint in hints[:4]] == ["exact", "exact", "exact", "model"]
if sysconfig.get_config_var("Py_GIL_DISABLED"):
    assert not sys._is_gil_enabled()

with tempfile.TemporaryDirectory() as folder, chdir(folder):
    words, saved, proof = (str(Path(folder, name)) for name in ("слова.txt", "saved", "proof"))
    for _ in range(2):  # The second time, the files are replaced.
        asked = "--length", "4", "--output", saved, "--certificate", proof, "--no-cache"
        (result,) = json.loads(command("solve", *asked, "--json"))["results"]
        assert (result["cost"], result["proved"]) == (1589, True)
    (checked,) = json.loads(command("verify", saved, "--certificate", proof, "--json"))["results"]
    assert checked["optimal"]
    Path(words).write_text("ёж\nуж\n", encoding="utf-8")
    assert "_ ж" in command("hint", "_ж", "--words", words)
    write_workbook("words.xlsx", ["cat", "cot", "cut"])
    asked = "--words", "words.xlsx", "--lives", "1", "--output", "mixed", "--certificate", "upper"
    (result,) = json.loads(command("equilibrium", *asked, "--json"))["results"]
    assert abs(result["upper"] - 1 / 3) < 1e-9
    assert json.loads(command("verify", "mixed", "--certificate", "upper", "--json"))["valid"]
    advice = reprieve.advise("_e_i_o", "a", clue="countries")
    assert advice.likeliest[0].word == "mexico"
print(f"Reprieve works on Python {sys.version}")
