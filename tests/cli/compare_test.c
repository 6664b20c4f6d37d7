// nqueens compare, on made-up times. The first of TIMES are the warm-up's.
#include "support/shell.h"

#define RELEASED "\"$SOURCE\"/tests/cli/reports/release-"

// The best team of `slow` is 2, at 4 s. Its study of `fast` takes half as long on each team.
static void make_studies(void) {
  expect_output(
      shell("exec > /dev/null; "
            "TIMES='1 8 4 5' stand_in bench 10 -t 1,2,4 --repeat 1 --label slow -o slow.json; "
            "TIMES='1 4 2 1' stand_in bench 10 -t 1,2,4 --repeat 1 --label =fast -o fast.csv"),
      "");
}

Test(compare, it_gives_each_studys_first_and_best_throughput_over_the_first_reports) {
  make_studies();
  const json_t *rows = json_object_get(
      output_json(shell("nqueens compare slow.json fast.csv --format json")), "reports");
  const json_t *slow = json_array_get(rows, 0), *fast = json_array_get(rows, 1);
  cr_expect(number_at(slow, "best_threads") == 2 && number_at(slow, "best_ratio") == 1);
  cr_expect_eq(number_at(fast, "best_threads"), 4);
  cr_expect_float_eq(number_at(fast, "first_ratio"), 2, 1e-4);
  cr_expect_float_eq(number_at(fast, "best_ratio"), 4, 1e-4);
  expect_output(shell("(head -1 fast.csv; tail -n +2 fast.csv | tac) | "
                      "nqueens compare slow.json - --format csv | cut -d, -f1,4,5,7,8,10"),
                "name,n,first_threads,first_ratio,best_threads,best_ratio\n"
                "slow,10,1,1,2,1\n'=fast,10,1,2,4,4\n");
  expect_saying(shell("nqueens compare slow.json fast.csv"), 0, "   4.00  =fast (");
}

Test(compare, only_bitmask_studies_may_differ_in_size) {
  make_studies();
  const char *const commands[] = {"compare", "plot"};
  for (size_t i = 0; i < 2; i++) {
    expect_saying(shell("nqueens %s slow.json " RELEASED "1.0.csv", commands[i]), 0, "different n");
    expect_saying(shell("for n in 9 10; do nqueens bench $n --engine checkerboard -t 1 -o $n.json; "
                        "done; nqueens %s 9.json 10.json",
                        commands[i]),
                  2, "different workloads");
  }
  expect_refusal(
      shell("sed 's/,u[0-9]/&0/' fast.csv | nqueens compare " RELEASED "1.0.csv slow.json -"), 2,
      "different workloads");
  expect_refusal(shell("nqueens compare"), 2, "give a report");
}

Test(compare, every_releases_studies_compare_and_plot) {
  expect_output(shell("nqueens compare " RELEASED "* --format csv | wc -l; "
                      "nqueens plot " RELEASED "* && grep -c ' kernel, gcc 12' scaling.svg"),
                "9\n8\n");
}
