// Counts the boards of the row sets' known answers again, by the plain recount with no weights.
#include "engine/checkerboard/row_sets/count.h"
#include "support/engines.h"

#include <inttypes.h>
#include <stdlib.h>

static uint64_t recount(Constraints board) {
  Split split = {.task = {GOAL_SOLUTIONS, board}};
  if (split_by(&row_sets_engine, &split))
    abort();
  uint128 total = 0;
  for (uint64_t unit = 0; unit < split.units; unit++)
    total += recount_of(&row_sets_engine, &split, unit);
  free(split.state);
  return (uint64_t)total;
}

int main(void) {
  bool held = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : held)
  for (size_t i = 0; i < ROW_SET_ANSWER_COUNT; i++) {
    const RowSetAnswer *known = &ROW_SET_ANSWERS[i];
    uint64_t total = 0, moment = 0;
    for (uint64_t column = 1; column <= (uint64_t)known->n; column++) {
      Constraints board = row_set_answer_board(known);
      board.allowed[0] &= 1U << (column - 1);
      const uint64_t found = recount(board);
      total += found;
      moment += found * column * column;
    }
    printf("answer %zu, for n = %d: %" PRIu64 ", %" PRIu64 "\n", i, known->n, total, moment);
    held = confirm(total == known->total && moment == known->moment, "the table differs") && held;
  }
  return !held;
}
