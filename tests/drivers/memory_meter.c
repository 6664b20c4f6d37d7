// Holds the memory that the checkerboard engine really takes against what it asks for.
//
//   memory_meter N...
//
// For each version and class, a workspace counts some units, or on a large board a sample of each
// one's work. tests/engines.mk has the linker send every allocation through here.
#include "base/random.h"
#include "engine/checkerboard/costs.h"
#include "engine/checkerboard/workspace.h"
#include "support/plans.h"

#include <malloc.h>

enum { UNITS_A_CLASS = 6 };
static const double SECONDS_A_UNIT = 0.005;

static size_t held, most_held;

void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__real_aligned_alloc(size_t alignment, size_t bytes);
void *__real_realloc(void *memory, size_t bytes);
void __real_free(void *memory);

static void *noted(void *memory) {
  held += malloc_usable_size(memory);
  most_held = GREATER(most_held, held);
  return memory;
}

void *__wrap_malloc(size_t bytes) {
  return noted(__real_malloc(bytes));
}

void *__wrap_calloc(size_t count, size_t bytes) {
  return noted(__real_calloc(count, bytes));
}

void *__wrap_aligned_alloc(size_t alignment, size_t bytes) {
  return noted(__real_aligned_alloc(alignment, bytes));
}

void *__wrap_realloc(void *memory, size_t bytes) {
  held -= malloc_usable_size(memory);
  return noted(__real_realloc(memory, bytes));
}

void __wrap_free(void *memory) {
  held -= malloc_usable_size(memory);
  __real_free(memory);
}

// A class's first unit has the most column sets, or the longest arcs.
static size_t bytes_taken(const UnitIndex *index, int class_index, size_t allowed) {
  const uint64_t first = first_unit_of_class(index, class_index);
  const uint64_t units = first_unit_of_class(index, class_index + 1) - first;
  const size_t before = most_held = held;
  Tuning tuning = {.memory = allowed};
  choose_kernel(NQ_KERNEL_AUTO, &tuning.kernel, NULL);
  Workspace *workspace = workspace_open(&tuning);
  uint64_t seed = first;
  for (int i = 0; i < UNITS_A_CLASS; i++) {
    const uint64_t unit = first + (i ? random_below(&seed, units) : 0);
    Account accounts[2];
    if (!workspace ||
        workspace_sample(workspace, index, unit, SECONDS_A_UNIT, seed, NULL, accounts))
      abort();
  }
  workspace_close(workspace);
  return most_held - before;
}

static bool classes_fit(const Engine *engine, int n) {
  const Split split = split_board(engine, n);
  const UnitIndex *index = split.state;
  bool fit = true;
  for (int i = 0; i < index->class_count; i++) {
    const ClassPlan *plan = &index->classes[i].plan;
    fit &= confirm(workspace_bytes(plan, false) <= split.least_bytes, "n = %d asks too little", n);
    for (int keeps_lists = 0; keeps_lists < 2; keeps_lists++) {
      const size_t bound = workspace_bytes(plan, keeps_lists);
      if (keeps_lists && bound > split.desired_bytes)
        break;
      const size_t taken = bytes_taken(index, i, bound);
      printf("version %d, n = %d, %d heavy queens, %s: %zu of %zu MiB\n", plan->version, n,
             plan->kind.heavy, keeps_lists ? "all lists" : "fewest lists", taken >> 20,
             bound >> 20);
      fit &= confirm(taken >= sizeof(Workspace) && taken <= bound,
                     "version %d, n = %d, %d heavy queens: %zu bytes, with a bound of %zu",
                     plan->version, n, plan->kind.heavy, taken, bound);
    }
  }
  free(split.state);
  return fit;
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  bool passed = argc > 1;
  for (int i = 1; i < argc; i++) {
    FOR_EACH_VERSION(engine) {
      passed &= classes_fit(engine, (int)strtol(argv[i], NULL, 10));
    }
  }
  fputs(passed ? "passed\n" : "FAILED\n", stderr);
  return !passed;
}
