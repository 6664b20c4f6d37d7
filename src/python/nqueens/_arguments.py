"""Turns Python's arguments into the library's. ctypes would silently keep an integer's low bits."""

from __future__ import annotations

import ctypes
import numbers
import operator
from typing import Any, Callable, Iterable, List, Optional, Tuple

from . import _library as c
from ._calls import raise_unless_answered

Squares = Iterable[Tuple[int, int]]
SquareList = List[Tuple[int, int]]


def integer(name: str, value: Any, least: int = 0, most: int = 2**31 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise ValueError(f"bad {name} {value!r}: give a whole number") from None
    if not least <= number <= most:
        raise ValueError(f"bad {name} {number}: it must be from {least} to {most}")
    return number


def _names(*namers: Callable[[int], Optional[bytes]]) -> list[tuple[str, ...]]:
    """What each function calls each value of an enum."""
    names: list[tuple[str, ...]] = []
    while namers[0](len(names)):
        names.append(tuple((name_of(len(names)) or b"").decode() for name_of in namers))
    return names


SEQUENCES = _names(
    c.library.nq_sequence_word, c.library.nq_sequence_name, c.library.nq_sequence_meaning
)
_ENGINES = _names(c.library.nq_engine_name)


def _number_of(kind: str, name: str, known: list[tuple[str, ...]]) -> int:
    for number, names in enumerate(known):
        if name in names[:2]:
            return number
    raise ValueError(f"bad {kind} {name!r}: choose from {', '.join(names[0] for names in known)}")


def options_for(
    n: int,
    sequence: str = "all",
    unique: bool = False,
    engine: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
) -> c.Options:
    if time_limit is not None and not (isinstance(time_limit, numbers.Real) and time_limit > 0):
        raise ValueError(f"bad time_limit {time_limit!r}: give seconds above 0")
    if unique and sequence not in (*SEQUENCES[0], *SEQUENCES[1]):
        raise ValueError(f"unique asks for a second sequence beside {sequence!r}: give one")
    return c.Options(
        n=integer("size", n),
        sequence=_number_of("sequence", "unique" if unique else sequence, SEQUENCES),
        engine=_number_of("engine", engine, _ENGINES),
        threads=0 if threads is None else integer("number of threads", threads, least=1),
        time_limit=float(time_limit or 0),
    )


def _square_list(n: int, squares: Squares) -> SquareList:
    try:
        pairs = [(row, column) for row, column in squares]
    except (TypeError, ValueError):
        raise ValueError(f"bad squares {squares!r}: give pairs of a row and a column") from None
    return sorted({(integer("row", r, 0, n - 1), integer("column", k, 0, n - 1)) for r, k in pairs})


def is_peaceful(n: int, queens: SquareList, blocked: SquareList) -> bool:
    """Whether no queen attacks another, or stands on a blocked square."""
    lists = [
        (c.Square * len(squares))(*(c.Square(row + 1, column + 1) for row, column in squares))
        for squares in (queens, blocked)
    ]
    position = c.Position(n, 0, lists[0], len(queens), lists[1], len(blocked))
    error = c.Error()
    status: int = c.library.nq_check(ctypes.byref(position), 1, ctypes.byref(error))
    raise_unless_answered(status, error)
    return status == c.OK


def set_board(options: c.Options, place: Squares, block: Squares) -> bool:
    """Gives the options their squares, and returns False if the queens leave no solution."""
    queens, blocked = _square_list(options.n, place), _square_list(options.n, block)
    if not queens and not blocked:
        return True
    if options.sequence:
        raise ValueError("only a count of all solutions can take placed queens or blocked squares")
    integer("size of a board with squares", options.n, 0, c.MAX_PUZZLE_N)
    board = c.Board()
    for rows, squares in ((board.queens, queens), (board.blocked, blocked)):
        for row, column in squares:
            rows[row] |= 1 << column
    options.board = ctypes.pointer(board)
    return is_peaceful(options.n, queens, blocked)
