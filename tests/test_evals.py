"""The Inspect task, through Inspect itself and its mock model."""

import re

import pytest
from conftest import needs_module

import reprieve

# Inspect leaves some streams and files to the collector.
pytestmark = pytest.mark.filterwarnings(
    "ignore::pytest.PytestUnraisableExceptionWarning", "ignore::ResourceWarning"
)


def optimal(prompt):
    board, missed = re.search("Board: (.*)\nNot in the secret: (.*)", prompt).groups()
    missed = missed.replace("nothing yet", "")
    return f"I choose [{reprieve.hint(board, missed).letter}]."


def run(name, reply, folder, **more):
    needs_module("inspect_ai")
    from inspect_ai import eval as evaluate
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    def answer(messages, *_):
        output = ModelOutput.from_content(name, reply(messages[-1].text))
        output.usage = ModelUsage()  # Or Inspect would fetch a tokenizer.
        return output

    model, arguments = (
        get_model(f"mockllm/{name}", custom_outputs=answer),
        {"length": 3, "games": 6},
    )
    (log,) = evaluate(
        "reprieve/hangman", model, task_args=arguments, log_dir=str(folder), display="none", **more
    )
    assert log.status == "success", log.error
    return log.location, {score.name: score.metrics["mean"].value for score in log.results.scores}


def test_the_scorer_and_grade_agree_and_the_optimal_player_has_no_regret(
    cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    best, best_means = run("best", optimal, tmp_path)
    poor, poor_means = run("poor", lambda _: "[z]", tmp_path, log_format="json", message_limit=6)
    grades = cli.json("grade", best, poor)
    assert best_means["given_away"] == 0 < poor_means["given_away"]
    assert [one["player"] for one in grades["players"]] == ["mockllm/best", "mockllm/poor"]
    for player, means in zip(grades["players"], (best_means, poor_means), strict=True):
        assert player["won"] / 6 == pytest.approx(means["won"])
        assert player["wins_given_away"] / 6 == pytest.approx(means["given_away"])
    assert grades["comparisons"][0]["secrets"] == 6
    assert "another list" in cli.refusal("grade", best, "--words", "everyday")


def test_a_damaged_log_is_refused(cli, tmp_path):
    needs_module("inspect_ai")
    (path := tmp_path / "cut.eval").write_bytes(b"PK\x03\x04")
    assert "Inspect cannot read" in cli.refusal("grade", str(path))
