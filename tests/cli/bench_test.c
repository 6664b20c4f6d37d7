#include "support/shell.h"

#include "nqueens.h"

#include <signal.h>
#include <stdlib.h>

// The pinned signatures. Once a version is released, its signature must stay, or earlier reports
// could no longer be compared.
static const struct {
  const char *engine;
  int version, n;
  const char *workload, *signature;
} PINNED[] = {
    {"bitmask", 1, 14, "bitmask-v1", "u78-n8132194"},
    {"checkerboard", 1, 14, "checkerboard-v1", "u80-n18773136"},
    {"checkerboard", 2, 15, "checkerboard-v2", "u311-n2203964"},
};

// After one count to warm up, teams of 1 and 4 take turns.
#define SCRIPTED "TIMES='1  8 3  9 2.5  7.5 2' stand_in bench 10 --threads 4,1 "
#define TWO_SOCKETS "HWLOC_SYNTHETIC='pack:2 core:3 pu:2' "

static json_t *context_of(json_t *report) {
  return json_object_get(report, "context");
}

static json_t *result_of(json_t *report, size_t index) {
  return json_array_get(json_object_get(report, "results"), index);
}

Test(bench, the_signature_is_pinned_on_every_kernel_and_team) {
  for (size_t i = 0; i < sizeof PINNED / sizeof *PINNED; i++) {
    for (nq_kernel kernel = NQ_KERNEL_SCALAR; nq_kernel_name(kernel); kernel++) {
      if (!nq_kernel_available(kernel))
        continue;
      const Run run =
          shell("nqueens bench %d --engine %s --unit-version %d --kernel %s %s "
                "--repeat 1 --format json",
                PINNED[i].n, PINNED[i].engine, PINNED[i].version, nq_kernel_name(kernel),
                kernel == NQ_KERNEL_SCALAR ? "-t 1,3" : "-t 2,3 --weak");
      json_t *context = context_of(output_json(run));
      cr_expect_str_eq(text_at(context, "workload"), PINNED[i].workload);
      cr_expect_str_eq(text_at(context, "signature"), PINNED[i].signature);
      cr_expect_str_eq(text_at(context, "kernel"), nq_kernel_name(kernel));
      cr_expect_null(strstr(run.err, "same work"));
    }
  }
}

