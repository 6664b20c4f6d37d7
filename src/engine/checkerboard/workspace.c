#include "engine/checkerboard/workspace.h"

#include "engine/checkerboard/costs.h"

Workspace *workspace_open(const Tuning *tuning) {
  Workspace *workspace = allocate_lines(sizeof *workspace);
  if (!workspace)
    return NULL;
  workspace->settings = settings_for(tuning);
  workspace->profile = (Profile){0};
  workspace->sampling = WHOLE_UNIT;
  workspace->plan = NULL;
  dense_start(&workspace->dense, &workspace->settings, &workspace->profile, &workspace->sampling);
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

// From what a sample did to what the whole unit would.
static Account scaled_up(const Workspace *workspace, Colour colour) {
  Account account = workspace->profile.accounts[colour];
  const double joins = (double)workspace->sampling.join_step;
  const double parts = joins * (double)workspace->sampling.part_step;
  for (Side side = FIXED; side <= STREAMED; side++)
    account.seconds[side == FIXED ? PHASE_FIXED_LISTS : PHASE_STREAMS] *= list_share(
        workspace->plan, colour, side, workspace->keeps_lists, account.lists[side], joins);
  account.seconds[PHASE_ANCHORS] *= joins;
  account.seconds[PHASE_TALLIES] *= joins;
  account.pairs *= joins;
  account.anchors *= joins;
  account.seconds[PHASE_PIECES] *= parts;
  account.seconds[PHASE_JOIN] *= parts;
  account.tested *= parts;
  account.hits *= parts;
  return account;
}

nq_status workspace_sample(Workspace *workspace, const UnitIndex *index, uint64_t unit,
                           double seconds, uint64_t seed, const Poll *poll, Account accounts[2]) {
  const Family *family = family_of(index, unit);
  workspace->profile = (Profile){0};
  workspace->sampling =
      sampling_for(family->unit_cost / seconds, joins_a_unit(index, family), seed);
  dense_forget(&workspace->dense); // so that the lists are timed too
  const nq_status status = workspace_count(workspace, index, unit, poll, &(Yield){0});
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    accounts[colour] = scaled_up(workspace, colour);
  workspace->sampling = WHOLE_UNIT;
  return status;
}
