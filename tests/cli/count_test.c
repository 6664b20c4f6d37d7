#include "support/known.h"
#include "support/shell.h"

#include "nqueens.h"

#include <inttypes.h>
#include <signal.h>

static void expect_totals(int last, const char *engine, nq_kernel kernel, int threads) {
  char wanted[1024] = "";
  for (int n = 0; n <= last; n++)
    snprintf(wanted + strlen(wanted), 64, "%d %" PRIu64 "\n", n, KNOWN_TOTALS[n]);
  expect_output(shell("nqueens 0..%d --engine %s --kernel %s -t %d", last, engine,
                      nq_kernel_name(kernel), threads),
                wanted);
}

Test(count, both_engines_match_the_published_totals_on_every_kernel_and_team) {
  const int teams[] = {1, 3, 7, 512};
  for (nq_kernel kernel = NQ_KERNEL_SCALAR; nq_kernel_name(kernel); kernel++) {
    for (int i = 0; i < 4 && nq_kernel_available(kernel); i++) {
      expect_totals(15, "bitmask", kernel, teams[i]);
      expect_totals(i == 1 ? 17 : 15, "checkerboard", kernel, teams[i]);
    }
  }
}

Test(count, the_reference_engines_match_the_published_totals) {
  expect_totals(11, "backtrack", NQ_KERNEL_AUTO, 2);
  expect_totals(11, "permutation", NQ_KERNEL_AUTO, 2);
}

Test(count, options_go_anywhere_in_either_form) {
  expect_output(shell("nqueens 8"), "92\n");
  expect_output(shell("nqueens --threads=2 count --bind compact 8 -t1"), "92\n");
  expect_output(shell("nqueens 8..8"), "8 92\n");
  expect_output(shell("nqueens 8 --format bfile"), "8 92\n");
  expect_saying(shell("nqueens 8 --time -t 3"), 0, "3 threads");
}

Test(count, json_has_the_count_as_a_string_and_the_team_that_ran) {
  json_t *result = output_json(shell("OMP_THREAD_LIMIT=2 nqueens 9 -t 5 --format json"));
  cr_expect_str_eq(text_at(result, "count"), "352");
  cr_expect_str_eq(text_at(result, "engine"), "bitmask");
  cr_expect_eq(number_at(result, "n"), 9);
  cr_expect_eq(number_at(result, "threads"), 2);
  cr_expect_eq(number_at(result, "units"), 28);
  cr_expect_geq(number_at(result, "seconds"), 0);
  cr_expect_str_eq(text_at(output_json(shell("nqueens 16 --format json")), "engine"),
                   "checkerboard");
}

Test(count, csv_has_one_header) {
  expect_output(shell("nqueens 4..5 --format csv | cut -d, -f1-3"),
                "n,count,sequence\n4,2,A000170\n5,10,A000170\n");
}

