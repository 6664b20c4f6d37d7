#include "support/engines.h"

#include <stdarg.h>
#include <stdlib.h>

bool confirm(bool holds, const char *format, ...) {
  if (holds)
    return true;
  va_list arguments;
  va_start(arguments, format);
  fputs("FAILED: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  return false;
}

static void require_ok(nq_status status, const char *step) {
  if (!confirm(status == NQ_OK, "%s gave status %d", step, (int)status))
    abort();
}

Split split_board(const Engine *engine, int n) {
  Split split = {.task.goal = GOAL_SOLUTIONS};
  require_ok(constraints_make(n, NULL, &split.task.board, NULL), "making a board");
  require_ok(split_by(engine, &split), "splitting");
  return split;
}

void *open_on(const Engine *engine, const Split *split, nq_kernel kernel) {
  void *workspace =
      engine->open_workspace(split, &(Tuning){.kernel = kernel, .memory = split->desired_bytes});
  require_ok(workspace ? NQ_OK : NQ_NO_MEMORY, "opening a workspace");
  return workspace;
}

Yield count_of(const Engine *engine, const Split *split, void *workspace, uint64_t unit) {
  Yield yield = {0};
  require_ok(engine->count(split, workspace, unit, NULL, &yield), "counting a unit");
  return yield;
}

uint128 recount_of(const Engine *engine, const Split *split, uint64_t unit) {
  Counts counts = {0};
  require_ok(engine->recount(split, unit, NULL, &counts), "recounting a unit");
  return counts.value[0];
}
