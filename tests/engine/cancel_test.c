// A unit asks its poll as it goes, and stops at the first yes.
#include "support/plans.h"

#include <criterion/criterion.h>
#include <stdlib.h>

typedef struct {
  uint64_t asked, patience;
} Canceller;

static bool patience_is_spent(void *context) {
  Canceller *canceller = context;
  return ++canceller->asked > canceller->patience;
}

// Each of these units would take from seconds to years.
Test(cancel, every_engine_stops_inside_a_long_unit, .timeout = 120) {
  const struct {
    const Engine *engine;
    int n;
  } cases[] = {{&bitmask_engine, 32}, {&checkerboard_engine_v1, 30}, {&checkerboard_engine, 30},
               {&sparse_engine, 32},  {&backtrack_engine, 32},       {&permutation_engine, 32}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const Engine *engine = cases[i].engine;
    const Split split = split_board(engine, cases[i].n);
    void *workspace = engine->open_workspace ? open_on(engine, &split, NQ_KERNEL_SCALAR) : NULL;
    for (int recount = 0; recount < 2; recount++) {
      Canceller canceller = {.patience = 3};
      const Poll poll = {.should_stop = patience_is_spent, .context = &canceller};
      Yield yield = {0};
      cr_expect_eq(recount ? engine->recount(&split, 0, &poll, &yield.counts)
                           : engine->count(&split, workspace, 0, &poll, &yield),
                   NQ_CANCELLED, "%s", engine->name);
      cr_expect_eq(canceller.asked, canceller.patience + 1, "%s", engine->name);
    }
    if (workspace)
      engine->close_workspace(workspace);
    free(split.state);
  }
}

// Half-built lists must not be taken for whole ones, by the same unit or by its neighbour.
static void expect_sound_after_each_cancel(const Split *split, uint64_t unit) {
  const Engine *engine = &checkerboard_engine;
  const uint128 wanted[2] = {recount_of(engine, split, unit), recount_of(engine, split, unit + 1)};
  cr_assert(wanted[0] > 0 && wanted[1] > 0);
  FOR_EACH_KERNEL(kernel) {
    nq_status status = NQ_CANCELLED;
    int cancels = 0;
    for (uint64_t patience = 0; status == NQ_CANCELLED; patience += 1 + patience / 8) {
      void *workspace = open_on(engine, split, kernel);
      Canceller canceller = {.patience = patience};
      status = engine->count(split, workspace, unit, &(Poll){patience_is_spent, &canceller, NULL},
                             &(Yield){0});
      cr_expect_eq(status == NQ_CANCELLED, canceller.asked > patience);
      const int next = cancels++ % 2;
      cr_expect(count_of(engine, split, workspace, unit + (uint64_t)next).counts.value[0] ==
                wanted[next]);
      engine->close_workspace(workspace);
    }
    cr_expect_eq(status, NQ_OK);
    cr_expect_gt(cancels, 10);
  }
}

// The second class of n = 19 has six queens on a small board, so its lists poll as they are found.
Test(cancel, a_checkerboard_workspace_is_sound_after_a_cancel_at_any_point) {
  const ClassPlan models[] = {by_laps(2, 1, 2), by_rings(3, 0)};
  for (size_t i = 0; i < COUNT_OF(models); i++) {
    const Split split = split_like(19, models[i]);
    expect_sound_after_each_cancel(&split, first_unit_of_class(split.state, 1));
    free(split.state);
  }
}

Test(cancel, a_unit_of_rings_and_its_recount_stop_at_the_first_yes) {
  const Engine *engine = &checkerboard_engine;
  const Split split = split_like(24, by_rings(8, 0));
  const uint64_t unit = first_unit_of_class(split.state, 1);
  void *workspace = open_on(engine, &split, NQ_KERNEL_SCALAR);
  for (int recount = 0; recount < 2; recount++) {
    Canceller canceller = {.patience = 30};
    const Poll poll = {.should_stop = patience_is_spent, .context = &canceller};
    Yield yield = {0};
    cr_expect_eq(recount ? engine->recount(&split, unit, &poll, &yield.counts)
                         : engine->count(&split, workspace, unit, &poll, &yield),
                 NQ_CANCELLED);
    cr_expect_eq(canceller.asked, canceller.patience + 1);
  }
  engine->close_workspace(workspace);
  free(split.state);
}
