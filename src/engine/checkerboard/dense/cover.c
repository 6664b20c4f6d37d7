#include "engine/checkerboard/dense/cover.h"

#include <math.h>

// Each cell begins a new word.
static size_t room_for(size_t placements, uint32_t cells) {
  return round_up(LESSER(placements / 64 + cells, (size_t)GROUP_WORDS), BLOCK_WORDS);
}

size_t cover_bytes(size_t placements, uint32_t cells) {
  return room_for(placements, cells) *
         ((64 + 64 + 3) * sizeof(uint64_t) + sizeof(CoverCell) + 3 * sizeof(uint32_t));
}

// The streamed list is taken to be like this one. Its rows lie a little above or below these, so
// neighbouring diagonals count too.
static void weigh_diagonals(Cover *cover, const Placements *found) {
  enum { SAMPLES = 255, REACH = 2 };
  float shares[64] = {0};
  for (size_t i = 0; i < SAMPLES; i++)
    for (uint64_t held = found->items[i * found->count / SAMPLES].diagonals; held; held &= held - 1)
      shares[lowest_index(held)] += 1.0F / (SAMPLES + 1);
  for (int diagonal = 0; diagonal < 64; diagonal++) {
    float nearby = 0;
    for (int other = GREATER(diagonal - REACH, 0); other <= LESSER(diagonal + REACH, 63); other++)
      nearby += shares[other];
    cover->gain[diagonal] = -logf(1 - nearby / (2 * REACH + 1));
  }
  // This one holds for whole cells, so it takes nothing from the narrowing that follows.
  cover->gain[SLIDES_LEFT] = -4 * logf(1 - shares[SLIDES_LEFT]);
}

bool cover_open(Cover *cover, const Placements *found, uint32_t cells) {
  const size_t room = room_for(found->count, cells);
  cover->group = buffer_reserve(&cover->buffer, cover_bytes(found->count, cells));
  if (!cover->group)
    return false;
  cover->room = room;
  cover->holders = cover->group + 64 * room;
  uint64_t *words = cover->holders + 64 * room;
  cover->cells = (CoverCell *)(words + 3 * room);
  uint32_t *counts = (uint32_t *)(cover->cells + room);
  cover->left = (Subset){.words = words, .cell_counts = counts};
  for (size_t i = 1; i <= 2; i++)
    cover->narrowed[i - 1] = (Subset){.words = words + i * room, .cell_counts = counts + i * room};
  weigh_diagonals(cover, found);
  cover_clear(cover);
  return true;
}

void cover_clear(Cover *cover) {
  cover->words = cover->cell_count = cover->left.count = 0;
}

size_t cover_add(Cover *cover, uint32_t cell, const uint64_t *diagonals, size_t count) {
  count = LESSER(count, 64 * (cover->room - cover->words));
  if (count == 0)
    return 0;
  memcpy(cover->group + 64 * cover->words, diagonals, count * sizeof *diagonals);
  cover->left.count += count;
  for (size_t first = 0; first < count; first += 64)
    cover->left.words[cover->words++] = UINT64_MAX >> (64 - LESSER(count - first, 64));
  cover->left.cell_counts[cover->cell_count] = (uint32_t)count;
  cover->cells[cover->cell_count++] = (CoverCell){
      (uint32_t)cover->words, (uint16_t)cell, (uint16_t)(round_up(count, BUNDLE_LANES) - count)};
  return count;
}

void cover_start(Cover *cover, nq_kernel kernel) {
  const size_t placements = cover->left.count;
  cover->narrows =
      placements > SLICE_LANES && placements >= SHORTEST_SIEVED_CELL * cover->cell_count;
  if (!cover->narrows)
    return;
  for (size_t first = 0; first < cover->words; first += BLOCK_WORDS) {
    _Alignas(64) BitMatrix matrix = {{0}};
    for (size_t word = first; word < LESSER(cover->words, first + BLOCK_WORDS); word++)
      for (size_t i = 0; i < 64 && cover->left.words[word] >> i; i++)
        matrix_set_lane(matrix, (word - first) * 64 + i, cover->group[word * 64 + i]);
    matrix_transpose(matrix, kernel);
    for (size_t diagonal = 0; diagonal < 64; diagonal++)
      memcpy(cover->holders + diagonal * cover->room + first, matrix[diagonal], sizeof *matrix);
  }
}
