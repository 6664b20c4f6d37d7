// The row sets with the long rows and large values that only large boards have.
#include "engine/checkerboard/recount/recount.h"
#include "engine/checkerboard/row_sets/count.h"
#include "simd/choice.h"
#include "support/engines.h"
#include "support/shell.h"

#define FOR_EACH_ANSWER(known)                                                                     \
  for (const RowSetAnswer *(known) = ROW_SET_ANSWERS;                                              \
       (known) < ROW_SET_ANSWERS + ROW_SET_ANSWER_COUNT; (known)++)

// The kernels differ only in the dense join, whose own known answers try each on the widest boards.
Test(row_set_answers, they_hold_on_the_widest_kernel_and_up_to_24_on_all) {
  nq_kernel widest = NQ_KERNEL_SCALAR;
  cr_assert_eq(choose_kernel(NQ_KERNEL_AUTO, &widest, NULL), NQ_OK);
  uint64_t boards = 0;
  FOR_EACH_ANSWER(known) {
    boards |= (uint64_t)(known->total > 0) << known->n;
    FOR_EACH_KERNEL(kernel) {
      if (kernel == widest || known->n <= 24)
        cr_expect_eq(row_set_answer_try(known, kernel), NQ_OK, "answer %d on %s",
                     (int)(known - ROW_SET_ANSWERS), nq_kernel_name(kernel));
    }
  }
  cr_expect_eq(boards >> 19, low_bits(LARGEST_ROW_SETS_N - 18), "a board has no answer");
}

Test(row_set_answers, a_wrong_one_is_noticed) {
  RowSetAnswer known = ROW_SET_ANSWERS[0];
  known.total++;
  cr_expect_eq(row_set_answer_try(&known, NQ_KERNEL_SCALAR), NQ_MISMATCH);
}

// Some have entries that pass a byte, and one has over 256 sets of either parity's columns.
Test(row_set_answers, the_plain_recount_gives_the_quicker_ones) {
  FOR_EACH_ANSWER(known) {
    if (known->n < 22 || known->total > (known->n == 22 ? 1e6 : 2e5))
      continue;
    Split split = {.task = {GOAL_SOLUTIONS, row_set_answer_board(known)}};
    cr_assert(split_by(&row_sets_engine, &split) == NQ_OK && split.units == 1);
    cr_expect(recount_of(&row_sets_engine, &split, 0) == known->total);
    free(split.state);
  }
}

// Black's odd rows are the last five, and then the five before the last. They have one shape, but
// other squares are barred.
Test(row_set_answers, a_kept_list_is_not_taken_for_one_on_other_rows) {
  const RowSetAnswer known = {28, .columns = {0x00cc432, 0xfe03b4d}};
  const Constraints board = row_set_answer_board(&known);
  RowSetGroup group = {0};
  cr_assert(class_make(28, 18, &group.kind));
  uint64_t pairs[2] = {0, 0};
  for (int after_other = 0; after_other < 2; after_other++) {
    RowSetCounter *counter = row_set_counter_open(&board, &(Tuning){.kernel = NQ_KERNEL_SCALAR});
    const RowSetUnit unit = {&group, .count = 1, .black_rows = {0x9618948}};
    Tally tally;
    cr_assert(counter && !row_set_count_unit(counter, &unit, NULL, &(Yield){0}));
    for (int slide = !after_other; slide < 2; slide++)
      cr_assert(!row_set_join(counter, 0x1110101 | 0xaa80000 >> 2 * slide, BLACK, 0, NULL, &tally));
    pairs[after_other] = tally.pairs;
    row_set_counter_close(counter);
  }
  cr_expect(pairs[0] > 0 && pairs[1] == pairs[0]);
}

