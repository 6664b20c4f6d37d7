#include "engine/checkerboard/trials/trials.h"

// clang-format off
#define LAP(in_version, size, class, outer_half, inner_half, terms, even, evens, odd, odds, sum)   \
  {__LINE__, {{.n = (size), .heavy = (class)}, in_version, .tiles = {evens, odds}}, inner_half,    \
   {.lap = {.outer = (outer_half), .tile = {even, odd}, .lap.term_count = (terms)}}, sum, false},
#define RINGS(...) RINGS_ANSWER(false, __VA_ARGS__)
#define LONG_RINGS(...) RINGS_ANSWER(true, __VA_ARGS__)
#define RINGS_ANSWER(is_long, size, class, rows, row_parity, row_cuts, settled_rows, heavy_rows,   \
                     columns, column_parity, column_cuts, settled_columns, heavy_columns,          \
                     pin_count, pinned_columns, sum)                                               \
  {__LINE__, {{.n = (size), .heavy = (class)}, 2, .by_rings = true, .longest_arc = NQ_MAX_N}, 0,   \
   {.rings = {.arcs = {{{rows, row_parity, 0}, row_cuts, 2},                                       \
                       {{columns, column_parity, 0}, column_cuts, 2}},                             \
              .settled = {settled_rows, settled_columns}, .pins = (pin_count),                     \
              .settled_heavy = {heavy_rows, heavy_columns}, .pinned = (pinned_columns)}},     \
   sum, is_long},
// clang-format on

const KnownAnswer KNOWN_ANSWERS[] = {
#include "engine/checkerboard/known/answers.def"
};
const size_t KNOWN_ANSWER_COUNT = COUNT_OF(KNOWN_ANSWERS);

Unit known_excerpt(const KnownAnswer *known, ClassPlan *plan) {
  *plan = known->plan;
  class_make(plan->kind.n, plan->kind.heavy, &plan->kind);
  Unit unit = known->excerpt;
  unit.plan = unit.lap.plan = unit.rings.plan = plan;
  if (plan->by_rings) {
    const RingUnit whole = ring_unit_make(plan, unit.rings.arcs, unit.rings.arcs + 1, 0);
    memcpy(unit.rings.axes, whole.axes, sizeof whole.axes);
    unit.rings.weight = whole.weight;
  } else {
    lap_make(&plan->kind, unit.lap.outer, known->inner, &unit.lap.lap);
    unit.lap.lap.term_count = LESSER(unit.lap.lap.term_count, known->excerpt.lap.lap.term_count);
  }
  return unit;
}

// Streams come in short stretches, and those of six queens take the other kind of slice. The
// greatest tally is counted in halves, and magnified to its bound, so that many weights are too
// heavy. Fragments are matched by tables, a few signatures and anchors at a time.
static void cramp(Settings *settings, const Unit *excerpt, uint32_t greatest_entry) {
  if (excerpt->plan->by_rings) {
    const Axis *axes = excerpt->rings.axes;
    const uint32_t *heavy = excerpt->rings.settled_heavy, *settled = excerpt->rings.settled;
    const Layout rows = layout_make(&axes[ROWS], heavy[ROWS], settled[ROWS] ^ heavy[ROWS]);
    const Layout columns =
        layout_make(&axes[COLUMNS], heavy[COLUMNS], settled[COLUMNS] ^ heavy[COLUMNS]);
    settings->weights_band_bytes = binomial(rows.free_count, rows.free_queens) * columns.span / 2;
  }
  settings->unbundled_width = excerpt->plan->kind.n / 2 < settings->unbundled_width ? 0 : NQ_MAX_N;
  settings->stretch_length = 5000;
  settings->tally_ceiling = greatest_entry - greatest_entry / 8 + !greatest_entry;
  settings->chunk_bytes = 4 << 10;
  settings->always_by_tables = true;
  settings->magnifier = (ENTRY_BOUND - 1) / GREATER(greatest_entry, 1);
}

// The first try, with generous memory, finds the greatest entry for the second.
nq_status known_answer_try(const KnownAnswer *known, nq_kernel kernel) {
  ClassPlan plan;
  const Unit excerpt = known_excerpt(known, &plan);
  uint32_t greatest_entry = 0;
  nq_status status = NQ_OK;
  for (int cramped = 0; cramped < 2 && !status; cramped++) {
    Workspace *workspace =
        workspace_open(&(Tuning){.kernel = kernel, .memory = cramped ? 0 : SIZE_MAX});
    if (!workspace)
      return NQ_NO_MEMORY;
    if (cramped)
      cramp(&workspace->dense.settings, &excerpt, greatest_entry);
    const uint128 magnifier = workspace->dense.settings.magnifier;
    const uint128 wanted = known->subtotal * magnifier * (plan.by_rings ? 1 : magnifier);
    Yield yield = {0};
    status = workspace_count(workspace, excerpt, NULL, &yield);
    if (!status && yield.counts.value[0] != wanted)
      status = NQ_MISMATCH;
    greatest_entry = workspace->dense.profile.greatest_entry;
    workspace_close(workspace);
  }
  return status;
}
