#include "engine/checkerboard/dense/slices.h"

#include "base/invariant.h"

// Each cell is padded to whole bundles, and each group may end on a slice that is part empty.
static size_t most_slices(size_t placements, uint32_t cells) {
  const size_t groups = 1 + (placements / 64 + cells) / GROUP_WORDS;
  return (placements + (size_t)cells * (BUNDLE_LANES - 1)) / SLICE_LANES + groups;
}

size_t fixed_bytes(size_t placements, uint32_t cells) {
  return most_slices(placements, cells) * sizeof(Slice);
}

// Moves `count` of the cell's chosen placements, which begin at `word`, into the lanes from `lane`.
static void move_to_lanes(Cover *cover, const Subset *chosen, const CoverCell *cell, size_t word,
                          size_t count, Slice *slice, size_t lane) {
  for (const size_t end = lane + count; lane < end; word++) {
    INVARIANT(word < cell->end_word && end <= SLICE_LANES);
    uint64_t bits = chosen->words[word] & cover->left.words[word];
    const uint64_t others = cover->left.words[word] ^ bits;
    for (; bits && lane < end; bits &= bits - 1, lane++) {
      const uint64_t diagonals = cover->group[word * 64 + (size_t)lowest_index(bits)];
      matrix_set_lane(slice->holds, lane, diagonals);
      slice->cells[lane / BUNDLE_LANES] = cell->cell;
      slice->shared &= diagonals;
    }
    cover->left.words[word] = others | bits;
  }
}

// Full bundles first; then bundles that spend a cell's padding.
static void fill_slice(Cover *cover, const Subset *chosen, Slice *slice) {
  size_t lane = 0;
  for (int padded = 0; padded < 2; padded++) {
    for (size_t i = 0; i < cover->cell_count && lane < SLICE_LANES; i++) {
      CoverCell *cell = &cover->cells[i];
      const size_t count = chosen->cell_counts[i], odd = count % BUNDLE_LANES;
      const size_t taking = padded ? odd : LESSER(count - odd, SLICE_LANES - lane);
      const size_t padding = round_up(taking, BUNDLE_LANES) - taking;
      if (taking == 0 || padding > cell->spare_lanes)
        continue;
      move_to_lanes(cover, chosen, cell, i ? cell[-1].end_word : 0, taking, slice, lane);
      cover->left.cell_counts[i] -= (uint32_t)taking;
      cell->spare_lanes = (uint16_t)(cell->spare_lanes - padding);
      lane += taking + padding;
    }
  }
}

// Returns false if cancelled.
static bool slice_group(Fixed *fixed, Slicer *slicer, const Poll *poll) {
  Cover *cover = &slicer->cover;
  cover_start(cover, slicer->kernel);
  for (const Subset *chosen; (chosen = SIMD_PICK(cover_kernel, slicer->kernel)->next(cover));) {
    INVARIANT((fixed->slice_count + 1) * sizeof(Slice) <= fixed->buffer.bytes);
    Slice *slice = &fixed->slices[fixed->slice_count++];
    memset(slice, 0, sizeof *slice);
    slice->shared = UINT64_MAX;
    fill_slice(cover, chosen, slice);
    matrix_transpose(slice->holds, slicer->kernel);
    if (poll_stop(poll))
      return false;
  }
  cover_clear(cover);
  return true;
}

static void sort_by_cell(const Placements *found, uint32_t cells, uint64_t *diagonals) {
  uint32_t next[MOST_HALF_SETS] = {0};
  for (uint32_t cell = 1; cell < cells; cell++)
    next[cell] = next[cell - 1] + found->cell_lengths[cell - 1];
  for (const Placement *item = found->items; item < found->items + found->count; item++)
    diagonals[next[cell_of(*item)]++] = item->diagonals;
}

nq_status fixed_make(Fixed *fixed, const Placements *found, uint32_t cells, Slicer *slicer,
                     const Poll *poll) {
  fixed->slices = buffer_reserve(&fixed->buffer, fixed_bytes(found->count, cells));
  fixed->slice_count = 0;
  fixed->placements = found->count;
  uint64_t *diagonals = buffer_extend(&slicer->sorted, found->count * sizeof *diagonals);
  if (!fixed->slices || !diagonals)
    return NQ_NO_MEMORY;
  if (found->count == 0)
    return NQ_OK;
  if (!cover_open(&slicer->cover, found, cells))
    return NQ_NO_MEMORY;
  sort_by_cell(found, cells, diagonals);
  for (uint32_t cell = 0; cell < cells; cell++) {
    for (size_t left = found->cell_lengths[cell]; left > 0;) {
      const size_t added = cover_add(&slicer->cover, cell, diagonals, left);
      diagonals += added;
      left -= added;
      if (left > 0 && !slice_group(fixed, slicer, poll))
        return NQ_CANCELLED;
    }
  }
  return slice_group(fixed, slicer, poll) ? NQ_OK : NQ_CANCELLED;
}
