// Chooses which placements share a slice.
//
// A diagonal that every placement of a slice holds rules out, unseen, every streamed placement that
// holds it too; a busy one removes about two in five. That is the sieve. This is a greedy cover for
// it: each slice in turn narrows the placements that are left to those that hold one busy diagonal,
// then another, for as long as they still fill it. Any choice gives the right count.
//
// The time is quadratic, so a very long list is covered a group at a time.
#ifndef ENGINE_CHECKERBOARD_DENSE_COVER_H
#define ENGINE_CHECKERBOARD_DENSE_COVER_H

#include "engine/checkerboard/dense/matrix.h"
#include "engine/checkerboard/dense/placements.h"
#include "engine/checkerboard/tuning.h"
#include "simd/choice.h"

enum { GROUP_WORDS = COVER_GROUP_SLICES * BLOCK_WORDS };

// Some of a group's placements, a bit for each.
typedef struct {
  uint64_t *words;
  uint32_t *cell_counts;
  size_t count;
  size_t lanes; // that they can fill, in whole bundles
} Subset;

typedef struct {
  uint32_t end_word; // its placements begin at the word where the last cell's end
  uint16_t cell;
  uint16_t spare_lanes; // the padding that its last bundle would have, to be spent at any time
} CoverCell;

typedef struct {
  float gain[64]; // of sharing a diagonal: minus the log of the share of the stream that it spares
  size_t room, words, cell_count; // `room` is in words
  bool narrows;    // false for a group with too few placements, or too short cells, to gain from it
  uint64_t *group; // each placement's diagonals
  uint64_t *holders; // for each diagonal, `room` words of the placements that hold it
  CoverCell *cells;
  Subset left, narrowed[2];
  Buffer buffer;
} Cover;

size_t cover_bytes(size_t placements, uint32_t cells);

// Sets it up, with an empty group, for a list that is not empty. Returns false if memory is short.
bool cover_open(Cover *cover, const Placements *found, uint32_t cells);

// A group is given its placements cell by cell, started, drawn from, and cleared. Adding returns
// how many fit.
size_t cover_add(Cover *cover, uint32_t cell, const uint64_t *diagonals, size_t count);
void cover_start(Cover *cover, nq_kernel kernel);
void cover_clear(Cover *cover);

typedef struct {
  // The placements to draw the next slice from. The caller clears those that it takes in
  // left.words. NULL when none are left.
  const Subset *(*next)(Cover *cover);
} CoverKernel;

SIMD_DECLARE(CoverKernel, cover_kernel);

#endif
