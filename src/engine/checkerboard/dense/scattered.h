// For the kernel only: tallies a slice one hit at a time, which suits a join that has fewer hits
// than survivors. It spends nothing on a cell as such, so a stretch goes as one cell.
//
//   entries[the cell of a lane that is hit][the survivor's cell] += 1
//
// Each step is a loop of its own, so that no branch depends on a single survivor.
#ifndef ENGINE_CHECKERBOARD_DENSE_SCATTERED_H
#define ENGINE_CHECKERBOARD_DENSE_SCATTERED_H

#include "engine/checkerboard/dense/pair_tables.h"
#include "engine/checkerboard/dense/sieve.h"

// Lists enough of the hitters from `*at` on, with their column sets.
ALWAYS_INLINE size_t find_hitters(Probes probes, int table_count, int queens, size_t *at,
                                  size_t end, Scatter *room) {
  size_t count = 0;
  for (; *at < end && count < ENOUGH_HITTERS; *at += LANE_COUNT) {
    unsigned hitting = 0;
#pragma GCC unroll 16
    for (size_t i = LANE_COUNT; i-- > 0;)
      hitting = 2 * hitting + !block_is_zero(hits_of(probes, *at + i, table_count));
    const Selection kept = lanes_selection(hitting & low_bits((int)LESSER(end - *at, LANE_COUNT)));
    for (int word = 0; word < words_for(2 * table_count); word++)
      lanes_store_selected(room->hitters[word] + count, kept, lanes_load(probes.words[word] + *at));
    count += kept.count;
  }
  for (size_t i = 0; i < count; i += LANE_COUNT) {
    Lanes sets = {0};
    for (int queen = 0; queen < queens; queen++) {
      const Lanes columns = lanes_load(room->hitters[queen / QUEENS_A_WORD] + i);
      sets |= lanes_all(1) << (columns >> queen % QUEENS_A_WORD * 4 & 15);
    }
    lanes_store(room->sets + i, sets);
  }
  return count;
}

// Lists the parts of those hitters that have a hit.
ALWAYS_INLINE size_t find_parts(const uint64_t *tables, int table_count, size_t hitters,
                                Scatter *room) {
  const Probes probes = {tables, {room->hitters[0], room->hitters[1]}};
  size_t count = 0;
  for (size_t i = 0; i < hitters; i++) {
    const Block hits = hits_of(probes, i, table_count);
    const uint32_t first_place = room->cell_by_set[room->sets[i]] * (uint32_t)SLICE_PARTS;
#pragma GCC unroll 16
    for (uint32_t part = 0; part < SLICE_PARTS; part += LANE_COUNT) {
      const Lanes lanes = lanes_load((const uint32_t *)&hits + part);
      const Selection selection = lanes_select_nonzero(lanes);
      lanes_store_selected(room->parts + count, selection, lanes);
      lanes_store(room->places + count, lanes_selected_numbers(selection) + first_place + part);
      count += selection.count;
    }
  }
  return count;
}

// Tallies the lowest hit of each part, and keeps the parts that have more.
static size_t tally_lowest_hits(const Join *join, const uint16_t *cells, size_t count,
                                Scatter *room) {
  size_t kept = 0;
  lanes_store(room->parts + count, lanes_all(0));
  for (size_t i = 0; i < count; i += LANE_COUNT) {
    const Lanes parts = lanes_load(room->parts + i), places = lanes_load(room->places + i);
    const Lanes lowest = lanes_lowest_bit(parts);
    const Selection selection = lanes_select_nonzero(parts ^ lowest);
    lanes_store(room->hits + i, 32 * places + lanes_bit_index(lowest));
    lanes_store_selected(room->parts + kept, selection, parts ^ lowest);
    lanes_store_selected(room->places + kept, selection, places);
    kept += selection.count;
  }
  for (uint32_t *hit = room->hits; hit < room->hits + count; hit++) {
    *hit = cells[*hit % SLICE_LANES] * (uint32_t)join->stride + *hit / SLICE_LANES;
    __builtin_prefetch(join->entries + *hit);
  }
  for (const uint32_t *hit = room->hits; hit < room->hits + count; hit++)
    join->entries[*hit] = (uint16_t)LESSER(join->entries[*hit] + 1, UINT16_MAX);
  return kept;
}

ALWAYS_INLINE void tally_scattered(const Join *join, const Stretch *stretch, const Level *survivors,
                                   const uint16_t *cells, int table_count) {
  const Probes probes = probes_of(join, survivors);
  Scatter *room = &join->scratch->scatter;
  for (size_t at = 0, end = survivors->bounds[stretch->cells]; at < end;) {
    const size_t hitters =
        find_hitters(probes, table_count, bit_count(join->stream->rows), &at, end, room);
    for (size_t parts = find_parts(probes.tables, table_count, hitters, room); parts > 0;)
      parts = tally_lowest_hits(join, cells, parts, room);
  }
}

#endif
