#include "engine/checkerboard/slices.h"

enum { QUARTER_LANES = SLICE_LANES / QUARTERS, SLICES_A_POLL = 256 };

// Eight 64 by 64 transposes side by side, each swapping ever smaller corners.
void matrix_transpose(BitMatrix matrix) {
  uint64_t mask = UINT32_MAX;
  for (int span = 32; span > 0; span /= 2, mask ^= mask << span) {
    for (int row = 0; row < 64; row = (row + span + 1) & ~span) {
      uint64_t *restrict upper = matrix[row], *restrict lower = matrix[row + span];
      for (int word = 0; word < BLOCK_WORDS; word++) {
        const uint64_t swapped = (upper[word] >> span ^ lower[word]) & mask;
        upper[word] ^= swapped << span;
        lower[word] ^= swapped;
      }
    }
  }
}

static bool reserve(Fixed *fixed, size_t slices, size_t placements, uint32_t cells) {
  fixed->slices = buffer_reserve(&fixed->buffer, slices * sizeof(Slice) + cells * sizeof(uint16_t));
  if (!fixed->slices)
    return false;
  fixed->slice_count = slices;
  fixed->placements = placements;
  fixed->places = (uint16_t *)(fixed->slices + slices);
  memset(fixed->slices, 0, slices * sizeof(Slice));
  return true;
}

static nq_status transpose_all(Fixed *fixed, const Poll *poll) {
  for (size_t i = 0; i < fixed->slice_count; i++) {
    matrix_transpose(fixed->slices[i].holds);
    if ((i + 1) % SLICES_A_POLL == 0 && poll_stop(poll))
      return NQ_CANCELLED;
  }
  return NQ_OK;
}

// The quarters that the group of cells from order[first] needs: one for each eight of its longest.
static uint32_t group_quarters(const Placements *found, const uint16_t *order, uint32_t first,
                               uint32_t filled) {
  uint32_t longest = 0;
  for (uint32_t i = first; i < LESSER(filled, first + QUARTER_CELLS); i++)
    longest = GREATER(longest, found->cell_lengths[order[i]]);
  return (longest + 7) / 8;
}

nq_status slice_by_cell(Fixed *fixed, const Placements *found, uint32_t cells, const Poll *poll) {
  uint16_t order[MOST_HALF_SETS];
  const uint32_t filled = cells_by_length(found, cells, order);
  uint32_t quarters = 0;
  for (uint32_t first = 0; first < filled; first += QUARTER_CELLS)
    quarters += group_quarters(found, order, first, filled);
  if (!reserve(fixed, divide_up(quarters, QUARTERS), found->count, cells))
    return NQ_NO_MEMORY;

  uint32_t next_lane[MOST_HALF_SETS], quarter = 0;
  for (uint32_t cell = 0; cell < cells; cell++)
    fixed->places[cell] = (uint16_t)filled;
  for (uint32_t first = 0; first < filled; first += QUARTER_CELLS) {
    for (uint32_t i = first; i < LESSER(filled, first + QUARTER_CELLS); i++) {
      fixed->places[order[i]] = (uint16_t)i;
      next_lane[order[i]] = quarter * QUARTER_LANES + (i - first) * 8;
    }
    for (uint32_t left = group_quarters(found, order, first, filled); left > 0; left--, quarter++)
      fixed->slices[quarter / QUARTERS].cells[quarter % QUARTERS] = (uint16_t)first;
  }
  for (const Placement *item = found->items; item < found->items + found->count; item++) {
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a cell with an item was filled
    const uint32_t lane = next_lane[cell_of(*item)];
    next_lane[cell_of(*item)] = lane + (lane % 8 == 7 ? QUARTER_LANES - 7 : 1);
    matrix_set_lane(fixed->slices[lane / SLICE_LANES].holds, lane % SLICE_LANES, item->diagonals);
  }
  return transpose_all(fixed, poll);
}

nq_status slice_in_order(Fixed *fixed, const Placements *found, const Poll *poll) {
  if (!reserve(fixed, divide_up(found->count, SLICE_LANES), found->count, 0))
    return NQ_NO_MEMORY;
  for (size_t i = 0; i < found->count; i++) {
    Slice *slice = &fixed->slices[i / SLICE_LANES];
    const size_t lane = i % SLICE_LANES;
    const Placement item = found->items[i];
    matrix_set_lane(slice->holds, lane, item.diagonals);
    slice->cells[lane] = (uint16_t)cell_of(item);
    slice->shared = lane ? slice->shared & item.diagonals : item.diagonals;
  }
  return transpose_all(fixed, poll);
}
