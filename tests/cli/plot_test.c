// nqueens plot
#include "support/shell.h"

static void make_report(const char *name, const char *arguments) {
  expect_output(shell("nqueens bench %s -t 1,2 --repeat 1 --format csv > %s", arguments, name), "");
}

Test(plot, it_draws_three_panels_with_a_curve_for_each_report) {
  make_report("a.csv", "9 --bind spread");
  make_report("b=1.csv", "9 --bind none --kernel scalar");
  const Run run = shell("nqueens plot a.csv b=1.csv && cat scaling.svg");
  const char *const words[] = {"</svg>", "Throughput", "Speedup",      "Efficiency",
                               "ideal",  ", spread",   "scalar, none", "bitmask-v1, n = 9"};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++)
    expect_saying(run, 0, words[i]);
  expect_output(shell("nqueens plot a.csv -o a.png && head -c 4 a.png | tail -c 3"), "PNG");
  expect_saying(shell("cat a.csv a.csv | nqueens plot --output=two.svg - && cat two.svg"), 0,
                "spread (2)");
}

Test(plot, it_draws_either_form_whatever_gnuplots_settings) {
  expect_output(shell("echo 'exit error \"read\"' > .gnuplot; export HOME=$PWD; "
                      "cp \"$SOURCE\"/tests/cli/reports/release-1.0.* . && "
                      "nqueens plot *.json -o a.svg && nqueens plot *.csv && "
                      "grep -c 'bitmask-v1, n = 12' a.svg scaling.svg"),
                "a.svg:1\nscaling.svg:1\n");
}

// The legend's entries that hold `word`.
static Run names(const char *files, const char *word) {
  return shell("nqueens plot %s && grep -o '>[^<:]*%s[^<:]*<' scaling.svg | uniq", files, word);
}

Test(plot, a_curve_is_named_by_its_label_or_by_what_differs) {
  expect_output(shell("nqueens bench 9 -t 1,2 --repeat 1 --format json > a.json && "
                      "with() { sed -E 's/(\"'$1'\": \")[^\"]*/\\1'$2/ $3; } && "
                      "with compiler xcc a.json > x.json && with compiler ycc a.json > y.json && "
                      "with label zcc x.json > z.json && cp x.json copy.json"),
                "");
  expect_output(names("x.json y.json z.json", "cc"), ">xcc<\n>ycc<\n>zcc<\n");
  expect_output(names("x.json y.json copy.json", "cc"), ">xcc, x.json<\n>ycc<\n>xcc, copy.json<\n");
}

Test(plot, it_marks_only_what_comes_in) {
  expect_output(shell("for t in 1,2 1,4,7; do HWLOC_SYNTHETIC='pack:2 core:3 pu:2' nqueens bench 8 "
                      "-t $t --repeat 1 --bind compact --format csv > $t.csv; done"),
                "");
  expect_saying(names("1,2.csv", "come"), 1, "");
  expect_output(names("1,4,7.csv", "come"), ">a second socket comes in<\n>SMT siblings come in<\n");
}

Test(plot, it_reads_a_report_that_a_spreadsheet_saved) {
  make_report("a.csv", "9");
  expect_saying(shell("sed '2,$s/^[^,]*/\"rack 1, \"\"left\"\"\"/; s/$/\\r/' a.csv | "
                      "nqueens plot - && cat scaling.svg"),
                0, "rack 1, \"left\"");
  expect_output(shell("cp \"$SOURCE\"/tests/cli/reports/release-1.0.csv b.csv; "
                      "nqueens plot b.csv -o clean.svg"),
                "");
  const char *const savings[] = {"tr ,. ';,' | sed 's/12,2,0/12.2.0/'",
                                 "sed '1i Scaling, by host\\n'", "sed '1s/^/\\xef\\xbb\\xbf/'"};
  for (size_t i = 0; i < sizeof savings / sizeof *savings; i++)
    expect_output(shell("(%s) < b.csv | nqueens plot - && cmp scaling.svg clean.svg", savings[i]),
                  "");
}

Test(plot, it_refuses_to_compare_different_workloads) {
  make_report("a.csv", "9");
  const char *const others[] = {"10 --weak", "9 --weak", "9 --engine backtrack"};
  for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
    make_report("b.csv", others[i]);
    expect_refusal(shell("nqueens plot a.csv b.csv"), 2, "different workloads");
  }
  expect_refusal(shell("sed 's/,u[0-9]/&0/' a.csv | nqueens plot a.csv -"), 2, "different");
  expect_output(shell("ls"), "a.csv\nb.csv\n");
}

Test(plot, it_refuses_what_is_no_report) {
  make_report("a.csv", "9");
  expect_refusal(shell("nqueens plot"), 2, "give a report");
  expect_refusal(shell("iconv -t UTF-16 a.csv | nqueens plot -"), 2, "iconv");
  expect_refusal(shell("nqueens plot missing.csv"), 2, "cannot open");
  expect_refusal(shell("touch empty.csv; nqueens plot a.csv empty.csv"), 2, "is empty");
  expect_refusal(shell("nqueens plot a.csv -o a.pdf"), 2, ".svg or .png");
  expect_refusal(shell("nqueens 8 --format csv | nqueens plot -"), 2, "not a CSV report");
  expect_refusal(shell("head -1 a.csv | nqueens plot -"), 2, "no results");
  expect_refusal(shell("sed '3s/,[^,]*$//' a.csv | nqueens plot -"), 2, "line 3");
  expect_refusal(shell("sed '3s/,2,2,/,two,2,/' a.csv | nqueens plot -"), 2, "bad threads");
  expect_saying(shell("nqueens plot a.csv -o missing/a.svg"), 3, "cannot write");
}
