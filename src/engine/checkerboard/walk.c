#include "engine/checkerboard/walk.h"

#include "base/clock.h"

enum { MOST_PORTIONS = 1 << 12 }; // the heavy ones times the light ones

typedef struct {
  Workspace *workspace;
  const TallyKernel *arithmetic;
  Portion portion;
  const Poll *poll;
  double phase_began;
  uint64_t pairs;
} Walk;

Pose pose_of(const Class *kind, Term term, Colour colour) {
  // The light queens on even columns come from the inner rows.
  const uint32_t rows = colour == HEAVY ? term.rows : ~term.rows & low_bits(kind->n);
  const int fixed_parity = colour == HEAVY ? term.outer_parity : !term.outer_parity;
  const uint32_t fixed = half_of(rows, fixed_parity), streamed = half_of(rows, !fixed_parity);
  const int fixed_from = fixed ? lowest_index(fixed) : 0;
  const int streamed_from = streamed ? lowest_index(streamed) : 0;
  return (Pose){{fixed >> fixed_from, streamed >> streamed_from},
                fixed && streamed ? streamed_from - fixed_from - fixed_parity : 0};
}

bool same_pose(Pose first, Pose second) {
  return first.shapes[EVEN] == second.shapes[EVEN] && first.shapes[ODD] == second.shapes[ODD] &&
         first.lag == second.lag;
}

static void end_phase(Walk *walk, Colour colour, Phase phase) {
  const double now = clock_seconds();
  walk->workspace->profile[colour].seconds[phase] += now - walk->phase_began;
  walk->phase_began = now;
}

static nq_status start_join(Walk *walk, Colour colour, Pose pose, Join *join) {
  Workspace *workspace = walk->workspace;
  const Slot *lists[2] = {NULL, NULL};
  for (int parity = EVEN; parity <= ODD; parity++) {
    nq_status status =
        workspace_list(workspace, colour, parity, pose.shapes[parity], walk->poll, &lists[parity]);
    if (status)
      return status;
  }
  Profile *profile = &workspace->profile[colour];
  *join = (Join){.fixed = &lists[EVEN]->fixed,
                 .stream = &lists[ODD]->stream,
                 .lag = pose.lag,
                 .first_slice = walk->portion.first[colour],
                 .slice_step = walk->portion.step[colour],
                 .l2_bytes = workspace->tuning.l2_bytes,
                 .scratch = &workspace->scratch,
                 .work = &profile->work,
                 .poll = walk->poll};
  const uint64_t pairs = (uint64_t)join->fixed->placements * join->stream->count;
  walk->pairs += pairs;
  profile->pairs += pairs;
  profile->joins++;
  walk->phase_began = clock_seconds();
  return NQ_OK;
}

// Fills the colour's own tally, and finds a bound on its entries. The light one carries the
// columns' weights.
static nq_status tally_colour(Walk *walk, Colour colour, Pose pose, uint32_t *greatest) {
  Workspace *workspace = walk->workspace;
  const nq_kernel kernel = workspace->tuning.kernel;
  const bool sparse = workspace->sparse[colour];
  const Tally tally = workspace->tallies[colour == HEAVY ? TALLY_HEAVY : TALLY_LIGHT];
  Join join;
  nq_status status = start_join(walk, colour, pose, &join);
  if (status)
    return status;
  memset(tally.entries, 0, tally.rows * tally.stride * sizeof *tally.entries);
  end_phase(walk, colour, PHASE_TALLIES);
  if (!(sparse ? SIMD_PICK(sparse_kernel, kernel)->tally(&join, tally)
               : SIMD_PICK(dense_kernel, kernel)->tally(&join, tally)))
    return NQ_CANCELLED;
  end_phase(walk, colour, PHASE_JOIN);
  walk->arithmetic->copy_slid(tally, workspace->maps[colour]);
  *greatest = walk->arithmetic->weigh(tally, colour == LIGHT ? workspace->columns : NULL);
  end_phase(walk, colour, PHASE_TALLIES);
  // An entry that stopped at UINT16_MAX is caught here too, since no weight is below 1.
  return *greatest < workspace->ceiling ? NQ_OK : NQ_MISMATCH;
}

