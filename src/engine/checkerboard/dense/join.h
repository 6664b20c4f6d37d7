// The dense join's kernel. A join finds the "hits" of two lists: the pairs of a fixed and a
// streamed placement that share no diagonal.
#ifndef ENGINE_CHECKERBOARD_DENSE_JOIN_H
#define ENGINE_CHECKERBOARD_DENSE_JOIN_H

#include "engine/checkerboard/dense/lists.h"
#include "engine/checkerboard/profile.h"
#include "engine/checkerboard/tuning.h"
#include "simd/choice.h"

enum {
  MOST_TABLES = MOST_QUEENS / 2,
  // The blocks from one pair table to the next. The odd few spread the tables over the L1 cache.
  TABLE_STEP = 256 + 5,
  // The streamed cells whose hits are tallied together, for slices with bundles and without.
  BUNDLED_BATCH = 16,
  UNBUNDLED_BATCH = 128
};

// Of the fixed list that a stream is to meet.
static inline size_t bundle_lanes_for(int queens, int width, int unbundled_width) {
  return queens > 6 || (queens == 6 && width >= unbundled_width) ? 1 : BUNDLE_LANES;
}

// What the sieve has left of a stretch of the stream.
typedef struct {
  const uint32_t *words[2];
  uint32_t bounds[MOST_STRETCH_CELLS + 1]; // where each cell begins, and the last one ends
  size_t room_used;                        // by this level and those before it
} Level;

// Which of a few neighbouring placements the sieve kept, and how many it kept before those.
typedef struct {
  uint64_t lanes;
  uint32_t before;
} Mark;

// The lists of scattered.h. A "hitter" is a survivor with hits, and a "part" is 32 lanes of them.
enum { ENOUGH_HITTERS = 128, HITTERS_ROOM = ENOUGH_HITTERS + 32, SLICE_PARTS = SLICE_LANES / 32 };
typedef struct {
  uint32_t hitters[2][HITTERS_ROOM], sets[HITTERS_ROOM];
  // A place is the streamed cell times SLICE_PARTS, plus the part's number.
  uint32_t parts[HITTERS_ROOM * SLICE_PARTS], places[HITTERS_ROOM * SLICE_PARTS];
  uint32_t hits[HITTERS_ROOM * SLICE_PARTS]; // as a cell and a lane, and then as an entry's index
  uint16_t cell_by_set[1 << MOST_HALF];
} Scatter;

typedef struct {
  _Alignas(64) uint64_t tables[MOST_TABLES * TABLE_STEP * BLOCK_WORDS];
  _Alignas(64) uint64_t nibbles[SLICE_LANES * BLOCK_WORDS];
  Level levels[LONGEST_PATH + 1];
  Scatter scatter;
} JoinScratch;

// How a slice's hits reach the tally. Each way has a header of its name.
typedef enum { BUNDLED, UNBUNDLED, SCATTERED } Tallying;

typedef struct {
  const Fixed *fixed;
  const Stream *stream;
  Alignment alignment;
  Tallying tallying;
  size_t first_slice, end_slice; // the slices that take part, of which a sample takes only some
  const Sampling *sampling;
  size_t stretch_length; // at most
  // The hits of each fixed cell (a row here) and streamed cell are added to these entries, which
  // stop at UINT16_MAX and never wrap. A row has room for its cells rounded up to 16.
  uint16_t *entries;
  size_t stride;
  uint32_t fixed_cells;
  uint64_t *bytes;      // without bundles: UNBUNDLED_BATCH zeros for each fixed cell
  uint32_t *sieve_room; // sieve_words for each word of a streamed placement
  Mark *marks;          // sieve_marks of them
  JoinScratch *scratch;
  const Poll *poll;
} Join;

// The levels together are about twice as long as the stretch. A level that might not fit is left
// out, which costs only time.
static inline size_t sieve_words(size_t stretch_length) {
  return 3 * stretch_length + LONGEST_PATH * WORDS_OVERRUN;
}

static inline size_t sieve_marks(size_t stretch_length) {
  return stretch_length / 4 + 1;
}

typedef struct {
  // Adds the pairs that it really tested to `tested`. Returns false if cancelled.
  bool (*join)(const Join *join, uint64_t *tested);
  uint32_t (*greatest)(const uint16_t *entries, size_t count);
  void (*transpose)(BitMatrix matrix);
} DenseKernel;

SIMD_DECLARE(DenseKernel, dense_kernel);

#endif
