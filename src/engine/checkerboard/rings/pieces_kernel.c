// Finds an anchor's pieces, breadth first. Row by row, each open square extends every piece so far
// that spares it, a vector of pieces at a time. The signed rows come last, so that the lists end up
// sorted by signature at no cost.
#include "base/invariant.h"
#include "engine/checkerboard/rings/partners.h"
#include "simd/simd.h"

enum { SQUARES_AT_ONCE = 3 };

// Within one colour, 16 bits hold the diagonals of each direction.
typedef struct {
  uint32_t lines, diagonals, place;
} Square;

// One colour's search.
typedef struct {
  const Partners *partners;
  Pieces *sizes;
  int least, largest, largest_found;
  size_t runs; // the signatures so far
  uint32_t bounds[MOST_QUEENS + 1][(1 << MOST_SIGNED_ROWS) + 1];
} Growth;

static bool extend_lists(Pieces *pieces, size_t more, bool with_diagonals) {
  const size_t bytes = (pieces->count + more + OVERRUN) * sizeof(uint32_t);
  if (!buffer_extend(&pieces->lines, bytes) || !buffer_extend(&pieces->places, bytes) ||
      (with_diagonals && !buffer_extend(&pieces->diagonals, bytes)))
    return false;
  pieces->room = pieces->count + more;
  return true;
}

ALWAYS_INLINE bool make_room(Pieces *pieces, size_t more, bool with_diagonals) {
  return pieces->count + more < pieces->room || extend_lists(pieces, more, with_diagonals);
}

static int list_open_squares(const Partners *partners, Anchor anchor, int colour, int row,
                             Square squares[MOST_HALF / 2]) {
  const uint32_t attacked = anchor.rising >> row | anchor.falling >> (MOST_HALF - 1 - row);
  const uint32_t row_place =
      partners->layouts[ROWS].steps[row] * (uint32_t)partners->weights.stride;
  uint32_t open = 0x5555U << (row + colour) % 2 & low_bits(partners->widths[COLUMNS]) & ~attacked;
  int count = 0;
  for (; open; open &= open - 1) {
    const int column = lowest_index(open);
    squares[count++] = (Square){1U << (ROWS_SHIFT + row) | 1U << column,
                                1U << (row + column) / 2 | 1U << (column - row + 47) / 2,
                                row_place + partners->layouts[COLUMNS].steps[column]};
  }
  return count;
}

// children += { parent + square : they share no column and no diagonal }
// The squares stay in registers, so that no load has to wait for the stores' addresses.
ALWAYS_INLINE void extend_by(const Pieces *parents, size_t first, size_t end, const Square *squares,
                             int square_count, Pieces *children, bool with_diagonals) {
  const uint32_t *from_lines = parents->lines.memory, *from_places = parents->places.memory;
  const uint32_t *from_diagonals = parents->diagonals.memory;
  uint32_t *to_lines = children->lines.memory, *to_places = children->places.memory;
  uint32_t *to_diagonals = children->diagonals.memory;
  Square held[SQUARES_AT_ONCE];
  memcpy(held, squares, (size_t)square_count * sizeof *held);
  size_t count = children->count;
  for (size_t at = first; at < end; at += LANE_COUNT) {
    const Lanes lines = lanes_load(from_lines + at) | ~lanes_first(end - at);
    const Lanes diagonals = lanes_load(from_diagonals + at), places = lanes_load(from_places + at);
#pragma GCC unroll 3
    for (int i = 0; i < square_count; i++) {
      const Selection spared =
          lanes_select(lanes_all(1), (lines & held[i].lines) | (diagonals & held[i].diagonals));
      lanes_store_selected(to_lines + count, spared, lines | held[i].lines);
      lanes_store_selected(to_places + count, spared, places + held[i].place);
      if (with_diagonals)
        lanes_store_selected(to_diagonals + count, spared, diagonals | held[i].diagonals);
      count += spared.count;
    }
  }
  children->count = count;
}

