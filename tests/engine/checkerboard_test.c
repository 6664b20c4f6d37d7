// The checkerboard engine's units, as each version has them.
#include "engine/checkerboard/workspace.h"
#include "support/kernel_checks.h"
#include "support/known.h"
#include "support/plans.h"

#include <criterion/criterion.h>

Test(checkerboard, both_versions_give_the_published_totals_class_by_class_on_every_kernel) {
  for (int n = 0; n <= 17; n++) {
    const Split first = split_board(&checkerboard_engine_v1, n);
    const Split second = split_board(&checkerboard_engine, n);
    FOR_EACH_KERNEL(kernel) {
      uint128 totals[2][NQ_MAX_N + 1], total = 0;
      count_classes(&first, kernel, totals[0]);
      count_classes(&second, kernel, totals[1]);
      for (int heavy = 0; heavy <= n; heavy++)
        total += totals[0][heavy];
      cr_expect(total == KNOWN_TOTALS[n] && !memcmp(totals[0], totals[1], sizeof totals[0]),
                "n = %d on %s", n, nq_kernel_name(kernel));
    }
    free(first.state);
    free(second.state);
  }
}

Test(checkerboard, every_unit_up_to_13_matches_its_recount) {
  FOR_EACH_VERSION(engine) {
    for (int n = 0; n <= 13; n++) {
      const Split split = split_board(engine, n);
      cr_expect(all_units_agree(&split), "version %d", engine->unit_version);
      free(split.state);
    }
  }
}

Test(checkerboard, sampled_units_from_14_to_20_match_their_recounts) {
  FOR_EACH_VERSION(engine) {
    for (int n = 14; n <= 20; n++) {
      const Split split = split_board(engine, n);
      const Sample sample = {.units_a_class = n < 18 ? 4 : 1, .dearest = n < 19 ? 0 : 4};
      cr_expect(sampled_units_agree(&split, sample), "version %d", engine->unit_version);
      free(split.state);
    }
  }
}

static void expect_same_yields(const Engine *engine, const Split *split, const Tuning *tuning) {
  void *usual = open_on(engine, split, NQ_KERNEL_SCALAR);
  void *tuned = engine->open_workspace(split, tuning);
  cr_assert_not_null(tuned);
  for (uint64_t place = 0; place < 16; place++) {
    const uint64_t unit = place / 2 * split->units / 8 + place % 2; // neighbours share their lists
    const Yield wanted = count_of(engine, split, usual, unit);
    const Yield found = count_of(engine, split, tuned, unit);
    cr_expect(found.counts.value[0] == wanted.counts.value[0] && found.nodes == wanted.nodes,
              "version %d, unit %d on %s", engine->unit_version, (int)unit,
              nq_kernel_name(tuning->kernel));
  }
  engine->close_workspace(tuned);
  engine->close_workspace(usual);
}

Test(checkerboard, tuning_changes_neither_a_subtotal_nor_the_work) {
  FOR_EACH_VERSION(engine) {
    const Split split = split_board(engine, 19);
    FOR_EACH_KERNEL(kernel) {
      expect_same_yields(engine, &split, &(Tuning){.kernel = kernel, .varied = true});
      expect_same_yields(engine, &split, &(Tuning){.kernel = kernel, .cache_bytes = 8 << 10});
      expect_same_yields(
          engine, &split,
          &(Tuning){.kernel = kernel, .memory = split.desired_bytes, .cache_bytes = 1 << 30});
    }
    free(split.state);
  }
}

Test(checkerboard, a_rerun_tests_other_pairs_and_gives_the_same_subtotal) {
  const Split split = split_board(&checkerboard_engine, 22);
  double tested[2];
  uint128 subtotals[2];
  for (int varied = 0; varied < 2; varied++) {
    Workspace *workspace = workspace_open(&(Tuning){.kernel = NQ_KERNEL_SCALAR, .varied = varied});
    cr_assert_not_null(workspace);
    subtotals[varied] = count_of(&checkerboard_engine, &split, workspace, 1489).counts.value[0];
    tested[varied] = workspace->dense.profile.accounts[HEAVY].tested;
    workspace_close(workspace);
  }
  cr_expect(subtotals[0] > 0 && subtotals[0] == subtotals[1] && tested[0] != tested[1]);
  free(split.state);
}

