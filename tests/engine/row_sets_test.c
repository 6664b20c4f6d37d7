// The checkerboard engine on boards with placed queens and blocked squares.
#include "base/random.h"
#include "engine/checkerboard/row_sets/units.h"
#include "simd/choice.h"
#include "support/known.h"
#include "support/outside_sums.h"
#include "support/random_solution.h"
#include "support/shell.h"

static uint64_t count_by(int n, const nq_board *board, nq_engine engine, nq_kernel kernel) {
  const nq_options options = {
      .n = n, .board = board, .engine = engine, .kernel = kernel, .threads = n < 16 ? 1 : 2};
  nq_result result = NQ_INIT(nq_result);
  nq_error error;
  cr_assert_eq(nq_count(&options, &result, &error), NQ_OK, "%s", error.message);
  cr_assert(result.complete && result.engine == engine);
  return result.values[0].low;
}

// The queens are part of a solution, which the blocks spare unless a whole row is blocked.
static nq_board random_board(uint64_t *seed, int n, int queens, int blocks) {
  int columns[NQ_MAX_N];
  random_solution(seed, n, columns);
  nq_board board = {0};
  for (int i = 0; i < queens; i++) {
    const uint64_t row = random_below(seed, (uint64_t)n);
    board.queens[row] = 1U << columns[row];
  }
  for (int i = 0; i < blocks; i++) {
    const uint64_t row = random_below(seed, (uint64_t)n);
    board.blocked[row] |= 1U << random_below(seed, (uint64_t)n) & ~(1U << columns[row]);
  }
  return board;
}

Test(row_sets, both_engines_agree_on_hundreds_of_boards_on_every_kernel) {
  uint64_t seed = 1869;
  int telling = 0;
  for (int trial = 0; trial < 440; trial++) {
    const int n = 4 + trial % 11, blocks = (int[]){0, 1, n, n * n / 3, n * n}[trial % 5];
    nq_board board = random_board(&seed, n, trial % 4 + (blocks == 0), blocks);
    const uint64_t row = random_below(&seed, (uint64_t)n);
    if (trial % 13 == 0 && !board.queens[row]) // the row loses a shade, or both
      board.blocked[row] = low_bits(n) & (trial % 2 ? 0x55555555U << trial / 2 % 2 : UINT32_MAX);
    board.blocked[0] |= !board.queens[0] && trial % 5 == 1;
    const uint64_t wanted = count_by(n, &board, NQ_ENGINE_BITMASK, NQ_KERNEL_AUTO);
    telling += wanted > 0;
    FOR_EACH_KERNEL(kernel) {
      cr_expect_eq(count_by(n, &board, NQ_ENGINE_CHECKERBOARD, kernel), wanted, "trial %d on %s",
                   trial, nq_kernel_name(kernel));
    }
  }
  cr_expect_gt(telling, 350);
}

Test(row_sets, both_engines_agree_at_18) {
  uint64_t seed = 18;
  for (int queens = 1; queens <= 3; queens++) {
    const nq_board board = random_board(&seed, 18, queens, 40 / queens);
    cr_expect_eq(count_by(18, &board, NQ_ENGINE_CHECKERBOARD, NQ_KERNEL_AUTO),
                 count_by(18, &board, NQ_ENGINE_BITMASK, NQ_KERNEL_AUTO));
  }
}

Test(row_sets, a_queen_on_each_square_of_a_row_adds_up_to_the_published_total) {
  uint64_t total = 0;
  for (int column = 0; column < 15; column++)
    total += count_by(15, &(nq_board){.queens[6] = 1U << column}, NQ_ENGINE_CHECKERBOARD,
                      NQ_KERNEL_AUTO);
  cr_expect_eq(total, KNOWN_TOTALS[15]);
}

