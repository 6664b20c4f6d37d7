// Chooses which placements share a slice.
//
// A diagonal that every placement of a slice holds rules out, unseen, every streamed placement that
// holds it too; a busy one removes about two in five. That is the sieve. This is a greedy cover for
// it: each slice in turn narrows the placements that are left to those that hold one busy diagonal,
// then another, for as long as they still fill it. Any choice gives the right count.
//
// The time is quadratic, so a long list is covered a group at a time.
#ifndef ENGINE_CHECKERBOARD_COVER_H
#define ENGINE_CHECKERBOARD_COVER_H

#include "engine/checkerboard/matrix.h"
#include "engine/checkerboard/placements.h"
#include "engine/checkerboard/tuning.h"

enum { GROUP_ITEMS = COVER_GROUP_SLICES * SLICE_LANES, GROUP_WORDS = GROUP_ITEMS / 64 };

// Some of a group's placements.
typedef struct {
  uint64_t words[GROUP_WORDS];
  uint8_t word_counts[GROUP_WORDS];
  size_t count;
  size_t lanes; // that they can fill
} Subset;

// For the dense tally, whose lanes are filled eight at a time from one cell.
typedef struct {
  uint16_t end_word;    // its placements begin at the word where the last cell's end
  uint16_t spare_lanes; // the padding that its last byte would have, to be spent at any time
} CoverCell;

typedef struct {
  double gain[64]; // of sharing a diagonal: minus the log of the share of the stream that it spares
  size_t words, cell_count; // no cells: any placements may share a byte
  bool narrows; // false for a group with too few placements, or too short cells, to gain from it
  Placement group[GROUP_ITEMS];
  CoverCell cells[GROUP_WORDS];
  uint64_t holders[64][GROUP_WORDS];
  Subset left, narrowed[2];
} Cover;

// Sets the gains, for a list that is not empty.
void cover_weigh(Cover *cover, const Placement *items, size_t count);

// The diagonal outside `tried` by which to cut a long list, or -1.
int cover_cut(const Cover *cover, const Placement *items, size_t count, uint64_t tried);

// A group is cleared, then given room for its placements, which begins a new word each time. Once
// the caller has filled that room, it starts the group.
void cover_clear(Cover *cover);
Placement *cover_add(Cover *cover, size_t count, bool as_cell);
void cover_start(Cover *cover);

// The placements to draw the next slice from. The caller clears those that it takes in left.words.
// NULL when none are left.
const Subset *cover_next(Cover *cover);

#endif
