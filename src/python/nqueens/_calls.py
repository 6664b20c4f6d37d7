"""Calls the library on a thread of the call's own.

Python can raise KeyboardInterrupt only outside a C call, so the caller just waits. A new thread
also gets a new team from OpenMP, and so a forked child never waits for its parent's threads.
"""

from __future__ import annotations

import ctypes
import threading
import warnings
from typing import Any, Callable, NamedTuple

from . import _library as c

WAIT_SECONDS = 0.1


class Progress(NamedTuple):
    """How far a count has come. `seconds_left` is None until it can be estimated."""

    fraction: float
    seconds: float
    seconds_left: float | None
    units_done: int
    units: int


class WrongCountError(ArithmeticError):
    """A total failed one of its checks, or two records of a checkpoint differ."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    c.MISMATCH: WrongCountError,
    c.INVALID: ValueError,
    c.NO_MEMORY: MemoryError,
    c.IO_ERROR: OSError,
    c.INCOMPLETE: TimeoutError,
}


def raise_unless_answered(status: int, error: c.Error, more: str = "") -> None:
    if status not in (c.OK, c.NO_SOLUTION):
        raise _EXCEPTIONS.get(status, RuntimeError)(error.message.decode(errors="replace") + more)


class Call:
    """One call of a function, whose last argument, the error, is added here."""

    def __init__(self, options: c.Options, function: Callable[..., int], *arguments: Any) -> None:
        self.stop = threading.Event()
        self.ended = threading.Event()
        self._status = c.CANCELLED
        self._error = c.Error()
        self._warnings: list[bytes] = []
        self._progress: Progress | None = None  # the latest, until it is passed on
        options.on_progress = c.OnProgress(self._keep_progress)
        options.on_warning = c.OnWarning(lambda message, context: self._warnings.append(message))
        self._thread = threading.Thread(target=self._run, args=(function, arguments), daemon=True)

    def _keep_progress(self, pointer: Any, context: object) -> bool:
        now = pointer.contents
        left = now.seconds_left if now.seconds_left >= 0 else None
        self._progress = Progress(now.fraction, now.seconds, left, now.units_done, now.units)
        return self.stop.is_set()

    def _run(self, function: Callable[..., int], arguments: tuple[Any, ...]) -> None:
        try:
            self._status = function(*arguments, ctypes.byref(self._error))
        finally:
            self.ended.set()

    def start(self) -> None:
        self._thread.start()

    def _wait(self, on_progress: Callable[[Progress], object] | None = None) -> None:
        """The progress is passed on from the caller's own thread, where it may raise."""
        ended = False
        while not ended:
            ended = self.ended.wait(WAIT_SECONDS) or not self._thread.is_alive()
            latest, self._progress = self._progress, None
            if on_progress and latest:
                on_progress(latest)

    def finish(self, how_far: Callable[[], str] = str) -> bool:
        """Waits for the end, and returns False if there is no solution."""
        self._wait()
        for message in self._warnings:
            warnings.warn(message.decode(errors="replace"), RuntimeWarning, stacklevel=4)
        timed_out = self._status == c.INCOMPLETE
        raise_unless_answered(self._status, self._error, how_far() if timed_out else "")
        return self._status == c.OK

    def run(
        self,
        on_progress: Callable[[Progress], object] | None = None,
        how_far: Callable[[], str] = str,
    ) -> bool:
        try:
            self.start()
            self._wait(on_progress)
            return self.finish(how_far)
        finally:  # a count that is interrupted saves its checkpoint before the caller goes on
            self.stop.set()
            self._wait()
