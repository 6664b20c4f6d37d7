// Tests that assert nothing false but hold a fault each. The sanitizers must fail every one.
#include "nqueens.h"
#include "run/plan.h"
#include "support/shell.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// The library itself reads past the one queen that there is.
static void read_past_the_end(void) {
  nq_square *queens = malloc(sizeof *queens);
  cr_assert_not_null(queens);
  *queens = (nq_square){1, 2};
  nq_check(&(nq_position){.n = 4, .queens = queens, .queen_count = 2}, 1, NULL);
  free(queens);
}

Test(planted, overflow) {
  read_past_the_end();
}

Test(planted, in_an_ignored_child) {
  const pid_t child = fork();
  if (child == 0) {
    read_past_the_end();
    _exit(0);
  }
  cr_expect_eq(waitpid(child, NULL, 0), child);
}

Test(planted, undefined) {
  volatile int largest = INT_MAX;
  cr_expect_neq(largest + 2, 0);
}

Test(planted, broken_invariant) {
  const Plan empty = {.sections = {{.split.units = 1}}};
  cr_expect_not_null(plan_section(&empty, 0));
}

// Many, because a stale copy of a pointer would hide one.
Test(planted, leak) {
  for (int i = 0; i < 100; i++) // NOLINTNEXTLINE(clang-analyzer-unix.Malloc)
    cr_expect_not_null(nq_format((nq_uint128){0}, (char *volatile){malloc(NQ_DIGITS)}));
}
