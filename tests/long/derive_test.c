// merge --unique and --sequence. The values are from the OEIS.
#include "support/checkpoints.h"

Test(derive, other_sequences_follow_from_finished_files) {
  expect_output(shell("exec > /dev/null; nqueens 12 --checkpoint all; nqueens 12 --unique "
                      "--checkpoint unique; nqueens 12 --sequence A059963 --checkpoint row; "
                      "nqueens 12 --sequence A319284 --checkpoint levels; "
                      "nqueens 12 --sequence A032522 --checkpoint half"),
                "");
  const char *const cases[][2] = {
      {"all --unique", "1787\n"},
      {"all --sequence A260320", "1765\n"},
      {"all --sequence A000170", "14200\n"},
      {"unique --sequence A000170", "14200\n"},
      {"unique --sequence A260318", "4\n"},
      {"unique --sequence A032522", "80\n"},
      {"row --unique", "1787\n"},
      {"levels --sequence A000170", "14200\n"},
      {"half --sequence A260319", "18\n"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_output(shell("nqueens merge %s 2>&1", cases[i][0]), cases[i][1]);
  cr_expect_null(
      strstr(shell("nqueens merge unique --sequence A000170 --format json").out, "parts"));
  expect_refusal(shell("nqueens merge all --sequence A059963"), 2, "does not follow from A000170");
  expect_refusal(shell("nqueens merge all --sequence A051906"), 2, "does not follow from A000170");
}

Test(derive, the_total_in_the_files_is_not_counted_again) {
  expect_output(shell("nqueens 9 --checkpoint c"), "352\n");
  forge("c", "s/^unit 0 6 /unit 0 86 /", "forged");
  const Run run = shell("nqueens merge forged --unique --format json");
  cr_expect_str_eq(text_at(output_json(run), "count"), "56");
  expect_saying(run, 1, "\"parts\": {\"Q\": \"432\", \"P\": \"16\", \"R\": \"0\"}");
}

Test(derive, it_needs_a_finished_count_of_an_empty_board) {
  expect_saying(shell("nqueens 9 --shard 1/2 --checkpoint half; nqueens merge half --unique"), 4,
                "for I = 2\n");
  expect_output(shell("nqueens 8 --place 1,1 --checkpoint placed; nqueens 0 --checkpoint none"),
                "4\n1\n");
  expect_refusal(shell("nqueens merge placed --unique"), 2, "placed queens");
  expect_refusal(shell("nqueens merge none --unique"), 2, "no term for n = 0");
}
