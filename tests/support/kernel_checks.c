#include "support/kernel_checks.h"

#include "engine/bitmask/search.h"
#include "engine/checkerboard/walk.h"
#include "engine/plain_search.h"
#include "support/known.h"
#include "support/random_solution.h"

#include <inttypes.h>

static const Engine *const CHECKERBOARD = &checkerboard_engine;

bool totals_are_published(const Engine *engine, nq_kernel kernel, int last) {
  bool agreed = true;
  for (int n = 0; n <= last; n++) {
    const Split split = split_board(engine, n);
    void *workspace = open_on(engine, &split, kernel);
    uint128 total = 0;
    for (uint64_t unit = 0; unit < split.units; unit++)
      total += count_of(engine, &split, workspace, unit).counts.value[0];
    agreed &= confirm(total == KNOWN_TOTALS[n], "%s on %s gives %" PRIu64 " for n = %d",
                      engine->name, nq_kernel_name(kernel), (uint64_t)total, n);
    engine->close_workspace(workspace);
    free(split.state);
  }
  return agreed;
}

// ---- The bitmask kernel

static bool prefix_agrees(nq_kernel kernel, const Constraints *board, const int *columns,
                          int rows) {
  static RowStates states[NQ_MAX_N + 1];
  Prefix prefix = prefix_empty(board->n);
  for (int row = 0; row < rows; row++)
    prefix = prefix_extend(prefix, board, 1U << columns[row]);
  uint64_t plain[NQ_MAX_VALUES] = {0}, whole[NQ_MAX_VALUES];
  uint64_t pruned[NQ_MAX_VALUES], scalar[NQ_MAX_VALUES];
  const BitmaskKernel *tested = SIMD_PICK(bitmask_kernel, kernel);
  const bool ran = !plain_search(board, columns, rows, board->n, NULL, plain) &&
                   !tested->search(states, board, &prefix, false, NULL, whole) &&
                   !tested->search(states, board, &prefix, true, NULL, pruned) &&
                   !bitmask_kernel_scalar.search(states, board, &prefix, true, NULL, scalar);
  return confirm(
      ran && plain[board->n] > 0 && pruned[board->n] == plain[board->n] &&
          memcmp(whole, plain, sizeof plain) == 0 && memcmp(pruned, scalar, sizeof scalar) == 0,
      "bitmask on %s differs below %d rows of %s board of n = %d", nq_kernel_name(kernel), rows,
      board->restricted ? "a blocked" : "an empty", board->n);
}

bool deep_prefixes_agree(nq_kernel kernel, int trials_a_size) {
  uint64_t seed = 1848;
  bool agreed = true;
  for (int n = 4; n <= NQ_MAX_N; n++) {
    for (int trial = 0; trial < trials_a_size; trial++) {
      int columns[NQ_MAX_N]; // the prefix comes from a solution, so there is one to find
      random_solution(&seed, n, columns);
      nq_board squares = {0};
      for (int row = 0; trial % 2 && row < n; row++)
        squares.blocked[row] = 1U << random_below(&seed, (uint64_t)n) & ~(1U << columns[row]);
      Constraints board;
      const int most_left = LESSER(n, 9 + n / 5); // enough to fill the lanes and the stacks
      const int left = trial < 2 ? most_left : (int)random_below(&seed, (uint64_t)most_left);
      agreed &= constraints_make(n, &squares, &board, NULL) == NQ_OK &&
                prefix_agrees(kernel, &board, columns, n - left);
    }
  }
  return agreed;
}

// ---- The checkerboard kernels

static uint64_t random_unit(const UnitIndex *index, int class_index, double dearest,
                            uint64_t *seed) {
  double least = 0;
  for (const Family *family = index->families; family < index->families + index->family_count;
       family++)
    if (family->class_index == class_index && family->laps && (!least || family->unit_cost < least))
      least = family->unit_cost;
  const ClassPlan *plan = &index->classes[class_index];
  for (;;) {
    const Family *family = &index->families[random_below(seed, index->family_count)];
    if (family->class_index == class_index && family->laps &&
        (!dearest || family->unit_cost <= dearest * least))
      return family->first_unit +
             random_below(seed, (uint64_t)family->laps * plan->tiles[EVEN] * plan->tiles[ODD]);
  }
}

static Yield count_afresh(const Split *split, nq_kernel kernel, uint64_t unit) {
  void *workspace = open_on(CHECKERBOARD, split, kernel);
  const Yield yield = count_of(CHECKERBOARD, split, workspace, unit);
  CHECKERBOARD->close_workspace(workspace);
  return yield;
}

static bool unit_is(const Split *split, nq_kernel kernel, uint64_t unit, uint128 wanted) {
  const uint128 found = count_afresh(split, kernel, unit).counts.value[0];
  return confirm(found == wanted, "n = %d, unit %" PRIu64 " is %" PRIu64 " on %s, not %" PRIu64,
                 split->task.board.n, unit, (uint64_t)found, nq_kernel_name(kernel),
                 (uint64_t)wanted);
}

