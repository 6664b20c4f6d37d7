#include "engine/checkerboard/rings/sweep.h"

// Running sums, with a row for each of an axis's sets.
typedef struct {
  const Course *course;
  uint32_t *words; // the rows' latest counts, and then their earlier ones
  size_t stride;
} Table;

typedef struct {
  Sweeper *sweeper;
  Dense *dense;
  const RingUnit *unit;
  const SumsKernel *kernel;
  const Poll *poll;
  Table across; // an entry for each fresh row set
  int column_cuts;
  Table down[NQ_MAX_N]; // by column cut; an entry for each place of the column sets due there
  uint128 sum;
} Sweep;

void sweeper_start(Sweeper *sweeper) {
  heavy_start(&sweeper->heavy);
  sweeper->sums = sweeper->weights = sweeper->wide_weights = sweeper->due_sums = (Buffer){0};
  sweeper->courses[ROWS].due_sets = sweeper->courses[COLUMNS].due_sets = (Buffer){0};
}

void sweeper_release(Sweeper *sweeper) {
  heavy_release(&sweeper->heavy);
  buffer_release(&sweeper->sums);
  buffer_release(&sweeper->weights);
  buffer_release(&sweeper->wide_weights);
  buffer_release(&sweeper->due_sums);
  buffer_release(&sweeper->courses[ROWS].due_sets);
  buffer_release(&sweeper->courses[COLUMNS].due_sets);
}

static RunningSum row_of(const Table *table, uint32_t number) {
  uint32_t *latest = table->words + number * table->stride;
  return (RunningSum){latest, latest + table->course->set_count * table->stride,
                      table->course->cuts_waiting[number]};
}

static void note_traffic(const Sweep *sweep, Colour colour, size_t words) {
  Profile *profile = sweep->dense->profile;
  profile->accounts[colour].streamed_bytes +=
      (double)(words * sizeof(uint32_t)) * join_scale(profile);
}

// Of the light colour's small boards, one has the rows that the anchor leaves, and any columns. The
// other has the columns that it leaves, and any rows, so that one is streamed transposed.
static nq_status count_light(Sweep *sweep, Cut down, Cut across) {
  const FreshSets *fresh = sweep->sweeper->fresh;
  const Axis *axes = sweep->unit->axes;
  Profile *profile = sweep->dense->profile;
  if (fresh[COLUMNS].cells.count == 0 || !profile_takes(profile, STEP_LIGHT_JOIN))
    return NQ_OK;
  const SmallBoard boards[2] = {
      {down.lines ^ low_bits(axes[ROWS].anchor_width), &fresh[COLUMNS].cells, fresh[COLUMNS].name},
      {across.lines ^ low_bits(axes[COLUMNS].anchor_width), &fresh[ROWS].cells, fresh[ROWS].name}};
  const Alignment alignment = {across.parity - down.parity, across.parity + down.parity - 1, true};
  Tally tally;
  profile_charge(profile, LIGHT, PHASE_TALLIES, 1);
  const nq_status status = dense_count(sweep->dense, LIGHT, boards, alignment, sweep->poll, &tally);
  const size_t length = fresh[ROWS].cells.count;
  for (uint32_t i = 0; i < fresh[COLUMNS].cells.count && !status; i++) {
    const RunningSum sum = row_of(&sweep->across, fresh[COLUMNS].numbers[i]);
    sweep->kernel->retire(&sum, length);
    memcpy(sum.latest, tally.entries + i * tally.stride, length * sizeof *sum.latest);
  }
  note_traffic(sweep, LIGHT, 3 * length * fresh[COLUMNS].cells.count);
  profile_charge(profile, LIGHT, PHASE_TALLIES, join_scale(profile));
  return status;
}

