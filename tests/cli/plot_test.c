// scripts/plot-scaling, on real reports.
#include "support/shell.h"

static void make_report(const char *name, const char *arguments) {
  expect_output(shell("nqueens bench %s -t 1,2 --repeat 1 --format csv > %s", arguments, name), "");
}

Test(plot, it_draws_three_panels_with_a_curve_for_each_report) {
  make_report("a.csv", "9 --bind spread");
  make_report("b=1.csv", "9 --bind none --kernel scalar");
  const Run run = shell("plot-scaling a.csv b=1.csv && cat scaling.svg");
  const char *const words[] = {"</svg>", "Throughput", "Speedup",      "Efficiency",
                               "ideal",  ", spread",   "scalar, none", "bitmask-v1, n = 9"};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++)
    expect_saying(run, 0, words[i]);
  expect_output(shell("plot-scaling a.csv -o a.png && head -c 4 a.png | tail -c 3"), "PNG");
  expect_saying(shell("cat a.csv a.csv | plot-scaling --output=two.svg - && cat two.svg"), 0,
                "spread (2)");
}

Test(plot, it_reads_a_report_that_a_spreadsheet_saved) {
  make_report("a.csv", "9");
  expect_saying(shell("sed '2,$s/^[^,]*/\"rack 1, \"\"left\"\"\"/; s/$/\\r/' a.csv | "
                      "plot-scaling - && cat scaling.svg"),
                0, "rack 1? left");
  expect_saying(shell("tr ,. ';,' < a.csv | plot-scaling -o b.svg - && cat b.svg"), 0, "</svg>");
}

Test(plot, it_refuses_to_compare_different_workloads) {
  make_report("a.csv", "9");
  const char *const others[] = {"10", "9 --weak", "9 --engine backtrack"};
  for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
    make_report("b.csv", others[i]);
    expect_refusal(shell("plot-scaling a.csv b.csv"), 2, "different workloads");
  }
  expect_refusal(shell("sed 's/,u[0-9]/&0/' a.csv | plot-scaling a.csv -"), 2, "different");
  expect_output(shell("ls"), "a.csv\nb.csv\n");
}

Test(plot, it_refuses_what_is_no_report) {
  make_report("a.csv", "9");
  expect_refusal(shell("plot-scaling"), 2, "give a report");
  expect_refusal(shell("plot-scaling missing.csv"), 2, "cannot read");
  expect_refusal(shell("touch empty.csv; plot-scaling a.csv empty.csv"), 2, "is empty");
  expect_refusal(shell("plot-scaling a.csv -o a.pdf"), 2, ".svg or .png");
  expect_refusal(shell("nqueens 8 --format csv | plot-scaling -"), 2, "not a CSV report");
  expect_refusal(shell("head -1 a.csv | plot-scaling -"), 2, "no results");
  expect_refusal(shell("sed '3s/,[^,]*$//' a.csv | plot-scaling -"), 2, "line 3");
  expect_refusal(shell("sed '3s/,2,2,/,two,2,/' a.csv | plot-scaling -"), 2, "bad threads");
  expect_saying(shell("plot-scaling a.csv -o missing/a.svg"), 3, "cannot write");
}
