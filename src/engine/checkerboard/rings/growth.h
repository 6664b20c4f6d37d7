// For the fragments kernel only: finds the fragments of one colour, breadth first.
//
//   fragments[size] = { fragment + square : the fragment is in fragments[size - 1], lies on earlier
//   rows, and
//                                     shares no column or diagonal with the open square }
//
// A square extends a vector of fragments at a time. The signature's rows come last, and one at a
// time, so that the lists end up sorted by signature at no cost.
#ifndef ENGINE_CHECKERBOARD_RINGS_GROWTH_H
#define ENGINE_CHECKERBOARD_RINGS_GROWTH_H

#include "base/error.h"
#include "engine/checkerboard/rings/partners.h"
#include "simd/simd.h"

enum { SQUARES_AT_ONCE = 3, MOST_SQUARES = MOST_HALF * MOST_HALF / 2 };

// One colour's search.
typedef struct {
  const Partners *partners;
  Fragments *sizes;
  int least, largest, largest_found;
  Square squares[MOST_SQUARES];         // the open ones, row by row
  size_t squares_before[MOST_HALF + 1]; // each row
  size_t runs;                          // the signatures so far
  uint32_t bounds[MOST_QUEENS + 1][(1 << MOST_SIGNATURE_ROWS) + 1];
} Growth;

static bool extend_lists(Fragments *fragments, size_t more, bool with_diagonals) {
  const size_t bytes = (fragments->count + more + OVERRUN) * sizeof(uint32_t);
  if (!buffer_extend(&fragments->lines, bytes) || !buffer_extend(&fragments->places, bytes) ||
      (with_diagonals && !buffer_extend(&fragments->diagonals, bytes)))
    return false;
  fragments->room = fragments->count + more;
  return true;
}

ALWAYS_INLINE bool make_room(Fragments *fragments, size_t more, bool with_diagonals) {
  return fragments->count + more < fragments->room || extend_lists(fragments, more, with_diagonals);
}

// Four rows go through one loop, whose end is hard to foresee.
static void list_open_squares(Growth *growth, Anchor anchor, int colour) {
  const Partners *partners = growth->partners;
  const uint32_t allowed =
      low_bits(partners->widths[COLUMNS]) & ~partners->layouts[COLUMNS].forbidden;
  Square *square = growth->squares;
  size_t count = growth->squares_before[0] = 0;
  for (int first = 0; first < partners->row_count; first += 4) {
    uint64_t open = 0;
    for (int i = first; i < LESSER(first + 4, partners->row_count); i++) {
      const int row = partners->row_order[i];
      const uint32_t attacked = anchor.rising >> row | anchor.falling >> (MOST_HALF - 1 - row);
      const uint64_t columns = 0x5555U << (row + colour) % 2 & allowed & ~attacked;
      open |= columns << MOST_HALF * (i - first);
      growth->squares_before[i + 1] = count += (size_t)bit_count(columns);
    }
    for (; open; open &= open - 1)
      *square++ =
          partners->squares[first + lowest_index(open) / MOST_HALF][lowest_index(open) % MOST_HALF];
  }
  INVARIANT(count <= MOST_SQUARES);
}

// children += { parent + square : the parent has no line that is barred, and neither diagonal }
// The squares stay in registers, so that no load has to wait for the stores' addresses.
ALWAYS_INLINE void extend_by(const Fragments *parents, size_t first, size_t end,
                             const Square *squares, size_t square_count, Fragments *children,
                             bool with_diagonals) {
  const uint32_t *from_lines = parents->lines.memory, *from_places = parents->places.memory;
  const uint32_t *from_diagonals = parents->diagonals.memory;
  uint32_t *to_lines = children->lines.memory, *to_places = children->places.memory;
  uint32_t *to_diagonals = children->diagonals.memory;
  Square held[SQUARES_AT_ONCE];
#pragma GCC unroll 3
  for (size_t i = 0; i < square_count; i++) // by words, since a wide load would wait for the stores
    held[i] = (Square){squares[i].lines, squares[i].diagonals, squares[i].place, squares[i].barred};
  size_t count = children->count;
  for (size_t at = first; at < end; at += LANE_COUNT) {
    const Lanes lines = lanes_load(from_lines + at) | ~lanes_first(end - at);
    const Lanes diagonals = lanes_load(from_diagonals + at), places = lanes_load(from_places + at);
#pragma GCC unroll 3
    for (size_t i = 0; i < square_count; i++) {
      const Selection spared =
          lanes_select(lanes_all(1), (lines & held[i].barred) | (diagonals & held[i].diagonals));
      lanes_store_selected(to_lines + count, spared, lines | held[i].lines);
      lanes_store_selected(to_places + count, spared, places + held[i].place);
      if (with_diagonals)
        lanes_store_selected(to_diagonals + count, spared, diagonals | held[i].diagonals);
      count += spared.count;
    }
  }
  INVARIANT(count <= children->room);
  children->count = count;
}

