// A unit asks its poll as it goes, and stops at the first yes.
#include "support/engines.h"

#include <criterion/criterion.h>
#include <stdlib.h>

typedef struct {
  uint64_t asked, patience;
} Canceller;

static bool patience_is_spent(void *context) {
  Canceller *canceller = context;
  return ++canceller->asked > canceller->patience;
}

// Each of these units would take from minutes to years.
Test(cancel, every_engine_stops_inside_a_long_unit, .timeout = 120) {
  const struct {
    const Engine *engine;
    int n;
  } cases[] = {{&bitmask_engine, 32},
               {&checkerboard_engine, 30},
               {&backtrack_engine, 32},
               {&permutation_engine, 32}};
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

// Half-built lists must not be taken for whole ones.
Test(cancel, a_checkerboard_workspace_is_sound_after_a_cancel_at_any_point) {
  const Engine *engine = &checkerboard_engine;
  const Split split = split_board(engine, 19);
  const uint64_t units[] = {0, split.units * 3 / 4}; // one dense, one sparse
  for (int i = 0; i < 2; i++) {
    const uint128 wanted = recount_of(engine, &split, units[i]);
    FOR_EACH_KERNEL(kernel) {
      nq_status status = NQ_CANCELLED;
      uint64_t patience = 0;
      for (; status == NQ_CANCELLED; patience += 1 + patience / 2) {
        void *workspace = open_on(engine, &split, kernel);
        status =
            engine->count(&split, workspace, units[i],
                          &(Poll){patience_is_spent, &(Canceller){0, patience}, NULL}, &(Yield){0});
        cr_expect(count_of(engine, &split, workspace, units[i]).counts.value[0] == wanted);
        engine->close_workspace(workspace);
      }
      cr_expect_eq(status, NQ_OK);
      cr_expect_gt(patience, 10);
    }
  }
  free(split.state);
}
