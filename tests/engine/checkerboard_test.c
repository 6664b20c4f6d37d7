#include "engine/checkerboard/recount.h"
#include "engine/checkerboard/walk.h"
#include "support/kernel_checks.h"

#include "base/random.h"

#include <criterion/criterion.h>

static const Engine *const ENGINE = &checkerboard_engine;

Test(checkerboard, every_unit_up_to_13_matches_its_recount) {
  for (int n = 0; n <= 13; n++) {
    const Split split = split_board(ENGINE, n);
    FOR_EACH_KERNEL(kernel) {
      void *workspace = open_on(ENGINE, &split, kernel);
      for (uint64_t unit = 0; unit < split.units; unit++)
        cr_expect(count_of(ENGINE, &split, workspace, unit).counts.value[0] ==
                      recount_of(ENGINE, &split, unit),
                  "n = %d, unit %d on %s", n, (int)unit, nq_kernel_name(kernel));
      ENGINE->close_workspace(workspace);
    }
    free(split.state);
  }
}

Test(checkerboard, sampled_units_from_14_to_20_match_their_recounts) {
  for (int n = 14; n <= 20; n++)
    cr_expect(
        sampled_units_agree(NQ_KERNEL_AUTO, (Sample){.n = n, .units_a_class = n < 19 ? 6 : 2}));
}

Test(checkerboard, the_sparse_tally_matches_the_recount) {
  FOR_EACH_KERNEL(kernel) {
    cr_expect(sparse_tallies_agree(kernel));
  }
}

Test(checkerboard, tuning_changes_neither_a_subtotal_nor_the_work) {
  const Split split = split_board(ENGINE, 19);
  void *usual = open_on(ENGINE, &split, NQ_KERNEL_SCALAR);
  FOR_EACH_KERNEL(kernel) {
    const Tuning tunings[] = {{kernel, split.least_bytes, 4 << 10, true},
                              {kernel, split.desired_bytes, 64 << 20, false}};
    for (int i = 0; i < 2; i++) {
      void *tuned = ENGINE->open_workspace(&split, &tunings[i]);
      cr_assert_not_null(tuned);
      for (uint64_t unit = 0; unit < split.units; unit += unit % 2 ? 499 : 1) { // in pairs
        const Yield wanted = count_of(ENGINE, &split, usual, unit);
        const Yield found = count_of(ENGINE, &split, tuned, unit);
        cr_expect(found.counts.value[0] == wanted.counts.value[0] && found.nodes == wanted.nodes,
                  "unit %d on %s", (int)unit, nq_kernel_name(kernel));
      }
      ENGINE->close_workspace(tuned);
    }
  }
  ENGINE->close_workspace(usual);
  free(split.state);
}

Test(checkerboard, there_are_enough_units_for_a_large_team) {
  const Split split = split_board(ENGINE, 20);
  cr_expect_geq(split.units, 2000);
  free(split.state);
}

// ---- Tiles

static uint128 sum_of_tiles(Workspace *workspace, Unit unit, const ClassPlan *tiled) {
  uint128 sum = 0;
  unit.plan = tiled;
  for (unit.tile[EVEN] = 0; unit.tile[EVEN] < tiled->tiles[EVEN]; unit.tile[EVEN]++) {
    for (unit.tile[ODD] = 0; unit.tile[ODD] < tiled->tiles[ODD]; unit.tile[ODD]++) {
      Yield yield = {0};
      uint128 again = 0;
      cr_assert_eq(walk_lap(workspace, &unit, NULL, &yield), NQ_OK);
      cr_assert_eq(checkerboard_recount(&unit, NULL, &again), NQ_OK);
      cr_expect(yield.counts.value[0] == again, "n = %d", tiled->kind.n);
      sum += again;
    }
  }
  return sum;
}

// Only large boards are really cut, so this cuts small ones by the same code.
Test(checkerboard, tiles_match_their_recounts_and_add_up_to_the_uncut_unit) {
  uint64_t seed = 27;
  for (int n = 9; n <= 17; n++) {
    const Split split = split_board(ENGINE, n);
    for (int trial = 0; trial < 6; trial++) {
      const uint64_t number = random_below(&seed, split.units);
      Unit unit;
      unit_index_find(split.state, number, &unit);
      ClassPlan tiled = *unit.plan;
      tiled.tiles[EVEN] = 2 + (uint32_t)random_below(&seed, 3);
      tiled.tiles[ODD] = 1 + (uint32_t)random_below(&seed, 3);
      FOR_EACH_KERNEL(kernel) {
        Workspace *workspace = open_on(ENGINE, &split, kernel);
        const uint128 whole = count_of(ENGINE, &split, workspace, number).counts.value[0];
        cr_expect(sum_of_tiles(workspace, unit, &tiled) == whole, "n = %d", n);
        workspace_close(workspace);
      }
    }
    free(split.state);
  }
}

