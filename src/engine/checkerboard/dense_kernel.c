// The dense tally, for when hits are common. A byte of a slice holds eight placements of one cell,
// so a byte-wise popcount, summed over a streamed cell, counts the hits of 64 pairs of cells at once.
#include "engine/checkerboard/pair_tables.h"

enum { PROBES_A_BYTE = UINT8_MAX / 8 }; // before a byte's sum could overflow

ALWAYS_INLINE void tally_slice(const Join *join, const Slice *slice, Tally tally, int table_count) {
  const uint64_t *tables = join->scratch->tables;
  const uint16_t *probe = join->stream->probes;
  const CellRun *run = join->stream->runs, *last_run = run + join->stream->run_count;
  uint16_t *quarters[QUARTERS];
  for (int quarter = 0; quarter < QUARTERS; quarter++)
    quarters[quarter] = tally.entries + slice->cells[quarter];

  for (; run < last_run; run++) {
    const size_t row = run->cell * tally.stride;
    for (size_t left = run->length; left > 0;) {
      const size_t now = LESSER(left, PROBES_A_BYTE);
      left -= now;
      Block sums = {0};
      for (const uint16_t *end = probe + now * (size_t)table_count; probe < end; probe += table_count)
        sums = block_add_byte_counts(sums, hits_of(tables, probe, table_count));
#pragma GCC unroll 4
      for (int quarter = 0; quarter < QUARTERS; quarter++)
        block_tally_quarter(sums, quarter, quarters[quarter] + row);
    }
  }
}

static bool tally_densely(const Join *join, Tally tally) {
  for (size_t i = join->first_slice; i < join->fixed->slice_count; i += join->slice_step) {
    const Slice *slice = &join->fixed->slices[i];
    build_pair_tables(join, slice);
    WITH_CONSTANT_TABLES(join->stream->tables, tally_slice, join, slice, tally);
    join->work->blocks += join->stream->count;
    if (poll_stop(join->poll))
      return false;
  }
  return true;
}

const DenseKernel SIMD_NAME(dense_kernel) = {tally_densely};
