// Copies answers.def from standard input to standard output, with each subtotal from a fresh plain
// recount. It must have been built with that very file.
#include "engine/checkerboard/recount/recount.h"
#include "engine/checkerboard/trials/trials.h"
#include "support/engines.h"

#include <inttypes.h>

static bool recount(const KnownAnswer *known, uint64_t *subtotal) {
  ClassPlan plan;
  uint128 sum = 0;
  const nq_status status = unit_recount(known_excerpt(known, &plan), NULL, &sum);
  *subtotal = (uint64_t)sum;
  return confirm(status == NQ_OK && sum > 0 && sum == *subtotal,
                 "line %d gives %" PRIu64 ", with status %d", known->line, *subtotal, (int)status);
}

int main(void) {
  uint64_t *subtotals = calloc(KNOWN_ANSWER_COUNT, sizeof *subtotals);
  bool done = subtotals != NULL;
  if (!done)
    return 1;
#pragma omp parallel for schedule(dynamic) reduction(&& : done)
  for (size_t i = 0; i < KNOWN_ANSWER_COUNT; i++)
    done = recount(&KNOWN_ANSWERS[i], &subtotals[i]) && done;
  char text[256];
  size_t next = 0;
  for (int line = 1; done && fgets(text, sizeof text, stdin); line++) {
    const char *last = strrchr(text, ',');
    if (next < KNOWN_ANSWER_COUNT && KNOWN_ANSWERS[next].line == line && last)
      printf("%.*s, %" PRIu64 ")\n", (int)(last - text), text, subtotals[next++]);
    else
      fputs(text, stdout);
  }
  free(subtotals);
  return !(done && next == KNOWN_ANSWER_COUNT && fflush(stdout) == 0);
}