// Many queens make a unit of a wide board cheap.
Test(row_sets, units_match_their_recounts_at_every_width) {
  const Engine *engine = &row_sets_engine;
  uint64_t seed = 1901;
  for (int n = 4; n <= LARGEST_ROW_SETS_N; n++) {
    const nq_board board = random_board(&seed, n, GREATER(1, (n - 12) * 5 / 6), n);
    Split split = {.task.goal = GOAL_SOLUTIONS};
    cr_assert(!constraints_make(n, &board, &split.task.board, NULL) && !split_by(engine, &split));
    uint128 sum = 0;
    for (uint64_t i = 0; i < 8 || (sum == 0 && i < 8 + split.units); i++) {
      const uint64_t unit = (i < 8 ? random_next(&seed) : i) % split.units;
      const uint128 wanted = recount_of(engine, &split, unit);
      sum += wanted;
      FOR_EACH_KERNEL(kernel) {
        void *workspace = open_on(engine, &split, kernel);
        cr_expect(count_of(engine, &split, workspace, unit).counts.value[0] == wanted,
                  "n = %d, unit %d on %s", n, (int)unit, nq_kernel_name(kernel));
        engine->close_workspace(workspace);
      }
    }
    cr_expect(sum > 0, "n = %d", n);
    free(split.state);
  }
}

Test(row_sets, the_joins_give_another_programs_partial_sums_of_26_and_28) {
  nq_kernel widest = NQ_KERNEL_SCALAR;
  cr_assert_eq(choose_kernel(NQ_KERNEL_AUTO, &widest, NULL), NQ_OK);
  cr_expect(colorsplit_chunks_agree(widest, true));
}

Test(row_sets, auto_goes_by_the_question_and_a_checkpoint_keeps_its_engine) {
  const char *const engine_of = "nqueens %s --time-limit 0.001 --format json 2> /dev/null";
  const char *const choices[][2] = {
      {"22 --block 3,4", "checkerboard"},
      {"22 --place 11,11", "checkerboard"},
      {"12 --block 3,4", "bitmask"},
      {"20 --place 1,1 --place 2,3 --place 3,5 --place 4,2", "bitmask"},
      {"22 --block 3,4 --unit-version 1", "bitmask"},
      {"22 --block 3,4 --block 3,19 --unit-version 2", "checkerboard"},
      {"22 --sequence A225740", "checkerboard"},
      {"17 --sequence A059963", "bitmask"},
      {"18 --sequence A059963", "checkerboard"},
      {"18 --sequence A059963 --unit-version 1", "bitmask"},
      {"29 --sequence A059963", "bitmask"},
      {"29 --block 3,4", "bitmask"}};
  for (size_t i = 0; i < COUNT_OF(choices); i++)
    cr_expect_str_eq(text_at(output_json(shell(engine_of, choices[i][0])), "engine"), choices[i][1],
                     "%s", choices[i][0]);
  shell("nqueens 22 --block 3,4 --engine bitmask --checkpoint q --time-limit 0.001");
  cr_expect_str_eq(
      text_at(output_json(shell(engine_of, "22 --block 3,4 --checkpoint q")), "engine"), "bitmask");
  expect_refusal(shell("nqueens 29 --block 3,4 --engine checkerboard"), 2, "only up to n = 28");
}

Test(row_sets, block_goes_wherever_place_does) {
  expect_output(shell("nqueens 8 --place 1,1 --block 2,5; nqueens list 4 --block 1,2; "
                      "nqueens solve 4 --block 1,2 --format columns"),
                "3\n3 1 4 2\n3 1 4 2\n");
  expect_saying(shell("nqueens estimate 13 --block 3,4 --engine checkerboard"), 0, "checkerboard");
  expect_refusal(shell("nqueens 8 --block 9,1"), 2, "off the board");
  expect_refusal(shell("nqueens 8 --block 1"), 2, "bad --block");
  expect_refusal(shell("nqueens 8 --block 1,1 --place 1,1"), 2, "blocked square");
}
