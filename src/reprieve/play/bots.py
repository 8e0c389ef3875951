"""Other people's players: a Python function, or a program. Either may hang, die or talk rubbish."""

import contextvars
import ctypes
import inspect
import json
import os
import queue
import re
import threading
import time
from collections.abc import Callable
from typing import Any

from reprieve.system.child import Child
from reprieve.system.errors import ReprieveError, argument, quoted

Question = dict[str, Any]  # `board`, `missed`, `lives_left`; any `tried`, `clue` and `category`.

_EXTRAS = "lives_left", "tried", "clue", "category"

_LONGEST_LINE = 1 << 16
_SECONDS_TO_LEAVE = 1.0
_SECONDS_OF_SILENCE = 0.02
_LONGEST_CHATTER = 0.2
_LONGEST_WAIT = 1e6  # The system's timers overflow at about twice this.


class FaultError(Exception):
    """The bot broke the protocol or the rules. The message says how."""


class HangError(FaultError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"gave no answer within the time limit of {seconds:g} s")


class Bot:
    """`ask` gives its answer within so many seconds, or raises a `FaultError`."""

    name: str
    is_costly_to_recover = False  # From a fault, whatever its kind.

    def ask(self, question: Question, seconds: float) -> object:
        raise NotImplementedError

    def files(self) -> list[str]:
        """Those that it may be made of, or read."""
        return []

    def start(self) -> object:
        """Ahead of the first question, to find out early if it cannot."""

    def recover(self) -> None:
        """After an answer that made no sense."""

    def close(self) -> None:
        """It starts again if it is asked again."""


class Function(Bot):
    """It runs on a thread of its own, which is the one way to walk away from it on any thread."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.name = getattr(function, "__name__", type(function).__name__)
        self._function, self._extras = function, _extras_of(function)
        self._thread: threading.Thread | None = None
        self._is_thinking = False

    def ask(self, question: Question, seconds: float) -> object:
        if self._thread is None:
            self._questions: queue.SimpleQueue[Question | None] = queue.SimpleQueue()
            self._answers: queue.SimpleQueue[tuple[object, bool]] = queue.SimpleQueue()
            work = self._serve, self._questions, self._answers
            run = contextvars.copy_context().run
            self._thread = threading.Thread(target=run, args=work, daemon=True)
            self._thread.start()
        self._is_thinking = True
        self._questions.put(question)
        try:
            answer, raised = self._answers.get(timeout=min(seconds, _LONGEST_WAIT))
        except queue.Empty:
            self.close()
            raise HangError(seconds) from None
        self._is_thinking = False
        if raised and isinstance(answer, KeyboardInterrupt):
            raise answer
        if raised:
            raise FaultError(f"raised {type(answer).__name__}: {quoted(str(answer))}")
        return answer

    def _serve(self, questions: Any, answers: Any) -> None:
        while question := questions.get():
            question = {"tried": []} | question
            extras = {name: question.get(name) for name in self._extras}
            try:
                answers.put(
                    (self._function(question["board"], question["missed"], **extras), False)
                )
            except BaseException as error:
                answers.put((error, True))

    def close(self) -> None:
        if thread := self._thread:
            if self._is_thinking:  # An endless loop would go on taking a core.
                stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
            self._questions.put(None)
            self._thread = None


def _extras_of(function: Callable[..., object]) -> list[str]:
    """What it asks for by name, beside the board and the misses."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # Native functions may have none.
        return []
    extras = [name for name in list(signature.parameters)[2:] if name in _EXTRAS]
    try:
        signature.bind("", "", **dict.fromkeys(extras))
    except TypeError as error:
        raise ReprieveError(f"the player must take (board, missed): {error}") from None
    return extras


class Program(Bot):
    """A line of JSON goes to its standard input, and a line comes back."""

    is_costly_to_recover = True

    def __init__(self, command: str) -> None:
        if not isinstance(command, str) or not command.strip() or "\0" in command:
            name = argument("player_command")
            raise ReprieveError(f"{name} must be a command line, not {quoted(command)}")
        self.name = command
        self._child: Child | None = None

    def files(self) -> list[str]:
        quoted_words = re.findall(r"""\"([^"]+)"|'([^']+)'|([^\s=]+)""", self.name)
        return list(filter(os.path.isfile, map(os.path.expanduser, map("".join, quoted_words))))

    def start(self) -> Child:
        self._child = self._child or Child(self.name)
        return self._child

    def ask(self, question: Question, seconds: float) -> object:
        child = self.start()
        child.write(json.dumps(question, ensure_ascii=False).encode() + b"\n")
        try:
            data = _line_of(child, seconds)
        except FaultError:
            self._end(0)
            raise
        answer, _, rest = data.decode("utf-8-sig", "replace").partition("\n")
        if rest.strip():
            self.recover()
            raise FaultError(f"wrote more than one line: {quoted(answer)}, {quoted(rest.strip())}")
        return answer.strip()

    def recover(self) -> None:
        """A stray line has the real answer behind it, which must not pass for the next game's."""
        deadline = time.monotonic() + _LONGEST_CHATTER
        while self._child and (more := self._child.read(_SECONDS_OF_SILENCE)) is not None:
            if not more or time.monotonic() > deadline:
                self._end(0)

    def close(self) -> None:
        self._end(_SECONDS_TO_LEAVE)

    def _end(self, seconds: float) -> None:
        child, self._child = self._child, None
        if child:
            child.end(seconds)


def _line_of(child: Child, seconds: float) -> bytes:
    deadline, data = time.monotonic() + min(seconds, _LONGEST_WAIT), b""
    while b"\n" not in data:
        if (more := child.read(max(deadline - time.monotonic(), 0))) is None:
            raise HangError(seconds)
        if not more:
            raise FaultError(_how_it_ended(child.status(_SECONDS_TO_LEAVE)))
        if len(data := data + more) > _LONGEST_LINE:
            raise FaultError(f"wrote a line of more than {_LONGEST_LINE:,} bytes")
    return data


def _how_it_ended(status: int | None) -> str:
    if status is None:
        return "closed its output"
    return f"died of signal {-status}" if status < 0 else f"exited with status {status}"