ALWAYS_INLINE void extend(const Pieces *parents, size_t first, size_t end, const Square *squares,
                          int square_count, Pieces *children, bool with_diagonals) {
  _Static_assert(SQUARES_AT_ONCE == 3, "a branch for each");
  for (; square_count >= 3; square_count -= 3, squares += 3)
    extend_by(parents, first, end, squares, 3, children, with_diagonals);
  if (square_count == 2)
    extend_by(parents, first, end, squares, 2, children, with_diagonals);
  else if (square_count == 1)
    extend_by(parents, first, end, squares, 1, children, with_diagonals);
}

// The largest pieces are never extended, so they need no diagonals. As a function of its own, this
// has the registers to itself.
static __attribute__((noinline)) void extend_run(const Pieces *parents, const uint32_t *bounds,
                                                 const Square *squares, int square_count,
                                                 bool are_largest, Pieces *children) {
  if (are_largest)
    extend(parents, bounds[0], bounds[1], squares, square_count, children, false);
  else
    extend(parents, bounds[0], bounds[1], squares, square_count, children, true);
}

// The larger sizes go first, so that no piece gets two queens on the row.
static bool add_row(Growth *growth, const Square *squares, int square_count, int rows_left,
                    bool is_signed) {
  const size_t runs = growth->runs, first_new_run = is_signed ? runs : 0;
  for (int size = 0; is_signed && size <= growth->largest; size++)
    for (size_t run = runs; run < 2 * runs; run++)
      growth->bounds[size][run + 1] = growth->bounds[size][runs];
  growth->runs += first_new_run;
  const int smallest = square_count ? GREATER(growth->least - rows_left, 0) : growth->largest;
  for (int size = LESSER(growth->largest_found, growth->largest - 1); size >= smallest; size--) {
    const Pieces *parents = &growth->sizes[size];
    Pieces *children = &growth->sizes[size + 1];
    if (!make_room(children, parents->count * (size_t)square_count, true))
      return false;
    for (size_t run = 0; run < runs; run++) {
      extend_run(parents, &growth->bounds[size][run], squares, square_count,
                 size + 1 == growth->largest, children);
      growth->bounds[size + 1][first_new_run + run + 1] = (uint32_t)children->count;
    }
    growth->largest_found += size == growth->largest_found && children->count > 0;
  }
  return true;
}

static bool find_pieces(Growth *growth, Anchor anchor, int colour) {
  const Partners *partners = growth->partners;
  for (int size = 0; size <= growth->largest; size++)
    growth->sizes[size].count = growth->bounds[size][0] = growth->bounds[size][1] = 0;
  Pieces *empty = &growth->sizes[0];
  if (!make_room(empty, 1, true))
    return false;
  *(uint32_t *)empty->lines.memory = *(uint32_t *)empty->places.memory = 0;
  *(uint32_t *)empty->diagonals.memory = 0;
  empty->count = growth->bounds[0][1] = 1;
  growth->runs = 1;
  growth->largest_found = 0;
  for (int i = 0; i < partners->row_count; i++) {
    Square squares[MOST_HALF / 2];
    const int count = list_open_squares(partners, anchor, colour, partners->row_order[i], squares);
    const int rows_left = partners->row_count - i;
    if (!add_row(growth, squares, count, rows_left, rows_left <= partners->signed_count))
      return false;
  }
  return true;
}

// Copies the pieces whose shapes add up to `least` or more, but less than `bound`. Returns whether
// any reaches the bound exactly. Scoring is a loop of its own, so that its loads wait for no store.
static bool copy_scoring(const Partners *partners, const Pieces *from, size_t first, size_t end,
                         uint32_t least, uint32_t bound, Pieces *to) {
  enum { STRIP = 256 };
  const uint32_t *from_lines = from->lines.memory, *from_places = from->places.memory;
  uint32_t *to_lines = to->lines.memory, *to_places = to->places.memory;
  const uint16_t *shapes = partners->shapes;
  size_t count = to->count;
  unsigned at_bound = 0;
  for (; first < end; first += STRIP) {
    const size_t length = LESSER(end - first, STRIP);
    uint32_t scores[STRIP];
    for (size_t i = 0; i < length; i++) {
      const uint32_t lines = from_lines[first + i];
      uint32_t score = (uint32_t)shapes[lines >> ROWS_SHIFT] + shapes[lines & UINT16_MAX];
      KEEP_SCALAR(score);
      scores[i] = score;
    }
    for (size_t i = 0; i < length; i += LANE_COUNT) {
      const Lanes present = lanes_first(length - i), above = lanes_load(scores + i) - least;
      const Lanes lines = lanes_load(from_lines + first + i);
      const Lanes places = lanes_load(from_places + first + i);
      // Scores are small, so one that is out of range sets the top bit of a difference.
      const Selection kept = lanes_select(present, (above | (bound - least - 1 - above)) >> 31);
      at_bound |= lanes_mask(present, above - (bound - least));
      lanes_store_selected(to_lines + count, kept, lines);
      lanes_store_selected(to_places + count, kept, places);
      count += kept.count;
    }
  }
  to->count = count;
  return at_bound != 0;
}

