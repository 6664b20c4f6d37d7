// What takes too long for the tests.
//
//   large_boards units N...    holds units of each class of version 2 against their plain recounts,
//                              on every kernel that this CPU has
//   large_boards whole N...    the same for the last whole units of laps and of rings that are not
//   zero large_boards classes N...  counts each class in both versions, which must agree
//
// Most units of a large board would take hours to recount. Such a unit is cut finer, by more tiles
// or more settled rows, until a part of it is affordable.
#include "base/random.h"
#include "engine/checkerboard/recount/recount.h"
#include "engine/checkerboard/workspace.h"
#include "support/plans.h"

#include <inttypes.h>

// A recount polls about once a millisecond, and always after the same steps.
enum { POLLS_A_UNIT = 3000, POLLS_A_CLASS = 5000, WANTED_A_CLASS = 3, MOST_TRIES = 40, FINEST = 8 };

typedef struct {
  double polls, share;
} Effort;

static void note_share(void *context, double share) {
  ((Effort *)context)->share = share;
}

static bool looks_too_dear(void *context) {
  Effort *effort = context;
  return ++effort->polls > POLLS_A_UNIT * (effort->share + 0.03);
}

// A unit, or a part of one. It points into itself.
typedef struct {
  ClassPlan plan;
  LapUnit lap;
  RingUnit rings;
} Trial;

static void cut_lap(Trial *trial, int fineness) {
  trial->lap.plan = &trial->plan;
  if (fineness == 0)
    return;
  trial->lap.lap.term_count = LESSER(trial->lap.lap.term_count, 3);
  for (int parity = EVEN; parity <= ODD; parity++)
    trial->plan.tiles[parity] <<= fineness - 1;
}

// The further rows are settled as a random set of the partner's has them.
static void cut_rings(Trial *trial, int fineness, uint64_t *seed) {
  RingUnit *unit = &trial->rings;
  const Axis *axis = &unit->axes[ROWS];
  unit->plan = &trial->plan;
  if (fineness == 0)
    return;
  for (int direction = ROWS; direction <= COLUMNS; direction++)
    unit->arcs[direction].length = LESSER(unit->arcs[direction].length, fineness < 5 ? 2 : 1);
  int settled = LESSER(trial->plan.settled_rows + 2 * (fineness - 1), axis->partner_width);
  uint32_t set = 0;
  while (bit_count(set) < axis->partner_queens)
    set |= 1U << random_below(seed, (uint64_t)axis->partner_width);
  while (bit_count(set >> (axis->partner_width - settled)) >= MOST_SIGNED_ROWS)
    settled--;
  trial->plan.settled_rows = settled;
  unit->settled = low_bits(settled) << (axis->partner_width - settled);
  unit->settled_heavy = set & unit->settled;
}

static void make_trial(Trial *trial, const UnitIndex *index, uint64_t unit, int fineness,
                       uint64_t *seed) {
  trial->plan = *family_plan(index, family_of(index, unit));
  if (trial->plan.by_rings) {
    trial->rings = ring_unit_of(index, unit);
    cut_rings(trial, fineness, seed);
  } else {
    trial->lap = lap_unit_of(index, unit);
    cut_lap(trial, fineness);
  }
}

static bool counts_to(const Trial *trial, nq_kernel kernel, uint128 wanted) {
  Workspace *workspace = workspace_open(&(Tuning){.kernel = kernel});
  if (!confirm(workspace, "memory is short"))
    return false;
  Dense *dense = &workspace->dense;
  Yield yield = {0};
  const nq_status status =
      trial->plan.by_rings ? sweep_rings(&workspace->sweeper, dense, &trial->rings, NULL, &yield)
                           : walk_lap(&workspace->walker, dense, &trial->lap, NULL, &yield);
  workspace_close(workspace);
  return confirm(!status && yield.counts.value[0] == wanted, "%s gives %" PRIu64 ", with status %d",
                 nq_kernel_name(kernel), (uint64_t)yield.counts.value[0], (int)status);
}

// The first unit is one of the cheapest, and the others are any. Counts those that are not zero.
static bool class_agrees(const UnitIndex *index, int class_index, int *telling) {
  uint64_t seed = (uint64_t)class_index;
  bool agreed = true;
  double polls = 0;
  int fineness = 0, found = 0;
  for (int i = 0; i < MOST_TRIES && polls < POLLS_A_CLASS && found < WANTED_A_CLASS; i++) {
    const uint64_t unit = random_unit(index, class_index, i == 0 ? 4 : 0, &seed);
    Trial trial;
    make_trial(&trial, index, unit, fineness, &seed);
    Effort effort = {0};
    const Poll poll = {looks_too_dear, &effort, note_share};
    uint128 wanted = 0;
    const nq_status status = trial.plan.by_rings ? ring_recount(&trial.rings, &poll, &wanted)
                                                 : lap_recount(&trial.lap, &poll, &wanted);
    polls += effort.polls;
    if (status == NQ_CANCELLED) {
      fineness += fineness < FINEST;
      continue;
    }
    printf("n = %d, %d heavy queens by %s, %s %" PRIu64 ": %" PRIu64 "\n", trial.plan.kind.n,
           trial.plan.kind.heavy, trial.plan.by_rings ? "rings" : "laps",
           fineness ? "a part of unit" : "unit", unit, (uint64_t)wanted);
    agreed &= confirm(status == NQ_OK, "the recount gave status %d", (int)status);
    FOR_EACH_KERNEL(kernel) {
      agreed &= counts_to(&trial, kernel, wanted);
    }
    found += wanted > 0;
  }
  *telling += found;
  return agreed;
}

