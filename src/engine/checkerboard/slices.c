#include "engine/checkerboard/slices.h"

static bool reserve(Fixed *fixed, size_t slices, size_t placements) {
  fixed->slices = buffer_reserve(&fixed->buffer, slices * sizeof(Slice));
  fixed->slice_count = 0;
  fixed->placements = placements;
  return fixed->slices != NULL;
}

// Moves up to `most` of the chosen placements, from words `first` to `end`, into the lanes from
// `lane`. Each notes its row of the tally, at its lane over `lanes_a_row`. Returns how many moved.
static size_t move_to_lanes(const Slicing *slicing, const Subset *chosen, size_t first, size_t end,
                            size_t most, Slice *slice, size_t lane, size_t lanes_a_row) {
  Cover *cover = slicing->cover;
  size_t moved = 0;
  for (size_t word = first; word < end && moved < most; word++) {
    uint64_t bits = chosen->words[word] & cover->left.words[word];
    const uint64_t others = cover->left.words[word] ^ bits;
    for (; bits && moved < most; bits &= bits - 1, moved++) {
      const Placement item = cover->group[word * 64 + (size_t)lowest_index(bits)];
      matrix_set_lane(slice->holds, lane + moved, item.diagonals);
      slice->rows[(lane + moved) / lanes_a_row] = cell_of(item) * slicing->tally_stride;
      slice->shared &= item.diagonals;
    }
    cover->left.words[word] = others | bits;
  }
  return moved;
}

// Full bytes first; then bytes that spend a cell's padding.
static void fill_by_cell(const Slicing *slicing, const Subset *chosen, Slice *slice) {
  Cover *cover = slicing->cover;
  size_t lane = 0;
  for (int padded = 0; padded < 2; padded++) {
    for (size_t i = 0, first = 0; i < cover->cell_count && lane < SLICE_LANES; i++) {
      CoverCell *cell = &cover->cells[i];
      size_t count = 0;
      for (size_t word = first; word < cell->end_word; word++)
        count += chosen->word_counts[word];
      size_t taking = padded ? count % 8 : LESSER(count / 8 * 8, SLICE_LANES - lane);
      if (padded && taking + cell->spare_lanes < 8)
        taking = 0;
      if (taking > 0) {
        move_to_lanes(slicing, chosen, first, cell->end_word, taking, slice, lane, 8);
        cell->spare_lanes = (uint16_t)(cell->spare_lanes - (round_up(taking, 8) - taking));
        lane += round_up(taking, 8);
      }
      first = cell->end_word;
    }
  }
}

static bool slice_group(Fixed *fixed, const Slicing *slicing) {
  Cover *cover = slicing->cover;
  cover_start(cover);
  for (const Subset *chosen; (chosen = cover_next(cover));) {
    Slice *slice = &fixed->slices[fixed->slice_count++];
    memset(slice, 0, sizeof *slice);
    slice->shared = UINT64_MAX;
    if (cover->cell_count)
      fill_by_cell(slicing, chosen, slice);
    else
      move_to_lanes(slicing, chosen, 0, cover->words, SLICE_LANES, slice, 0, 1);
    matrix_transpose(slice->holds);
  }
  return !poll_stop(slicing->poll);
}

// Swaps always and advances by the bit, because a branch here would be a coin toss.
static size_t move_holders_forward(Placement *items, size_t count, int diagonal) {
  size_t front = 0;
  for (size_t at = 0; at < count; at++) {
    const Placement item = items[at];
    items[at] = items[front];
    items[front] = item;
    front += item.diagonals >> diagonal & 1;
  }
  return front;
}

// Cuts a long list in two, at a whole number of slices, by its busiest diagonal.
static bool cut_and_slice(Fixed *fixed, const Slicing *slicing, Placement *items, size_t count,
                          uint64_t tried) {
  Cover *cover = slicing->cover;
  while (count > GROUP_ITEMS) {
    const int diagonal = cover_cut(cover, items, count, tried);
    size_t front = GROUP_ITEMS;
    if (diagonal >= 0) {
      tried |= UINT64_C(1) << diagonal;
      front = move_holders_forward(items, count, diagonal) / SLICE_LANES * SLICE_LANES;
    }
    if (poll_stop(slicing->poll) || !cut_and_slice(fixed, slicing, items, front, tried))
      return false;
    items += front;
    count -= front;
  }
  cover_clear(cover);
  memcpy(cover_add(cover, count, false), items, count * sizeof *items);
  return slice_group(fixed, slicing);
}

nq_status slice_freely(Fixed *fixed, Placements *found, const Slicing *slicing) {
  if (!reserve(fixed, divide_up(found->count, SLICE_LANES), found->count))
    return NQ_NO_MEMORY;
  if (found->count == 0)
    return NQ_OK;
  cover_weigh(slicing->cover, found->items, found->count);
  return cut_and_slice(fixed, slicing, found->items, found->count, 0) ? NQ_OK : NQ_CANCELLED;
}

// The cell after the last that fits one group with `first`, where each cell begins a new word.
static uint32_t group_end(const Placements *found, uint32_t first, uint32_t cells) {
  for (size_t words = 0; first < cells; first++)
    if ((words += divide_up(found->cell_lengths[first], 64)) > GROUP_WORDS)
      break;
  return first;
}

static void load_cells(Cover *cover, const Placements *found, uint32_t first, uint32_t end) {
  Placement *next[MOST_HALF_SETS];
  cover_clear(cover);
  for (uint32_t cell = first; cell < end; cell++)
    next[cell] = cover_add(cover, found->cell_lengths[cell], true);
  for (const Placement *item = found->items; item < found->items + found->count; item++)
    if (cell_of(*item) >= first && cell_of(*item) < end)
      *next[cell_of(*item)]++ = *item; // NOLINT(clang-analyzer-core.*): set above
}

nq_status slice_by_cell(Fixed *fixed, Placements *found, const Slicing *slicing) {
  size_t lanes = 0, groups = 0;
  for (uint32_t cell = 0; cell < slicing->cells; cell++)
    lanes += round_up(found->cell_lengths[cell], 8);
  for (uint32_t cell = 0; cell < slicing->cells; cell = group_end(found, cell, slicing->cells))
    groups++; // each may end on a slice that is part empty
  if (!reserve(fixed, lanes / SLICE_LANES + groups, found->count))
    return NQ_NO_MEMORY;
  if (found->count == 0)
    return NQ_OK;
  cover_weigh(slicing->cover, found->items, found->count);
  for (uint32_t first = 0, end = 0; first < slicing->cells; first = end) {
    end = group_end(found, first, slicing->cells);
    load_cells(slicing->cover, found, first, end);
    if (!slice_group(fixed, slicing))
      return NQ_CANCELLED;
  }
  return NQ_OK;
}
