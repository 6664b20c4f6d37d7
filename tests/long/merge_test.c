// Shards, and adding them up.
#include "support/checkpoints.h"

enum { MANY_SHARDS = 1000 };

// Counts each shard into a file of its own, and merges them last first.
static void expect_shards_add_up(const Asked *asked, uint32_t shards) {
  make_starts_quick();
  const char *files[MANY_SHARDS];
  nq_options options = asked->options;
  nq_result result = NQ_INIT(nq_result);
  uint64_t units = 0, subtotal = 0;
  options.shards = shards;
  for (options.shard = 1; options.shard <= shards; options.shard++) {
    char name[16];
    snprintf(name, sizeof name, "%u", options.shard);
    options.checkpoint = files[shards - options.shard] = scratch(name);
    remove(options.checkpoint);
    cr_assert(nq_count(&options, &result, NULL) == NQ_OK && !result.complete);
    units += result.units_done;
    subtotal += result.subtotal.low;
  }
  const nq_evidence evidence = {.files = files, .file_count = shards};
  cr_expect_eq(nq_merge(&evidence, NULL, &result, NULL, NULL), NQ_OK);
  cr_expect(has_answer(&result, asked->answer), "%s in %u shards", asked->words, shards);
  cr_expect(units == result.units && subtotal == result.subtotal.low, "the shards overlap");
}

Test(merge, one_or_seven_shards_add_up) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    expect_shards_add_up(asked, 1);
    expect_shards_add_up(asked, 7);
  }
}

// Each of these has more units than shards.
Test(merge, a_thousand_bitmask_shards_add_up) {
  Asked asked = {"16", "14772512\n", QUESTIONS[0].options};
  asked.options.n = 16;
  expect_shards_add_up(&asked, MANY_SHARDS);
}

Test(merge, a_thousand_checkerboard_shards_add_up) {
  Asked asked = {"17", "95815104\n", QUESTIONS[1].options};
  asked.options.n = 17;
  asked.options.kernel = NQ_KERNEL_SCALAR; // which needs no self-test at each start
  expect_shards_add_up(&asked, MANY_SHARDS);
}

Test(merge, shards_without_a_unit_are_finished_shards) {
  expect_shards_add_up(&QUESTIONS[2], 64);
  expect_output(shell("nqueens 4 --shard 1000000/1000000 --checkpoint last"), "partial 0\n");
}

static void make_shards(const char *words, const char *list, int shards) {
  expect_saying(
      shell("for i in %s; do nqueens %s --shard $i/%d --checkpoint $i-of-%d || exit; done", list,
            words, shards, shards),
      0, "partial ");
}

Test(merge, any_order_mix_or_repeat_gives_one_total_and_one_digest) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    expect_output(shell("rm -f *; nqueens %s --checkpoint whole", asked->words), asked->answer);
    make_shards(asked->words, "1 2 3", 3);
    make_shards(asked->words, "2", 2);
    expect_output(shell("nqueens merge 3-of-3 2-of-2 1-of-3 3-of-3 <(cat 2-of-3)"), asked->answer);
    expect_output(shell("cat *-of-* > joined; nqueens %s --checkpoint joined 2>&1", asked->words),
                  asked->answer);
    cr_expect_str_eq(text_at(output_json(shell("nqueens merge *-of-* --format json")), "digest"),
                     text_at(output_json(shell("nqueens merge whole --format json")), "digest"));
  }
}

Test(merge, missing_shards_are_named_and_running_them_completes_the_count) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + 2; asked++) {
    shell("rm -f *");
    make_shards(asked->words, "1 3 7", 7);
    const Run run = shell("nqueens merge *-of-7");
    expect_saying(run, 4, "run --shard I/7 for I = 2,4-6\n");
    expect_saying(run, 4, "% of the work");
    cr_expect_str_empty(run.out);
    const Run json = shell("nqueens merge *-of-7 --format json");
    expect_saying(json, 4, "\"shards\": 7, \"run\": [2, 4, 5, 6]");
    cr_expect_null(json_object_get(output_json(json), "count"));
    make_shards(asked->words, "2 4 5 6", 7);
    expect_output(shell("nqueens merge *-of-7"), asked->answer);
    expect_saying(shell("sed -i '$d' 5-of-7; nqueens merge *-of-7"), 4, "for I = 5\n");
  }
}

// Its own command would add nothing to a finished part.
Test(merge, the_advice_finishes_a_count_whose_other_parts_are_missing) {
  expect_saying(shell("nqueens 12 --part 1/2 --checkpoint a; nqueens merge a"), 4,
                "run the count again without any --part, on one of these checkpoints");
  expect_output(shell("nqueens 12 --checkpoint a"), "14200\n");
  expect_saying(shell("nqueens 12 --shard 1/2 --part 1/2 --checkpoint b; nqueens merge b"), 4,
                "each is to run without any --part");
}

Test(merge, shards_of_different_counts_complete_each_other) {
  make_shards("12", "1", 2);
  make_shards("12", "1 2", 55); // as many as there are units
  expect_output(
      shell("for i in $(nqueens merge * --format json | grep -o '\\[[0-9][0-9, ]*]' | head -1 | "
            "tr -d '[],'); do nqueens 12 --shard $i/55 --checkpoint more; done >&2; "
            "(($(grep -c ^unit more) < 30)) && nqueens merge *"),
      "14200\n");
}

