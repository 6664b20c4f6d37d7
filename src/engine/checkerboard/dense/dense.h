// Counts one colour exactly, for every cell of one small board with every cell of the other. This
// is the folder's front door: it builds the two lists or finds them again, and runs the join.
#ifndef ENGINE_CHECKERBOARD_DENSE_DENSE_H
#define ENGINE_CHECKERBOARD_DENSE_DENSE_H

#include "engine/checkerboard/dense/join.h"
#include "engine/checkerboard/dense/tally.h"
#include "engine/checkerboard/profile.h"

typedef enum { FIXED, STREAMED } Side;

enum { MOST_KEPT_LISTS = 2 * MOST_QUEENS };

// A list is the same wherever its rows slide, so `shape` has them from bit 0.
typedef struct {
  uint32_t shape;
  uint64_t name;
  uint64_t last_use; // 0 if there is no list here
  Fixed fixed;
  Stream stream;
} KeptList;

typedef struct {
  JoinScratch scratch;
  Placements found;
  const Settings *settings;
  Profile *profile;
  Sampling *sampling;
  int list_room[2][2]; // by colour and side, as are the lists; 1 unless the caller raises it
  KeptList lists[2][2][MOST_KEPT_LISTS];
  uint64_t uses;
  struct {
    Buffer sorted, sieve, marks, bytes, entries, digits;
  } room;
} Dense;

void dense_start(Dense *dense, const Settings *settings, Profile *profile, Sampling *sampling);
void dense_forget(Dense *dense);  // the lists
void dense_release(Dense *dense); // the lists and their memory; it can be used again

// A bound on what one join needs beside its lists.
size_t join_bytes(uint32_t fixed_cells, uint32_t streamed_cells, size_t streamed_count, int queens);

// The tally lasts until the next call. NQ_MISMATCH means that it could not be counted exactly.
nq_status dense_count(Dense *dense, Colour colour, const SmallBoard boards[2], Alignment alignment,
                      const Poll *poll, Tally *tally);

#endif
