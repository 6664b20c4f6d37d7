#include "engine/checkerboard/rings/sweep.h"

typedef struct {
  Sweeper *sweeper;
  Dense *dense;
  const RingUnit *unit;
  const SumsKernel *kernel;
  const Poll *poll;
  SweepTables tables;
  const Stop *stops[2];   // the present ones, of the ROWS and the COLUMNS
  SumsTable along_rows;   // of the present column cut
  Tally light;            // a row for each fresh column set; it has no digits if there are none
  uint32_t *wide_weights; // NULL until a weight is too heavy
  uint128 sum;
} Sweep;

void sweeper_release(Sweeper *sweeper) {
  anchor_room_release(&sweeper->anchors);
  buffer_release(&sweeper->tables);
  buffer_release(&sweeper->wide_weights);
  buffer_release(&sweeper->axes[ROWS].visits);
  buffer_release(&sweeper->axes[COLUMNS].visits);
}

static uint32_t *sums_of(SumsTable table, Visit visit) {
  return table.sums + visit.number * table.stride;
}

// Of the light colour's small boards, one has the rows that the anchor leaves, and any columns. The
// other has the columns that it leaves, and any rows, so that one is streamed transposed.
static nq_status count_light(Sweep *sweep) {
  Sweeper *sweeper = sweep->sweeper;
  SmallBoard boards[2];
  for (int direction = ROWS; direction <= COLUMNS; direction++) {
    const Stop *other = sweep->stops[!direction];
    stop_list_fresh(&sweeper->axes[!direction], other, &sweeper->fresh[direction]);
    boards[direction] = (SmallBoard){.rows = sweep->stops[direction]->cut.lines ^
                                             low_bits(sweep->unit->axes[direction].anchor_width),
                                     .cells = &sweeper->fresh[direction],
                                     .name = other->fresh_name};
  }
  const int rows = sweep->stops[ROWS]->cut.parity, columns = sweep->stops[COLUMNS]->cut.parity;
  const Alignment alignment = {columns - rows, columns + rows - 1, true};
  return dense_count(sweep->dense, LIGHT, boards, alignment, sweep->poll, &sweep->light);
}

// ---- Along the rows

// Makes a row of the weights from a + b. Returns false if memory is short.
static bool set_weights(Sweep *sweep, size_t place, const uint32_t *a, const uint32_t *b) {
  const size_t first = place * sweep->along_rows.stride;
  const size_t length = sweep->stops[COLUMNS]->layout.span;
  if (!sweep->kernel->narrow(sweep->tables.weights + first, a, b, length,
                             sweep->dense->settings.weight_ceiling))
    return true;
  sweep->wide_weights =
      buffer_reserve(&sweep->sweeper->wide_weights, sweep->tables.weight_count * sizeof(uint32_t));
  if (sweep->wide_weights)
    sweep->kernel->add(sweep->wide_weights + first, a, b, length);
  return sweep->wide_weights != NULL;
}

// `fresh` has the row set's sum along the columns, for each column set that is due.
static bool visit_row_set(Sweep *sweep, Visit visit, const uint32_t *fresh) {
  uint32_t *sums = sums_of(sweep->along_rows, visit);
  const uint32_t *zeros = sweep->tables.zeros, *earlier = visit.carried ? sums : zeros;
  if (visit.due && !set_weights(sweep, visit.place, earlier, fresh))
    return false;
  if (visit.fresh && visit.carries_on)
    sweep->kernel->add(sums, visit.due ? zeros : earlier, fresh,
                       sweep->stops[COLUMNS]->layout.span);
  return true;
}

// ---- Along the columns

// The visit's own light counts, with its running sum if that is wanted.
static DueRow row_of(const Sweep *sweep, uint32_t visited, bool with_sum) {
  const Visit visit = sweep->stops[COLUMNS]->visits[visited];
  const uint32_t *zeros = sweep->tables.zeros;
  DueRow row = {.sums = with_sum ? sums_of(sweep->tables.along_columns, visit) : zeros,
                .place = visit.place};
  for (int digit = 0; digit < 2; digit++)
    row.digits[digit] = visit.fresh && sweep->light.digits[digit]
                            ? sweep->light.digits[digit] + visited * sweep->light.stride
                            : (const uint16_t *)zeros;
  return row;
}