Test(merge, conflicting_subtotals_are_refused_with_both_records) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    expect_output(shell("rm -f *; nqueens %s -t 1 --checkpoint a", asked->words), asked->answer);
    forge("a", "s/host=[^ ]*/host=sound/", "good");
    forge("a", "s/host=[^ ]*/host=faulty/; s/^unit 3 /&1/", "bad");
    const Run run = shell("nqueens merge good bad --output out");
    expect_refusal(run, 1, "conflict: unit 3 ");
    expect_saying(run, 1, "host faulty (bad, line 6)");
    expect_saying(run, 1, "host sound (good, line 6)");
    expect_refusal(shell("nqueens merge <(cat good) bad"), 1, "otherwise by an earlier record");
    expect_refusal(shell("cat good bad > c; nqueens %s --checkpoint c", asked->words), 1,
                   "host sound (c, line 6)");
    expect_output(shell("test ! -e out && nqueens merge bad good --drop-host faulty 2>&1"),
                  asked->answer);
  }
}

Test(merge, the_output_resumes_or_shards_again) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    shell("rm -f *");
    make_shards(asked->words, "1 3", 4);
    const Run first = shell("nqueens merge 1-of-4 3-of-4 1-of-4 --output out --format json");
    cr_expect_eq(first.code, 4);
    cr_expect_eq(count_records("out"), count_records("1-of-4") + count_records("3-of-4"));
    cr_expect_str_eq(shell("nqueens merge out --format json").out, first.out);
    shell("cp out 1-of-2; cp out 2-of-2");
    make_shards(asked->words, "1 2", 2);
    expect_output(shell("nqueens merge ?-of-2"), asked->answer);
    expect_output(shell("nqueens %s --checkpoint out", asked->words), asked->answer);
    cr_expect_eq(count_records("1-of-2") + count_records("2-of-2") - count_records("out"),
                 (long)number_at(output_json(first), "units_done"), "work was done twice");
  }
}

Test(merge, the_output_never_replaces_a_file_or_is_left_half_written) {
  expect_output(shell("nqueens 9 --checkpoint c; cp c before"), "352\n");
  expect_refusal(shell("nqueens merge c --output c"), 2, "never overwritten");
  expect_refusal(shell("BYTES=400 faulty_system merge c --output out"), 3, "No space");
  expect_output(shell("cmp c before && ls -A"), "before\nc\n");
}

Test(merge, json_has_the_hosts_their_seconds_and_a_digest_of_the_subtotals) {
  make_shards("9", "1 2", 2);
  forge("1-of-2", "s/host=[^ ]*/host=b/; s/ [0-9]+[.][0-9]+$/ 1.500000/", "b");
  forge("2-of-2", "s/host=[^ ]*/host=a/; s/ [0-9]+[.][0-9]+$/ 0.250000/", "a");
  const Run run = shell("nqueens merge b a b --format json");
  expect_saying(
      run, 0,
      "\"core_seconds\": 24.5, \"hosts\": [{\"host\": \"a\", \"units\": 14, "
      "\"core_seconds\": 3.5}, {\"host\": \"b\", \"units\": 14, \"core_seconds\": 21.0}]");
  cr_expect_str_eq(text_at(output_json(run), "count"), "352");
  forge("a", "3s/^unit [0-9]+ /&1/", "changed");
  const Run wrong = shell("nqueens merge changed b --format json");
  expect_saying(wrong, 1, "WRONG COUNT");
  cr_expect_str_neq(text_at(output_json(wrong), "digest"), text_at(output_json(run), "digest"));
}

Test(merge, a_dropped_hosts_units_are_counted_again) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + 2; asked++) {
    expect_saying(shell("rm -f *; nqueens %s --shard 1/2 --checkpoint c", asked->words), 0, "part");
    forge("c", "s/host=[^ ]*/host=faulty/; s/^unit [0-9]+ /&9/", "both");
    expect_saying(shell("nqueens %s --shard 2/2 --checkpoint both", asked->words), 0, "partial");
    const Run run = shell("nqueens merge both --drop-host faulty --drop-host fualty --output out");
    expect_saying(run, 4, "for I = 1, on a new checkpoint or the one that --output writes");
    expect_saying(run, 4, "no record is from the host 'fualty'");
    expect_output(shell("! grep faulty out && nqueens %s --checkpoint out", asked->words),
                  asked->answer);
    // Without their run line, the faulty records are dropped all the same.
    expect_saying(shell("sed -i 2d both; nqueens merge both c --drop-host faulty"), 0,
                  "records whose run line is lost are dropped too");
    expect_output(shell("nqueens merge both c --drop-host faulty"), asked->answer);
  }
}

Test(merge, totals_past_64_bits_are_exact) {
  // 28 units of 2^64 - 1 each, and 31 of 10^25 + 1. Neither is the published count.
  const char *const cases[][2] = {{"18446744073709551615", "516508834063867445220"},
                                  {"10000000000000000000000001", "310000000000000000000000031"}};
  for (size_t i = 0; i < 2; i++) {
    char script[100];
    snprintf(script, sizeof script, "s/^(unit [0-9]+) [0-9]+/\\1 %s/", cases[i][0]);
    make_shards(QUESTIONS[i].words, "1 2", 2);
    forge("1-of-2", script, "a");
    forge("2-of-2", script, "b");
    const Run runs[] = {shell("rm -f ?-of-2 out; nqueens merge a b --output out --format json"),
                        shell("nqueens %s --checkpoint out --format json", QUESTIONS[i].words)};
    for (size_t j = 0; j < 2; j++) {
      cr_expect_str_eq(text_at(output_json(runs[j]), "count"), cases[i][1]);
      expect_saying(runs[j], 1, "WRONG COUNT");
    }
  }
}

Test(merge, totals_that_do_not_divide_into_classes_give_no_count) {
  expect_output(shell("nqueens 9 --unique --checkpoint c"), "46\n");
  forge("c", "s/^unit 0 6 /unit 0 7 /", "changed");
  expect_refusal(shell("nqueens merge changed"), 1, "do not divide into classes");
}
