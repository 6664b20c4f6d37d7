// Units by rings. One of the heavy colour's small boards is the "anchor", and the other its
// "partner". A unit fixes the anchor's rows and columns, up to where the board is cut.
//
//   subtotal = weight * sum over the row arc's cuts and the column arc's cuts, over the anchors A
//              on their lines, and over the partners P that A spares and the settled rows allow, of
//              role(A, P) * light(the rows and the columns that A and P leave)
#ifndef ENGINE_CHECKERBOARD_UNITS_RINGS_H
#define ENGINE_CHECKERBOARD_UNITS_RINGS_H

#include "engine/checkerboard/units/class.h"

enum { ROWS, COLUMNS };

// The rows of a class, or its columns.
typedef struct {
  int n;
  int parity; // of the anchor's lines; on an even board, only where a ring starts
  int anchor_width, partner_width;
  int anchor_queens, partner_queens;
} Axis;

// The anchor's lines as one board has them.
typedef struct {
  uint16_t lines;
  uint8_t parity;
  uint8_t turns; // of the partner's lines round their ring, since the arc began
} Cut;

// Cuts that follow each other, each of which stands for `weight` of its images.
typedef struct {
  Cut first;
  uint8_t length, weight;
} Arc;

typedef struct {
  const ClassPlan *plan;
  Axis axes[2];
  Arc arcs[2];
  // Of the partner's ROWS and COLUMNS at the first cut: those that are settled, and which of them
  // are heavy.
  uint32_t settled[2], settled_heavy[2];
  // Only the excerpt that a known answer is of settles columns, or, if it has one cut, pins the
  // anchor's first few queens. Each of those has the place of its column in four bits.
  int pins;
  uint64_t pinned;
  unsigned weight;
} RingUnit;

Axis axis_of(const ClassPlan *plan, int direction);

// Moves the first line of an even board to its end, or the first two of an odd board.
Cut cut_next(const Axis *axis, Cut cut);

// A set of the partner's lines at an arc's first cut, as a later cut has it.
uint32_t partner_set_at(const Axis *axis, Cut cut, uint32_t set);

// Returns how many arcs the axis has, and lists them, longest first, unless `arcs` is NULL.
uint32_t arcs_list(const Axis *axis, int longest, Arc *arcs);

// Whether rows and columns are alike, so that a pair of arcs stands for its transpose too.
bool rings_transpose(const Class *kind);

// The unit of these arcs, which are their own transpose if they are one entry of a list.
// `settled_heavy` counts from the first row that is settled.
RingUnit ring_unit_make(const ClassPlan *plan, const Arc *rows, const Arc *columns,
                        uint32_t settled_heavy);

// ---- Roles
//
// Where the two small boards are alike, either could be the anchor. Each is a chessboard itself,
// and its queens on one of its own colours are a "fragment". A board scores as its higher fragment.
// The role is 2 if the anchor scores higher than the partner, 1 if they tie and 0 otherwise. Where
// the small boards differ, it is always 1.

static inline bool rings_have_roles(const Class *kind) {
  return kind->heavy % 2 == 0;
}

// The set moved down to line 0, or its reflection if that is less.
static inline uint32_t shape_of(uint32_t set) {
  if (!set)
    return 0;
  const uint32_t shape = set >> lowest_index(set);
  const uint32_t mirrored = reverse_bits(set, highest_index(set) + 1);
  return LESSER(shape, mirrored);
}

enum { FRAGMENT_SIZE_SHIFT = MOST_HALF + 1 };

// No shift, reflection or transposition changes it, and a larger fragment always scores higher.
static inline uint32_t fragment_score(uint32_t rows, uint32_t columns) {
  return ((uint32_t)bit_count(rows) << FRAGMENT_SIZE_SHIFT) + shape_of(rows) + shape_of(columns);
}

#endif
