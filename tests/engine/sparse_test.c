#include "run/plan.h"
#include "support/blocked_boards.h"
#include "support/engines.h"
#include "support/known.h"

#include <stdlib.h>

// Holds each unit against its recount, and returns their sum.
static uint64_t count_by_units(Constraints board) {
  Split split = {.task = {GOAL_SOLUTIONS, board}};
  cr_assert_eq(split_by(&sparse_engine, &split), NQ_OK);
  uint64_t total = 0;
  for (uint64_t unit = 0; unit < split.units; unit++) {
    const uint128 counted = count_of(&sparse_engine, &split, NULL, unit).counts.value[0];
    cr_expect(counted == recount_of(&sparse_engine, &split, unit), "n = %d", board.n);
    total += (uint64_t)counted;
  }
  free(split.state);
  return total;
}

Test(sparse, agrees_with_the_published_totals_and_the_plain_search) {
  for (int n = 0; n <= 10; n++)
    cr_expect_eq(count_by_units(blocked_board(n, 0, 0)), KNOWN_TOTALS[n], "n = %d", n);
  int solvable = 0;
  for (uint64_t seed = 0; seed < 150; seed++) {
    const int n = 4 + (int)seed % 15;
    const Constraints board = blocked_board(n, 4 * n - 14, seed);
    const uint64_t count = plain_count(&board);
    cr_expect_eq(count_by_units(board), count, "seed %d", (int)seed);
    solvable += count > 0;
  }
  cr_expect_gt(solvable, 100);
}

// The four corners are open, since their diagonals are the first and last bits of each mask.
Test(sparse, agrees_with_list_on_the_widest_board) {
  Constraints board = blocked_board(32, 77, 5);
  board.allowed[0] |= 0x80000001U;
  board.allowed[31] |= 0x80000001U;
  save_board(board);
  const Run listed = shell("nqueens list --board board | wc -l");
  cr_expect_gt(strtol(listed.out, NULL, 10), 10);
  expect_output(shell("nqueens --board board --checkpoint c"), listed.out);
  expect_saying(shell("head -1 c"), 0, " engine=sparse units=sparse/1/");
  expect_saying(shell("nqueens audit c --sample 2"), 0, "differ     0");
  expect_saying(shell("nqueens audit c --sample all --method rerun"), 0, "differ     0");
  expect_saying(shell("nqueens estimate --board board --time-limit 0.3s"), 0, "(sparse, scalar, ");
}

static nq_engine choice_for(Constraints board, int version) {
  return chosen_engine(&(Question){.board = board, .unit_versions = {version}});
}

Test(sparse, auto_takes_it_only_where_it_is_faster) {
  cr_expect_eq(choice_for(blocked_board(32, 75, 1), 0), NQ_ENGINE_SPARSE);
  cr_expect_eq(choice_for(blocked_board(32, 75, 1), 1), NQ_ENGINE_BITMASK);
  cr_expect_eq(choice_for(blocked_board(20, 35, 1), 0), NQ_ENGINE_BITMASK);
  cr_expect_eq(choice_for(blocked_board(8, 50, 1), 0), NQ_ENGINE_BITMASK);
  cr_expect_eq(choice_for(one_colour_board(22, 8), 0), NQ_ENGINE_CHECKERBOARD);
  Constraints open_above = blocked_board(24, 80, 2);
  for (int row = 0; row < 12; row++)
    open_above.allowed[row] = low_bits(24);
  cr_expect_eq(choice_for(open_above, 0), NQ_ENGINE_SPARSE);
}

Test(sparse, a_checkpoint_of_another_engine_keeps_it) {
  save_board(blocked_board(22, 65, 2));
  const json_t *fresh = output_json(shell("nqueens --board board --format json"));
  const json_t *resumed = output_json(
      shell("nqueens --board board --engine bitmask --shard 1/2 --checkpoint c > /dev/null && "
            "nqueens --board board --checkpoint c --format json"));
  cr_expect_str_eq(text_at(fresh, "engine"), "sparse");
  cr_expect_str_eq(text_at(resumed, "engine"), "bitmask");
  cr_expect_str_eq(text_at(resumed, "count"), text_at(fresh, "count"));
}
