#include "engine/checkerboard/known/answers.h"

#include "engine/checkerboard/sizes.h"

// clang-format off
#define LAP(in_version, size, class, outer_half, inner_half, term_count, even, evens,    \
            odd, odds, sum)                                                                        \
  {__LINE__, false, in_version, size, class, .outer = (outer_half),                      \
   .inner = (inner_half), .terms = (term_count), .tile = {even, odd}, .tiles = {evens, odds},      \
   .subtotal = (sum)},
#define RINGS(size, class, rows, row_parity, row_cuts, settled_rows, heavy_rows,         \
              columns, column_parity, column_cuts, settled_columns, heavy_columns,                 \
              pin_count, pinned_columns, sum)                                                      \
  {__LINE__, true, 2, size, class,                                                       \
   .arcs = {{{rows, row_parity, 0}, row_cuts, 2}, {{columns, column_parity, 0}, column_cuts, 2}},  \
   .settled = {settled_rows, settled_columns}, .settled_heavy = {heavy_rows, heavy_columns},       \
   .pins = (pin_count), .pinned = (pinned_columns), .subtotal = (sum)},
// clang-format on

const KnownAnswer KNOWN_ANSWERS[] = {
#include "engine/checkerboard/known/answers.def"
};
const size_t KNOWN_ANSWER_COUNT = COUNT_OF(KNOWN_ANSWERS);

void unit_part_make(const KnownAnswer *known, UnitPart *part) {
  *part = (UnitPart){.plan = {.version = known->version,
                              .by_rings = known->by_rings,
                              .tiles = {known->tiles[EVEN], known->tiles[ODD]},
                              .longest_arc = NQ_MAX_N}};
  ClassPlan *plan = &part->plan;
  class_make(known->n, known->heavy, &plan->kind);
  if (known->by_rings) {
    part->rings = ring_unit_make(plan, &known->arcs[ROWS], &known->arcs[COLUMNS], 0);
    memcpy(part->rings.settled, known->settled, sizeof known->settled);
    memcpy(part->rings.settled_heavy, known->settled_heavy, sizeof known->settled_heavy);
    part->rings.pins = known->pins;
    part->rings.pinned = known->pinned;
    return;
  }
  part->lap = (LapUnit){plan, known->outer, .tile = {known->tile[EVEN], known->tile[ODD]}};
  lap_make(&plan->kind, known->outer, known->inner, &part->lap.lap);
  part->lap.lap.term_count = LESSER(part->lap.lap.term_count, known->terms);
}

// Streams come in short stretches, and those of six queens take the other kind of slice. The
// greatest tally is counted in halves, and magnified to its bound, so that many weights are too
// heavy. Pieces are matched by tables, a few signatures and anchors at a time.
static void cramp(Settings *settings, const UnitPart *part, uint32_t greatest_entry) {
  if (part->plan.by_rings) {
    const Axis *axes = part->rings.axes;
    const uint32_t *heavy = part->rings.settled_heavy, *settled = part->rings.settled;
    const Layout rows = layout_make(&axes[ROWS], heavy[ROWS], settled[ROWS] ^ heavy[ROWS]);
    const Layout columns =
        layout_make(&axes[COLUMNS], heavy[COLUMNS], settled[COLUMNS] ^ heavy[COLUMNS]);
    settings->weights_part_bytes = binomial(rows.free_count, rows.free_queens) * columns.span / 2;
  }
  settings->unbundled_width = part->plan.kind.n / 2 < settings->unbundled_width ? 0 : NQ_MAX_N;
  settings->stretch_length = 5000;
  settings->stretch_tally_bytes = 0;
  settings->tally_ceiling = greatest_entry - greatest_entry / 8 + !greatest_entry;
  settings->chunk_bytes = 4 << 10;
  settings->always_by_tables = true;
  settings->magnifier = (ENTRY_BOUND - 1) / GREATER(greatest_entry, 1);
}

// The first try, with generous memory, finds the greatest entry for the second.
static nq_status try_part(const UnitPart *part, uint128 subtotal, nq_kernel kernel, bool generous,
                          uint32_t *greatest_entry) {
  Workspace *workspace = workspace_open(&(Tuning){.kernel = kernel});
  if (!workspace)
    return NQ_NO_MEMORY;
  Dense *dense = &workspace->dense;
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    for (Side side = FIXED; side <= STREAMED; side++)
      dense->list_room[colour][side] = lists_kept(&part->plan, colour, side, generous);
  if (!generous)
    cramp(&workspace->settings, part, *greatest_entry);
  Yield yield = {0};
  const nq_status status = part->plan.by_rings
                               ? sweep_rings(&workspace->sweeper, dense, &part->rings, NULL, &yield)
                               : walk_lap(&workspace->walker, dense, &part->lap, NULL, &yield);
  *greatest_entry = workspace->profile.greatest_entry;
  for (int tallies = part->plan.by_rings ? 1 : 2; tallies > 0; tallies--)
    subtotal *= workspace->settings.magnifier;
  workspace_close(workspace);
  return status || yield.counts.value[0] == subtotal ? status : NQ_MISMATCH;
}

nq_status known_answer_try(const KnownAnswer *known, nq_kernel kernel) {
  UnitPart part;
  unit_part_make(known, &part);
  uint32_t greatest = 0;
  const nq_status status = try_part(&part, known->subtotal, kernel, true, &greatest);
  return status ? status : try_part(&part, known->subtotal, kernel, false, &greatest);
}