// Returns whether the family is cut into tiles.
static bool expect_each_tile_of_a_lap_once(const UnitIndex *index, const Family *family,
                                           uint64_t *seed) {
  const ClassPlan *plan = &index->classes[family->class_index];
  const uint32_t tiles = plan->tiles[EVEN] * plan->tiles[ODD];
  cr_expect_eq(unit_index_stratum(index, family->first_unit).end - family->first_unit,
               (uint64_t)family->laps * tiles);
  const uint64_t lap = random_below(seed, LESSER(family->laps, 8)); // an early one is found quickly
  bool *seen = calloc(tiles, sizeof *seen);
  cr_assert_not_null(seen);
  Unit first, unit;
  unit_index_find(index, family->first_unit + lap, &first);
  uint32_t distinct = 0;
  for (uint64_t tile = 0; tile < tiles; tile++) {
    unit_index_find(index, family->first_unit + tile * family->laps + lap, &unit);
    if (unit.plan != plan || unit.lap.terms[0].rows != first.lap.terms[0].rows ||
        unit.tile[EVEN] >= plan->tiles[EVEN] || unit.tile[ODD] >= plan->tiles[ODD])
      break;
    bool *place = &seen[unit.tile[EVEN] * plan->tiles[ODD] + unit.tile[ODD]];
    distinct += !*place;
    *place = true;
  }
  cr_expect_eq(distinct, tiles, "n = %d", plan->kind.n);
  free(seen);
  return tiles > 1;
}

Test(checkerboard, the_numbers_of_a_large_board_reach_each_tile_of_a_lap_once) {
  uint64_t seed = 32;
  for (int n = 27; n <= 30; n++) {
    const Split split = split_board(ENGINE, n);
    const UnitIndex *index = split.state;
    int tiled = 0;
    while (tiled < 3) {
      const Family *family = &index->families[random_below(&seed, index->family_count)];
      tiled += family->laps && expect_each_tile_of_a_lap_once(index, family, &seed);
    }
    free(split.state);
  }
}

// ---- Overflow

Test(checkerboard, a_full_tally_does_not_wrap) {
  FOR_EACH_KERNEL(kernel) {
    cr_expect(tallies_saturate(kernel));
  }
}

// As the ceiling falls, a unit is first counted at once, then in portions, and at last refused.
static void expect_exact_or_refused(const Split *split, nq_kernel kernel, uint64_t number) {
  Workspace *workspace = open_on(ENGINE, split, kernel);
  const uint128 wanted = count_of(ENGINE, split, workspace, number).counts.value[0];
  Unit unit;
  unit_index_find(split->state, number, &unit);
  int in_portions = 0;
  nq_status status = NQ_OK;
  for (workspace->ceiling = 4096; status == NQ_OK && workspace->ceiling; workspace->ceiling /= 2) {
    Yield yield = {0};
    const bool fits = !walk_portion(workspace, &unit, (Portion){{0, 0}, {1, 1}}, NULL, &(Yield){0});
    status = ENGINE->count(split, workspace, number, NULL, &yield);
    cr_expect(status || yield.counts.value[0] == wanted, "ceiling %u", workspace->ceiling);
    in_portions += !fits && !status;
  }
  cr_expect_eq(status, NQ_MISMATCH);
  cr_expect_gt(in_portions, 0, "n = %d, unit %d", split->task.board.n, (int)number);
  workspace_close(workspace);
}

Test(checkerboard, a_forced_overflow_gives_the_exact_count_or_none) {
  const Split split = split_board(ENGINE, 20);
  const UnitIndex *index = split.state;
  const Family *family = index->families;
  for (int class_index = 0; class_index < 2; class_index++) { // heavy is dense, and then sparse
    while (family->class_index < class_index)
      family++;
    FOR_EACH_KERNEL(kernel) {
      expect_exact_or_refused(&split, kernel, family->first_unit + family->laps / 2);
    }
  }
  free(split.state);
}
