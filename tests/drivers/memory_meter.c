// Holds the memory that the checkerboard engine really takes against what it asks for.
//
//   memory_meter VERSION N...
//
// For each class, a workspace counts some units, or on a large board a sample of each
// one's work. tests/engines.mk has the linker send every allocation through here.
#include "base/random.h"
#include "engine/checkerboard/costs.h"
#include "engine/checkerboard/workspace.h"
#include "support/plans.h"

#include <float.h>
#include <malloc.h>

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

// Lines that are far apart attack each other least. This is the sum of 1 / distance.
static double crowding_of(uint32_t lines) {
  double crowding = 0;
  for (int distance = 1; distance < MOST_HALF; distance++)
    crowding += (double)bit_count(lines & lines >> distance) / distance;
  return crowding;
}

// The first unit of the family whose rows give the colour its longest lists.
static uint64_t most_open_unit(const UnitIndex *index, int class_index, Colour colour) {
  const ClassIndex *entry = &index->classes[class_index];
  const ClassPlan *plan = &entry->plan;
  const int width = plan->by_rings ? axis_of(plan, ROWS).anchor_width : plan->kind.row_width[OUTER];
  uint64_t unit = 0;
  double least = DBL_MAX;
  FOR_EACH_FAMILY(family, index) {
    if (family->class_index != class_index || family->members == 0)
      continue;
    const uint32_t rows = plan->by_rings ? entry->arcs[ROWS][family->key].first.lines : family->key;
    const double crowding = crowding_of(colour == HEAVY ? rows : rows ^ low_bits(width));
    if (crowding < least) {
      least = crowding;
      unit = family->first_unit;
    }
  }
  return unit;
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
  uint64_t tried[6] = {first, most_open_unit(index, class_index, HEAVY),
                       most_open_unit(index, class_index, LIGHT)};
  for (size_t i = 0; i < COUNT_OF(tried); i++) {
    const uint64_t unit = i < 3 ? tried[i] : first + random_below(&seed, units);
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
      printf("version %d, n = %d, %d heavy queens, %s: %zu of %zu MiB\n", engine->unit_version, n,
             plan->kind.heavy, keeps_lists ? "all lists" : "fewest lists", taken >> 20,
             bound >> 20);
      fit &= confirm(taken >= sizeof(Workspace) && taken <= bound,
                     "version %d, n = %d, %d heavy queens: %zu bytes, with a bound of %zu",
                     engine->unit_version, n, plan->kind.heavy, taken, bound);
    }
  }
  free(split.state);
  return fit;
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  bool passed = argc > 2;
  for (int i = 2; i < argc; i++)
    passed &= classes_fit(strcmp(argv[1], "1") == 0   ? &checkerboard_engine_v1
                          : strcmp(argv[1], "2") == 0 ? &checkerboard_engine
                                                      : &checkerboard_engine_v3,
                          (int)strtol(argv[i], NULL, 10));
  fputs(passed ? "passed\n" : "FAILED\n", stderr);
  return !passed;
}
