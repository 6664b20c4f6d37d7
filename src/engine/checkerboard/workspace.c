#include "engine/checkerboard/workspace.h"

#include "base/random.h"
#include "engine/checkerboard/costs.h"

#include <math.h>

static const Sampling WHOLE = {.join_step = 1, .part_step = 1};

Workspace *workspace_open(const Tuning *tuning) {
  Workspace *workspace = allocate_lines(sizeof *workspace);
  if (!workspace)
    return NULL;
  workspace->settings = settings_for(tuning);
  workspace->profile = (Profile){.sampling = WHOLE};
  workspace->plan = NULL;
  dense_start(&workspace->dense, &workspace->settings, &workspace->profile);
  walker_start(&workspace->walker);
  sweeper_start(&workspace->sweeper);
  return workspace;
}

static void release_memory(Workspace *workspace) {
  dense_release(&workspace->dense);
  walker_release(&workspace->walker);
  sweeper_release(&workspace->sweeper);
}

void workspace_close(Workspace *workspace) {
  release_memory(workspace);
  free(workspace);
}

// The memory bound holds for one class at a time.
static void turn_to_class(Workspace *workspace, const ClassPlan *plan) {
  if (workspace->plan == plan)
    return;
  release_memory(workspace);
  workspace->plan = plan;
  workspace->keeps_lists = workspace_bytes(plan, true) <= workspace->settings.memory;
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    for (Side side = FIXED; side <= STREAMED; side++)
      workspace->dense.list_room[colour][side] =
          lists_kept(plan, colour, side, workspace->keeps_lists);
}

nq_status workspace_count(Workspace *workspace, const UnitIndex *index, uint64_t unit,
                          const Poll *poll, Yield *yield) {
  turn_to_class(workspace, family_plan(index, family_of(index, unit)));
  if (workspace->plan->by_rings) {
    const RingUnit rings = ring_unit_of(index, unit);
    return sweep_rings(&workspace->sweeper, &workspace->dense, &rings, poll, yield);
  }
  const LapUnit lap = lap_unit_of(index, unit);
  return walk_lap(&workspace->walker, &workspace->dense, &lap, poll, yield);
}

// Whole joins are left out first, since a part of one runs on a colder cache.
static Sampling choose_sampling(double excess, double joins, uint64_t seed) {
  Sampling sampling = {.join_step = (size_t)fmax(1, fmin(excess, joins))};
  sampling.part_step = (size_t)fmax(1, excess / (double)sampling.join_step);
  sampling.first_part = random_below(&seed, sampling.part_step);
  for (Step step = 0; step < STEPS; step++)
    sampling.steps_seen[step] = random_below(&seed, sampling.join_step);
  return sampling;
}

nq_status workspace_sample(Workspace *workspace, const UnitIndex *index, uint64_t unit,
                           double seconds, uint64_t seed, const Poll *poll, Account accounts[2]) {
  const Family *family = family_of(index, unit);
  Profile *profile = &workspace->profile;
  *profile = (Profile){
      .sampling = choose_sampling(family->unit_cost / seconds, joins_a_unit(index, family), seed)};
  dense_forget(&workspace->dense); // so that the lists are timed too
  const nq_status status = workspace_count(workspace, index, unit, poll, &(Yield){0});
  for (Colour colour = HEAVY; colour <= LIGHT; colour++) {
    accounts[colour] = profile->accounts[colour];
    for (Side side = FIXED; side <= STREAMED; side++) {
      const double built = accounts[colour].lists[side];
      const double joins = (double)profile->sampling.join_step;
      accounts[colour].seconds[side == FIXED ? PHASE_FIXED_LISTS : PHASE_STREAMS] *=
          list_share(workspace->plan, colour, side, workspace->keeps_lists, built, joins);
    }
  }
  profile->sampling = WHOLE;
  return status;
}
