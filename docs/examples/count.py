"""Counts the solutions for N through ctypes: python3 count.py 16"""

import ctypes
import sys

NQ_MAX_VALUES = 33


class Uint128(ctypes.Structure):
    _fields_ = [("low", ctypes.c_uint64), ("high", ctypes.c_uint64)]


# A struct that begins with its size may stop early: the library takes the rest as defaults.
class Options(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("n", ctypes.c_int), ("sequence", ctypes.c_int)]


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
    options = Options(size=ctypes.sizeof(Options), n=n)
    result = Result(size=ctypes.sizeof(Result))
    error = Error()
    if library.nq_count(options, result, error) != 0:
        raise RuntimeError(error.message.decode())
    total = result.values[0]
    return int(total.high) << 64 | int(total.low)


if __name__ == "__main__":
    print(count(int(sys.argv[1]) if len(sys.argv) > 1 else 16))