Test(checkerboard, there_are_enough_units_for_a_large_team) {
  FOR_EACH_VERSION(engine) {
    const Split split = split_board(engine, 20);
    cr_expect_geq(split.units, 1000, "version %d", engine->unit_version);
    free(split.state);
  }
}

// ---- Overflow

static uint64_t pairs_tested(Workspace *workspace) {
  const Account *accounts = workspace->dense.profile.accounts;
  return (uint64_t)(accounts[HEAVY].tested + accounts[LIGHT].tested);
}

// As the ceiling falls, a join is first counted at once, and then in ever smaller halves.
static void expect_exact(const Split *split, nq_kernel kernel, uint64_t unit) {
  const Engine *engine = &checkerboard_engine;
  Workspace *workspace = open_on(engine, split, kernel);
  const uint128 wanted = count_of(engine, split, workspace, unit).counts.value[0];
  uint64_t tested = pairs_tested(workspace);
  const uint32_t greatest = workspace->dense.profile.greatest_entry;
  for (uint32_t ceiling = greatest; ceiling > greatest / 32; ceiling /= 4) {
    const uint64_t before = pairs_tested(workspace);
    workspace->dense.settings.tally_ceiling = ceiling;
    cr_expect(count_of(engine, split, workspace, unit).counts.value[0] == wanted, "at %u", ceiling);
    cr_expect_gt(pairs_tested(workspace) - before, tested, "at %u", ceiling);
    tested = pairs_tested(workspace) - before;
  }
  cr_expect(wanted > 0 && greatest > 0);
  workspace_close(workspace);
}

Test(checkerboard, a_forced_overflow_of_a_tally_gives_the_exact_count) {
  const ClassPlan models[] = {by_laps(1, 1, 1), by_laps(2, 1, 1), by_rings(2, 0)};
  for (size_t i = 0; i < COUNT_OF(models); i++) {
    const Split split = split_like(models[i].by_rings ? 21 : 20, models[i]);
    FOR_EACH_KERNEL(kernel) {
      expect_exact(&split, kernel, 5);
    }
    free(split.state);
  }
}

// So far apart, every placement of one small board spares every placement of the other.
Test(checkerboard, an_entry_that_cannot_be_counted_exactly_is_refused) {
  static const Cells cells = {.width = 16, .count = 1, .sets = {0xa955}};
  const SmallBoard board = {.rows = 0xa955, .cells = &cells};
  FOR_EACH_KERNEL(kernel) {
    Workspace *workspace = workspace_open(&(Tuning){.kernel = kernel});
    cr_assert_not_null(workspace);
    Tally tally;
    cr_expect_eq(dense_count(&workspace->dense, LIGHT, (SmallBoard[]){board, board},
                             (Alignment){31, 31, false}, NULL, &tally),
                 NQ_MISMATCH);
    workspace_close(workspace);
  }
}

Test(checkerboard, a_forced_overflow_of_the_weights_gives_the_exact_count) {
  const Engine *engine = &checkerboard_engine;
  for (int n = 17; n <= 18; n++) {
    const Split split = split_like(n, by_rings(5, 0));
    const uint64_t unit = first_unit_of_class(split.state, 1);
    const uint128 wanted = recount_of(engine, &split, unit);
    cr_assert(wanted > 0);
    FOR_EACH_KERNEL(kernel) {
      Workspace *workspace = open_on(engine, &split, kernel);
      for (uint32_t step = 0; step < 12; step++) { // down to where every weight is too heavy
        workspace->dense.settings.weight_ceiling = 256 >> step / 2 * 2;
        workspace->dense.settings.always_by_tables = step % 2;
        cr_expect(count_of(engine, &split, workspace, unit).counts.value[0] == wanted,
                  "n = %d, step %u on %s", n, step, nq_kernel_name(kernel));
      }
      workspace_close(workspace);
    }
    free(split.state);
  }
}