// Adds to `sum` the heavy count times the pending light tally, over all column sets.
static nq_status join_heavy(Walk *walk, Pose pose, uint128 *sum) {
  Workspace *workspace = walk->workspace;
  const Tally pending = workspace->tallies[TALLY_PENDING];
  if (!workspace->sparse[HEAVY]) {
    uint32_t greatest = 0;
    nq_status status = tally_colour(walk, HEAVY, pose, &greatest);
    if (!status)
      *sum += walk->arithmetic->dot(workspace->tallies[TALLY_HEAVY], pending);
    end_phase(walk, HEAVY, PHASE_TALLIES);
    return status;
  }
  Join join;
  nq_status status = start_join(walk, HEAVY, pose, &join);
  if (!status && !SIMD_PICK(sparse_kernel, workspace->tuning.kernel)->probe(&join, pending, sum))
    status = NQ_CANCELLED;
  end_phase(walk, HEAVY, PHASE_JOIN);
  return status;
}

nq_status walk_portion(Workspace *workspace, const Unit *unit, Portion portion, const Poll *poll,
                       Yield *yield) {
  nq_status status = workspace_prepare(workspace, unit);
  if (status || workspace->columns[EVEN].count == 0 || workspace->columns[ODD].count == 0)
    return status;
  const Class *kind = &unit->plan->kind;
  Walk walk = {workspace, SIMD_PICK(tally_kernel, workspace->tuning.kernel), portion, poll, 0, 0};
  Pose light = {{UINT32_MAX, 0}, 0}, heavy = light; // of TALLY_LIGHT, and of what is pending
  uint32_t light_greatest = 0, pending_bound = 0;   // 0 when nothing is pending
  uint128 sum = 0;

  for (const Term *term = unit->lap.terms; term < unit->lap.terms + unit->lap.term_count; term++) {
    if (rows_are_hopeless(kind, term->rows))
      continue;
    const Pose next_light = pose_of(kind, *term, LIGHT), next_heavy = pose_of(kind, *term, HEAVY);
    if (!same_pose(next_light, light) &&
        (status = tally_colour(&walk, LIGHT, next_light, &light_greatest)))
      return status;
    light = next_light;
    const uint32_t added = light_greatest * term->weight;
    if (added >= workspace->ceiling)
      return NQ_MISMATCH;
    if (pending_bound &&
        (!same_pose(next_heavy, heavy) || pending_bound + added >= workspace->ceiling)) {
      if ((status = join_heavy(&walk, heavy, &sum)))
        return status;
      pending_bound = 0;
    }
    heavy = next_heavy;
    walk.arithmetic->add(workspace->tallies[TALLY_PENDING], workspace->tallies[TALLY_LIGHT],
                         term->weight, pending_bound == 0);
    pending_bound += added;
    end_phase(&walk, LIGHT, PHASE_TALLIES);
  }
  if (pending_bound)
    status = join_heavy(&walk, heavy, &sum);
  yield->counts.value[0] += sum * unit->lap.weight;
  yield->nodes += walk.pairs;
  return status;
}

nq_status walk_lap(Workspace *workspace, const Unit *unit, const Poll *poll, Yield *yield) {
  nq_status status = NQ_MISMATCH;
  for (size_t portions = 1; status == NQ_MISMATCH; portions *= 2) {
    // A sparse heavy colour has no tally of its own, so it need not be cut.
    const size_t heavy_portions = portions > 1 && !workspace->sparse[HEAVY] ? portions : 1;
    if (heavy_portions * portions > MOST_PORTIONS)
      break;
    *yield = (Yield){0};
    status = NQ_OK;
    for (size_t i = 0; i < heavy_portions * portions && !status; i++)
      status = walk_portion(workspace, unit,
                            (Portion){{i / portions, i % portions}, {heavy_portions, portions}},
                            poll, yield);
  }
  return status;
}
