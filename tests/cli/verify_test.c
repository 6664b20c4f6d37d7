#include "support/shell.h"

#include "nqueens.h"

#include <stdio.h>

Test(verify, prints_a_line_a_value) {
  expect_output(shell("nqueens verify 7..8 --kernel scalar | awk '{$5 = \"\"; print}'"),
                "sequence n engine kernel  status value\n"
                "A000170 7 bitmask scalar  ok 40\n"
                "A000170 8 bitmask scalar  ok 92\n");
  expect_output(shell("nqueens verify 8 --unique --format csv | cut -d, -f1-6"),
                "sequence,n,status,count,expected,engine\nA002562,8,ok,12,12,bitmask\n");
  expect_output(shell("nqueens verify 7..8 --format bfile"), "7 40\n8 92\n");
  json_t *line = output_json(shell("nqueens verify 8 --engine backtrack -t 3 --format json"));
  cr_expect_str_eq(text_at(line, "status"), "ok");
  cr_expect_str_eq(text_at(line, "count"), "92");
  cr_expect_str_eq(text_at(line, "expected"), "92");
  cr_expect_str_eq(text_at(line, "engine"), "backtrack");
  cr_expect_eq(number_at(line, "threads"), 3);
}

Test(verify, every_sequence_matches_the_table) {
  Run run = shell("nqueens verify 0..16 --sequence all");
  expect_saying(run, 0, "187 compared, 0 different");
  expect_saying(run, 0, "skipping n = 0: A002562 starts at n = 1");
  expect_saying(run, 0, "skipping A059963 from n = 13");
  expect_saying(shell("nqueens verify 17..22 --sequence A260319"), 0, "6 compared, 0 different");
  expect_saying(shell("nqueens verify 17..32 --sequence A260318"), 0, "16 compared, 0 different");
}

Test(verify, the_triangles_match_on_every_kernel) {
  expect_saying(shell("nqueens verify --sequence A059963"), 0, "ok         4 8 16 18 18 16 8 4\n");
  expect_saying(shell("nqueens verify --sequence A319284"), 0, "1 8 42 140 344 568 550 312 92\n");
}

Test(verify, with_all_sequences_an_engine_is_used_where_it_applies) {
  expect_output(shell("nqueens verify 6 --sequence all --engine backtrack --format csv | "
                      "grep backtrack | cut -d, -f1"),
                "A000170\nA002562\nA260320\nA225740\n");
  expect_refusal(shell("nqueens verify 6 --sequence A032522 --engine backtrack"), 2,
                 "cannot count");
}

Test(verify, with_no_arguments_it_covers_every_sequence_engine_and_kernel) {
  const Run run = shell("RECITE=1 stand_in verify --format csv | grep ',8,ok' | cut -d, -f1,6,7");
  for (nq_sequence sequence = NQ_SEQUENCE_ALL; nq_sequence_name(sequence); sequence++)
    expect_saying(run, 0, nq_sequence_name(sequence));
  for (nq_engine engine = NQ_ENGINE_BITMASK; nq_engine_name(engine); engine++)
    expect_saying(run, 0, nq_engine_name(engine));
  const char *const on_kernels[] = {"A000170,bitmask", "A000170,checkerboard", "A059963,auto",
                                    "A319284,auto"};
  for (nq_kernel kernel = NQ_KERNEL_SCALAR; nq_kernel_name(kernel); kernel++) {
    for (int i = 0; i < 4; i++) {
      char line[64];
      snprintf(line, sizeof line, "%s,%s\n", on_kernels[i], nq_kernel_name(kernel));
      cr_expect_eq(strstr(run.out, line) != NULL, nq_kernel_available(kernel) != 0, "%s", line);
    }
  }
}

Test(verify, a_wrong_count_fails_it_and_both_values_are_shown) {
  Run run = shell("WRONG_N=8 stand_in verify 7..9");
  expect_saying(run, 1, "mismatch   93, expected 92\n");
  expect_saying(run, 1, "ok         352\n");
  expect_saying(run, 1, "3 compared, 1 different");
  expect_saying(shell("WRONG_N=4 stand_in verify 4 --sequence A059963 --format json"), 1,
                "\"expected\": [\"0\", \"1\", \"1\", \"0\"]");
  expect_saying(shell("WRONG_N=8 stand_in verify 8 --format bfile"), 1, "came out as 93, but");
  expect_saying(shell("WRONG_N=12 RECITE=1 stand_in verify"), 1, "MISMATCH: A319284");
  run = shell("FAILING_N=8 stand_in verify 7..9");
  expect_saying(run, 1, "failed its check");
  expect_saying(run, 1, "3 compared, 1 different");
}

Test(verify, count_prints_a_wrong_count_and_fails) {
  Run run = shell("WRONG_N=8 stand_in 7..9");
  cr_expect_str_eq(run.out, "7 40\n8 93\n9 352\n");
  expect_saying(run, 1, "WRONG COUNT: A000170 for n = 8 came out as 93");
}

Test(verify, a_self_published_value_only_warns) {
  Run run = shell("WRONG_N=29 WRONG_BY_8=1 RECITE=1 stand_in 29");
  cr_expect_str_eq(run.out, "28898919943828158336\n");
  expect_saying(run, 0, "warning");
  run = shell("WRONG_N=28 RECITE=1 stand_in verify 28");
  expect_saying(run, 0, "disputed");
  expect_saying(run, 0, "(self-published)");
  expect_saying(shell("WRONG_N=27 RECITE=1 stand_in verify 27"), 1, "mismatch");
}

Test(verify, it_never_passes_without_comparing) {
  expect_saying(shell("nqueens verify 30"), 4, "unchecked");
  expect_saying(shell("nqueens verify 12..13 --sequence A059963"), 4, "1 compared");
  expect_saying(shell("WRONG_N=12 stand_in verify 12..13 --sequence A059963"), 1, "unchecked");
  expect_saying(shell("echo '30 1' | nqueens verify --against -"), 4, "give a range");
  expect_refusal(shell("nqueens verify 26 --engine bitmask --time-limit 0.1s"), 4, "time limit");
  cr_expect_null(json_object_get(output_json(shell("nqueens verify 30 --format json")), "count"));
}

Test(verify, refusals) {
  expect_refusal(shell("nqueens verify 0 --unique"), 2, "starts at n = 1");
  expect_refusal(shell("nqueens verify 33"), 2, "from 0 to 32");
  expect_refusal(shell("nqueens verify --sequence all --against b.txt"), 2, "one sequence");
  expect_refusal(shell("nqueens verify 4..8 > /dev/full"), 3, "cannot write");
}

Test(verify, count_keeps_to_each_sequences_offset) {
  Run run = shell("nqueens 0..4 --unique");
  expect_output(run, "1 1\n2 0\n3 0\n4 1\n");
  expect_saying(run, 0, "skipping n = 0");
  expect_refusal(shell("nqueens 0 --sequence A032522"), 2, "starts at n = 1");
  expect_output(shell("nqueens 0..1 --sequence A033148"), "0 1\n1 1\n");
}