// Black leads by six queens, so a count scatters its hits. A rerun never does.
Test(row_set_answers, a_lopsided_row_set_gives_the_plain_recount_scattered_or_not) {
  const RowSetAnswer known = {22, .rows = {0x3f0c3f, 0x00f3c0}};
  const Task task = {GOAL_BY_FIRST_COLUMN, row_set_answer_board(&known)};
  RowSetIndex index;
  row_set_index_make(&task, 2, &index);
  const RowSetUnit unit = row_set_unit_of(&index, 0);
  Counts plain = {0};
  cr_assert(index.units == 1 && !row_sets_recount(&task.board, &unit, NULL, &plain));
  cr_assert(plain.value[10] > 0);
  FOR_EACH_KERNEL(kernel) {
    for (int varied = 0; varied < 2; varied++) {
      RowSetCounter *counter =
          row_set_counter_open(&task.board, &(Tuning){.kernel = kernel, .varied = varied});
      Yield yield = {0};
      cr_assert(counter && !row_set_count_unit(counter, &unit, NULL, &yield));
      cr_expect_eq(counter->dense.scatters[BLACK], !varied);
      cr_expect_arr_eq(&yield.counts, &plain, sizeof plain, "on %s", nq_kernel_name(kernel));
      row_set_counter_close(counter);
    }
  }
}

// Fourteen black queens have few hits on the inner rows, and many on the outer ones.
Test(row_set_answers, scattering_follows_the_hits_of_the_last_row_set) {
  Constraints board;
  RowSetGroup group = {0};
  cr_assert(!constraints_make(24, NULL, &board, NULL) && class_make(24, 14, &group.kind));
  RowSetCounter *counter = row_set_counter_open(&board, &(Tuning){.kernel = NQ_KERNEL_SCALAR});
  for (int outer = 0; outer < 2; outer++) {
    const RowSetUnit unit = {&group, .count = 1, .black_rows = {outer ? 0xfc0c3f : 0x0fffc0}};
    cr_assert(counter && !row_set_count_unit(counter, &unit, NULL, &(Yield){0}));
    cr_expect_eq(counter->dense.scatters[BLACK], !outer);
  }
  row_set_counter_close(counter);
}

// Twenty heavy queens fit on the outer rows, and not on the inner ones.
Test(row_set_answers, only_a_hopeless_row_set_is_spared_its_joins) {
  const uint32_t inner = 0x003fc00, outer = 0xf00000f;
  const RowSetAnswer known = {28, .columns = {inner, inner ^ low_bits(28)}};
  const Constraints board = row_set_answer_board(&known);
  RowSetGroup group = {0};
  cr_assert(class_make(28, 20, &group.kind));
  for (int fits = 0; fits < 2; fits++) {
    RowSetCounter *counter = row_set_counter_open(&board, &(Tuning){.kernel = NQ_KERNEL_SCALAR});
    const RowSetUnit unit = {&group, .count = 1, .black_rows = {fits ? inner : outer}};
    cr_assert(counter && !row_set_count_unit(counter, &unit, NULL, &(Yield){0}));
    cr_expect_eq(counter->dense.profile.accounts[BLACK].pairs > 0, fits);
    row_set_counter_close(counter);
  }
}

Test(row_set_answers, the_products_are_exact_on_the_greatest_tallies) {
  const size_t longest = binomial(LARGEST_ROW_SETS_N / 2, LARGEST_ROW_SETS_N / 4);
  cr_expect_eq(row_set_products_try(longest, longest), NQ_OK);
}

Test(row_set_answers, a_fault_in_the_products_or_the_join_stops_a_long_count) {
  const char *const count =
      "FAULT=%s miscounter 24 --block 3,4 --kernel scalar -t 1 --time-limit 0.01s";
  expect_refusal(shell(count, "row_sets"), 1, "self-test failed");
  expect_refusal(shell(count, "dense"), 1, "self-test failed");
  expect_refusal(shell(count, "none"), 4, "time limit");
}

Test(row_set_answers, a_thread_asks_for_no_more_memory_than_the_manual_says) {
  for (int n = 4; n <= LARGEST_ROW_SETS_N; n++) {
    const double most = (n <= 24 ? 128 : n <= 26 ? 512 : 2.5 * 1024) * (1 << 20);
    Split blocked = {.task.goal = GOAL_SOLUTIONS}, row = {.task.goal = GOAL_BY_FIRST_COLUMN};
    cr_assert(!constraints_make(n, &(nq_board){.blocked[0] = 1}, &blocked.task.board, NULL) &&
              !constraints_make(n, NULL, &row.task.board, NULL));
    cr_assert(!split_by(&row_sets_engine, &blocked) && !split_by(&weighted_row_sets_engine, &row));
    cr_expect(blocked.desired_bytes <= most && row.desired_bytes <= 1.6 * most, "n = %d", n);
    free(blocked.state);
    free(row.state);
  }
}
