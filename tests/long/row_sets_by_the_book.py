"""Holds the checkpoints of small boards against the units by row sets, as the manual defines them.

    row_sets_by_the_book.py CHECKPOINT...

Prints the number of units that agree.
"""
import sys


def solutions(allowed, queens=()):
    row = len(queens)
    if row == len(allowed):
        yield queens
        return
    for column in range(len(allowed)):
        if allowed[row] >> column & 1 and all(
                abs(column - other) not in (0, row - above) for above, other in enumerate(queens)):
            yield from solutions(allowed, queens + (column,))


def rev(lines, n):
    return int(f"{lines:0{n}b}"[::-1], 2)


def half(lines, parity):
    return [line for line in range(parity, 32, 2) if lines >> line & 1]


def is_left_out(m, n):
    lines = [*range(m // 2), *range(n - (m + 1) // 2, n)]
    return 6 * (m * sum(x * x for x in lines) - sum(lines) ** 2) < (m * m - 1) * m * m


def possible_sets(allowed):
    n = len(allowed)
    for rows in range(1 << n):
        black = bin(rows).count("1")
        if (len(half(rows, 0)) == len(half(rows, 1)) + n % 2
                and not is_left_out(max(black, n - black), n)
                and all(half(allowed[row], (row + 1 - (rows >> row & 1)) % 2) for row in range(n))):
            yield rows


def moves_of(allowed, by_column):
    """Each as whether it reverses a row set, and whether it takes the complement."""
    n = len(allowed)
    mirrored = [rev(row, n) for row in allowed]
    table = [(allowed, False, False), (mirrored, False, n % 2 == 0)]
    if not by_column:
        table += [(allowed[::-1], True, n % 2 == 0), (mirrored[::-1], True, False)]
    return {(reverses, swaps) for image, reverses, swaps in table if image == allowed}


def subtotals(allowed, by_column):
    n = len(allowed)
    moves = moves_of(allowed, by_column)
    found = {}
    for queens in solutions(allowed):
        rows = sum(1 << row for row, column in enumerate(queens) if (row + column) % 2 == 0)
        images = [(rev(rows, n) if reverses else rows) ^ ((1 << n) - 1 if swaps else 0)
                  for reverses, swaps in moves]
        found.setdefault(min(images, key=lambda x: 2654435769 * x % 2**32), []).append(queens[0])
    by_even_half = {}
    for rows in possible_sets(allowed):
        by_even_half.setdefault((len(half(rows, 1)), rows & 0x55555555), []).append(rows)
    for _, sets in sorted(by_even_half.items()):
        for first in range(0, len(sets), 64 * len(moves)):
            run = sets[first:first + 64 * len(moves)]
            columns = [column for rows in run for column in found.get(rows, [])]
            yield [columns.count(c) for c in range(n)] if by_column else [len(columns)]


def check(path):
    with open(path, encoding="ascii") as file:
        lines = [line.split() for line in file]
    header = dict(field.split("=") for field in lines[0] if "=" in field)
    n = int(header["n"])
    allowed = [(1 << n) - 1] * n
    if header["board"] != "empty":
        allowed = [int(mask, 16) for mask in header["board"].split(",")]
    if header["sequence"] == "A225740":
        allowed = [mask & ~(1 << row | 1 << n - 1 - row) for row, mask in enumerate(allowed)]
    recorded = {int(line[1]): list(map(int, line[2].split(","))) for line in lines
                if line[0] == "unit"}
    if recorded != dict(enumerate(subtotals(allowed, header["sequence"] == "A059963"))):
        sys.exit(f"{path} differs")
    return len(recorded)


print(sum(map(check, sys.argv[1:])))
