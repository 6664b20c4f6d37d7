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
      cr_expect(sampled_units_agree(&split, NQ_KERNEL_AUTO, sample), "version %d",
                engine->unit_version);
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
      expect_same_yields(engine, &split, &(Tuning){.kernel = kernel, .l2_bytes = 4 << 10});
      expect_same_yields(
          engine, &split,
          &(Tuning){.kernel = kernel, .memory = split.desired_bytes, .l2_bytes = 64 << 20});
    }
    free(split.state);
  }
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
  const Account *accounts = workspace->profile.accounts;
  return (uint64_t)(accounts[HEAVY].tested + accounts[LIGHT].tested);
}

// As the ceiling falls, a join is first counted at once, then in parts, and at last refused.
static void expect_exact_or_refused(const Split *split, nq_kernel kernel, uint64_t unit) {
  const Engine *engine = &checkerboard_engine;
  Workspace *workspace = open_on(engine, split, kernel);
  const uint32_t usual = workspace->settings.tally_ceiling;
  const uint128 wanted = count_of(engine, split, workspace, unit).counts.value[0];
  const uint64_t tested_at_once = pairs_tested(workspace);
  int in_parts = 0;
  nq_status status = NQ_OK;
  for (uint32_t ceiling = 512; status == NQ_OK && ceiling; ceiling /= 2) {
    const uint64_t before = pairs_tested(workspace);
    Yield yield = {0};
    workspace->settings.tally_ceiling = ceiling;
    status = engine->count(split, workspace, unit, NULL, &yield);
    cr_expect(status || yield.counts.value[0] == wanted, "ceiling %u", ceiling);
    in_parts += !status && pairs_tested(workspace) - before > tested_at_once;
  }
  cr_expect_eq(status, NQ_MISMATCH);
  cr_expect_gt(in_parts, 0, "n = %d, unit %d", split->task.board.n, (int)unit);
  workspace->settings.tally_ceiling = usual;
  cr_expect(count_of(engine, split, workspace, unit).counts.value[0] == wanted);
  workspace_close(workspace);
}

Test(checkerboard, a_forced_overflow_of_a_tally_gives_the_exact_count_or_none) {
  const ClassPlan models[] = {by_laps(1, 1, 1), by_laps(2, 1, 1), by_rings(2, 0)};
  for (size_t i = 0; i < COUNT_OF(models); i++) {
    const Split split = split_like(models[i].by_rings ? 21 : 20, models[i]);
    FOR_EACH_KERNEL(kernel) {
      expect_exact_or_refused(&split, kernel, 5);
    }
    free(split.state);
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
        workspace->settings.weight_ceiling = 256 >> step / 2 * 2;
        workspace->settings.fewest_table_pairs = step % 2 ? 0 : SIZE_MAX;
        cr_expect(count_of(engine, &split, workspace, unit).counts.value[0] == wanted,
                  "n = %d, step %u on %s", n, step, nq_kernel_name(kernel));
      }
      workspace_close(workspace);
    }
    free(split.state);
  }
}
