"""Calls the library on a thread of the call's own.

Python can raise KeyboardInterrupt only outside a C call, so the caller just waits. A new thread
also gets a new team from OpenMP, and so a forked child never waits for its parent's threads.
"""

from __future__ import annotations

import ctypes
import threading
import warnings
from typing import Any, Callable

from . import _library as c

WAIT_SECONDS = 0.1


class WrongCountError(ArithmeticError):
    """A total failed one of its checks, or two records of a checkpoint differ."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    c.MISMATCH: WrongCountError,
    c.INVALID: ValueError,
    c.NO_MEMORY: MemoryError,
    c.IO_ERROR: OSError,
    c.INCOMPLETE: TimeoutError,
}


def raise_unless_answered(status: int, error: c.Error) -> None:
    if status not in (c.OK, c.NO_SOLUTION):
        raise _EXCEPTIONS.get(status, RuntimeError)(error.message.decode(errors="replace"))


class Call:
    """One call of a function, whose last argument, the error, is added here."""

    def __init__(self, options: c.Options, function: Callable[..., int], *arguments: Any) -> None:
        self.stop = threading.Event()
        self.ended = threading.Event()
        self._status = c.CANCELLED
        self._error = c.Error()
        self._warnings: list[bytes] = []
        options.on_progress = c.OnProgress(lambda progress, context: self.stop.is_set())
        options.on_warning = c.OnWarning(lambda message, context: self._warnings.append(message))
        self._thread = threading.Thread(target=self._run, args=(function, arguments), daemon=True)

    def _run(self, function: Callable[..., int], arguments: tuple[Any, ...]) -> None:
        try:
            self._status = function(*arguments, ctypes.byref(self._error))
        finally:
            self.ended.set()

    def start(self) -> None:
        self._thread.start()

    def _wait(self) -> None:
        while not self.ended.wait(WAIT_SECONDS) and self._thread.is_alive():
            pass

    def finish(self) -> bool:
        """Waits for the end, and returns False if there is no solution."""
        self._wait()
        for message in self._warnings:
            warnings.warn(message.decode(errors="replace"), RuntimeWarning, stacklevel=4)
        raise_unless_answered(self._status, self._error)
        return self._status == c.OK

    def run(self) -> bool:
        try:
            self.start()
            return self.finish()
        finally:  # a count that is interrupted saves its checkpoint before the caller goes on
            self.stop.set()
            self._wait()
