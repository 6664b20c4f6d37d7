// The version of the units is part of the question.
#include "support/checkpoints.h"

Test(versions, the_one_asked_for_is_in_the_header_and_the_output) {
  const char *const commands[] = {"14 --checkpoint c", "merge c", "estimate 14"};
  for (size_t i = 0; i < 3; i++) {
    const Run run =
        shell("nqueens %s %s --format json", commands[i], i == 1 ? "" : "--unit-version 1");
    cr_expect_eq(number_at(output_json(run), "unit_version"), 1);
  }
  expect_saying(shell("head -1 c"), 0, " units=checkerboard/1/");
}

Test(versions, one_that_the_engine_lacks_is_refused) {
  expect_refusal(shell("nqueens 14 --unit-version 99 --checkpoint c"), 2,
                 "no version 99 of the checkerboard units");
  expect_refusal(shell("nqueens estimate 14 --engine bitmask --unit-version 2"), 2,
                 "no version 2 of the bitmask units");
  expect_refusal(shell("nqueens 14 --unit-version 0"), 2, "bad --unit-version");
  expect_output(shell("ls -A"), "");
}

Test(versions, a_new_file_gets_the_newest_and_an_old_one_keeps_its_own) {
  expect_saying(shell("nqueens 14 --checkpoint new && head -1 new"), 0, " units=checkerboard/2/");
  expect_saying(shell("nqueens 9 --unit-version 2 --format json"), 0,
                "\"engine\": \"checkerboard\"");
  expect_saying(shell("nqueens estimate 14 --format json"), 0, "\"unit_version\": 2");
  const Run resumed = shell("nqueens 14 --unique --unit-version 1 --shard 1/2 --checkpoint old > "
                            "/dev/null; nqueens 14 --unique --checkpoint old --format json");
  expect_saying(resumed, 0, "\"count\": \"45752\"");
  expect_saying(resumed, 0, "\"unit_version\": 1");
  expect_saying(shell("nqueens audit old --method rerun && nqueens audit old"), 0, "differ     0");
}

Test(versions, a_lost_shard_of_release_1_0_is_made_again_as_merge_says) {
  expect_output(shell("cp $SOURCE/tests/fixtures/format1-checkerboard.txt kept; "
                      "needs=$(nqueens merge kept 2>&1 | sed -n 's/.*a new checkpoint needs //p'); "
                      "nqueens 16 $needs --shard 2/2 --checkpoint again > /dev/null && "
                      "nqueens merge kept again"),
                "14772512\n");
  const Run newest = shell("nqueens 14 --shard 1/2 --checkpoint new; nqueens merge new");
  cr_expect(newest.code == 4 && !strstr(newest.err, "--unit-version"));
}

Test(versions, they_never_mix) {
  expect_saying(shell("for v in 1 2; do nqueens 14 --unit-version $v --shard $v/2 --checkpoint $v; "
                      "done; cp 1 before; nqueens audit 2 --checkpoint audit"),
                0, "differ     0");
  const char *const commands[] = {"merge 1 2", "status 1 2", "audit 1 2", "merge 1 audit"};
  for (size_t i = 0; i < 4; i++)
    expect_refusal(shell("nqueens %s", commands[i]), 2,
                   "has version 2 of the checkerboard units, not version 1");
  expect_refusal(shell("nqueens 14 --unit-version 2 --checkpoint 1"), 2, "1 has version 1");
  expect_output(shell("cmp 1 before"), "");
}

// Each file has the last unit of its shard, and the part before is one more brief unit.
Test(versions, a_large_board_goes_on_in_the_version_that_it_began_in) {
  const char *const cases[][4] = {{"2-large", "45/46", "2", "458052"},
                                  {"3", "32/33", "3", "326862"}};
  for (size_t i = 0; i < 2; i++) {
    char units[40];
    snprintf(units, sizeof units, " units=checkerboard/%s/%s ", cases[i][2], cases[i][3]);
    expect_saying(shell("rm -f new; cat $SOURCE/tests/fixtures/format1-checkerboard-%s.txt > old; "
                        "nqueens 27 --shard 1/10000 --part %s --skip old --checkpoint new && "
                        "head -1 new",
                        cases[i][0], cases[i][1]),
                  0, units);
    expect_saying(shell("nqueens audit old --method rerun"), 0, "differ     0");
    const json_t *merged = output_json(shell("nqueens merge old new --format json"));
    cr_expect_eq(number_at(merged, "units_done"), 2);
  }
}

Test(versions, only_the_boards_whose_units_changed_have_version_3) {
  expect_refusal(shell("nqueens 26 --unit-version 3"), 2, "the newest is 2");
  expect_refusal(shell("nqueens 27 --unit-version 4"), 2, "the newest is 3");
}
