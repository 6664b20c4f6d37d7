// Counts some units of the checkerboard engine on one thread, from cold, for bench/cache to watch.
//
//   build/bench/units N FIRST COUNT CACHE_KIB
//
// The last is the thread's share of the caches, as the engine is told it. It runs the AVX2
// kernel if there is one, since valgrind has no AVX-512. It prints the subtotal and the rings'
// hits.
#include "engine/checkerboard/workspace.h"

// A large unit would take the simulator many minutes, so it is left after the cut that passes this.
static bool has_weighed_enough(void *workspace) {
  return ((Workspace *)workspace)->dense.profile.accounts[HEAVY].hits > 1e8;
}

int main(int argc, char **argv) {
  enum { N, FIRST, COUNT, CACHE_KIB, ARGUMENTS };
  nq_uint128 given[ARGUMENTS] = {{0}};
  bool sound = argc == ARGUMENTS + 1;
  for (int i = 0; i < ARGUMENTS && sound; i++)
    sound = nq_parse(argv[i + 1], &given[i]) == NQ_OK && given[i].low < UINT32_MAX;
  Split split = {0};
  if (!sound || constraints_make((int)given[N].low, NULL, &split.task.board, NULL) ||
      split_by(&checkerboard_engine, &split) || given[FIRST].low + given[COUNT].low > split.units) {
    fputs("usage: units N FIRST COUNT CACHE_KIB\n", stderr);
    free(split.state);
    return 2;
  }
  Tuning tuning = {.memory = split.desired_bytes, .cache_bytes = given[CACHE_KIB].low << 10};
  choose_kernel(nq_kernel_available(NQ_KERNEL_AVX2) ? NQ_KERNEL_AVX2 : NQ_KERNEL_AUTO,
                &tuning.kernel, NULL);
  Workspace *workspace = workspace_open(&tuning);
  const Poll poll = {.should_stop = has_weighed_enough, .context = workspace};
  uint128 sum = 0;
  bool counted = workspace != NULL;
  for (uint64_t i = 0; i < given[COUNT].low && counted; i++) {
    Yield yield = {0};
    counted = workspace_count(workspace, unit_of(split.state, given[FIRST].low + i), &poll,
                              &yield) == NQ_OK ||
              has_weighed_enough(workspace);
    sum += yield.counts.value[0];
  }
  char digits[NQ_DIGITS];
  if (counted)
    printf("%s %.0f\n", nq_format(to_halves(sum), digits),
           workspace->dense.profile.accounts[HEAVY].hits);
  if (workspace)
    workspace_close(workspace);
  free(split.state);
  return counted && fflush(stdout) == 0 ? 0 : 3;
}
