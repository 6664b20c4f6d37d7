// The sequences that have engines or units of their own, through every command that takes them.
#include "support/shell.h"

#include <math.h>
#include <stdlib.h>

// The terms are the OEIS's.
static const struct {
  const char *words, *term;
} ASKED[] = {
    {"17 --sequence A051906", "140692\n"},
    {"12 --sequence A051906", "0\n"},
    {"13 --sequence A051223", "1876\n"},
    {"14 --sequence A225740", "11524\n"},
    {"13 --sequence A225740 --engine checkerboard", "2080\n"},
    {"14 --sequence A225740 --engine checkerboard", "11524\n"},
    {"10 --sequence A059963 --engine checkerboard", "64 48 65 93 92 92 93 65 48 64\n"},
    {"11 --sequence A059963 --engine checkerboard", "96 219 209 295 346 350 346 295 209 219 96\n"},
    {"40 --sequence A033148", "77184000\n"},
    {"37 --sequence A260318", "4325376\n"}};

Test(sequences, shards_merge_resume_and_pass_an_audit) {
  for (size_t i = 0; i < sizeof ASKED / sizeof *ASKED; i++) {
    expect_output(shell("rm -f a b; nqueens %s --shard 1/2 --checkpoint a > /dev/null && "
                        "nqueens %s --shard 2/2 --checkpoint b > /dev/null && nqueens merge a b",
                        ASKED[i].words, ASKED[i].words),
                  ASKED[i].term);
    expect_output(shell("nqueens %s --checkpoint a", ASKED[i].words), ASKED[i].term);
    if (*ASKED[i].term != '0')
      expect_output(shell("nqueens audit a --sample 8 > /dev/null"), "");
  }
}

Test(sequences, each_has_a_name_beside_its_number_and_the_help_says_what_it_counts) {
  const char *const pairs[][2] = {
      {"all", "A000170"},          {"unique", "A002562"},       {"half-turn", "A032522"},
      {"quarter-turn", "A033148"}, {"classes-of-2", "A260318"}, {"classes-of-4", "A260319"},
      {"classes-of-8", "A260320"}, {"first-column", "A059963"}, {"tree-levels", "A319284"},
      {"torus", "A051906"},        {"superqueens", "A051223"},  {"off-diagonals", "A225740"}};
  for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
    const Run run =
        shell("nqueens 5 -t 1 --sequence %s --sequence %s --format json", pairs[i][0], pairs[i][1]);
    cr_expect_str_eq(text_at(output_json(run), "sequence"), pairs[i][1]);
    expect_output(
        shell("nqueens count --help | grep -cE '^ +%s +%s  [A-Z]'", pairs[i][0], pairs[i][1]),
        "1\n");
  }
  expect_output(shell("nqueens 8 --unique --sequence Unique"), "12\n");
  expect_saying(shell("nqueens verify 5 --sequence all"), 0, "12 compared");
  expect_saying(shell("nqueens verify 5 --sequence A000170"), 0, ": 1 compared");
  expect_refusal(shell("nqueens 8 --sequence knights"), 2, "off-diagonals, A225740");
}

Test(sequences, sizes_that_have_no_solution_need_no_search) {
  expect_output(shell("nqueens 26..28 --sequence A051906"), "26 0\n27 0\n28 0\n");
  expect_output(shell("nqueens 62..63 --sequence A033148"), "62 0\n63 0\n");
}

Test(sequences, verify_goes_past_32) {
  expect_saying(shell("nqueens verify 30..41 --sequence A260318"), 0, "12 compared, 0 different");
  expect_saying(shell("echo '36 5845505' | nqueens verify --sequence A033148 --against -"), 1,
                "5845504");
  expect_saying(shell("nqueens verify 64 --sequence A033148"), 4, "unchecked");
}

// How many samples there is time for depends on the machine, but the first two do not.
Test(sequences, an_estimate_follows_the_rule) {
  const struct {
    const char *words;
    double term;
  } cases[] = {{"14 --sequence A051223", 5180},
               {"14 --sequence A225740", 11524},
               {"23 --sequence A051906", 128850048},
               {"44 --sequence A260318", 630794240}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const json_t *forecast =
        output_json(shell("nqueens estimate %s -t 1 --format json", cases[i].words));
    cr_expect_lt(fabs(log(strtod(text_at(forecast, "count"), NULL) / cases[i].term)), log(3), "%s",
                 cases[i].words);
  }
}

// A mismatch in the self-test would exit with 1.
Test(sequences, a_long_count_passes_its_self_test_and_can_be_stopped) {
  expect_refusal(shell("nqueens 31 --sequence A051906 --time-limit 0.01s"), 4, "time limit");
  expect_refusal(shell("nqueens 24 --sequence A051223 --time-limit 0.01s"), 4, "time limit");
  expect_refusal(shell("nqueens 64 --sequence A033148 --time-limit 0.01s"), 4, "time limit");
}

Test(sequences, refusals) {
  expect_refusal(shell("nqueens 65 --sequence A033148"), 2, "from 0 to 64");
  expect_refusal(shell("nqueens 33 --sequence A260319"), 2, "from 0 to 32");
  expect_refusal(shell("nqueens 0 --sequence A051906"), 2, "starts at n = 1");
  expect_refusal(shell("nqueens 40 --sequence A033148 --place 1,1"), 2, "cannot take placed");
  expect_refusal(shell("nqueens 13 --sequence A051223 --place 1,1"), 2, "cannot take placed");
  expect_refusal(shell("nqueens 13 --sequence A225740 --block 1,2"), 2, "cannot take placed");
  expect_refusal(shell("nqueens 29 --sequence A225740 --engine checkerboard"), 2, "up to n = 28");
  expect_refusal(shell("nqueens 29 --sequence A059963 --engine checkerboard"), 2, "up to n = 28");
  expect_refusal(shell("nqueens 9 --sequence A059963 --engine checkerboard --unit-version 1"), 2,
                 "no version 1");
  expect_refusal(shell("nqueens 13 --sequence A051906 --engine checkerboard"), 2, "cannot count");
  expect_refusal(shell("nqueens 13 --sequence A051223 --engine backtrack"), 2, "cannot count");
}