static bool units_agree(int n) {
  const Split split = split_board(&checkerboard_engine, n);
  const UnitIndex *index = split.state;
  bool agreed = true, present[2] = {false, false};
  int telling[2] = {0, 0}; // of laps and of rings
  for (int i = 0; i < index->class_count; i++) {
    const bool by_rings = index->classes[i].plan.by_rings;
    present[by_rings] = true;
    agreed &= class_agrees(index, i, &telling[by_rings]);
  }
  for (int kind = 0; kind < 2; kind++)
    agreed &= confirm(!present[kind] || telling[kind], "n = %d has no recount of %s above zero", n,
                      kind ? "rings" : "laps");
  free(split.state);
  return agreed;
}

// A class ends on its cheapest units, and even those can take minutes to recount.
static bool last_unit_agrees(const Split *split, int class_index) {
  const UnitIndex *index = split->state;
  const ClassPlan *plan = &index->classes[class_index].plan;
  uint64_t unit = index->units;
  for (const Family *family = index->families + index->family_count - 1;
       family->class_index > class_index; family--)
    unit = family->first_unit;
  nq_kernel kernel = NQ_KERNEL_SCALAR;
  choose_kernel(NQ_KERNEL_AUTO, &kernel, NULL);
  void *workspace = open_on(&checkerboard_engine, split, kernel);
  uint128 subtotal = 0;
  while (subtotal == 0 && unit > 0)
    subtotal = count_of(&checkerboard_engine, split, workspace, --unit).counts.value[0];
  checkerboard_engine.close_workspace(workspace);
  printf("n = %d, %d heavy queens by %s, unit %" PRIu64 ": %" PRIu64 "\n", plan->kind.n,
         plan->kind.heavy, plan->by_rings ? "rings" : "laps", unit, (uint64_t)subtotal);
  return confirm(recount_of(&checkerboard_engine, split, unit) == subtotal, "its recount differs");
}

// Of the first class of each kind.
static bool whole_units_agree(int n) {
  const Split split = split_board(&checkerboard_engine, n);
  const UnitIndex *index = split.state;
  bool agreed = true;
  for (int i = 0; i < index->class_count; i++)
    if (i == 0 || index->classes[i].plan.by_rings != index->classes[i - 1].plan.by_rings)
      agreed &= last_unit_agrees(&split, i);
  free(split.state);
  return agreed;
}

static bool classes_agree(int n) {
  nq_kernel kernel = NQ_KERNEL_SCALAR;
  choose_kernel(NQ_KERNEL_AUTO, &kernel, NULL);
  uint128 totals[2][NQ_MAX_N + 1];
  FOR_EACH_VERSION(engine) {
    const Split split = split_board(engine, n);
    count_classes(&split, kernel, totals[engine->unit_version - 1]);
    free(split.state);
  }
  bool agreed = true;
  for (int heavy = 0; heavy <= n; heavy++) {
    if (totals[0][heavy])
      printf("n = %d, %d heavy queens: %" PRIu64 "\n", n, heavy, (uint64_t)totals[0][heavy]);
    agreed &=
        confirm(totals[0][heavy] == totals[1][heavy],
                "version 2 has %" PRIu64 " for %d heavy queens", (uint64_t)totals[1][heavy], heavy);
  }
  return agreed;
}

static bool check_board(bool (*check)(int n), const char *size) {
  nq_uint128 parsed;
  return confirm(nq_parse(size, &parsed) == NQ_OK && !parsed.high && parsed.low >= 14 &&
                     parsed.low <= NQ_MAX_N,
                 "bad size '%s': give 14 to %d", size, NQ_MAX_N) &&
         check((int)parsed.low);
}

int main(int argc, char **argv) {
  const char *mode = argc > 2 ? argv[1] : "";
  bool (*check)(int n) = strcmp(mode, "units") == 0     ? units_agree
                         : strcmp(mode, "whole") == 0   ? whole_units_agree
                         : strcmp(mode, "classes") == 0 ? classes_agree
                                                        : NULL;
  if (!check) {
    fputs("usage: large_boards units|whole|classes N...\n", stderr);
    return 2;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  bool passed = true;
  for (int i = 2; i < argc; i++)
    passed &= check_board(check, argv[i]);
  puts(passed ? "passed" : "FAILED");
  return !passed;
}
