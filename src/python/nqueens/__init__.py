"""Counts, lists and checks solutions of the n-queens problem.

    count(n)              how many solutions there are, or a term of another sequence
    estimate(n)           what a count would give and take
    solutions(n)          each solution in turn
    solve(n)              one solution
    is_solution(columns)  whether this is one

Rows and columns count from 0. `place` and `block` are squares, as (row, column), that must have a
queen and that must not. A bad argument raises ValueError, a time limit in seconds TimeoutError, and
Ctrl-C KeyboardInterrupt. Other Python threads run during a call.

A `sequence` goes by its name or by its number in the OEIS:

"""

from __future__ import annotations

import ctypes
import operator
import os
import queue
import time
from ctypes import byref
from typing import AbstractSet, Any, Callable, Iterable, Iterator, Literal, Mapping, NamedTuple
from typing import get_args, overload

from . import _library as _c
from ._arguments import SEQUENCES, Squares, integer, is_peaceful, options_for, set_board
from ._calls import WAIT_SECONDS, Call, Progress, WrongCountError

__all__ = ["count", "estimate", "solutions", "solve", "is_solution"]
__all__ += ["Estimate", "Progress", "WrongCountError"]
__version__: str = _c.library.nq_version().decode()
__doc__ = (__doc__ or "") + "".join("    {:15}{}  {}\n".format(*names) for names in SEQUENCES)

_Triangle = Literal["first-column", "A059963", "tree-levels", "A319284"]
_SOLUTIONS_AHEAD = 64
_ROWS_A_LOOK = 1 << 14  # at the clock


@overload
def count(n: int, *, sequence: _Triangle, **options: Any) -> list[int]:  # type: ignore[misc]
    ...


@overload
def count(
    n: int,
    *,
    sequence: str = ...,
    unique: bool = ...,
    place: Squares = ...,
    block: Squares = ...,
    engine: str = ...,
    threads: int | None = ...,
    checkpoint: str | os.PathLike[str] | None = ...,
    time_limit: float | None = ...,
    progress: Callable[[Progress], object] | None = ...,
) -> int:
    ...


def count(  # type: ignore[misc]
    n: int,
    *,
    sequence: str = "all",
    unique: bool = False,
    place: Squares = (),
    block: Squares = (),
    engine: str = "auto",
    threads: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> int | list[int]:
    """The term for n of a sequence, or the row of a triangle as a list.

    With `unique`, a solution's rotations and reflections count as one. Queens that attack each
    other give 0. A checkpoint keeps the work of a count that is stopped, and the same call resumes
    it. `progress` is called about ten times a second, and an exception from it stops the count. A
    total that fails one of its checks raises WrongCountError.
    """
    options = options_for(n, sequence, unique, engine, threads, time_limit)
    if progress is not None and not callable(progress):
        raise ValueError(f"bad progress {progress!r}: give a function")
    if checkpoint is not None:
        if not isinstance(checkpoint, (str, os.PathLike)) or b"\0" in os.fsencode(checkpoint):
            raise ValueError(f"bad checkpoint {checkpoint!r}: give a path")
        options.checkpoint = os.fsencode(checkpoint)
    if not set_board(options, place, block):
        return 0
    result = _c.Result()
    call = Call(options, _c.library.nq_count, byref(options), byref(result))
    call.run(progress, lambda: f": n = {n} is {result.fraction:.1%} done")
    values = [int(value.high << 64 | value.low) for value in result.values[: result.value_count]]
    return values if sequence in get_args(_Triangle) else values[0]


class Estimate(NamedTuple):
    """What a count would give and take on this machine, with errors. NaN means unknown."""

    solutions: float
    solutions_error: float
    seconds: float
    seconds_error: float
    core_hours: float
    memory_bytes: int
    threads: int


def estimate(
    n: int,
    *,
    sequence: str = "all",
    unique: bool = False,
    place: Squares = (),
    block: Squares = (),
    engine: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
) -> Estimate:
    """Estimates a count from samples, which take about `time_limit` seconds, by default ten."""
    options = options_for(n, sequence, unique, engine, threads, time_limit)
    found = _c.Forecast()
    if set_board(options, place, block):
        Call(options, _c.library.nq_estimate, byref(options), byref(found)).run()
    rest = (getattr(found, name) for name in Estimate._fields[2:])
    return Estimate(found.count, found.count_error, *rest)


def _listing(options: _c.Options) -> Iterator[tuple[int, ...]]:
    ready: queue.Queue[tuple[int, ...] | None] = queue.Queue(_SOLUTIONS_AHEAD)

    def hand_over(item: tuple[int, ...] | None) -> bool:
        while not call.stop.is_set():
            try:
                ready.put(item, timeout=WAIT_SECONDS)
                return False
            except queue.Full:
                pass
        return True

    def list_all(error: Any) -> int:
        on_solution = _c.OnSolution(lambda at, n, _: hand_over(tuple(k - 1 for k in at[:n])))
        status: int = _c.library.nq_list(byref(options), on_solution, None, error)
        hand_over(None)
        return status

    call, process = Call(options, list_all), os.getpid()
    try:
        call.start()
        while (solution := ready.get()) is not None:
            yield solution
            if os.getpid() != process:
                raise RuntimeError("a listing cannot go on after a fork: use the spawn method")
        call.finish()
    finally:
        call.stop.set()


def solutions(
    n: int, *, unique: bool = False, place: Squares = (), block: Squares = ()
) -> Iterator[tuple[int, ...]]:
    """Each solution, as its queens' columns row by row, lazily and in lexicographic order.

    With `unique`, only the least of each solution's rotations and reflections.
    """
    options = options_for(integer("size", n, 0, _c.MAX_N), unique=unique)
    return _listing(options) if set_board(options, place, block) else iter(())


def _constructed(n: int, time_limit: float) -> Iterator[int]:
    began = time.monotonic()
    for row in range(n):
        if row % _ROWS_A_LOOK == _ROWS_A_LOOK - 1 and 0 < time_limit < time.monotonic() - began:
            raise TimeoutError(f"the time limit ran out at row {row} of {n}")
        yield _c.library.nq_construct(n, row + 1) - 1


def solve(
    n: int, *, place: Squares = (), block: Squares = (), time_limit: float | None = None
) -> tuple[int, ...] | None:
    """A solution, or None if there is none. Up to n = 32 it is the lexicographically first."""
    options = options_for(integer("size", n, 0, _c.MAX_CONSTRUCT_N), time_limit=time_limit)
    n, columns = options.n, (ctypes.c_int * _c.MAX_PUZZLE_N)()
    if not set_board(options, place, block):
        return None
    if n > _c.MAX_N and not options.board:
        return tuple(_constructed(n, options.time_limit))
    search = _c.library.nq_solve if n <= _c.MAX_N else _c.library.nq_solve_any
    found = Call(options, search, byref(options), columns).run()
    return tuple(column - 1 for column in columns[:n]) if found else None


def is_solution(columns: Iterable[int] | Mapping[int, int]) -> bool:
    """Whether queens in these columns, one in each row of a square board, are at peace.

    A mapping takes rows to columns.
    """
    if isinstance(columns, AbstractSet):
        raise ValueError("a set has no order: give the columns row by row, or a mapping")
    try:
        pairs = (columns if isinstance(columns, Mapping) else dict(enumerate(columns))).items()
        queens = sorted((operator.index(row), operator.index(column)) for row, column in pairs)
    except TypeError:
        raise ValueError(f"bad columns {columns!r}: give whole numbers") from None
    n = len(queens)
    return all(0 <= line < n for queen in queens for line in queen) and is_peaceful(n, queens, [])