ALWAYS_INLINE void extend(const Fragments *parents, size_t first, size_t end, const Square *squares,
                          size_t square_count, Fragments *children, bool with_diagonals) {
  _Static_assert(SQUARES_AT_ONCE == 3, "a branch for each");
  for (; square_count >= 3; square_count -= 3, squares += 3)
    extend_by(parents, first, end, squares, 3, children, with_diagonals);
  if (square_count == 2)
    extend_by(parents, first, end, squares, 2, children, with_diagonals);
  else if (square_count == 1)
    extend_by(parents, first, end, squares, 1, children, with_diagonals);
}

// The largest fragments are never extended, so they need no diagonals. As a function of its own,
// this has the registers to itself.
static __attribute__((noinline)) void extend_run(const Fragments *parents, size_t first, size_t end,
                                                 const Square *squares, size_t square_count,
                                                 bool are_largest, Fragments *children) {
  if (are_largest)
    extend(parents, first, end, squares, square_count, children, false);
  else
    extend(parents, first, end, squares, square_count, children, true);
}

// The open squares of the first `rows` rows that can be a fragment's queen number `size`, and leave
// rows enough for it to reach the least size.
static size_t useful_squares(const Growth *growth, int rows, int size) {
  const int last_row = growth->partners->row_count - (growth->least - size);
  return growth->squares_before[GREATER(LESSER(rows, last_row), 0)];
}

// The fragments of no queen and of one.
static bool add_smallest(Growth *growth, size_t square_count) {
  for (int size = 0; size <= 1; size++) {
    Fragments *fragments = &growth->sizes[size];
    const Square *squares = size ? growth->squares : &(Square){0};
    const size_t count = size ? square_count : 1;
    if (!make_room(fragments, count, true))
      return false;
    for (size_t i = 0; i < count; i++) {
      // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the open squares were listed
      ((uint32_t *)fragments->lines.memory)[i] = squares[i].lines;
      ((uint32_t *)fragments->places.memory)[i] = squares[i].place;
      ((uint32_t *)fragments->diagonals.memory)[i] = squares[i].diagonals;
    }
    fragments->count = count;
  }
  return true;
}

// Size by size, a few squares at a time. They extend the fragments that they and the earlier
// squares gave.
static bool add_plain_rows(Growth *growth, int rows) {
  if (!add_smallest(growth, growth->squares_before[rows]))
    return false;
  uint32_t found_by[MOST_SQUARES / SQUARES_AT_ONCE + 1]; // each group of squares, of the last size
  const size_t groups = divide_up(growth->squares_before[rows], SQUARES_AT_ONCE);
  for (size_t group = 0; group < groups; group++)
    found_by[group] = (uint32_t)LESSER((group + 1) * SQUARES_AT_ONCE, growth->sizes[1].count);
  for (int size = 2; size <= growth->largest && growth->sizes[size - 1].count > 0; size++) {
    Fragments *children = &growth->sizes[size];
    const size_t useful = useful_squares(growth, rows, size);
    for (size_t group = 0, first = 0; group < groups; group++, first += SQUARES_AT_ONCE) {
      if (first < useful && found_by[group] > 0) {
        if (!make_room(children, (size_t)found_by[group] * SQUARES_AT_ONCE, true))
          return false;
        extend_run(children - 1, 0, found_by[group], growth->squares + first,
                   LESSER(useful - first, SQUARES_AT_ONCE), size == growth->largest, children);
      }
      found_by[group] = (uint32_t)children->count;
    }
  }
  return true;
}

// The row doubles the runs. The larger sizes go first, so that their parents are all from before
// it.
static bool add_signature_row(Growth *growth, int row) {
  const size_t runs = growth->runs, first = growth->squares_before[row];
  INVARIANT(2 * runs < COUNT_OF(growth->bounds[0]));
  for (int size = growth->largest; size >= 0; size--) {
    Fragments *children = &growth->sizes[size];
    const size_t count = size ? GREATER(useful_squares(growth, row + 1, size), first) - first : 0;
    if (count > 0 && !make_room(children, children[-1].count * count, true))
      return false;
    for (size_t run = 0; run < runs; run++) {
      const uint32_t *parents = &growth->bounds[size - (count > 0)][run];
      if (count > 0 && parents[0] < parents[1])
        extend_run(children - 1, parents[0], parents[1], growth->squares + first, count,
                   size == growth->largest, children);
      growth->bounds[size][runs + run + 1] = (uint32_t)children->count;
    }
  }
  growth->runs *= 2;
  return true;
}

static bool find_fragments(Growth *growth, Anchor anchor, int colour) {
  const Partners *partners = growth->partners;
  const int plain_rows = partners->row_count - partners->signature_rows;
  for (int size = 0; size <= growth->largest; size++)
    growth->sizes[size].count = 0;
  list_open_squares(growth, anchor, colour);
  if (!add_plain_rows(growth, plain_rows))
    return false;
  for (int size = 0; size <= growth->largest; size++) {
    growth->bounds[size][0] = 0;
    growth->bounds[size][1] = (uint32_t)growth->sizes[size].count;
  }
  growth->runs = 1;
  for (int row = plain_rows; row < partners->row_count; row++)
    if (!add_signature_row(growth, row))
      return false;
  growth->largest_found = growth->largest;
  while (growth->sizes[growth->largest_found].count == 0)
    growth->largest_found--;
  return true;
}

#endif
