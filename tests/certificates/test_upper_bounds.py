"""An equilibrium's upper bound, from a certificate and with no search."""

import json

import pytest

import reprieve
from reprieve.engine import Job

WORDS = [*sorted(reprieve.load_words().of_length(3))[::12], "a-b", "c-d", "e-f", "g-h", "ox", "an"]


@pytest.fixture
def files(tmp_path):
    saved, proof = tmp_path / "mixed.json", tmp_path / "proof"
    assert 0 < reprieve.equilibrium(WORDS, lives=3, output=saved, certificate=proof).upper < 1
    return saved, proof


def test_both_bounds_are_confirmed_without_the_engine(files, monkeypatch):
    expected = reprieve.verify(files[0])
    monkeypatch.delattr(Job, "search")
    assert expected.valid
    assert reprieve.verify(files[0], certificate=files[1]) == expected


def test_a_lower_upper_bound_is_not_confirmed(files):
    document = json.loads(files[0].read_text())
    game = next(game for game in document["games"] if game["board"] == "___")
    game["lower"], game["moves"], game["upper"] = 0, [], game["upper"] - 1e-6
    files[0].write_text(json.dumps(document))
    assert "the certificate proves only" in reprieve.verify(files[0], certificate=files[1]).reason


def test_the_proof_of_another_game_is_refused(files):
    reprieve.solve(WORDS, lives=3, certificate=files[1].with_name("other"))
    verdict = reprieve.verify(files[0], certificate=files[1].with_name("other"))
    assert verdict.reason.startswith("the certificate: ")


def test_a_saved_run_is_certified_later_and_is_never_replaced_by_its_proof(files):
    files[1].unlink()
    reprieve.equilibrium(length=3, resume=files[0], output=files[0], certificate=files[1])
    assert reprieve.verify(files[0], certificate=files[1])
    with pytest.raises(reprieve.ReprieveError):
        reprieve.equilibrium(resume=files[0], certificate=files[0], overwrite=True)