// The totals of the column sets that are due become the row sets' fresh counts.
static bool hand_on(Sweep *sweep) {
  const Stop *rows = sweep->stops[ROWS], *columns = sweep->stops[COLUMNS];
  const SweepTables *tables = &sweep->tables;
  size_t due = 0;
  for (uint32_t i = 0; i < columns->visit_count; i++)
    if (columns->visits[i].due)
      tables->due_rows[due++] = row_of(sweep, i, columns->visits[i].carried);
  bool done = true;
  for (uint32_t i = 0; i < rows->visit_count && done; i++) {
    const Visit visit = rows->visits[i];
    if (visit.fresh && i % ROWS_A_TURN == 0)
      sweep->kernel->turn(tables->turned.sums, tables->turned.stride, tables->due_rows, due,
                          sweep->light.base, i);
    const uint32_t *turned = tables->turned.sums + i % ROWS_A_TURN * tables->turned.stride;
    done = visit_row_set(sweep, visit, visit.fresh ? turned : tables->zeros);
  }
  return done;
}

static void keep_column_sums(const Sweep *sweep) {
  const Stop *columns = sweep->stops[COLUMNS];
  for (uint32_t i = 0; i < columns->fresh_count; i++) {
    const Visit visit = columns->visits[i];
    const DueRow row = row_of(sweep, i, visit.carried && !visit.due);
    if (visit.carries_on)
      sweep->kernel->total(sums_of(sweep->tables.along_columns, visit), &row, sweep->light.base,
                           sweep->stops[ROWS]->fresh_count);
  }
}

// ---- The sweep

static nq_status take_stop(Sweep *sweep) {
  const Stop *rows = sweep->stops[ROWS], *columns = sweep->stops[COLUMNS];
  Dense *dense = sweep->dense;
  nq_status status = poll_stop(sweep->poll) ? NQ_CANCELLED : NQ_OK;
  sweep->light = (Tally){0};
  if (!status && rows->fresh_count > 0 && columns->fresh_count > 0 &&
      sampling_takes(&dense->sampling, STEP_LIGHT_JOIN))
    status = count_light(sweep);
  if (!status && sampling_takes(&dense->sampling, STEP_TABLES)) {
    if (columns->layout.span > 0 && !hand_on(sweep))
      return NQ_NO_MEMORY;
    keep_column_sums(sweep);
    profile_charge(&dense->profile, LIGHT, PHASE_TALLIES);
  }
  if (status || rows->layout.span == 0 || columns->layout.span == 0 ||
      !sampling_takes(&dense->sampling, STEP_HEAVY_JOIN))
    return status;
  const Weights weights = {sweep->tables.weights, sweep->wide_weights, sweep->along_rows.stride};
  return weigh_partners(&sweep->sweeper->anchors, dense, sweep->unit,
                        (Cut[]){rows->cut, columns->cut}, (Layout[]){rows->layout, columns->layout},
                        weights, sweep->poll, &sweep->sum);
}

nq_status sweep_rings(Sweeper *sweeper, Dense *dense, const RingUnit *unit, const Poll *poll,
                      Yield *yield) {
  AxisStops *rows = &sweeper->axes[ROWS], *columns = &sweeper->axes[COLUMNS];
  Sweep sweep = {.sweeper = sweeper,
                 .dense = dense,
                 .unit = unit,
                 .kernel = SIMD_PICK(sums_kernel, dense->settings.kernel),
                 .poll = poll};
  profile_skip(&dense->profile);
  if (!stops_make(rows, unit, ROWS) || !stops_make(columns, unit, COLUMNS))
    return NQ_NO_MEMORY;
  profile_charge(&dense->profile, LIGHT, PHASE_SETUP);
  if (!sweep_tables_make(&sweep.tables, &sweeper->tables, sweeper->axes))
    return NQ_NO_MEMORY;
  if (dense->sampling.join_step > 1) // it skips steps, and must not meet what other units left
    memset(sweeper->tables.memory, 0, sweep.tables.bytes);
  profile_skip(&dense->profile);
  const int stops = rows->length * columns->length;
  nq_status status = NQ_OK;
  for (int i = 0; i < stops && !status; i++) {
    sweep.stops[ROWS] = &rows->stops[i / columns->length];
    sweep.stops[COLUMNS] = &columns->stops[i % columns->length];
    sweep.along_rows = sweep.tables.along_rows[i % columns->length];
    status = take_stop(&sweep);
    poll_share(poll, (i + 1.0) / stops);
  }
  yield->counts.value[0] = sweep.sum * unit->weight;
  yield->nodes = (uint64_t)stops * rows->set_count * columns->set_count;
  return status;
}
