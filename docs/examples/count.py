"""Counts the solutions for N through ctypes: python3 count.py 16"""

import ctypes
import sys
from concurrent.futures import ThreadPoolExecutor

NQ_MAX_VALUES = 33
ProgressCallback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)


class Uint128(ctypes.Structure):
    _fields_ = [("low", ctypes.c_uint64), ("high", ctypes.c_uint64)]


# A struct that begins with its size may stop early: the library takes the rest as defaults.
class Options(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_size_t),
        ("n", ctypes.c_int),
        ("sequence", ctypes.c_int),
        ("board", ctypes.c_void_p),
        ("engine", ctypes.c_int),
        ("kernel", ctypes.c_int),
        ("threads", ctypes.c_int),
        ("bind", ctypes.c_int),
        ("memory", ctypes.c_uint64),
        ("time_limit", ctypes.c_double),
        ("checkpoint", ctypes.c_char_p),
        ("shard", ctypes.c_uint32),
        ("shards", ctypes.c_uint32),
        ("copies", ctypes.c_uint64),
        ("on_progress", ProgressCallback),
    ]


class Result(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_size_t),
        ("n", ctypes.c_int),
        ("sequence", ctypes.c_int),
        ("constrained", ctypes.c_int),
        ("complete", ctypes.c_int),
        ("value_count", ctypes.c_int),
        ("threads", ctypes.c_int),
        ("values", Uint128 * NQ_MAX_VALUES),
    ]


class Error(ctypes.Structure):
    _fields_ = [("message", ctypes.c_char * 512)]


library = ctypes.CDLL("libnqueens.so.1")
library.nq_count.argtypes = [ctypes.POINTER(Options), ctypes.POINTER(Result), ctypes.POINTER(Error)]
library.nq_count.restype = ctypes.c_int


def count(n: int) -> int:
    """The number of solutions on an n by n board."""
    if ctypes.c_int(n).value != n:  # ctypes would silently keep the low bits
        raise ValueError(f"bad size {n}")
    stop = False
    on_progress = ProgressCallback(lambda progress, context: stop)
    options = Options(size=ctypes.sizeof(Options), n=n, on_progress=on_progress)
    result = Result(size=ctypes.sizeof(Result))
    error = Error()
    # Python cannot raise KeyboardInterrupt inside a C call. So another thread makes the call, while
    # this one waits for it, and tells it to stop if the wait is interrupted.
    with ThreadPoolExecutor() as executor:
        try:
            status = executor.submit(library.nq_count, options, result, error).result()
        finally:
            stop = True
    if status != 0:
        raise RuntimeError(error.message.decode())
    total = result.values[0]
    return int(total.high) << 64 | int(total.low)


if __name__ == "__main__":
    print(count(int(sys.argv[1]) if len(sys.argv) > 1 else 16))
