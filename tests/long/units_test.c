// docs/checkerboard-units.md must define the units that the engine counts.
#include "support/checkpoints.h"

#define BY_THE_BOOK "python3 $SOURCE/tests/long/units_by_the_book.py"

Test(units_by_the_book, every_unit_of_the_small_boards_agrees) {
  expect_output(shell("for n in {0..10}; do for version in 1 2; do "
                      "nqueens $n --engine checkerboard --unit-version $version --threads 1 "
                      "--checkpoint c$n-$version > /dev/null || exit; done; done; " BY_THE_BOOK
                      " c*"),
                "110\n");
}

Test(units_by_the_book, a_wrong_subtotal_is_noticed) {
  expect_output(shell("nqueens 8 --engine checkerboard --checkpoint c"), "92\n");
  forge("c", "s/^unit 0 [0-9]+ /unit 0 93 /", "wrong");
  expect_saying(shell(BY_THE_BOOK " wrong"), 1, "unit 0 has 93");
}
