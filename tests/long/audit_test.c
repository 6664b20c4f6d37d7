#include "support/checkpoints.h"

Test(audit, sound_files_pass_and_a_changed_subtotal_with_a_right_crc_is_caught) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    expect_output(shell("rm -f c; nqueens %s -t 1 --checkpoint c", asked->words), asked->answer);
    const Run sound = shell("nqueens audit c --sample all --format json");
    const json_t *report = output_json(sound);
    cr_expect(sound.code == 0 && json_is_true(json_object_get(report, "passed")));
    cr_expect_eq(number_at(report, "recounted"), (double)count_records("c"));
    cr_expect_float_eq(number_at(report, "fraction"), 1, 1e-6);
    // The last unit is in another part than the first, where there are several.
    forge("c", "s/host=[^ ]*/host=faulty/; 4s/^unit [0-9]+ /&1/; $s/^unit [0-9]+ /&1/", "bad");
    const Run run = shell("nqueens audit bad --sample all -t 2");
    expect_saying(run, 1, "unit 1 differs: host faulty recorded ");
    expect_saying(run, 1, "(bad, line 4)");
    expect_saying(run, 1, "differ     2\n");
  }
}

Test(audit, values_that_changed_places_are_caught) {
  expect_saying(shell("nqueens 8 --sequence A059963 --checkpoint c"), 0, "4 8 16");
  forge("c", "s/^(unit [0-9]+) ([1-9]),0,/\\1 0,\\2,/", "swapped");
  expect_saying(shell("nqueens audit swapped --sample all"), 1, "shared out differently");
}

Test(audit, the_printed_seed_repeats_a_sample_of_sixteen) {
  expect_output(shell("nqueens 15 --unit-version 1 --checkpoint c"), "2279184\n");
  const Run run = shell("nqueens audit c --seed 5 --progress");
  expect_saying(run, 0, "seed       5\n");
  expect_saying(run, 0, "recounted  16 of 16 sampled");
  forge("c", "s/^unit [0-9]+ /&1/", "bad"); // so that every sampled unit is named
  expect_output(
      shell("sample() { nqueens audit \"$@\" 2>&1 > report | grep -o 'unit [0-9]* ' | sort; }; "
            "sample bad > first; seed=$(sed -n 's/^seed *//p' report); "
            "(head -2 bad; tail -n +3 bad | tac) > reversed; "
            "sample reversed --seed $seed > again; sample bad --seed 1 > one; "
            "sample bad --seed 2 > two; "
            "cmp first again && ! cmp -s one two && sort -u first | wc -l"),
      "16\n");
  // A larger sample holds the smaller, which was chosen without keeping every record.
  expect_output(
      shell("nqueens audit bad --seed 1 --sample 400 2>&1 | grep -o 'unit [0-9]* ' > all; "
            "! grep -vxFf all one && wc -l < all"),
      "400\n");
}

Test(audit, a_conflict_is_settled_whatever_the_sample) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + 2; asked++) {
    expect_output(shell("rm -f good; nqueens %s --checkpoint good", asked->words), asked->answer);
    forge("good", "s/host=[^ ]*/host=faulty/; s/^unit 7 /&1/", "bad");
    for (int i = 0; i < 2; i++) {
      const Run run = shell("nqueens audit %s --sample 1", i ? "good bad" : "bad good");
      expect_saying(run, 1, "unit 7 differs: host faulty");
      cr_expect_null(strstr(run.err, "(good,"));
    }
    expect_saying(shell("nqueens audit <(cat bad) good"), 1, "unit 7 differs: the recount gives");
    expect_saying(shell("nqueens audit bad good --drop-host faulty"), 0, "differ     0");
  }
}

Test(audit, an_audit_that_did_not_finish_does_not_pass) {
  expect_output(shell("nqueens 12 --checkpoint c"), "14200\n");
  const Run run = shell("TICK=200 faulty_system audit c -t 1 --time-limit 1 --format json");
  const json_t *report = output_json(run);
  cr_expect(run.code == 4 && json_is_false(json_object_get(report, "passed")));
  cr_expect(number_at(report, "recounted") > 0 && number_at(report, "recounted") < 16);
  expect_saying(shell("TICK=200 faulty_system audit c -t 1 --progress"), 0, "elapsed");
  expect_saying(shell("head -2 c > none; nqueens audit none"), 4, "no finished unit");
  expect_refusal(shell("nqueens audit c --sample 0"), 2, "bad --sample");
}