Test(count, bad_input_gets_one_line_that_names_it) {
  const char *const cases[][2] = {
      {"", "give a size"},
      {"8x", "'8x'"},
      {"8.5", "'8.5'"},
      {"1e3", "'1e3'"},
      {"-1", "bad size '-1'"},
      {"''", "bad size ''"},
      {"33", "from 0 to 32"},
      {"18446744073709551624", "from 0 to 32"},
      {"9..8", "rising range"},
      {"8..", "'8..'"},
      {"8 12", "8..12"},
      {"8 40", "unexpected argument '40'"},
      {"cuont 8", "'cuont'"},
      {"$'8\\n9'", "'8?9'"},
      {"8 --threads 0", "from 1 to 4096"},
      {"8 -t 4097", "'4097'"},
      {"8 --threads", "needs a value"},
      {"8 --thr 2", "unknown option '--thr'"},
      {"8 -x", "unknown option '-x'"},
      {"8 --time=1", "takes no value"},
      {"8 --engine fast", "auto, bitmask, checkerboard"},
      {"8 --format xml", "text, json, csv, bfile"},
      {"8 --memory 5", "512M"},
      {"8 --time-limit 1e3", "90s"},
      {"8 --time-limit 0", "above 0"},
      {"8 --limit 3", "count has no option --limit"},
      {"8 --checkpoint ''", "give a FILE"},
      {"8 --unique --sequence A000170", "second sequence"},
      {"info 8", "takes only options"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal(shell("nqueens %s", cases[i][0]), 2, cases[i][1]);
  expect_refusal(
      shell("nqueens 8 --kernel %s", nq_kernel_available(NQ_KERNEL_NEON) ? "avx2" : "neon"), 2,
      "cannot run");
}

Test(count, a_failed_write_is_exit_code_3) {
  expect_refusal(shell("nqueens 8 > /dev/full"), 3, "cannot write");
  expect_refusal(shell("nqueens 1..8 --format json > /dev/full"), 3, "cannot write");
  expect_refusal(shell("nqueens --help > /dev/full"), 3, "cannot write");
}

// No machine has room for these stacks.
Test(count, a_thread_that_cannot_start_is_a_failure_of_the_system) {
  const Run run = shell("ulimit -c 0; OMP_STACKSIZE=1000G nqueens 8 -t 4096");
  cr_expect_str_empty(run.out);
  expect_saying(run, 3, "fewer --threads");
}

Test(count, a_time_limit_leaves_no_bare_number) {
  expect_refusal(shell("nqueens 24 --time-limit 0.1s"), 4, "time limit");
  Run run = shell("nqueens 30 --engine bitmask --time-limit 0.1s --format json");
  cr_expect_eq(run.code, 4);
  json_t *result = output_json(run);
  cr_expect(json_is_false(json_object_get(result, "complete")));
  cr_expect_null(json_object_get(result, "count"));
  cr_expect_str_eq(text_at(result, "subtotal"), "0");
}

Test(count, progress_gives_percent_and_time_left) {
  Run run = shell("nqueens 22 --progress --time-limit 1s");
  expect_saying(run, 4, "elapsed");
  expect_saying(run, 4, "left");
}

// The first line of progress shows that the handler is there, and only the handler says this.
Test(count, a_signal_ends_it_by_that_signal, .timeout = 60) {
  expect_saying(shell("set -m; nqueens 30 --engine bitmask --checkpoint c --progress 2> log & "
                      "until grep -qs elapsed log; do sleep 0.01; done; "
                      "kill -INT $!; wait $!; code=$?; cat log; exit $code"),
                128 + SIGINT, "interrupted: n = 30 is");
}

Test(count, the_default_team_follows_the_environment) {
  const struct {
    const char *prefix;
    int threads;
  } cases[] = {{"OMP_NUM_THREADS=3", 3},
               {"OMP_NUM_THREADS=5,2", 5},
               {"taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')", 1}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    cr_expect_eq(
        number_at(output_json(shell("%s nqueens 8 --format json", cases[i].prefix)), "threads"),
        cases[i].threads, "%s", cases[i].prefix);
  }
  const double usual =
      number_at(output_json(shell("nqueens info --format json")), "default_threads");
  const char *const harmless[] = {"OMP_PROC_BIND=true", "OMP_PLACES=cores", "OMP_NUM_THREADS=abc"};
  for (size_t i = 0; i < 3; i++)
    cr_expect_eq(number_at(output_json(shell("%s nqueens info --format json", harmless[i])),
                           "default_threads"),
                 usual, "%s", harmless[i]);
}

Test(count, info_sees_a_synthetic_machine) {
  json_t *machine = output_json(
      shell("HWLOC_SYNTHETIC='pack:2 numa:4 l3:4 core:8 pu:2' nqueens info --format json"));
  cr_expect_eq(number_at(machine, "cores"), 256);
  cr_expect_eq(number_at(machine, "hardware_threads"), 512);
  cr_expect_eq(number_at(machine, "numa_nodes"), 8);
  cr_expect_str_eq(json_string_value(json_array_get(json_object_get(machine, "kernels"), 0)),
                   "scalar");
}
