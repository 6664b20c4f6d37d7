// Each kernel and each sum alone, on made-up input, beside plain code.
#include "engine/checkerboard/trials/trials.h"
#include "support/ring_checks.h"
#include "support/shell.h"

Test(kernels, the_dense_join_is_right_for_the_longest_lists_and_the_greatest_entries) {
  FOR_EACH_KERNEL(kernel) {
    cr_expect_eq(try_joins(NQ_MAX_N, kernel), NQ_OK, "on %s", nq_kernel_name(kernel));
  }
}

Test(kernels, every_column_set_of_every_large_board_gets_its_image) {
  for (int n = 19; n <= NQ_MAX_N; n++)
    cr_expect_eq(try_images(n, NQ_KERNEL_SCALAR), NQ_OK, "n = %d", n);
}

Test(kernels, products_sums_and_weights_are_right_for_the_longest_rows_of_the_greatest_values) {
  FOR_EACH_KERNEL(kernel) {
    cr_expect_eq(try_products(NQ_MAX_N, kernel), NQ_OK, "on %s", nq_kernel_name(kernel));
    cr_expect_eq(try_sums(NQ_MAX_N, kernel), NQ_OK, "on %s", nq_kernel_name(kernel));
    cr_expect_eq(try_weighing(NQ_MAX_N, kernel), NQ_OK, "on %s", nq_kernel_name(kernel));
  }
}

Test(kernels, the_other_engines_add_up_counts_of_64_bits) {
  expect_output(shell("wide_sums"), "passed\n");
}

Test(kernels, those_of_the_rings_agree_with_plain_loops_at_every_width) {
  FOR_EACH_KERNEL(kernel) {
    cr_expect(fragments_agree(kernel));
    cr_expect(matches_agree(kernel));
    cr_expect(sums_agree(kernel));
  }
}
