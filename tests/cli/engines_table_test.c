// The table that `make bench` prints.
#include "support/shell.h"

#define ENGINES "\"$SOURCE\"/bench/engines stand_in "

Test(engines_table, has_all_four_engines_and_drops_the_slow) {
  expect_output(
      shell("TIMES=0.75 " ENGINES "8 9 | grep -E 'kernel|scalar' | tr -s ' '"),
      "engine kernel n = 8 n = 9\npermutation scalar 0.7500 -\nbacktrack scalar 0.7500 -\n"
      "bitmask scalar 0.7500 -\ncheckerboard scalar 0.7500 -\n");
}

Test(engines_table, fails_on_a_wrong_count) {
  expect_saying(shell("WRONG_N=9 " ENGINES "8 9"), 1, "WRONG COUNT");
}
