// Holds the engine against partial sums of Q(26) that another program computed.
//
//   webb PROGRESS
//
// The last four of the 27 sums in logs/q26/chunks.csv of
// https://github.com/peterallenwebb/n-queens, at 37b5dc6a (MIT licence), are of the classes from 18
// up and of 2,014 row sets of class 16. Those are the greatest sets R of black rows that are the
// least of R, rev R, ~R and ~rev R, and each counts for its distinct images. Every result is
// appended to PROGRESS, from which a run resumes.
#include "engine/checkerboard/row_sets/count.h"
#include "simd/choice.h"
#include "support/outside_sums.h"
#include "support/plans.h"

#include <inttypes.h>

enum { N = 26, ROW_SETS = 2014, LAST_CLASS_BY_ROW_SETS = 16 };
static const uint64_t PUBLISHED = 3720394893308, NOT_YET = UINT64_MAX;

static void list_row_sets(uint32_t sets[ROW_SETS]) {
  for (uint32_t rows = low_bits(N), found = 0; found < ROW_SETS; rows--)
    if (GREATER(bit_count(rows), N - bit_count(rows)) == LAST_CLASS_BY_ROW_SETS &&
        orbit_led_by(rows, N) > 0)
      sets[found++] = rows;
}

static uint64_t count_row_set(RowSetCounter *counter, uint32_t rows) {
  RowSetGroup group = {0};
  class_make(N, LAST_CLASS_BY_ROW_SETS, &group.kind);
  const RowSetUnit unit = {&group, .count = 1, .black_rows = {rows},
                           .weights = {orbit_led_by(rows, N)}};
  Yield yield = {0};
  if (!confirm(row_set_count_unit(counter, &unit, NULL, &yield) == NQ_OK, "rows %" PRIx32 " failed",
               rows))
    abort();
  return (uint64_t)yield.counts.value[0];
}

// The row sets come first, and then the units from `first_unit` on.
static bool count_items(const Split *split, uint64_t first_unit, uint64_t *sums, size_t items,
                        FILE *progress) {
  static uint32_t sets[ROW_SETS];
  list_row_sets(sets);
  nq_kernel kernel = NQ_KERNEL_SCALAR;
  choose_kernel(NQ_KERNEL_AUTO, &kernel, NULL);
  bool saved = true;
#pragma omp parallel reduction(&& : saved)
  {
    RowSetCounter *counter = row_set_counter_open(&split->task.board, &(Tuning){.kernel = kernel});
    void *workspace = open_on(&checkerboard_engine, split, kernel);
    if (!counter)
      abort();
#pragma omp for schedule(dynamic, 8)
    for (size_t i = 0; i < items; i++) {
      if (sums[i] != NOT_YET)
        continue;
      sums[i] = i < ROW_SETS ? count_row_set(counter, sets[i])
                             : (uint64_t)count_of(&checkerboard_engine, split, workspace,
                                                  first_unit + i - ROW_SETS)
                                   .counts.value[0];
      saved &= fprintf(progress, "%zu %" PRIu64 " .\n", i, sums[i]) > 0 && fflush(progress) == 0;
    }
    row_set_counter_close(counter);
    checkerboard_engine.close_workspace(workspace);
  }
  return saved;
}

int main(int argc, char **argv) {
  FILE *progress = argc == 2 ? fopen(argv[1], "a+") : NULL;
  if (!progress) {
    fputs("usage: webb PROGRESS, with a file that can be written\n", stderr);
    return 2;
  }
  const Split split = split_board(&checkerboard_engine, N);
  uint64_t first_unit = 0, total = 0;
  while (checkerboard_engine.class_of(&split, first_unit) <= LAST_CLASS_BY_ROW_SETS)
    first_unit++;
  const size_t items = ROW_SETS + split.units - first_unit;
  uint64_t *sums = malloc(items * sizeof *sums);
  if (!sums)
    abort();
  memset(sums, UINT8_MAX, items * sizeof *sums);
  for (char line[80], *end = NULL; fgets(line, sizeof line, progress);) {
    const uint64_t item = strtoull(line, &end, 10), sum = strtoull(end, &end, 10);
    if (item < items && strcmp(end, " .\n") == 0) // or else the line is torn
      sums[item] = sum;
  }
  const bool saved =
      fputc('\n', progress) != EOF && count_items(&split, first_unit, sums, items, progress);
  for (size_t i = 0; i < items; i++)
    total += sums[i];
  printf("%zu items add up to %" PRIu64 ", and the published sum is %" PRIu64 "\n", items, total,
         PUBLISHED);
  free(sums);
  free(split.state);
  return !(confirm(fclose(progress) == 0 && saved, "the progress was not saved") &&
           confirm(total == PUBLISHED, "the sums differ"));
}
