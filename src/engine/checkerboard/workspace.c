#include "engine/checkerboard/workspace.h"

#include "engine/checkerboard/costs.h"

#include <math.h>

// The most open anchors leave a few times the typical fragments.
static size_t anchor_room_bytes(const ClassPlan *plan) {
  const Axis axis = axis_of(plan, ROWS);
  const double anchors = LIST_MARGIN * typical_cell(axis.anchor_width, axis.anchor_queens);
  const double fragments = 4e3 * pow(3.2, axis.partner_width - 10);
  return (size_t)(anchors * 1.2 * (sizeof(Anchor) + sizeof(Placement)) + 64 * fragments) +
         (6 << 20);
}

size_t workspace_bytes(const ClassPlan *plan, bool keeps_lists) {
  ListSize sizes[4];
  int kept[4], lists = 0;
  for (Colour colour = plan->by_rings ? LIGHT : HEAVY; colour <= LIGHT; colour++) {
    for (Side side = FIXED; side <= STREAMED; side++, lists++) {
      sizes[lists] = list_size(plan, colour, side);
      kept[lists] = lists_kept(plan, colour, side, keeps_lists);
    }
  }
  const size_t bytes = sizeof(Workspace) + dense_bytes(sizes, lists / 2, kept);
  if (plan->by_rings)
    return bytes + sweep_bytes(plan) + anchor_room_bytes(plan);
  const double evens = tile_sets(plan, EVEN), odds = tile_sets(plan, ODD);
  // Each colour has two digits at most, and its images' few words for each set.
  return bytes +
         2 * (buffer_footprint((size_t)evens * table_stride((size_t)odds) * 2 * sizeof(uint16_t)) +
              (size_t)(evens + odds) * 32);
}

Workspace *workspace_open(const Tuning *tuning) {
  Workspace *workspace = calloc(1, sizeof *workspace);
  if (workspace)
    dense_start(&workspace->dense, tuning);
  return workspace;
}

static void release_memory(Workspace *workspace) {
  dense_release(&workspace->dense);
  walker_release(&workspace->walker);
  sweeper_release(&workspace->sweeper);
}

void workspace_close(void *workspace) {
  release_memory(workspace);
  free(workspace);
}

// The memory bound holds for one class at a time.
static void turn_to_class(Workspace *workspace, const ClassPlan *plan) {
  if (workspace->plan == plan)
    return;
  release_memory(workspace);
  workspace->plan = plan;
  workspace->keeps_lists = workspace_bytes(plan, true) <= workspace->dense.settings.memory;
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    for (Side side = FIXED; side <= STREAMED; side++)
      workspace->dense.list_room[colour][side] =
          lists_kept(plan, colour, side, workspace->keeps_lists);
}

nq_status workspace_count(Workspace *workspace, Unit unit, const Poll *poll, Yield *yield) {
  turn_to_class(workspace, unit.plan);
  return unit.plan->by_rings
             ? sweep_rings(&workspace->sweeper, &workspace->dense, &unit.rings, poll, yield)
             : walk_lap(&workspace->walker, &workspace->dense, &unit.lap, poll, yield);
}

// From what a sample did to what the whole unit would.
static Account scaled_up(const Workspace *workspace, Colour colour) {
  Account account = workspace->dense.profile.accounts[colour];
  const double joins = (double)workspace->dense.sampling.join_step;
  const double steps = joins * (double)workspace->dense.sampling.inner_step;
  for (Side side = FIXED; side <= STREAMED; side++)
    account.seconds[side == FIXED ? PHASE_FIXED_LISTS : PHASE_STREAMS] *= list_share(
        workspace->plan, colour, side, workspace->keeps_lists, account.lists[side], joins);
  account.seconds[PHASE_ANCHORS] *= joins;
  account.seconds[PHASE_TALLIES] *= joins;
  account.pairs *= joins;
  account.anchors *= joins;
  account.seconds[PHASE_FRAGMENTS] *= steps;
  account.seconds[PHASE_JOIN] *= steps;
  account.tested *= steps;
  account.hits *= steps;
  return account;
}

nq_status workspace_sample(Workspace *workspace, const UnitIndex *index, uint64_t unit,
                           double seconds, uint64_t seed, const Poll *poll, Account accounts[2]) {
  const Family *family = family_of(index, unit);
  const Unit sampled = unit_of(index, unit);
  const double joins = joins_a_unit(index, family);
  // Laps that keep no lists build them over and over in the same memory, and a new class's first
  // lists would time the system's zeroing of that. So the briefest sample goes first.
  const bool is_cold = workspace->plan != sampled.plan;
  turn_to_class(workspace, sampled.plan);
  const bool warms_up = is_cold && !workspace->keeps_lists && !sampled.plan->by_rings;
  nq_status status = NQ_OK;
  for (int timed = !warms_up; timed < 2 && !status; timed++) {
    workspace->dense.profile = (Profile){0};
    workspace->dense.sampling =
        sampling_for(family->unit_cost / (timed ? seconds : 1e-6), joins, seed);
    dense_forget(&workspace->dense); // so that the lists are timed too
    status = workspace_count(workspace, sampled, poll, &(Yield){0});
  }
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    accounts[colour] = scaled_up(workspace, colour);
  workspace->dense.sampling = WHOLE_UNIT;
  return status;
}
