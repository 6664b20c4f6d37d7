"""Recounts checkerboard units by brute force, as docs/checkerboard-units.md defines them.

It shares no code with the product. Given checkpoints of A000170, it checks each header's number of
units and each record's subtotal, and prints how many records agreed.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

# For each board, the rows of the table of rings: from m, the longest arc, the settled rows.
RINGS = {
    19: [(11, 5, 0)],
    20: [(14, 10, 0)],
    21: [(12, 5, 0)],
    22: [(14, 12, 0), (16, 8, 0)],
    23: [(13, 6, 0)],
    24: [(14, 8, 0)],
    25: [(14, 6, 0)],
    26: [(16, 12, 0)],
    27: [(15, 4, 1), (16, 5, 0), (17, 4, 0)],
    28: [(16, 6, 2), (18, 6, 0)],
    29: [(16, 4, 3), (17, 3, 3), (18, 2, 2)],
    30: [(16, 4, 4), (18, 3, 3), (22, 3, 1)],
    31: [(17, 2, 5), (20, 2, 3)],
    32: [(18, 4, 5), (22, 4, 3)],
}
TILES = {28: (1, 2), 29: (6, 3), 31: (12, 6), 32: (12, 12)}

# Version 3's own classes, by n and m.
LAPS_3 = {(29, 15): (1, 1), (29, 16): (1, 1), (30, 16): (1, 3), (31, 16): (1, 2), (32, 16): (2, 2)}
RINGS_3 = {
    **{(27, 15): (14, 1), (27, 16): (14, 0), (28, 16): (28, 2), (28, 18): (14, 0)},
    **{(29, 17): (8, 3), (29, 18): (8, 2), (30, 18): (8, 3)},
    **{(31, 17): (6, 5), (31, 18): (8, 5), (31, 19): (8, 5), (32, 18): (14, 5), (32, 20): (14, 5)},
}


def tiles_of(n: int, m: int, version: int) -> tuple[int, int]:
    return LAPS_3[n, m] if version == 3 and (n, m) in LAPS_3 else TILES.get(n, (1, 1))


Queens = tuple[tuple[int, int], ...]


@dataclass(frozen=True, order=True)
class Lines:
    """A set of lines, out of `width`."""

    bits: int
    width: int

    def members(self) -> list[int]:
        return [i for i in range(self.width) if self.bits >> i & 1]

    def __invert__(self) -> Lines:
        return Lines(2**self.width - 1 - self.bits, self.width)

    def rev(self) -> Lines:
        return lines([self.width - 1 - i for i in self.members()], self.width)

    def up(self, steps: int = 1) -> Lines:
        moved = self.bits << steps % max(self.width, 1)
        return Lines((moved | moved >> self.width) % 2**self.width, self.width)

    def half(self, parity: int) -> Lines:
        members = [i // 2 for i in self.members() if i % 2 == parity]
        return lines(members, (self.width + 1 - parity) // 2)

    def whole(self, parity: int) -> list[int]:
        """The board's lines that this half stands for."""
        return [2 * i + parity for i in self.members()]


def lines(members: list[int], width: int) -> Lines:
    return Lines(sum(1 << i for i in members), width)


def weave(half: Lines, parity: int, other: Lines) -> Lines:
    return lines(half.whole(parity) + other.whole(1 - parity), half.width + other.width)


def halves(n: int, parity: int, size: int) -> list[Lines]:
    width = (n + 1 - parity) // 2
    return sorted(lines(list(chosen), width) for chosen in combinations(range(width), size))


@cache
def rotations(x: Lines) -> list[Lines]:
    """x, up(x) and so on, for one period."""
    found = [x]
    while found[-1].up() != x:
        found.append(found[-1].up())
    return found


@cache
def necklace(x: Lines) -> Lines:
    return min(rotations(x))


def compare(x: Lines, y: Lines) -> int:
    return 2 if x < y else 1 if x == y else 0


