// merge --format report.
#include "support/checkpoints.h"

// Runs every command on the page, and then merges what they wrote with the original.
#define FOLLOW_THE_PAGE                                                                            \
  "sed -n 's/^    \\([.x]*\\)$/\\1/p' page > board.txt; grep '^    nqueens' page > commands; "     \
  "bash -e commands > /dev/null && nqueens merge again.txt part.txt ./*-c"

Test(report, its_commands_repeat_the_count_the_audits_and_the_page) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    expect_output(
        shell("rm -f ./*; c=\"-it's a \\$file-c\"; nqueens %s --checkpoint \"$c\" > /dev/null && "
              "nqueens audit --checkpoint a -- \"$c\" > /dev/null && "
              "nqueens merge --format report -- \"$c\" a > page && " FOLLOW_THE_PAGE,
              asked->words),
        asked->answer);
    expect_saying(shell("cat page"), 0, asked->answer);
    expect_saying(shell("cat page"), 0,
                  text_at(output_json(shell("nqueens merge again.txt --format json")), "digest"));
    expect_saying(shell("cat page"), 0, "| plain | ");
  }
}

static int tally_class(const int *columns, int n, void *context) {
  int black = 0;
  for (int row = 0; row < n; row++)
    black += (row + columns[row]) % 2;
  ((int *)context)[black > n - black ? black : n - black]++;
  return 0;
}

Test(report, each_class_has_the_solutions_with_so_many_queens_on_one_colour) {
  for (int n = 10; n <= 13; n++) {
    int listed[NQ_MAX_N] = {0};
    cr_assert_eq(nq_list(&(nq_options){.n = n}, tally_class, listed, NULL), NQ_OK);
    const Run page = shell("rm -f c; nqueens %d --unique --engine checkerboard --checkpoint c && "
                           "nqueens merge c --format report",
                           n);
    for (int queens = 0; queens <= n; queens++) {
      char row[40];
      snprintf(row, sizeof row, "\n| %d | %d | ", queens, listed[queens]);
      if (listed[queens])
        expect_saying(page, 0, row);
    }
  }
}

Test(report, its_own_command_gives_the_same_page) {
  expect_output(
      shell("nqueens 12 --checkpoint c > /dev/null; "
            "nqueens merge c --precision 1.5 --format report > page; "
            "eval \"$(grep ' nqueens merge' page)\" | cmp - page && grep -c '`estimate`' page"),
      "1\n");
}

Test(report, machines_are_listed_as_text_and_a_failed_check_is_plain_to_see) {
  expect_output(shell("nqueens 9 --checkpoint c"), "352\n");
  forge("c",
        "s/host=[^ ]*/host=<b>/; s/cpu=.*/cpu=a|b/; s/version=[^ ]*/version=7/; "
        "s/ [0-9]+[.][0-9]+$/ 900.000000/; s/^unit 0 6 /unit 0 7 /",
        "forged");
  const Run run = shell("nqueens merge forged --format report");
  expect_saying(run, 1, "failed a check");
  expect_saying(run, 1, "| `mod8` | **FAILED** |");
  expect_saying(run, 1, "| 7 | 1 | 28 | 7 |\n");
  cr_expect(!strstr(run.out, "<b>") && !strstr(run.out, "a|b"), "%s", run.out);
  cr_expect_str_empty(shell("sed '$d' c > part; nqueens merge part --format report").out);
}
