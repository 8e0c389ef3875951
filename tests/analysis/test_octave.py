"""The function for MATLAB, run in Octave."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import needs

import reprieve

pytestmark = pytest.mark.slow  # Installing Octave is what takes long.


@pytest.fixture
def octave(tmp_path):
    program = needs(Path(shutil.which("octave-cli") or "/absent"), "Debian's octave")
    (temporary := tmp_path / "a folder").mkdir()

    def run(code, path=Path(sys.executable).parent):
        command = [
            program,
            "--norc",
            "--path",
            Path(__file__).parents[2] / "matlab",
            "--eval",
            code,
        ]
        environment = os.environ | {"PATH": str(path), "TMPDIR": str(temporary)}
        done = subprocess.run(
            command, env=environment, capture_output=True, text=True, cwd=tmp_path
        )
        assert list(temporary.iterdir()) == []
        return done

    return run


def test_a_whole_length_of_english(octave, tmp_path):
    words = [word.upper() for word in reprieve.load_words().of_length(10)]
    (tmp_path / "words").write_text(text := " ".join(words))
    assert len(text) > 1 << 17  # Linux's limit on one argument.
    done = octave("disp(hangman(strsplit(fileread('words')))); disp(hangman({'ÉD'; 'ÉG'}))")
    assert done.stdout.split() == [reprieve.guess(words), reprieve.guess(["ÉD", "ÉG"])]


def test_a_failure_raises_with_its_cause(octave, tmp_path):
    done = octave("hangman({'AB', 'ABC'})")
    assert done.returncode == 1
    assert "differ in length" in done.stderr
    assert "not found" in octave("hangman({'AB'})", path=tmp_path).stderr