def fold(period: int, mirrors: list[int], weight_without: int) -> list[tuple[int, int]]:
    """The steps of a circle that are kept, with their weights, if those steps mirror step 0."""
    if not mirrors:
        return [(i, weight_without) for i in range(period)]
    j = mirrors[-1]
    kept = range((j + 1) // 2, (j + period) // 2 + 1)
    return [(i % period, 2 if (2 * i - j) % period else 1) for i in kept]


@cache
def attacks(row: int, column: int) -> int:
    """A bit for a square's column, and one for each of its diagonals."""
    return 1 << column | 1 << 32 + row + column | 1 << 128 + row - column


def placements(rows: list[int], columns: list[int], q: int, start: Queens = ()) -> list[Queens]:
    """Every way to add to `start` a queen on each row, on those columns and the colour q."""
    found = [(start, sum(attacks(row, column) for row, column in start))]
    for row in rows:
        squares = [((row, c), attacks(row, c)) for c in columns if (row + c) % 2 == q]
        found = [
            ((*queens, square), held | needed)
            for queens, held in found
            for square, needed in squares
            if not held & needed
        ]
    return [queens for queens, _ in found]


@cache
def count(rows: Lines, columns: Lines, q: int) -> int:
    """F(R, C, q)."""
    return len(placements(rows.members(), columns.members(), q))


# Units by rings


@dataclass(frozen=True)
class Cut:
    half: Lines
    parity: int


@dataclass(frozen=True)
class Arc:
    cuts: list[Cut]
    weight: int


def cut_after(n: int, cut: Cut) -> Cut:
    if n % 2:
        return Cut(cut.half.up(-1), cut.parity)
    return Cut(cut.half, 0) if cut.parity else Cut(cut.half.up(-1), 1)


def kept_cuts(n: int, x: Lines, parity: int) -> list[tuple[Cut, int]]:
    ring = [cut_after(n, Cut(x, parity))]
    while cut_after(n, ring[-1]) != ring[0]:
        ring.append(cut_after(n, ring[-1]))
    mirror = Cut(ring[0].half.rev(), ring[0].parity if n % 2 else 1 - ring[0].parity)
    mirrors = [j for j, cut in enumerate(ring) if cut == mirror]
    return [(ring[i], weight) for i, weight in fold(len(ring), mirrors, 2)]


def arcs(n: int, m: int, parity: int, longest: int) -> list[Arc]:
    found = []
    for x in halves(n, parity, m // 2):
        if x != necklace(x) or x > necklace(x.rev()):
            continue
        kept = kept_cuts(n, x, parity)
        while kept:
            weight = kept[0][1]
            length = next((i for i, (_, w) in enumerate(kept) if w != weight), len(kept))
            if length > longest:
                gaps = [
                    i + 1
                    for i, (cut, _) in enumerate(kept[:longest])
                    if cut.half.bits & 1 and (n % 2 or cut.parity == 0)
                ]
                length = max(gaps, default=longest)
            found.append(Arc([cut for cut, _ in kept[:length]], weight))
            kept = kept[length:]
    return sorted(found, key=lambda arc: -len(arc.cuts))


def shape(board_lines: list[int]) -> int:
    half = [line // 2 for line in board_lines]
    return min(sum(1 << i - min(half) for i in half), sum(1 << max(half) - i for i in half))


def board_score(queens: Queens) -> int:
    fragments = [[(r, c) for r, c in queens if (r // 2 + c // 2) % 2 == p] for p in (0, 1)]
    return max(
        2**17 * len(fragment) + shape([r for r, _ in fragment]) + shape([c for _, c in fragment])
        for fragment in fragments
    )


def role(anchor: Queens, partner: Queens) -> int:
    if len(anchor) != len(partner):
        return 1
    lead = board_score(anchor) - board_score(partner)
    return 2 if lead > 0 else 1 if lead == 0 else 0


@dataclass(frozen=True)
class RingUnit:
    n: int
    m: int
    rows: Arc
    columns: Arc
    doubled: bool
    settled: int
    z: int

    def partner_rows(self, step: int) -> Iterator[list[int]]:
        cuts = self.rows.cuts
        turns = sum(1 for cut in cuts[:step] if self.n % 2 or cut.parity == 1)
        parity = 1 - cuts[step].parity
        for half in halves(self.n, parity, self.m - self.m // 2):
            if half.up(turns).bits >> half.width - self.settled == self.z:
                yield half.whole(parity)

    def at(self, step: int, column_cut: Cut) -> int:
        """The sum for one cut of each arc."""
        n, row_cut = self.n, self.rows.cuts[step]
        q = (row_cut.parity + column_cut.parity) % 2
        rows, columns = (cut.half.whole(cut.parity) for cut in (row_cut, column_cut))
        partner_columns = list(range(1 - column_cut.parity, n, 2))
        total = 0
        for anchor, partner_rows in product(placements(rows, columns, q), self.partner_rows(step)):
            for heavy in placements(partner_rows, partner_columns, q, anchor):
                free_rows, free_columns = (~lines(list(axis), n) for axis in zip(*heavy))
                total += role(anchor, heavy[len(anchor) :]) * count(free_rows, free_columns, 1 - q)
        return total

    def subtotal(self) -> int:
        steps = range(len(self.rows.cuts))
        total = sum(self.at(step, cut) for step, cut in product(steps, self.columns.cuts))
        total *= self.rows.weight * self.columns.weight * (2 if self.doubled else 1)
        return total if self.n % 2 else total // 2


def ring_units(n: int, m: int, longest: int, settled: int) -> Iterator[RingUnit]:
    transposes = n % 2 == 0 or m % 2 == 1
    column_arcs = arcs(n, m, n % 2, longest)
    for i, rows in enumerate(column_arcs if transposes else arcs(n, m, 0, longest)):
        for j in range(i if transposes else 0, len(column_arcs)):
            for z in range(2**settled):
                yield RingUnit(n, m, rows, column_arcs[j], transposes and i != j, settled, z)


# Units by laps


def images(x: Lines, balanced: bool) -> list[Lines]:
    return [x, x.rev(), ~x, ~x.rev()] if balanced else [x, x.rev()]


@cache
def score(half: Lines, balanced: bool) -> Lines:
    return min(necklace(image) for image in images(half, balanced))


@dataclass(frozen=True)
class Term:
    rows: Lines
    q: int
    weight: int


def even_lap(outer: Lines, inner: Lines, balanced: bool) -> list[Term]:
    """The lap's terms, with its own weight multiplied in. There are none if there is no lap."""
    if score(inner, balanced) > outer:
        return []
    rows = weave(outer, 0, inner)
    rivals = (turned for image in images(rows, balanced) for turned in rotations(image))
    if any(rival < rows and rival.half(0) == outer for rival in rivals):
        return []
    own = len({necklace(image) for image in images(rows, balanced)}) * (1 if balanced else 2)
    steps = rotations(rows)
    reflections = [rows.rev(), ~rows.rev()] if balanced else [rows.rev()]
    mirrors = [j for j, step in enumerate(steps) if step in reflections]
    return [Term(steps[i], i % 2, own * weight) for i, weight in fold(len(steps), mirrors, 1)]


def mirror_weight(half: Lines) -> int:
    return compare(necklace(half), necklace(half.rev()))


def odd_lap(outer: Lines, inner: Lines, q: int) -> list[Term]:
    own = mirror_weight(outer) if mirror_weight(outer) != 1 else mirror_weight(inner)
    steps = [weave(outer.up(i), q, inner.up(i)) for i in range(len(rotations(outer)))]
    terms = [Term(rows, q, compare(rows, rows.rev()) if own == 1 else own) for rows in steps]
    return [term for term in terms if term.weight]


@dataclass(frozen=True)
class LapUnit:
    n: int
    m: int
    version: int
    outer: Lines
    terms: list[Term]
    tiles: tuple[int, int] = (0, 0)

    def tile(self, parity: int) -> Iterator[tuple[Lines, int, bool]]:
        """The halves of the columns in this unit's tile, their weights, and which are tied."""
        n, m = self.n, self.m
        ranked = n % 2 == 0 or parity == 1 - m % 2
        weights = {}
        for x in halves(n, parity, (m + 1 - parity) // 2):
            if ranked:
                weights[x] = int(score(x, 2 * m == n) <= self.outer)
            elif self.version == 1 or mirror_weight(x) == 1:
                weights[x] = compare(x, x.rev())
            else:
                weights[x] = mirror_weight(x)
        scores = {x: score(x, 2 * m == n) for x in weights if weights[x]}
        step = tiles_of(n, self.m, self.version)[parity]
        dealt = sorted(set(scores.values()))[self.tiles[parity] :: step]
        for x in scores:
            if scores[x] in dealt:
                yield x, weights[x], ranked and scores[x] == self.outer

    def column_sets(self) -> Iterator[tuple[Lines, int]]:
        for (even, w0, tied0), (odd, w1, tied1) in product(self.tile(0), self.tile(1)):
            yield weave(even, 0, odd), w0 * w1 * (1 if tied0 or tied1 else 2)

    def subtotal(self) -> int:
        return sum(
            t.weight * weight * count(t.rows, columns, t.q) * count(~t.rows, ~columns, 1 - t.q)
            for t, (columns, weight) in product(self.terms, self.column_sets())
        )


def lap_units(n: int, m: int, version: int) -> Iterator[LapUnit]:
    q, balanced = int(n % 2 == 1 and m % 2 == 0), 2 * m == n
    inners = sorted(halves(n, 1 - q, m // 2), key=necklace)
    for outer in reversed(halves(n, q, m - m // 2)):
        if outer != score(outer, balanced):
            continue
        laps = [odd_lap(outer, x, q) if n % 2 else even_lap(outer, x, balanced) for x in inners]
        even_tiles, odd_tiles = tiles_of(n, m, version)
        for even, odd, terms in product(range(even_tiles), range(odd_tiles), filter(None, laps)):
            yield LapUnit(n, m, version, outer, terms, (even, odd))


# Classes


def classes(n: int) -> Iterator[int]:
    for m in range((n + 1) // 2, n + 1):
        ends = [*range(m // 2), *range(n - (m + 1) // 2, n)]
        spread = m * sum(line**2 for line in ends) - sum(ends) ** 2
        if (n % 2 or m % 2 == 0) and 6 * spread >= m**2 * (m**2 - 1):
            yield m


def units(n: int, version: int) -> Iterator[LapUnit | RingUnit]:
    if version == 1 and n > 26:
        sys.exit("The page does not define the tiles of version 1 past n = 26.")
    for m in classes(n):
        limits = [(longest, settled) for least, longest, settled in RINGS.get(n, []) if least <= m]
        if 2 * m - n > 2 and n < (19 if n % 2 else 14):
            limits = [(n, 0)]
        if version == 3 and (n, m) in RINGS_3 | LAPS_3:
            limits = [RINGS_3[n, m]] if (n, m) in RINGS_3 else []
        if limits and version > 1:
            yield from ring_units(n, m, *limits[-1])
        else:
            yield from lap_units(n, m, version)


def check(path: str) -> int:
    with open(path, encoding="ascii") as file:
        header, *records = (line.split() for line in file)
    n = int(header[2].removeprefix("n="))
    version, total = (int(x) for x in header[6].removeprefix("units=checkerboard/").split("/"))
    book = list(units(n, version))
    if len(book) != total:
        sys.exit(f"{path}: {total} units, but {len(book)} by the book")
    recorded = [(int(words[1]), int(words[2])) for words in records if words[0] == "unit"]
    for unit, subtotal in recorded:
        if (wanted := book[unit].subtotal()) != subtotal:
            sys.exit(f"{path}: unit {unit} has {subtotal}, but {wanted} by the book")
    return len(recorded)


if __name__ == "__main__":
    print(sum(check(path) for path in sys.argv[1:]))
