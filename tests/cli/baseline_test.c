// bench --baseline, on made-up times. The first of TIMES is the warm-up's.
#include "support/shell.h"

#define RELEASED "\"$SOURCE\"/tests/cli/reports/release-1.0"

// Teams of 1 and 2, whose medians are 8 and 4 seconds.
static void make_baseline(void) {
  expect_saying(
      shell("TIMES='1e-3  8 4  8.04 4.02  7.96 3.98' stand_in bench 10 -t 1,2 --label May "
            "--output old.json --output old.csv"),
      0, "label             May\n");
}

static Run compare(const char *times, const char *more) {
  return shell("TIMES='1e-3 %s' stand_in bench --baseline old.json %s", times, more);
}

#define SECOND_SLOWER "8 4.4  8.04 4.42  7.96 4.38"

Test(baseline, a_slower_team_fails_it_unless_it_is_tolerated) {
  make_baseline();
  const Run run = compare(SECOND_SLOWER, "");
  expect_saying(run, 1, "      1      8.000      8.000     +0.0%     1.4%  same\n");
  expect_saying(run, 1, "      2      4.000      4.400    +10.0%     1.4%  slower\n");
  expect_saying(run, 1, "the team of 2 is slower than in old.json");
  expect_saying(compare(SECOND_SLOWER, "--tolerance 10.5%"), 0, "+10.0%     1.4%  same\n");
  expect_saying(compare(SECOND_SLOWER, "--tolerance 0"), 1, "slower\n");
  expect_saying(compare(SECOND_SLOWER, "--baseline old.csv"), 1, "slower than in old.csv");
}

Test(baseline, a_gain_or_noise_passes) {
  make_baseline();
  const Run run = compare("6 4.4  6 3.6  6 5.2", "");
  expect_saying(run, 0, "-25.0%     1.0%  faster\n");
  expect_saying(run, 0, "  unclear\n");
  expect_saying(run, 0, "try more samples");
}

Test(baseline, every_output_has_the_comparison) {
  make_baseline();
  expect_saying(compare(SECOND_SLOWER, "--format csv --output new.json --output new.svg"), 1,
                ",4,0.1,0.0136");
  json_t *comparison = json_object_get(output_json(shell("cat new.json")), "comparison");
  const json_t *second = json_array_get(json_object_get(comparison, "teams"), 1);
  cr_expect_str_eq(text_at(second, "verdict"), "slower");
  cr_expect_float_eq(number_at(second, "change"), 0.1, 1e-8);
  expect_saying(shell("cat new.svg"), 0, ">May<");
}

Test(baseline, it_reads_the_reports_of_release_1_0) {
  expect_saying(
      shell("TIMES='1e-3 1e-3 1e-3 90 90 90 90 90 90' stand_in bench --baseline " RELEASED ".json"),
      1, "bitmask-v1, n = 12");
  expect_saying(shell("TIMES='1e-3 1e-3 1e-3 1e-9 1e-9' stand_in bench 12 -t 2,3 --repeat 1 "
                      "--baseline " RELEASED ".csv"),
                0, "not compared\n");
}

Test(baseline, without_a_size_the_study_follows_it) {
  expect_saying(
      shell("nqueens bench 9 --engine checkerboard --unit-version 1 --weak -t 3 --repeat 1 "
            "--output old.json"),
      0, "checkerboard-v1");
  const Run run = compare("1e-9", "--repeat 1");
  expect_saying(run, 0, "checkerboard-v1, n = 9, weak");
  expect_saying(run, 0, "the tolerance alone decides");
}

Test(baseline, what_cannot_be_compared_is_refused) {
  make_baseline();
  const char *const others[] = {"9", "--weak", "--engine checkerboard", "-t 3"};
  for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
    const Run run = compare("", others[i]);
    expect_saying(run, 2, "follows the report");
    cr_expect_null(strstr(run.err, "will take"));
  }
  expect_saying(shell("sed 's/\"signature\": \"u/&9/' old.json | nqueens bench --baseline - "
                      "--output kept.csv; echo $?; wc -l < kept.csv"),
                0, "\n2\n3\n");
  const char *const files[][2] = {{"head -c 99 old.json", "line 1: bad JSON"},
                                  {"nqueens info --format json", "no sound workload"},
                                  {"sed 's/\\[8.0,/[-8,/' old.json", "no sound samples"},
                                  {"sed 's/\"samples/&_/' old.json", "no samples"},
                                  {"cat old.json old.json", "holds 2 studies"},
                                  {"true", "is empty"}};
  for (size_t i = 0; i < sizeof files / sizeof *files; i++)
    expect_refusal(shell("%s > bad; nqueens bench --baseline bad", files[i][0]), 2, files[i][1]);
  expect_refusal(shell("nqueens bench --tolerance 3"), 2, "needs a --baseline");
  expect_refusal(shell("nqueens bench --baseline old.json --tolerance 1,5"), 2, "percentage");
}