// The sums of the column sets that are due become the fresh row sets' latest counts.
static void hand_down(const Sweep *sweep, const Stop *stop, const Table *table) {
  Profile *profile = sweep->dense->profile;
  if (!profile_takes(profile, STEP_HAND_DOWN))
    return;
  profile_charge(profile, LIGHT, PHASE_TALLIES, 1);
  const FreshSets *fresh = &sweep->sweeper->fresh[ROWS];
  PlacedSum *due = sweep->sweeper->due_sums.memory;
  for (uint32_t i = 0; i < stop->due_count; i++)
    due[i] = (PlacedSum){row_of(&sweep->across, stop->due[i].number), stop->due[i].place};
  for (uint32_t first = 0; first < fresh->cells.count; first += ROWS_A_TURN) {
    uint32_t *rows[ROWS_A_TURN];
    for (uint32_t i = 0; i < ROWS_A_TURN; i++) {
      if (first + i >= fresh->cells.count) { // what is written there is overwritten
        rows[i] = rows[0];
        continue;
      }
      const RunningSum sum = row_of(table, fresh->numbers[first + i]);
      sweep->kernel->retire(&sum, stop->layout.span);
      rows[i] = sum.latest;
    }
    sweep->kernel->turn(due, stop->due_count, first, rows);
  }
  note_traffic(sweep, LIGHT,
               2 * (size_t)fresh->cells.count * (stop->due_count + stop->layout.span));
  profile_charge(profile, LIGHT, PHASE_TALLIES, join_scale(profile));
}

static nq_status count_heavy(Sweep *sweep, const Stop *down, const Stop *across,
                             const Table *table) {
  Sweeper *sweeper = sweep->sweeper;
  Profile *profile = sweep->dense->profile;
  if (!profile_takes(profile, STEP_HEAVY_JOIN))
    return NQ_OK;
  int16_t *narrow = sweeper->weights.memory;
  RunningSum *wide = sweeper->wide_weights.memory;
  for (const DueSet *due = down->due; due < down->due + down->due_count; due++) {
    wide[due->place] = row_of(table, due->number);
    sweep->kernel->narrow(&wide[due->place], narrow + due->place * table->stride,
                          across->layout.span, sweep->dense->settings->weight_ceiling);
  }
  note_traffic(sweep, HEAVY, 2 * down->due_count * table->stride);
  profile_charge(profile, HEAVY, PHASE_TALLIES, join_scale(profile));
  return heavy_sum(&sweeper->heavy, sweep->dense, sweep->unit, (Cut[]){down->cut, across->cut},
                   (Layout[]){down->layout, across->layout}, (Weights){narrow, wide, table->stride},
                   sweep->poll, &sweep->sum);
}

static nq_status sweep_columns(Sweep *sweep, int row_cut) {
  Sweeper *sweeper = sweep->sweeper;
  const Course *rows = &sweeper->courses[ROWS];
  Course *columns = &sweeper->courses[COLUMNS];
  const Stop *down = &rows->stops[row_cut];
  course_list_fresh(rows, down, &sweeper->fresh[ROWS]);
  course_rewind(columns);
  for (int i = 0; i < sweep->column_cuts; i++) {
    const Stop *across = &columns->stops[i];
    nq_status status = poll_stop(sweep->poll) ? NQ_CANCELLED : NQ_OK;
    if (!status && sweeper->fresh[ROWS].cells.count > 0) {
      course_list_fresh(columns, across, &sweeper->fresh[COLUMNS]);
      status = count_light(sweep, down->cut, across->cut);
      if (!status && across->due_count > 0)
        hand_down(sweep, across, &sweep->down[i]);
      course_pass(columns, across);
    }
    profile_charge(sweep->dense->profile, LIGHT, PHASE_TALLIES, 1);
    if (!status && down->due_count > 0 && across->due_count > 0)
      status = count_heavy(sweep, down, across, &sweep->down[i]);
    if (status)
      return status;
    poll_share(sweep->poll, (row_cut + (i + 1.0) / columns->length) / rows->length);
  }
  return NQ_OK;
}

static size_t table_words(size_t rows, size_t length) {
  return length ? 2 * rows * tally_stride((uint32_t)length) : 0;
}

