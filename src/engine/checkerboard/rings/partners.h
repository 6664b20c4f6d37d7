// The kernels that find an anchor's partners, and add up their weights.
//
// The squares that an anchor leaves open on the partner's board are a chessboard again. A
// "fragment" is a placement on those of one colour. A black and a white fragment share no diagonal,
// so they make a partner if their sizes add up and they share no row or column.
#ifndef ENGINE_CHECKERBOARD_RINGS_PARTNERS_H
#define ENGINE_CHECKERBOARD_RINGS_PARTNERS_H

#include "base/counts.h"
#include "engine/checkerboard/dense/placements.h"
#include "engine/checkerboard/rings/layout.h"
#include "engine/checkerboard/rings/sums.h"

enum {
  ROWS_SHIFT = 16, // a fragment's "lines" are its rows times 2^16, plus its columns
  MOST_SIGNATURE_ROWS = 8,
  MOST_LANES = 16,           // of any instruction set
  OVERRUN = 32 * MOST_LANES, // fragments that a kernel may read past the end of a list
  PLACE_BITS = 28,           // a place in the weights leaves room for a lane's number
  QUEUED_WORDS = 512,        // of hits, before their places are worked out
  LISTED_PLACES = 4096       // before the list of places is weighed to its end, and begun again
};

// The diagonals that an anchor takes from the partner's board: bits row + column of `rising`, and
// column - row + 15 of `falling`.
typedef struct {
  uint32_t rising, falling, score;
} Anchor;

// What a partner is worth: the sum of the light counts on the lines that it leaves.
typedef struct {
  const int16_t *narrow; // at the row set's place times `stride`, plus the column set's
  const uint32_t *wide;  // likewise, for the entries that are TOO_HEAVY
  size_t stride;
} Weights;

// A square of the partner's board. Within one colour, 16 bits hold the diagonals of each direction.
typedef struct {
  uint32_t lines, diagonals, place;
  uint32_t barred; // a fragment that it extends has none of these: its column, row and later rows
} Square;

// Which partners count at one cut.
typedef struct {
  int widths[2], queens;
  bool has_roles, always_by_tables;
  Layout layouts[2];
  Weights weights;
  // Fragments are sorted by their "signature": which of the last `signature_rows` rows they hold.
  // Partners of one signature use one "band" of the weights, and their fragments never clash on
  // those rows.
  int row_order[MOST_HALF], row_count, signature_rows;
  uint32_t least_signature;             // which has only the required rows, in its top bits
  Square squares[MOST_HALF][MOST_HALF]; // by the row's place in that order, and by column
} Partners;

// Fills in the rest, such that a signature's band has about `band_bytes` at most.
void partners_prepare(Partners *partners, size_t band_bytes);

// Lists of fragments, as an array for each of their words.
typedef struct {
  Buffer lines, places, diagonals;
  size_t count, room;
} Fragments;

// One anchor's fragments, of the sizes from `least` to `largest`, in runs by colour, size and
// signature. After each size's signatures comes a run of the fragments that tie with the anchor.
typedef struct {
  int least, largest;
  size_t first_bound;
} AnchorRuns;

// The fragments of some anchors that are matched together.
typedef struct {
  Fragments fragments; // without their diagonals
  Buffer bounds;       // of the runs
  size_t bound_count;
  Fragments growing[MOST_QUEENS + 1]; // one colour's, by size, while they are found
} Chunk;

void chunk_release(Chunk *chunk); // it can be used again

static inline uint32_t *run_bounds(const Partners *partners, const Chunk *chunk,
                                   const AnchorRuns *own, int colour, int size) {
  const int sizes = own->largest - own->least + 1, runs = (1 << partners->signature_rows) + 1;
  return (uint32_t *)chunk->bounds.memory + own->first_bound +
         (size_t)((colour * sizes + size - own->least) * runs);
}

// A word has a hit in each of its bits at most.
enum { QUEUE_ROOM = 32 * QUEUED_WORDS + 2 * MOST_LANES, PLACES_ROOM = LISTED_PLACES + QUEUE_ROOM };

// The matches kernel's room: QUEUE_ROOM for each of the first two, and PLACES_ROOM.
typedef struct {
  uint32_t *words, *origins, *places;
} HitQueue;

typedef struct {
  uint128 sum;
  uint64_t hits;
} Matches;

typedef struct {
  // Adds the anchor's fragments to the chunk. NQ_NO_SOLUTION means that it plainly has no partner.
  nq_status (*find)(const Partners *partners, Anchor anchor, Chunk *chunk, AnchorRuns *own);
} FragmentsKernel;

// Each adds the weights of some of an anchor's partners, without their roles.
typedef struct {
  void (*of_signature)(const Partners *partners, const Chunk *chunk, const AnchorRuns *own,
                       uint32_t signature, HitQueue queue, Matches *matches);
  void (*of_ties)(const Partners *partners, const Chunk *chunk, const AnchorRuns *own,
                  HitQueue queue, Matches *matches);
} MatchesKernel;

SIMD_DECLARE(FragmentsKernel, fragments_kernel);
SIMD_DECLARE(MatchesKernel, matches_kernel);

// ---- anchors.c counts the heavy colour at one cut of a ring unit:
//
//   sum over the anchors A, and their partners P, of role(A, P) * weight(P's rows and columns)
//
// No list of heavy placements is ever stored. The anchors go in chunks, whose fragments are matched
// a signature at a time, so that one band of the weights serves the whole chunk from the cache.

enum { MOST_CHUNK_ANCHORS = 256 };

typedef struct {
  Buffer queue[3]; // for a HitQueue
  Chunk chunk;
  AnchorRuns runs[MOST_CHUNK_ANCHORS];
  // The last cut's anchors, with their rows and their columns from 0. Most cuts only slide them.
  uint32_t anchor_lines[2];
  size_t anchor_count;
  Buffer anchors;
  Cells anchor_cell;
} AnchorRoom;

void anchor_room_release(AnchorRoom *room); // it can be used again

// The layouts say which partners count. It borrows the dense join's room for a list.
nq_status weigh_partners(AnchorRoom *room, Dense *dense, const RingUnit *unit, const Cut cuts[2],
                         const Layout layouts[2], Weights weights, const Poll *poll, uint128 *sum);

#endif
