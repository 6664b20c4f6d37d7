// What takes too long for the tests.
//
//   large_boards whole N...    holds the last whole units of laps and of rings that are not zero
//                              against their plain recounts
//   large_boards piece N...    does so for the first piece of the first unit, which is a longest
//   large_boards classes N...  counts each class in both versions, which must agree
//   large_boards chunks        holds the dense join against ColorSplit's partial sums
#include "engine/checkerboard/workspace.h"
#include "simd/choice.h"
#include "support/outside_sums.h"
#include "support/plans.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
  const Split split = split_board(newest_for(n), n);
  const UnitIndex *index = split.state;
  bool agreed = true;
  for (int i = 0; i < index->class_count; i++)
    if (i == 0 || index->classes[i].plan.by_rings != index->classes[i - 1].plan.by_rings)
      agreed &= last_unit_agrees(&split, i);
  free(split.state);
  return agreed;
}

// The piece is the lap's first term, in the first of the finer tiles.
static bool first_piece_agrees(int n) {
  const Engine *engine = newest_for(n);
  const Split split = split_board(engine, n);
  Unit unit = unit_of(split.state, 0);
  ClassPlan finer = *unit.plan;
  finer.tiles[EVEN] *= (uint32_t)(engine->recount_pieces(&split, 0) / unit.lap.lap.term_count);
  unit.plan = unit.lap.plan = &finer;
  unit.lap.lap.term_count = 1;
  nq_kernel kernel = NQ_KERNEL_SCALAR;
  choose_kernel(NQ_KERNEL_AUTO, &kernel, NULL);
  void *workspace = open_on(engine, &split, kernel);
  Yield fast = {0};
  Counts plain = {0};
  const bool ran = !workspace_count(workspace, unit, NULL, &fast) &&
                   !engine->recount_piece(&split, 0, 0, NULL, &plain);
  printf("n = %d, version %d, the first piece of unit 0: %" PRIu64 "\n", n, engine->unit_version,
         (uint64_t)plain.value[0]);
  workspace_close(workspace);
  free(split.state);
  return confirm(ran && plain.value[0] > 0 && fast.counts.value[0] == plain.value[0],
                 "the kernel has %" PRIu64, (uint64_t)fast.counts.value[0]);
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
  nq_kernel widest = NQ_KERNEL_SCALAR;
  choose_kernel(NQ_KERNEL_AUTO, &widest, NULL);
  if (argc == 2 && strcmp(argv[1], "chunks") == 0)
    return !colorsplit_chunks_agree(widest, false);
  const char *mode = argc > 2 ? argv[1] : "";
  bool (*check)(int n) = strcmp(mode, "whole") == 0     ? whole_units_agree
                         : strcmp(mode, "piece") == 0   ? first_piece_agrees
                         : strcmp(mode, "classes") == 0 ? classes_agree
                                                        : NULL;
  if (!check) {
    fputs("usage: large_boards whole|piece|classes N..., or large_boards chunks\n", stderr);
    return 2;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  bool passed = true;
  for (int i = 2; i < argc; i++)
    passed &= check_board(check, argv[i]);
  puts(passed ? "passed" : "FAILED");
  return !passed;
}
