"""The folder that keeps a sweep. docs/sweeps.md describes the format."""

import hashlib
import json
import math
import os
import platform
import re
import warnings
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from reprieve.engine import Outcome
from reprieve.game.goal import MAX_LIVES
from reprieve.sweeps.pieces import Done, Piece
from reprieve.system.errors import ReprieveError, ReprieveWarning, quoted
from reprieve.system.files import AnyPath, expanded, path_name, read_bytes, replacing
from reprieve.system.safe_json import parse_json
from reprieve.system.version import provenance
from reprieve.words import WordList

FORMAT = "reprieve-sweep"
VERSION = 1
_MANIFEST = "sweep.json"
_OWN_NAMES = ("parts", "strategies", "results.json", "results.csv", "wins.svg")


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


class Folder:
    def __init__(self, path: AnyPath, words: WordList, rules: Mapping[str, Any]) -> None:
        """Only checks. Nothing is written until `create`."""
        self.path = Path(path_name(path))
        weights = words.weights or {}
        heavy = {word: weight for word, weight in weights.items() if weight != 1}
        self._words = _digest([list(words), heavy])
        self._rules, self.provenance = dict(rules), provenance(words.sha256)
        self._is_up_to_date, self._damaged = False, set[Path]()
        try:
            self._check()
        except OSError as error:
            raise ReprieveError(f"cannot use {str(self.path)!r}: {error.strerror}") from None

    @property
    def identity(self) -> str:
        return _digest([platform.node(), str(self.path.resolve()), self._words])[:32]

    @property
    def lives(self) -> list[int]:
        """Of this run and all earlier ones."""
        return list(self._rules["lives"])

    def lengths(self) -> set[int]:
        """Those that any run has results for."""
        found = (re.search(r"_length-(\d+)", path.name) for path in self.path.glob("parts/*.json"))
        return {int(match[1]) for match in found if match}

    def create(self) -> None:
        if not self._is_up_to_date:
            about = {"format": FORMAT, "version": VERSION, "words": self._words}
            about |= {"rules": self._rules, "provenance": self.provenance}
            self.write(_MANIFEST, json.dumps(about).encode() + b"\n")
            self._is_up_to_date = True

    def write(self, name: str, data: bytes) -> None:
        path = self.path / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ReprieveError(f"cannot make {str(path.parent)!r}: {error.strerror}") from None
        with replacing(path) as file:
            file.write(data)

    def discard(self, name: str) -> None:
        try:
            (self.path / name).unlink(missing_ok=True)
        except OSError as error:
            raise ReprieveError(f"cannot replace {name!r}: {error.strerror}") from None

    def keep(self, piece: Piece, done: Done) -> None:
        body = {
            "outcomes": list(map(asdict, done.outcomes)),
            "seconds": done.seconds,
            "time_limit": done.time_limit if done.time_limit < math.inf else None,
        }
        record = {"version": VERSION, "checksum": self._checksum(piece, body)} | body
        self.write(name := f"parts/{piece.name}.json", json.dumps(record).encode() + b"\n")
        self._damaged.discard(self.path / name)

    def fetch(self, piece: Piece, otherwise: str = "solved again") -> Done | None:
        path = self.path / f"parts/{piece.name}.json"
        if path in self._damaged or not os.path.exists(path):
            return None
        try:
            record: Any = parse_json(read_bytes(path), repr(str(path)))
            body = {name: record[name] for name in ("outcomes", "seconds", "time_limit")}
            if record["checksum"] == self._checksum(piece, body):
                limit = math.inf if body["time_limit"] is None else body["time_limit"]
                return Done([Outcome(**one) for one in body["outcomes"]], body["seconds"], limit)
        except (ReprieveError, ValueError, LookupError, TypeError, RecursionError):
            pass
        self._damaged.add(path)  # So that it is mentioned once.
        message = f"{str(path)!r} is damaged or from another sweep, and is {otherwise}"
        warnings.warn(message, ReprieveWarning, stacklevel=2)
        return None

    def has_sound(self, name: str) -> bool:
        """Of a gzipped file, which has a checksum of its own."""
        try:
            return expanded(data := read_bytes(self.path / name), name) is not data
        except ReprieveError:
            return False

    def has_parts_of(self, name: str) -> bool:
        return any(self.path.glob(f"parts/{name}.*.json"))

    def _checksum(self, piece: Piece, body: object) -> str:
        """It ties a result to its words and its question too."""
        positions = [[at.board, at.missed] for at in piece.positions]
        return _digest([self._words, piece.name, positions, piece.first, body])

    def _check(self) -> None:
        name = repr(str(self.path))
        if self.path.exists() and not self.path.is_dir():
            raise ReprieveError(f"{name} is a file, and a sweep needs a folder")
        if not (self.path / _MANIFEST).exists():
            for own in _OWN_NAMES:
                if (self.path / own).exists():
                    raise ReprieveError(
                        f"{name} has {own} but no {_MANIFEST}: choose another folder"
                    )
            return
        saved = self._saved_manifest()
        if saved.get("format") != FORMAT:
            raise ReprieveError(f"the {_MANIFEST} in {name} is damaged, or is not Reprieve's")
        if saved.get("version") != VERSION:
            raise ReprieveError(
                f"{name} has format version {quoted(saved.get('version'))}, and this Reprieve reads"
                f" up to {VERSION}: upgrade it"
            )
        if saved.get("words") != self._words:
            raise ReprieveError(f"{name} was made from other words: choose another folder")
        self._extend(saved.get("rules"), name)

    def _extend(self, rules: object, name: str) -> None:
        """Of the rules, only the lives may differ from run to run."""
        lives = rules.get("lives") if isinstance(rules, dict) else None
        if not (
            isinstance(lives, list)
            and all(type(number) is int and 1 <= number <= MAX_LIVES for number in lives)
            and rules == self._rules | {"lives": lives}
        ):
            shown = json.dumps(rules)[:200]
            raise ReprieveError(f"{name} was made for other rules, {shown}: choose another folder")
        self._rules["lives"] = sorted({*lives, *self.lives})
        self._is_up_to_date = self.lives == lives

    def _saved_manifest(self) -> dict[str, Any]:
        path = self.path / _MANIFEST
        try:
            saved = parse_json(read_bytes(path), repr(str(path)))
        except (ValueError, RecursionError):
            return {}
        return saved if isinstance(saved, dict) else {}
