// A count that is shared out across sites: parts, skipped files, names of hosts, and merge's
// advice.
#include "support/checkpoints.h"

#include <stdlib.h>

// Runs what merge advises, each shard on a new file that skips the others.
static void follow_advice(const char *words) {
  const json_t *advice =
      json_object_get(output_json(shell("nqueens merge *.txt --format json")), "advice");
  const json_t *shard = NULL;
  size_t at = 0;
  json_array_foreach(json_object_get(advice, "run"), at, shard) {
    expect_saying(shell("skips=$(printf -- '--skip %%s ' *.txt); "
                        "nqueens %s --shard %d/%.0f $skips --checkpoint late-%zu.txt",
                        words, (int)json_integer_value(shard), number_at(advice, "shards"), at),
                  0, "partial");
  }
}

static long records_in_all(void) {
  return strtol(shell("cat *.txt lost | grep -c '^unit '").out, NULL, 10);
}

Test(campaign, following_the_advice_gives_the_total_and_repeats_little) {
  // Two sites each have a host named n1. The second chose another K, and lost a file.
  expect_saying(
      shell(
          "export NQUEENS_HOST=n1; for i in 1 2; do nqueens 17 --shard $i/4 --checkpoint a$i.txt; "
          "done; "
          "NQUEENS_HOST=b.n1 nqueens 17 --shard 7/40 --checkpoint b7.txt; "
          "nqueens 17 --shard 8/40 --checkpoint lost; nqueens 17 --shard 9/40 --checkpoint b9.txt; "
          "nqueens 17 --shard 3/4 --checkpoint a3.txt && sed -i '105,$d' a3.txt"),
      0, "partial");
  // Shard 3 has stopped halfway, and is divided. One of its parts never runs.
  expect_saying(
      shell("for j in 1 3; do NQUEENS_HOST=desk nqueens 17 --shard 3/4 --part $j/3 --skip a3.txt "
            "--checkpoint a3-$j.txt; done; touch -d '1 hour ago' *.txt"),
      0, "partial");
  const Run merge = shell("nqueens merge *.txt");
  expect_saying(merge, 4, "run --shard I/4 for I = 3-4\n");
  expect_saying(merge, 4, "needs --skip");
  expect_saying(merge, 4, "not queued, or running elsewhere");
  follow_advice("17");
  const json_t *total = output_json(shell("nqueens merge *.txt --format json"));
  cr_expect_str_eq(text_at(total, "count"), "95815104");
  cr_expect_leq(records_in_all(), (long)(1.1 * number_at(total, "units")));
  cr_expect_eq(json_array_size(json_object_get(total, "hosts")), 4);
  expect_output(shell("grep -c 'host=desk .* shard=3/4 cpu=' a3-1.txt"), "1\n");
}

Test(campaign, the_advice_is_the_division_with_the_least_work) {
  const Run run =
      shell("for s in 1/4 2/4 3/4 7/40; do nqueens 18 --shard $s --checkpoint ${s/\\//-}; done; "
            "nqueens merge *-4 7-40");
  expect_saying(run, 4, "run --shard I/4 for I = 4\n");
  expect_saying(shell("nqueens merge *-4 7-40 --format json"), 4,
                "\"advice\": {\"shards\": 4, \"run\": [4]");
}

Test(campaign, parts_make_up_their_shard_and_skipped_files_stay_as_they_are) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    expect_output(
        shell("rm -f *; exec 3>&1 > /dev/null; run() { nqueens %s \"$@\"; }; "
              "units() { grep -h ^unit \"$@\" | cut -d' ' -f2 | sort; }; "
              "run --shard 1/2 --checkpoint whole; for j in 1 2; do run --shard 1/2 --part $j/2 "
              "--checkpoint p$j; done; "
              "cmp <(units whole) <(units p?) && printf 'unit 9' >> p1 && cp p1 before && "
              "run --skip p1 --skip p2 --checkpoint rest && cmp p1 before && "
              "[ -z \"$(units p2 rest | uniq -d)\" ] && nqueens merge p? rest >&3",
              asked->words),
        asked->answer);
  }
}

Test(campaign, a_skipped_file_gives_its_engine_and_version_and_must_be_of_the_same_count) {
  expect_output(
      shell("cp $SOURCE/tests/fixtures/format1-checkerboard.txt old; "
            "nqueens 16 --skip old --checkpoint new > /dev/null && nqueens merge old new"),
      "14772512\n");
  expect_refusal(shell("nqueens 15 --skip old --checkpoint other"), 2, "another question");
  expect_refusal(shell("nqueens 16 --skip missing --checkpoint other"), 2, "cannot open");
  expect_refusal(shell("nqueens 16 --skip old"), 2, "checkpoint");
  expect_refusal(shell("nqueens 16 --part 3/2 --checkpoint other"), 2, "3/2");
  expect_output(shell("ls -A"), "new\nold\n");
}

Test(campaign, status_shows_each_shard_and_doubts_a_file_that_was_just_written) {
  expect_saying(
      shell("for i in 1 2 3; do NQUEENS_HOST=h$i nqueens 14 --shard $i/4 --checkpoint $i; done; "
            "sed -i '$d' 2 3; touch -d '200 minutes ago' 3"),
      0, "partial");
  const Run text = shell("nqueens status 1 2 3 --by-shard");
  const char *const lines[] = {"1/4: 20 of 20 units, finished",
                               "2/4: 19 of 20 units, maybe running", "3/4: 19 of 20 units, stopped",
                               "4/4: 0 of 20 units, no file", "h3, 19 units; heard from 3 h"};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
    expect_saying(text, 0, lines[i]);
  const Run json = shell("nqueens status 1 2 3 --by-shard --format json");
  expect_saying(json, 0, "\"running\": false, \"running_files\": [], \"maybe_running\": true");
  expect_saying(json, 0,
                "{\"shard\": 2, \"shards\": 4, \"units\": 20, \"units_done\": 19, \"running\": "
                "false, \"maybe_running\": true");
  expect_saying(shell("nqueens merge 1 2 3"), 4, "shard 2 of 4 may be running");
}

// The made-up clock runs on while the threads do not, as it does when a process is stopped.
Test(campaign, a_record_holds_cpu_time_and_not_that_of_a_pause) {
  expect_output(shell("TICK=0 SHARE_TICK=1000000 faulty_system 14 -t 1 --checkpoint c"),
                "365596\n");
  const double seconds =
      number_at(output_json(shell("nqueens merge c --format json")), "core_seconds");
  cr_expect(seconds > 0 && seconds < 1000, "%g", seconds);
}

Test(campaign, a_forecast_is_never_below_what_was_seen_and_says_when_it_is_rough) {
  const Run run =
      shell("TICK=0 SHARE_TICK=44000 faulty_system 26 -t 1 --time-limit 40 --checkpoint c");
  const char *needs = strstr(run.err, "one needs ");
  cr_assert(run.code == 4 && needs, "%s", run.err);
  cr_expect_geq(strtod(strpbrk(needs, "0123456789"), NULL), 44);
  forge("c", "$a unit 0 5 1 1.000000", "one");
  expect_saying(shell("nqueens status one"), 0, "forecast   rough");
  cr_expect_null(
      strstr(shell("nqueens 16 --shard 1/2 --checkpoint h; nqueens status h").out, "rough"));
}
