"""Another program to talk to. Its pipes have threads, as not every system can wait on a pipe."""

import queue
import subprocess
import threading
from contextlib import suppress
from typing import IO

from reprieve.system import machine
from reprieve.system.errors import ReprieveError, quoted

_CHUNK = 1 << 16
_MOST_UNREAD = 16  # Chunks. A program that writes more must wait.
_SECONDS_TO_DRAIN = 1.0


class Child:
    def __init__(self, command: str) -> None:
        """No shell reads `command`, but its words may be quoted."""
        try:
            self._process = subprocess.Popen(
                machine.command_line(command),
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # So that whatever it starts can be ended with it.
            )
        except (OSError, ValueError) as error:
            cause = str(getattr(error, "strerror", None) or error).lower()
            raise ReprieveError(f"cannot run {quoted(command)}: {cause}") from None
        self._input: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._output: queue.Queue[bytes] = queue.Queue(_MOST_UNREAD)
        self._is_silent = False
        for work, pipe in (self._feed, self._process.stdin), (self._gather, self._process.stdout):
            threading.Thread(target=work, args=[pipe], daemon=True).start()

    def write(self, data: bytes) -> None:
        """It never waits."""
        self._input.put(data)

    def read(self, seconds: float) -> bytes | None:
        """None if nothing comes in time, and no bytes at the end of its output."""
        try:
            data = b"" if self._is_silent else self._output.get(timeout=seconds)
        except queue.Empty:
            return None
        self._is_silent = not data
        return data

    def status(self, seconds: float) -> int | None:
        """None if it runs on for so long."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode

    def end(self, seconds: float) -> None:
        """Its input is closed, and it has so long to leave by itself."""
        self._input.put(b"")
        try:
            self.status(seconds)
        finally:
            machine.kill_family(self._process)
            self._process.wait()
        for _ in range(2 * _MOST_UNREAD):  # That frees the thread, and ends with its output.
            if not self.read(_SECONDS_TO_DRAIN):
                break

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # If it has gone, its output will tell.
            while data := self._input.get():
                pipe.write(data)

    def _gather(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := pipe.read(_CHUNK):
                self._output.put(data)
        self._output.put(b"")
