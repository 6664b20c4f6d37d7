// Each check of a total, with a forged file that fails it.
#include "support/blocked_boards.h"
#include "support/checkpoints.h"

// The verdicts in a run's JSON, such as "published+ mod8-".
static const char *verdicts_of(Run run) {
  static char verdicts[200];
  const json_t *checks = json_object_get(output_json(run), "checks"), *check = NULL;
  cr_assert(json_is_array(checks), "%s\n%s%s", run.command, run.out, run.err);
  size_t at = 0;
  *verdicts = '\0';
  json_array_foreach(checks, at, check) {
    snprintf(verdicts + strlen(verdicts), 32, "%s%s%c", at ? " " : "", text_at(check, "name"),
             json_is_true(json_object_get(check, "passed")) ? '+' : '-');
  }
  return verdicts;
}

// Both merge and a count on the finished file give these verdicts, and still print the total.
static void expect_verdicts(const char *words, const char *forgery, const char *verdicts) {
  expect_output(shell("rm -f c; nqueens %s --checkpoint c > /dev/null", words), "");
  forge("c", forgery, "forged");
  const Run runs[] = {shell("nqueens merge forged --format json"),
                      shell("nqueens %s --checkpoint forged --format json", words)};
  for (size_t i = 0; i < 2; i++) {
    cr_expect_str_eq(verdicts_of(runs[i]), verdicts, "%s: %s", words, verdicts_of(runs[i]));
    cr_expect_eq(runs[i].code, strchr(verdicts, '-') != NULL, "%s", runs[i].command);
    cr_expect_not_null(json_object_get(output_json(runs[i]), "count"));
  }
}

Test(checks, a_sound_total_passes_all_that_apply) {
  expect_verdicts("1", "", "published+");
  expect_verdicts("9", "", "published+ mod8+");
  expect_verdicts("12 --unique", "", "published+ published_Q+ published_P+ published_R+ mod8+");
  expect_verdicts("12 --sequence A260319", "", "published+ published_P+ published_R+");
  expect_verdicts("13 --sequence A059963", "", "mirror+ sum+ mod8+");
  expect_verdicts("8 --sequence A319284", "", "published+ last_level+ mod8+");
  expect_verdicts("11 --sequence A051906", "", "published+");
  expect_verdicts("8 --place 1,1", "", "bound+");
  expect_verdicts("9 --sequence A225740", "", "published+ bound+");
  expect_saying(shell("nqueens 8 --time"), 0, "checks passed: published, mod8\n");
  cr_expect_null(strstr(shell("nqueens 8 --shard 1/2 --checkpoint s --format json").out, "checks"));
}

Test(checks, divisibility_catches_one_solution_too_many_but_not_eight) {
  expect_verdicts("9", "s/^unit 0 6 /unit 0 7 /", "published- mod8-");
  expect_verdicts("9", "s/^unit 0 6 /unit 0 14 /", "published- mod8+");
}

// Q is 2 too low and P 2 too high, which leaves the formula's result as it was.
Test(checks, errors_in_two_parts_that_cancel_are_caught) {
  expect_verdicts("9 --unique", "s/^unit 0 6 /unit 0 4 /; s/^unit 28 16 /unit 28 18 /",
                  "published+ published_Q- published_P- published_R+ mod8-");
}

Test(checks, a_row_must_be_its_own_mirror_image_and_sum_to_the_total) {
  expect_verdicts("13 --sequence A059963", "s/^unit 0 155,0,/unit 0 154,1,/", "mirror- sum+ mod8+");
  expect_verdicts("13 --sequence A059963", "s/^unit 0 155,(.*),155 /unit 0 159,\\1,159 /",
                  "mirror+ sum- mod8+");
  expect_verdicts("13 --sequence A319284", "s/^(unit 0 [0-9,]*,)([0-9]+) /\\11000\\2 /",
                  "last_level- mod8+");
}

// The textbook engine has a unit for each column, so a whole file is quickly made up.
static Run merge_made_up(int n, const char *words, const char *total) {
  expect_output(
      shell("rm -f c; nqueens %d %s --engine backtrack --checkpoint c --time-limit 0.001; "
            "echo unit 0 %s 1 1.000000 crc >> c; seq -f 'unit %%g 0 1 1.000000 crc' 1 %d >> c",
            n, words, total, n - 1),
      "");
  forge("c", "", "forged");
  return shell("nqueens merge forged --format json");
}

Test(checks, the_estimate_passes_a_true_total) {
  const Run run = merge_made_up(27, "", "234907967154122528");
  cr_expect_str_eq(verdicts_of(run), "published+ mod8+ estimate+");
  expect_saying(run, 0, "checks passed: published, mod8, estimate\n");
}

// P(30) is divisible by 8 and R(30) is 0. The true Q(30) is near 3.368e20, so this is 3% off.
Test(checks, the_estimate_fails_a_total_that_nobody_has_published) {
  const Run run = merge_made_up(30, "", "347000000000000000000");
  cr_expect_str_eq(verdicts_of(run), "mod8+ estimate-");
  expect_saying(run, 1, "WRONG COUNT: Q = 347000000000000000000 is not within");
}

Test(checks, a_constrained_total_cannot_pass_the_empty_boards) {
  expect_verdicts("15 --place 1,1", "s/^unit 0 [0-9]+ /unit 0 1000000000000000000 /", "bound-");
}