bool sampled_units_agree(nq_kernel kernel, Sample sample) {
  const Split split = split_board(CHECKERBOARD, sample.n);
  const UnitIndex *index = split.state;
  uint64_t seed = (uint64_t)sample.n;
  bool agreed = true, any = false;
  for (int i = 0; i < index->class_count * sample.units_a_class; i++) {
    const int class_index = i % index->class_count;
    const uint64_t unit = random_unit(index, class_index, sample.dearest, &seed);
    const uint128 wanted = sample.judge == BY_RECOUNT
                               ? recount_of(CHECKERBOARD, &split, unit)
                               : count_afresh(&split, NQ_KERNEL_SCALAR, unit).counts.value[0];
    any |= wanted > 0;
    if (kernel != NQ_KERNEL_AUTO)
      agreed &= unit_is(&split, kernel, unit, wanted);
    else
      FOR_EACH_KERNEL(each) {
        agreed &= unit_is(&split, each, unit, wanted);
      }
    const ClassPlan *plan = &index->classes[class_index];
    if (sample.verbose)
      printf("n = %d, %d heavy queens, %u tiles, unit %" PRIu64 ": %" PRIu64 "\n", sample.n,
             plan->kind.heavy, plan->tiles[EVEN] * plan->tiles[ODD], unit, (uint64_t)wanted);
  }
  free(split.state);
  return agreed && confirm(any, "every sampled unit of n = %d is zero", sample.n);
}

// Set up for the unit, with no lists yet and the light colour joined as asked.
static Workspace *open_for(const Split *split, nq_kernel kernel, const Unit *unit, bool sparse) {
  Workspace *workspace = open_on(CHECKERBOARD, split, kernel);
  if (workspace_prepare(workspace, unit) != NQ_OK)
    abort();
  workspace->sparse[LIGHT] = sparse;
  return workspace;
}

bool sparse_tallies_agree(nq_kernel kernel) {
  uint64_t seed = 1850;
  bool agreed = true;
  for (int n = 15; n <= 16; n++) {
    const Split split = split_board(CHECKERBOARD, n);
    for (int trial = 0; trial < 8; trial++) {
      const uint64_t number = random_below(&seed, split.units);
      Unit unit;
      unit_index_find(split.state, number, &unit);
      Workspace *workspace = open_for(&split, kernel, &unit, true);
      agreed &= confirm(count_of(CHECKERBOARD, &split, workspace, number).counts.value[0] ==
                                recount_of(CHECKERBOARD, &split, number) &&
                            workspace->sparse[LIGHT],
                        "n = %d, unit %" PRIu64 " differs with a sparse tally on %s", n, number,
                        nq_kernel_name(kernel));
      workspace_close(workspace);
    }
    free(split.state);
  }
  return agreed;
}

// Joins the light colour of the unit's first term into a tally that is `start` throughout.
static Tally join_onto(Workspace *workspace, TallyRole role, uint16_t start) {
  const Pose pose = pose_of(&workspace->unit.plan->kind, workspace->unit.lap.terms[0], LIGHT);
  const Slot *even = NULL, *odd = NULL;
  if (workspace_list(workspace, LIGHT, EVEN, pose.shapes[EVEN], NULL, &even) ||
      workspace_list(workspace, LIGHT, ODD, pose.shapes[ODD], NULL, &odd))
    abort();
  const Join join = {.fixed = &even->fixed,
                     .stream = &odd->stream,
                     .lag = pose.lag,
                     .slice_step = 1,
                     .l2_bytes = workspace->tuning.l2_bytes,
                     .scratch = &workspace->scratch,
                     .work = &workspace->profile[LIGHT].work};
  const Tally tally = workspace->tallies[role];
  for (size_t i = 0; i < tally.rows * tally.stride; i++)
    tally.entries[i] = start;
  if (workspace->sparse[LIGHT])
    SIMD_PICK(sparse_kernel, workspace->tuning.kernel)->tally(&join, tally);
  else
    SIMD_PICK(dense_kernel, workspace->tuning.kernel)->tally(&join, tally);
  return tally;
}

bool tallies_saturate(nq_kernel kernel) {
  enum { ROOM = 2 };
  const Split split = split_board(CHECKERBOARD, 16);
  Unit unit;
  unit_index_find(split.state, 0, &unit);
  bool agreed = true;
  for (int sparse = 0; sparse < 2; sparse++) {
    Workspace *workspace = open_for(&split, kernel, &unit, sparse);
    const Tally hits = join_onto(workspace, TALLY_LIGHT, 0);
    const Tally full = join_onto(workspace, TALLY_PENDING, UINT16_MAX - ROOM);
    size_t overflowed = 0, wrong = 0;
    for (size_t i = 0; i < hits.rows * hits.stride; i++) {
      overflowed += hits.entries[i] > ROOM;
      wrong += full.entries[i] != UINT16_MAX - ROOM + LESSER(hits.entries[i], ROOM);
    }
    agreed &= confirm(overflowed && !wrong, "%s tally on %s: %zu entries overflowed, %zu are wrong",
                      sparse ? "sparse" : "dense", nq_kernel_name(kernel), overflowed, wrong);
    workspace_close(workspace);
  }
  free(split.state);
  return agreed;
}
