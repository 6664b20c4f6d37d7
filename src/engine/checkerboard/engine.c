// The checkerboard engine. Queens on black squares never share a diagonal with queens on white
// ones, so each colour is counted alone, by its rows and columns, and the counts are multiplied.
#include "base/random.h"
#include "engine/checkerboard/recount.h"
#include "engine/checkerboard/walk.h"

static const double SAMPLE_SECONDS = 0.04; // guessed, for one time sample

static nq_status split_task(Split *split) {
  UnitIndex *index = unit_index_make(split->task.board.n);
  if (!index)
    return NQ_NO_MEMORY;
  split->state = index;
  split->units = index->units;
  split->neighbours = UINT16_MAX;
  split->shared_bytes = index->bytes;
  for (const ClassPlan *plan = index->classes; plan < index->classes + index->class_count; plan++) {
    const size_t least = workspace_bytes(plan, false), keeping = workspace_bytes(plan, true);
    split->least_bytes = GREATER(split->least_bytes, least);
    split->desired_bytes =
        GREATER(split->desired_bytes, keeping <= MOST_KEPT_BYTES ? keeping : least);
  }
  return NQ_OK;
}

static Stratum stratum_of(const Split *split, uint64_t unit) {
  return unit_index_stratum(split->state, unit);
}

static int class_of(const Split *split, uint64_t number) {
  Unit unit;
  unit_index_find(split->state, number, &unit);
  return unit.plan->kind.heavy;
}

static void *open_workspace(const Split *split, const Tuning *tuning) {
  (void)split;
  return workspace_open(tuning);
}

static void close_workspace(void *workspace) {
  workspace_close(workspace);
}

static nq_status count_unit(const Split *split, void *workspace, uint64_t number, const Poll *poll,
                            Yield *yield) {
  Unit unit;
  unit_index_find(split->state, number, &unit);
  return walk_lap(workspace, &unit, poll, yield);
}

static nq_status recount_unit(const Split *split, uint64_t number, const Poll *poll,
                              Counts *counts) {
  Unit unit;
  unit_index_find(split->state, number, &unit);
  return checkerboard_recount(&unit, poll, &counts->value[0]);
}

// A colour's seconds on the whole lap, from the profile of a part of it.
static double scale_to_lap(const Workspace *workspace, const Unit *unit, Colour colour,
                           size_t slice_step) {
  const Class *kind = &unit->plan->kind;
  const Profile *profile = &workspace->profile[colour];
  int joins = 0;
  for (int i = 0; i < unit->lap.term_count; i++)
    joins += i == 0 || !same_pose(pose_of(kind, unit->lap.terms[i], colour),
                                  pose_of(kind, unit->lap.terms[i - 1], colour));
  double seconds =
      (profile->seconds[PHASE_JOIN] * (double)slice_step + profile->seconds[PHASE_TALLIES]) *
      joins / (double)GREATER(profile->joins, 1);
  for (int parity = EVEN; parity <= ODD; parity++) {
    // In a full run the laps of one inner necklace share its lists, and a whole batch the outer
    // ones.
    const bool inner = (colour == HEAVY) == (parity == ODD);
    const int laps = !workspace->keeps_lists ? 1 : kind->row_width[INNER] * (inner ? 1 : 8);
    seconds += profile->list_seconds[parity] / (double)GREATER(profile->lists[parity], 1) *
               queens_of(kind, colour, parity) / GREATER(laps, 1);
  }
  return seconds;
}

// Times a whole lap if that is quick, or else some slices of one term.
static nq_status time_sample(const Split *split, void *opaque, uint64_t number, uint64_t seed,
                             const Poll *poll, double *seconds) {
  Workspace *workspace = opaque;
  Unit unit;
  unit_index_find(split->state, number, &unit);
  Unit part = unit;
  const double excess = stratum_of(split, number).unit_cost / SAMPLE_SECONDS;
  if (excess > 1) {
    part.lap.terms[0] = unit.lap.terms[random_below(&seed, (uint64_t)unit.lap.term_count)];
    part.lap.term_count = 1;
  }
  const size_t step = 1 + (size_t)(excess / unit.lap.term_count), first = random_below(&seed, step);
  memset(workspace->profile, 0, sizeof workspace->profile);
  Yield unused = {0};
  nq_status status =
      walk_portion(workspace, &part, (Portion){{first, first}, {step, step}}, poll, &unused);
  *seconds =
      scale_to_lap(workspace, &unit, HEAVY, step) + scale_to_lap(workspace, &unit, LIGHT, step);
  return status;
}

const Engine checkerboard_engine = {
    .name = "checkerboard",
    .unit_version = 1,
    .has_vectors = true,
    .self_test_sizes = {17, 18},
    .quick_n = 18,
    .supports = is_plain_count,
    .split = split_task,
    .stratum = stratum_of,
    .class_of = class_of,
    .open_workspace = open_workspace,
    .close_workspace = close_workspace,
    .count = count_unit,
    .recount = recount_unit,
    .time_sample = time_sample,
};
