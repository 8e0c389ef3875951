"""A quick check of an installed wheel, on any platform. It needs nothing but Reprieve."""

import json
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import reprieve


def command(*args):
    args += ("--quiet",)
    done = subprocess.run([sys.executable, "-m", "reprieve", *args], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b""), done
    return done.stdout.decode()


solver = reprieve.Solver(cache=False)
with ThreadPoolExecutor(4) as pool:
    hints = list(pool.map(solver.hint, ["___a__", "_o___", "___e", "zq__z"] * 8))
assert hints == hints[:4] * 8
assert [hint.method for hint in hints[:4]] == ["exact", "exact", "exact", "model"]
if sysconfig.get_config_var("Py_GIL_DISABLED"):
    assert not sys._is_gil_enabled()

with tempfile.TemporaryDirectory() as folder:
    words, saved, proof = (str(Path(folder, name)) for name in ("слова.txt", "saved", "proof"))
    for _ in range(2):  # The second time, the files are replaced.
        asked = "--length", "4", "--output", saved, "--certificate", proof, "--no-cache"
        (result,) = json.loads(command("solve", *asked, "--json"))["results"]
        assert (result["cost"], result["proved"]) == (1589, True)
    (checked,) = json.loads(command("verify", saved, "--certificate", proof, "--json"))["results"]
    assert checked["optimal"]
    Path(words).write_text("ёж\nуж\n", encoding="utf-8")
    assert "_ ж" in command("hint", "_ж", "--words", words)
print(f"Reprieve works on Python {sys.version}")
