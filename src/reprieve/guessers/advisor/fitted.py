"""The numbers that scripts/fit_advisor.py learned from lists of secrets, and from games on them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]

PATH = Path(__file__).parent / "data/fitted.json"
FITTED: dict[str, Any] = json.loads(PATH.read_bytes())


def group_of(language: str | None) -> str:
    """Languages of one group share their weights."""
    return "en" if language == "en" else "other"


def weighed(facts: Mapping[str, Any], weights: Mapping[str, float]) -> Any:
    """The sum of each fact times its weight."""
    return sum(weight * facts[name] for name, weight in weights.items())


def logistic(facts: Mapping[str, Any], weights: Mapping[str, float]) -> Any:
    return 1 / (1 + np.exp(-weighed({"one": 1, **facts}, weights)))
