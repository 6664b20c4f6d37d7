// Each folder here that is named for a release holds what was written against it.
#include "support/installed.h"
#include "support/shell.h"

#define RELEASES "\"$SOURCE\"/tests/release/[0-9]*"

Test(compatibility, c_programs_of_every_release_still_work) {
  expect_output(shell(INSTALL "for program in " RELEASES "/*.c; do rm -f *.txt; " STRICT_CC
                              "\"$program\"" WITH_LIBRARY "&& ./a.out || exit; done | uniq"),
                "kept\n");
}

Test(compatibility, scripts_of_every_release_still_work) {
  expect_output(
      shell("for release in " RELEASES "; do (cd \"$(mktemp -d -p .)\" && "
            "bash \"$release/script\" 2> errors | diff \"$release/script.out\" -) || exit; "
            "done"),
      "");
}

Test(compatibility, options_of_every_release_still_exist) {
  expect_output(shell("cat " RELEASES "/options | while read -r command options; do "
                      "help=$(nqueens $command --help | tr -s ' ,|' '\\n') || exit; "
                      "for word in $options; do [[ $help == *$'\\n'$word$'\\n'* ]] || "
                      "echo $command $word; done; done"),
                "");
}

Test(compatibility, a_break_in_the_header_is_caught) {
  const char *const breaks[][2] = {
      {"s/^  int n; .*/  int first, n;/", "nq_options.n has changed"},
      {"s/uint64_t low, high/uint64_t high, low/", "nq_uint128.low has changed"},
      {"s/NQ_CANCELLED = 7/NQ_CANCELLED = 8/", "NQ_CANCELLED has changed"},
      {"s/nq_construct(int32_t/nq_construct(int64_t/", "nq_construct has changed"}};
  for (size_t i = 0; i < sizeof breaks / sizeof *breaks; i++)
    expect_saying(shell("sed '%s' \"$SOURCE/include/nqueens.h\" > nqueens.h && " STRICT_CC
                        "-I. -fsyntax-only \"$SOURCE/tests/release/1.0/interface.c\"",
                        breaks[i][0]),
                  1, breaks[i][1]);
}
