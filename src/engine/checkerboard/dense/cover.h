// Chooses which placements share a slice.
//
// A diagonal that every placement of a slice holds rules out, unseen, every streamed placement that
// holds it too; a busy one removes about two in five. That is the sieve. This is a greedy cover for
// it: each slice in turn narrows the placements that are left to those that hold one busy diagonal,
// then another, for as long as they still fill it. Any choice gives the right count.
//
// The time is quadratic, so a long list is covered a group at a time.
#ifndef ENGINE_CHECKERBOARD_DENSE_COVER_H
#define ENGINE_CHECKERBOARD_DENSE_COVER_H

#include "engine/checkerboard/dense/matrix.h"
#include "engine/checkerboard/dense/placements.h"
#include "engine/checkerboard/tuning.h"

enum { GROUP_ITEMS = COVER_GROUP_SLICES * SLICE_LANES, GROUP_WORDS = GROUP_ITEMS / 64 };

// Some of a group's placements.
typedef struct {
  uint64_t words[GROUP_WORDS];
  uint8_t word_counts[GROUP_WORDS];
  size_t count;
  size_t lanes; // that they can fill
} Subset;

// Lanes are filled a byte at a time from one cell.
typedef struct {
  uint16_t cell;
  uint16_t end_word;    // its placements begin at the word where the last cell's end
  uint16_t spare_lanes; // the padding that its last byte would have, to be spent at any time
} CoverCell;

typedef struct {
  double gain[64]; // of sharing a diagonal: minus the log of the share of the stream that it spares
  size_t words, cell_count;
  bool narrows; // false for a group with too few placements, or too short cells, to gain from it
  uint64_t group[GROUP_ITEMS]; // each placement's diagonals
  CoverCell cells[GROUP_WORDS];
  uint64_t holders[64][GROUP_WORDS];
  Subset left, narrowed[2];
} Cover;

// Sets the gains, for a list that is not empty.
void cover_weigh(Cover *cover, const Placement *items, size_t count);

// A group is cleared, given its placements cell by cell, and started. Adding returns how many fit.
void cover_clear(Cover *cover);
size_t cover_add(Cover *cover, uint32_t cell, const uint64_t *diagonals, size_t count);
void cover_start(Cover *cover);

// The placements to draw the next slice from. The caller clears those that it takes in left.words.
// NULL when none are left.
const Subset *cover_next(Cover *cover);

#endif