static bool make_tables(Sweep *sweep) {
  Sweeper *sweeper = sweep->sweeper;
  const Course *rows = &sweeper->courses[ROWS], *columns = &sweeper->courses[COLUMNS];
  size_t words = table_words(columns->set_count, rows->set_count), row_span = 0;
  for (int i = 0; i < columns->length; i++)
    words += table_words(rows->set_count, columns->stops[i].layout.span);
  for (int i = 0; i < rows->length; i++)
    row_span = GREATER(row_span, rows->stops[i].layout.span);
  const size_t widest = tally_stride(columns->stops[columns->length - 1].layout.span);
  uint32_t *room = buffer_reserve(&sweeper->sums, words * sizeof *room);
  if (!room || !buffer_reserve(&sweeper->weights, row_span * widest * sizeof(int16_t)) ||
      !buffer_reserve(&sweeper->wide_weights, row_span * sizeof(RunningSum)) ||
      !buffer_reserve(&sweeper->due_sums, columns->set_count * sizeof(PlacedSum)))
    return false;
  // A sample skips joins, and what other units left would pile up into weights too heavy to be
  // true.
  if (sweep->dense->profile->sampling.join_step > 1)
    memset(room, 0, words * sizeof *room);
  sweep->across = (Table){columns, room, tally_stride(rows->set_count)};
  room += table_words(columns->set_count, rows->set_count);
  sweep->column_cuts = columns->length;
  for (int i = 0; i < sweep->column_cuts; i++) {
    sweep->down[i] = (Table){rows, room, tally_stride(columns->stops[i].layout.span)};
    room += table_words(rows->set_count, columns->stops[i].layout.span);
  }
  return true;
}

size_t sweep_bytes(const ClassPlan *plan) {
  const Axis rows = axis_of(plan, ROWS), columns = axis_of(plan, COLUMNS);
  const int free_rows = rows.partner_width - plan->settled_rows;
  size_t row_sets = 0, row_span = 0;
  for (int heavy = 0; heavy <= plan->settled_rows; heavy++) {
    const uint32_t sets = binomial(free_rows, rows.partner_queens - heavy);
    const Layout layout =
        layout_make(&rows, low_bits(heavy), low_bits(plan->settled_rows) ^ low_bits(heavy));
    row_sets = GREATER(row_sets, sets);
    row_span = GREATER(row_span, layout.span);
  }
  const size_t column_sets = binomial(columns.partner_width, columns.partner_queens);
  const uint32_t span = layout_make(&columns, 0, 0).span,
                 half_span = layout_make(&columns, 1, 0).span;
  // On an even board every other cut moves one of the partner's lines, and has only its holders
  // due.
  const size_t cuts = (size_t)LESSER(plan->longest_arc, rows.n % 2 ? columns.anchor_width : rows.n);
  const size_t whole = LESSER((size_t)columns.anchor_queens + 1, rows.n % 2 ? cuts : cuts / 2 + 1);
  const size_t halves = rows.n % 2 ? cuts - whole : cuts / 2;
  const size_t words = table_words(column_sets, row_sets) + whole * table_words(row_sets, span) +
                       halves * table_words(row_sets, half_span);
  return buffer_footprint(words * sizeof(uint32_t)) +
         buffer_footprint(row_span * tally_stride(span) * sizeof(int16_t)) +
         buffer_footprint(row_span * sizeof(RunningSum)) +
         buffer_footprint(column_sets * sizeof(PlacedSum)) +
         2 * buffer_footprint(NQ_MAX_N * column_sets * sizeof(DueSet));
}

nq_status sweep_rings(Sweeper *sweeper, Dense *dense, const RingUnit *unit, const Poll *poll,
                      Yield *yield) {
  Course *rows = &sweeper->courses[ROWS], *columns = &sweeper->courses[COLUMNS];
  Sweep sweep = {.sweeper = sweeper,
                 .dense = dense,
                 .unit = unit,
                 .kernel = SIMD_PICK(sums_kernel, dense->settings->kernel),
                 .poll = poll};
  profile_skip(dense->profile);
  if (!course_make(rows, unit, ROWS) || !course_make(columns, unit, COLUMNS))
    return NQ_NO_MEMORY;
  profile_charge(dense->profile, LIGHT, PHASE_TALLIES, 1);
  if (!make_tables(&sweep))
    return NQ_NO_MEMORY;
  profile_skip(dense->profile);
  nq_status status = NQ_OK;
  course_rewind(rows);
  for (int i = 0; i < rows->length && !status; i++) {
    status = sweep_columns(&sweep, i);
    course_pass(rows, &rows->stops[i]);
  }
  yield->counts.value[0] = sweep.sum * unit->weight;
  yield->nodes = (uint64_t)(rows->length * columns->length) * rows->set_count * columns->set_count;
  return status;
}