// The row sets' own file, with the whole total in its first unit, which spoils the classes.
static Run merge_blocked_22(const char *total) {
  expect_output(shell("rm -f c; nqueens 22 --block 3,4 --checkpoint c --time-limit 0.001; "
                      "units=$(head -1 c | sed -E 's#.*/([0-9]+) .*#\\1#'); sed -i '/^unit /d' c; "
                      "echo unit 0 %s 1 1.000000 crc >> c; "
                      "seq -f 'unit %%g 0 1 1.000000 crc' 1 $((units - 1)) >> c",
                      total),
                "");
  forge("c", "", "forged");
  return shell("nqueens merge forged --format json");
}

// Q(22) less the 113351295536 solutions with a queen on that square is 2577657406108.
Test(checks, a_long_constrained_count_is_held_against_probes) {
  cr_expect_str_eq(verdicts_of(merge_blocked_22("2448774535803")), "bound+ estimate- classes-");
  const Run run = merge_made_up(22, "--block 3,4", "2577657406108");
  cr_expect_str_eq(verdicts_of(run), "bound+ estimate+");
  cr_expect_eq(run.code, 0);
}

Test(checks, a_precision_applies_to_a_constrained_board_and_its_classes) {
  const Run run =
      shell("nqueens 12 --place 5,3 --engine checkerboard --checkpoint c > /dev/null && "
            "nqueens merge c --precision 2.5 --format json");
  cr_expect_str_eq(verdicts_of(run), "bound+ estimate+ classes+");
}

Test(checks, a_precision_that_no_probes_can_give_is_an_incomplete_check) {
  save_board(one_colour_board(17, 11));
  const char *const questions[] = {"--board board", "7 --sequence A051906"};
  for (size_t i = 0; i < 2; i++) {
    const Run count = shell("rm -f c; nqueens %s --checkpoint c", questions[i]);
    expect_output(shell("nqueens merge c"), count.out);
    const Run run = shell("nqueens merge c --precision 1");
    expect_saying(run, 4, i ? "no probes apply" : "too few probes reach a solution");
    cr_expect_str_eq(run.out, count.out);
  }
}

// The subtotals of n = 18 are counted, and then some solutions move from class 10 to class 12.
Test(checks, a_class_that_is_off_is_named_though_the_total_is_right) {
  nq_result result = NQ_INIT(nq_result);
  cr_assert_eq(nq_count(&(nq_options){.n = 18}, &result, NULL), NQ_OK);
  nq_error error;
  cr_expect_eq(nq_check_total(&result, &(nq_options){.precision = 0.01}, NULL, &error), NQ_OK);
  const uint64_t moved = result.classes[12].subtotal.low / 10;
  result.classes[10].subtotal.low -= moved;
  result.classes[12].subtotal.low += moved;
  cr_expect_eq(nq_check_total(&result, NULL, NULL, &error), NQ_OK);
  cr_expect_eq(nq_check_total(&result, &(nq_options){.precision = 0.01}, NULL, &error),
               NQ_MISMATCH);
  cr_expect_not_null(strstr(error.message, "class 12 = "), "%s", error.message);
  cr_expect_eq(nq_check_total(&result, &(nq_options){.precision = 2}, NULL, &error), NQ_INVALID);
}

Test(checks, a_precision_gives_the_same_verdicts_on_any_team) {
  expect_output(shell("nqueens 16 --checkpoint c"), "14772512\n");
  const Run one = shell("nqueens merge c --precision 1 -t 1 --format json");
  const Run three = shell("nqueens merge c --precision 1%% -t 3 --format json");
  cr_expect_str_eq(verdicts_of(one), "published+ mod8+ estimate+ classes+");
  cr_expect(json_equal(json_object_get(output_json(one), "checks"),
                       json_object_get(output_json(three), "checks")));
  expect_saying(shell("nqueens merge c --precision 0.01 --time-limit 0.05s"), 4, "stopped short");
  expect_refusal(shell("nqueens merge c --precision 0"), 2, "bad --precision");
}

Test(checks, only_a_finished_result_can_be_checked) {
  nq_result result = NQ_INIT(nq_result);
  cr_expect_eq(nq_check_total(&result, NULL, NULL, NULL), NQ_INVALID);
  cr_assert_eq(nq_count(&QUESTIONS[0].options, &result, NULL), NQ_OK);
  cr_expect_eq(nq_check_total(&result, NULL, NULL, NULL), NQ_OK);
  result.values[0].low++;
  nq_error error;
  cr_expect_eq(nq_check_total(&result, NULL, NULL, &error), NQ_MISMATCH);
  cr_expect_not_null(strstr(error.message, "came out as 353"));
}

Test(checks, json_has_a_formulas_parts_and_both_formats_mark_a_constrained_board) {
  expect_saying(shell("nqueens 8 --unique --format json"), 0,
                "\"constrained\": false, \"parts\": {\"Q\": \"92\", \"P\": \"4\", \"R\": \"0\"}");
  cr_expect_null(strstr(shell("nqueens 8 --format json").out, "parts"));
  expect_saying(shell("nqueens 8 --place 1,1 --format json"), 0, "\"constrained\": true");
  expect_output(
      shell("(nqueens 8 --place 1,1 --format csv; nqueens 8 --format csv) | sed 's/.*,//'"),
      "constrained\ntrue\nconstrained\nfalse\n");
}
