"""The part of nqueens.h that the module uses. The library beside this file is of the same build."""

import ctypes
import os
from ctypes import POINTER, Structure, c_char_p, c_double, c_int, c_int32, c_size_t
from ctypes import c_uint32, c_uint64, c_void_p
from pathlib import Path

MAX_N, MAX_PUZZLE_N, MAX_CONSTRUCT_N = 32, 64, 1_000_000_000
OK, NO_SOLUTION, MISMATCH, INVALID, NO_MEMORY, IO_ERROR, INCOMPLETE, CANCELLED = range(8)


class Progress(Structure):
    _fields_ = [
        ("fraction", c_double),
        ("seconds", c_double),
        ("seconds_left", c_double),
        ("units_done", c_uint64),
        ("units", c_uint64),
        ("rough", c_int),
    ]


OnProgress = ctypes.CFUNCTYPE(c_int, POINTER(Progress), c_void_p)
OnWarning = ctypes.CFUNCTYPE(None, c_char_p, c_void_p)
OnSolution = ctypes.CFUNCTYPE(c_int, POINTER(c_int), c_int, c_void_p)


class Error(Structure):
    _fields_ = [("message", ctypes.c_char * 512)]


class Uint128(Structure):
    _fields_ = [("low", c_uint64), ("high", c_uint64)]


class Board(Structure):
    _fields_ = [("queens", c_uint64 * MAX_PUZZLE_N), ("blocked", c_uint64 * MAX_PUZZLE_N)]


class Square(Structure):
    _fields_ = [("row", c_int32), ("column", c_int32)]


class Position(Structure):
    _fields_ = [
        ("n", c_int32),
        ("line", c_uint64),
        ("queens", POINTER(Square)),
        ("queen_count", c_size_t),
        ("blocked", POINTER(Square)),
        ("blocked_count", c_size_t),
    ]


class Options(Structure):
    _fields_ = [
        ("n", c_int),
        ("sequence", c_int),
        ("board", POINTER(Board)),
        ("engine", c_int),
        ("kernel", c_int),
        ("threads", c_int),
        ("bind", c_int),
        ("memory", c_uint64),
        ("time_limit", c_double),
        ("precision", c_double),
        ("checkpoint", c_char_p),
        ("shard", c_uint32),
        ("shards", c_uint32),
        ("part", c_uint32),
        ("parts", c_uint32),
        ("skip", c_void_p),
        ("skip_count", c_size_t),
        ("unit_version", c_int),
        ("no_lock", c_int),
        ("copies", c_uint64),
        ("thread_reports", c_void_p),
        ("on_progress", OnProgress),
        ("on_warning", OnWarning),
        ("context", c_void_p),
    ]


class Result(Structure):
    _fields_ = [
        ("n", c_int),
        ("sequence", c_int),
        ("constrained", c_int),
        ("complete", c_int),
        ("value_count", c_int),
        ("part_count", c_int),
        ("values", Uint128 * (MAX_N + 1)),
        ("_unread", c_uint64 * 815),
        ("fraction", c_double),
        ("shard_fraction", c_double),
        ("seconds", c_double),
    ]


class Forecast(Structure):
    _fields_ = [
        ("engine", c_int),
        ("kernel", c_int),
        ("threads", c_int),
        ("unit_version", c_int),
        ("count", c_double),
        ("count_error", c_double),
        ("seconds", c_double),
        ("seconds_error", c_double),
        ("core_hours", c_double),
        ("memory_bytes", c_uint64),
        ("units", c_uint64),
        ("samples", c_uint64),
        ("probes", c_uint64),
    ]


# With OMP_PROC_BIND set, libgomp binds the thread that loads it, and children would inherit that.
_cpus = os.sched_getaffinity(0)
try:
    library = ctypes.CDLL(str(Path(__file__).with_name("libnqueens.so")))
except OSError as cause:
    raise ImportError(
        f"{cause}: nqueens needs the packages libhwloc15, zlib1g and libgomp1, by Debian's names"
    ) from cause
os.sched_setaffinity(0, _cpus)

for _function in ("version", "engine_name", "sequence_name", "sequence_word", "sequence_meaning"):
    getattr(library, "nq_" + _function).restype = c_char_p