// Only pieces as large as the anchor's higher one can tie with it, or outscore it.
static bool store_size(const Growth *growth, int size, Anchor anchor, Store *store,
                       uint32_t *bounds) {
  const Pieces *found = &growth->sizes[size];
  Pieces *stored = &store->pieces;
  if (!make_room(stored, found->count, false))
    return false;
  if (growth->partners->has_roles && size == (int)(anchor.score >> PIECE_SIZE_SHIFT)) {
    const uint32_t score = anchor.score & low_bits(PIECE_SIZE_SHIFT);
    bool any_ties = false;
    for (size_t run = 0; run < growth->runs; run++) {
      any_ties |= copy_scoring(growth->partners, found, growth->bounds[size][run],
                               growth->bounds[size][run + 1], 0, score, stored);
      bounds[run + 1] = (uint32_t)stored->count;
    }
    if (any_ties)
      copy_scoring(growth->partners, found, 0, found->count, score, score + 1, stored);
  } else {
    for (size_t run = 0; run < growth->runs; run++)
      bounds[run + 1] = (uint32_t)stored->count + growth->bounds[size][run + 1];
    const size_t bytes = found->count * sizeof(uint32_t);
    if (bytes > 0) {
      memcpy((uint32_t *)stored->lines.memory + stored->count, found->lines.memory, bytes);
      memcpy((uint32_t *)stored->places.memory + stored->count, found->places.memory, bytes);
    }
    stored->count += found->count;
  }
  bounds[growth->runs + 1] = (uint32_t)stored->count;
  return true;
}

static nq_status stock_pieces(const Partners *partners, Anchor anchor, Store *store, Stock *stock) {
  INVARIANT(partners->signed_count <= MOST_SIGNED_ROWS && partners->queens <= MOST_QUEENS);
  const int queens = partners->queens;
  const int largest = partners->has_roles ? (int)(anchor.score >> PIECE_SIZE_SHIFT) : queens;
  *stock = (Stock){queens - largest, largest, store->bound_count};
  const size_t bound_count =
      1 + (size_t)(2 * (largest - stock->least + 1) * ((1 << partners->signed_count) + 1));
  if (!buffer_extend(&store->bounds, (store->bound_count + bound_count) * sizeof(uint32_t)))
    return NQ_NO_MEMORY;
  const size_t first_piece = store->pieces.count;
  *run_bounds(partners, store, stock, 0, stock->least) = (uint32_t)first_piece;

  Growth growth;
  growth.partners = partners;
  growth.sizes = store->growing;
  growth.least = stock->least;
  growth.largest = largest;
  for (int colour = 0; colour < 2; colour++) {
    if (!find_pieces(&growth, anchor, colour))
      return NQ_NO_MEMORY;
    if (growth.largest_found < growth.least) {
      store->pieces.count = first_piece;
      return NQ_NO_SOLUTION;
    }
    for (int size = stock->least; size <= largest; size++)
      if (!store_size(&growth, size, anchor, store,
                      run_bounds(partners, store, stock, colour, size)))
        return NQ_NO_MEMORY;
    growth.least = queens - growth.largest_found; // what the second colour must make up
  }
  store->bound_count += bound_count;
  return NQ_OK;
}

const PiecesKernel SIMD_NAME(pieces_kernel) = {stock_pieces};