Test(bench, the_default_workloads_have_fixed_sizes) {
  const char *const cases[][2] = {{"", " at n = 18"},
                                  {"--weak", " at n = 17"},
                                  {"--engine checkerboard", " at n = 20"},
                                  {"--engine checkerboard --weak", " at n = 19"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_saying(shell("RECITE=1 TIMES='1e-9 1e-9 1e-9 1e-9 1e-9 1e-9 1e-9 1e-9 1e-9 1e-9 1e-9 1' "
                        "stand_in bench -t 1 --repeat 1 %s",
                        cases[i][0]),
                  0, cases[i][1]);
}

Test(bench, the_workload_is_named_for_the_newest_units) {
  nq_options options = NQ_INIT(nq_options);
  nq_result result = NQ_INIT(nq_result);
  options.engine = NQ_ENGINE_CHECKERBOARD;
  cr_assert_eq(nq_count(&options, &result, NULL), NQ_OK);
  char name[32];
  snprintf(name, sizeof name, "checkerboard-v%d,", result.newest_unit_version);
  expect_saying(shell("nqueens bench 8 --engine checkerboard -t 1"), 0, name);
}

// n = 32 has no published count. Each copy of the board claims 2^64 + 1 nodes.
Test(bench, the_work_does_not_wrap_and_unpublished_counts_check_each_other) {
  const char *bench = "RECITE=1 stand_in bench 32 --engine backtrack --weak -t 2,3 --format json";
  const Run run = shell("%s", bench);
  expect_saying(run, 0, "only check each other");
  cr_expect_null(strstr(run.err, "same work"));
  json_t *report = output_json(run);
  cr_expect_str_eq(text_at(context_of(report), "signature"), "u0-n18446744073709551617");
  cr_expect_float_eq(number_at(result_of(report, 1), "nodes_per_second") / 0x1p64, 3, 1e-8);
  expect_saying(shell("WRONG_N=32 WRONG_TEAM=3 %s", bench), 1, "WRONG COUNT");
}

Test(bench, it_can_choose_a_board_that_lasts) {
  expect_saying(
      shell("RECITE=1 TIMES='.001 .01 .1 1' stand_in bench -t 1 --repeat 1 --min-time 0.05"), 0,
      "at n = 12 will take about 0.10 s");
}

Test(bench, the_table_of_a_large_machine_fits_24_lines) {
  const Run run = shell("HWLOC_SYNTHETIC='pack:2 core:96 pu:2' RECITE=1 stand_in bench 10 "
                        "--engine backtrack --label large | wc -l");
  cr_expect_eq(run.code, 0);
  cr_expect_leq(strtol(run.out, NULL, 10), 24);
}

Test(bench, json_has_the_figures_of_interleaved_samples) {
  const Run run = shell(SCRIPTED "--format json");
  expect_saying(run, 0, "\"samples\": [8.0, 9.0, 7.5]");
  expect_saying(run, 0, "\"karp_flatt\": null");
  json_t *report = output_json(run), *four = result_of(report, 1);
  cr_expect_eq(number_at(four, "threads"), 4);
  cr_expect_eq(number_at(four, "median_seconds"), 2.5);
  cr_expect_eq(number_at(four, "spread"), 0.4);
  cr_expect_eq(number_at(four, "speedup"), 3.2);
  cr_expect_eq(number_at(four, "efficiency"), 0.8);
  cr_expect_float_eq(number_at(four, "karp_flatt"), 1.0 / 12, 1e-8);
  cr_expect_float_eq(number_at(four, "nodes_per_second"),
                     strtod(text_at(context_of(report), "nodes"), NULL) / 2.5, 1e-3);
  cr_expect_eq(json_array_size(json_object_get(four, "busy_seconds")), 4);
  cr_expect_eq(json_array_size(json_object_get(four, "cpus")), 4);
  cr_expect_eq(number_at(context_of(report), "baseline_threads"), 1);
  cr_expect_geq(number_at(context_of(report), "cores"), 1);
}

Test(bench, text_and_csv_have_them_too) {
  const Run run = shell(SCRIPTED);
  expect_saying(run, 0, "\n      4      2.500   40.0%     3.20       80.0%       8.33%");
  expect_saying(shell(SCRIPTED "--details"), 0, "samples   3.000 2.500 2.000\n         busy@CPU");
  expect_saying(run, 0, "baseline          1 thread\n");
  expect_output(shell(SCRIPTED "--format csv | cut -d, -f2-4,8,11-15,22"),
                "workload,n,scaling,threads,median_seconds,spread,speedup,efficiency,karp_flatt,"
                "samples\n"
                "bitmask-v1,10,strong,1,8,0.1875,1,1,,8 9 7.5\n"
                "bitmask-v1,10,strong,4,2.5,0.4,3.2,0.8,0.0833333,3 2.5 2\n");
}

Test(bench, the_last_line_is_the_best_teams_throughput) {
  expect_output(
      shell("TIMES='1 8e-5 2e-5 4e-5' stand_in bench 10 -t 1,2,4 --repeat 1 --kernel scalar | "
            "tail -1"),
      "headline          0.595 billion nodes a second on 2 threads (bitmask-v1, scalar)\n");
}

Test(bench, the_details_come_only_when_asked_for) {
  const char *const lines[] = {"version",
                               "host",
                               "CPU",
                               "sockets",
                               "NUMA nodes",
                               "cores",
                               "hardware threads",
                               "core kinds",
                               "caches",
                               "free memory",
                               "CPU quota",
                               "governor",
                               "load",
                               "default threads",
                               "kernels",
                               "compiler",
                               "flags",
                               "workload",
                               "kernel",
                               "signature",
                               "placement",
                               "baseline",
                               "threads",
                               "      4  samples"};
  const Run run = shell("echo; " SCRIPTED "--details");
  cr_expect_null(strstr(shell(SCRIPTED).out, "busy@CPU"));
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
    char line[40];
    snprintf(line, sizeof line, "\n%s  ", lines[i]);
    expect_saying(run, 0, line);
  }
  expect_saying(run, 0, "samples   3.000 2.500 2.000\n         busy@CPU");
}

Test(bench, a_report_has_its_date_and_system_and_a_picture_its_machine_and_warnings) {
  json_t *report =
      output_json(shell("NQUEENS_HOST=rack7 " SCRIPTED "--label May --format json -o a.svg"));
  cr_expect(json_is_true(json_object_get(report, "complete")));
  expect_output(shell("test '%s' = \"$(uname -sr)\"", text_at(report, "system")), "");
  expect_output(shell("date -ud %s +%%FT%%TZ | tr -d '\\n'", text_at(report, "date")),
                text_at(report, "date"));
  const Run picture = shell("cat a.svg");
  expect_saying(picture, 0, "May: warning: noise: the samples of the team of 4");
  expect_output(shell("grep -c '>May: rack7, %.8s.* cores; [a-z0-9]* kernel, .*; n = 10<' a.svg",
                      text_at(context_of(report), "cpu_model")),
                "1\n");
}

Test(bench, an_interrupted_study_keeps_its_samples_but_is_no_baseline) {
  expect_saying(shell("SIGNAL_AT=5 " SCRIPTED "-o a.json -o a.csv"), 128 + SIGINT,
                "incomplete        the study was");
  json_t *report = output_json(shell("cat a.json"));
  cr_expect(json_is_false(json_object_get(report, "complete")));
  cr_expect_eq(number_at(result_of(report, 0), "median_seconds"), 8.5);
  cr_expect_eq(json_array_size(json_object_get(result_of(report, 1), "samples")), 1);
  expect_refusal(shell("nqueens bench --baseline a.json"), 2, "incomplete");
  expect_refusal(shell("nqueens bench --baseline a.csv"), 2, "incomplete");
  expect_saying(shell("nqueens plot a.csv && cat scaling.svg"), 0, "was interrupted");
  report = output_json(shell("SIGNAL_AT=3 " SCRIPTED "--format json"));
  cr_expect_eq(json_array_size(json_object_get(report, "results")), 1);
}

Test(bench, weak_scaling_gives_each_thread_a_board) {
  json_t *report =
      output_json(shell("TIMES='1 4 5' stand_in bench 10 -t 2,8 --repeat 1 --weak --format json"));
  cr_expect_eq(number_at(result_of(report, 1), "speedup"), 3.2);
  cr_expect_eq(number_at(result_of(report, 1), "efficiency"), 0.8);
  cr_expect_eq(number_at(context_of(report), "baseline_threads"), 2);
}

Test(bench, the_teams_are_those_listed_or_follow_the_machine) {
  expect_output(shell("nqueens bench 8 -t 8,2..4,3 --repeat 1 --format csv | cut -d, -f9 | xargs"),
                "threads_asked 2 3 4 8\n");
  if (number_at(output_json(shell("nqueens info --format json")), "cpu_quota") > 0)
    cr_skip_test("a CPU quota shortens the sweep");
  expect_output(
      shell(TWO_SOCKETS "nqueens bench 8 --repeat 1 --format csv | cut -d, -f7,9 | xargs"),
      "bind,threads_asked spread,1 spread,2 spread,3 spread,4 spread,6 spread,12\n");
  expect_output(shell("HWLOC_SYNTHETIC='pack:2 numa:4 l3:2 core:12 pu:2' RECITE=1 stand_in bench 8 "
                      "--repeat 1 --format csv | tail -n +2 | cut -d, -f9 | xargs"),
                "1 2 4 8 12 16 24 32 64 96 128 192 384\n");
}

Test(bench, it_marks_where_a_socket_and_smt_siblings_come_in) {
  const char *marks = "sed -n 's/^ *\\([0-9]*\\) .*  \\[/\\1 [/p'";
  expect_output(shell(TWO_SOCKETS "nqueens bench 8 -t 1..8 --repeat 1 --bind spread | %s", marks),
                "2 [2 sockets]\n7 [SMT siblings]\n");
  expect_output(shell(TWO_SOCKETS "nqueens bench 8 -t 1..8 --repeat 1 --bind compact | %s", marks),
                "4 [2 sockets]\n7 [SMT siblings]\n");
}

Test(bench, it_warns_of_what_spoils_a_measurement) {
  expect_saying(shell(SCRIPTED), 0, "team of 4 spread by 40.0%");
  expect_saying(shell("TIMES='1 0.1' stand_in bench 10 -t 1 --repeat 1"), 0, "such as 12");
  expect_saying(shell(TWO_SOCKETS "nqueens bench 8 -t 13"), 0, "oversubscribes");
  const Run small = shell("OMP_THREAD_LIMIT=2 nqueens bench 8 -t 1,3 --format json");
  cr_expect_not_null(strstr(small.out, "a team of 2 ran in place of 3"));
  cr_expect_eq(number_at(result_of(output_json(small), 1), "threads"), 2);
  const Run steady = shell("TIMES='2 2 2 2' stand_in bench 10 -t 1");
  expect_saying(steady, 0, "will take about 6.0 s");
  cr_expect(!strstr(steady.err, "noise") && !strstr(steady.err, "larger size"));
}

Test(bench, a_wrong_count_fails_it_and_leaves_no_report) {
  const char *const faults[] = {"WRONG_N=10", "WRONG_N=11 WRONG_TEAM=2"}; // warming up, then timed
  for (size_t i = 0; i < 4; i++) {
    const Run run = shell("%s stand_in bench 11 -t 1..3 %s", faults[i % 2], i < 2 ? "" : "--weak");
    expect_saying(run, 1, "WRONG COUNT");
    cr_expect_str_empty(run.out);
  }
}

Test(bench, refusals) {
  const char *const cases[][2] = {
      {"8 -t 0", "from 1 to 4096"}, {"8 -t 1,,2", "'1,,2'"},
      {"8 -t 1,", "'1,'"},          {"8 -t 4..2", "'4..2'"},
      {"8 -t 1..4097", "1..4097"},  {"8 -t 2x", "'2x'"},
      {"8 --repeat 0", "from 1"},   {"8..9", "'8..9'"},
      {"33", "from 0 to 32"},       {"8 9", "one size"},
      {"--unique", "no option"},    {"8 --min-time 1s", "give one of them"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal(shell("nqueens bench %s", cases[i][0]), 2, cases[i][1]);
  expect_saying(shell("nqueens bench 8 -t 1 > /dev/full"), 3, "cannot write");
}
