// Stopping a count in every way, and resuming it.
#include "base/random.h"
#include "support/checkpoints.h"
#include "support/known.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

// One thread and a clock that ticks make a run the same every time, with a write after each unit.
#define STEADY "TICK=200 faulty_system -t 1 "

enum { FIRST_RECORDS = 500 }; // bytes: past any header and run line, and short of any whole file

static void expect_resumed(const Asked *asked) {
  expect_output(shell("nqueens %s --checkpoint c -t 3 --kernel scalar", asked->words),
                asked->answer);
  expect_output(shell("nqueens merge c && rm c"), asked->answer);
}

Test(checkpoint, repeated_kills_at_seeded_bytes_lose_nothing) {
  uint64_t seed = 1;
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    int kills = 0;
    Run run;
    do { // the first dies while it creates the file
      const uint64_t bytes = random_below(&seed, kills ? FIRST_RECORDS : 80);
      run = shell("BYTES=%" PRIu64 " SIGNAL=9 " STEADY "%s --checkpoint c", bytes, asked->words);
    } while (run.code == 128 + SIGKILL && ++kills < 100);
    cr_expect_geq(kills, 2);
    expect_output(run, asked->answer);
    expect_resumed(asked);
  }
}

// Each kill comes a seeded time after a new record, and the count is too long to have ended by
// then.
Test(checkpoint, repeated_kills_of_a_real_team_at_seeded_times_lose_nothing) {
  uint64_t seed = 2;
  for (int n = 17; n <= 20; n += 3) {
    char count[100], answer[NQ_DIGITS];
    snprintf(count, sizeof count, "nqueens %d --engine %s --checkpoint c", n,
             n == 17 ? "bitmask" : "checkerboard");
    long records = 0;
    for (int kills = 0; kills < 3; kills++) {
      const Run run = shell(AWAIT "more() { (($(grep -cs ^unit c) + 0 > %ld)); }; "
                                  "%s --kernel scalar -t %d & await more; sleep 0.%03d; "
                                  "kill -KILL $!; wait $!",
                            records, count, 1 + kills % 2, (int)random_below(&seed, 100));
      cr_assert(run.code == 128 + SIGKILL && count_records("c") > records, "%s", run.err);
      records = count_records("c");
      expect_saying(shell("nqueens merge c"), 4, "incomplete");
    }
    snprintf(answer, sizeof answer, "%" PRIu64 "\n", KNOWN_TOTALS[n]);
    expect_output(shell("%s && rm c", count), answer);
  }
}

// The JSON of a stopped count says how many units it has, and the file must hold just those.
static void expect_saved(Run run, int code) {
  const json_t *result = output_json(run);
  cr_expect_eq(run.code, code, "%s\n%s", run.command, run.err);
  cr_expect(json_is_false(json_object_get(result, "complete")));
  cr_expect(!json_object_get(result, "count") && *text_at(result, "subtotal"));
  cr_expect_gt(number_at(result, "units_done"), 0);
  cr_expect_eq(number_at(result, "units_done"), (double)count_records("c"));
  const Run merged = shell("nqueens merge c --format json");
  cr_expect_str_eq(text_at(output_json(merged), "subtotal"), text_at(result, "subtotal"));
  cr_expect_null(strstr(merged.err, "torn"));
}

Test(checkpoint, a_signal_or_the_time_limit_saves_what_is_finished) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    const int number = (asked - QUESTIONS) % 3 == 2 ? SIGINT : SIGTERM;
    // The test itself may have been started with SIGINT ignored, which the command would respect.
    expect_saved(shell("BYTES=%d SIGNAL=%d env --default-signal " STEADY
                       "%s --checkpoint c --format json",
                       FIRST_RECORDS, number, asked->words),
                 128 + number);
    const long before = count_records("c");
    expect_saved(shell(STEADY "%s --checkpoint c --format json --time-limit 0.3", asked->words), 4);
    cr_expect_gt(count_records("c"), before);
    expect_resumed(asked);
  }
}

Test(checkpoint, sigterm_ends_a_long_count_that_holds_the_lock) {
  const char *const counts[] = {"21 --engine bitmask", "23 --engine checkerboard"};
  for (size_t i = 0; i < 2; i++) {
    expect_saved(shell(AWAIT "rm -f c; nqueens %s -t 2 --checkpoint c --format json & "
                             "await grep -qs ^unit c; nqueens 8 --checkpoint c 2> second; "
                             "echo exit $? >> second; kill $!; wait $!",
                       counts[i]),
                 128 + SIGTERM);
    expect_output(shell("cat second"),
                  "nqueens: c is locked: another count is writing to it\nexit 3\n");
  }
}

Test(checkpoint, a_stopped_count_prints_no_number) {
  expect_refusal(shell(STEADY "9 --checkpoint c --time-limit 1"), 4, "the same command resumes");
}

Test(checkpoint, a_full_disk_stops_the_run_and_the_file_resumes) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    expect_refusal(shell("BYTES=40 " STEADY "%s --checkpoint c", asked->words), 3, "No space");
    expect_output(shell("ls -A"), "");
    expect_refusal(shell("BYTES=%d " STEADY "%s --checkpoint c", FIRST_RECORDS, asked->words), 3,
                   "No space left on device; what it holds is safe");
    cr_expect_gt(count_records("c"), 0);
    expect_resumed(asked);
  }
}

Test(checkpoint, a_file_size_limit_is_a_failed_write) {
  const char *const engines[] = {"bitmask", "checkerboard"};
  for (size_t i = 0; i < 2; i++) {
    const char *engine = engines[i];
    expect_refusal(shell("ulimit -f 1; nqueens 14 --engine %s --unit-version 1 --checkpoint %s",
                         engine, engine),
                   3, "File too large");
    expect_output(shell("nqueens 14 --checkpoint %s", engine), "365596\n");
  }
}

Test(checkpoint, it_is_synced_every_few_seconds_and_a_failed_sync_stops_the_run) {
  const Run run = shell("SHOW_SYNCS=1 " STEADY "12 --checkpoint synced");
  expect_output(run, "14200\n");
  long syncs = 0, last = 0;
  for (const char *line = run.err; *line; line = strchr(line, '\n') + 1, syncs++) {
    cr_expect_lt(strtol(line, NULL, 10) - last, 3000, "%s", run.err);
    last = strtol(line, NULL, 10);
  }
  cr_expect_gt(syncs, 4);
  expect_refusal(shell("SYNCS=2 " STEADY "12 --checkpoint c"), 3, "Input/output error");
  expect_output(shell("nqueens 12 --checkpoint c"), "14200\n");
}

Test(checkpoint, a_lock_keeps_a_second_writer_out_until_it_is_released) {
  expect_saying(shell("nqueens 9 --shard 1/2 --checkpoint c && cp c before"), 0, "partial");
  expect_refusal(shell("hold c nqueens 9 --checkpoint c"), 3, "c is locked");
  expect_output(shell("cmp c before && nqueens 9 --checkpoint c"), "352\n");
}

Test(checkpoint, resuming_only_appends_and_counts_no_unit_twice) {
  expect_output(shell("nqueens 12 --shard 1/3 --checkpoint c > /dev/null && cp c before && "
                      "nqueens 12 --checkpoint c && cmp -n $(wc -c < before) c before && "
                      "grep ^unit c | cut -d' ' -f2 | sort | uniq -d && grep -c ^run c"),
                "14200\n2\n");
  expect_output(shell("cp c done && nqueens 12 --checkpoint c && cmp c done"), "14200\n");
}

Test(checkpoint, the_header_decides_the_engine) {
  const char *const engines[] = {"bitmask", "checkerboard", "backtrack", "permutation"};
  for (size_t i = 0; i < 4; i++) {
    const json_t *result = output_json(
        shell("rm -f c; nqueens 8 --engine %s --shard 2/2 --checkpoint c > /dev/null && "
              "nqueens 8 --checkpoint c --format json",
              engines[i]));
    cr_expect_str_eq(text_at(result, "engine"), engines[i]);
    cr_expect_str_eq(text_at(result, "count"), "92");
  }
}

Test(checkpoint, the_smallest_boards_resume_merge_and_pass_an_audit) {
  for (int n = 0; n <= 4; n++) {
    char thrice[16];
    const int total = (int)KNOWN_TOTALS[n];
    snprintf(thrice, sizeof thrice, "%d\n%d\n%d\n", total, total, total);
    for (int i = 0; i < 2; i++)
      expect_output(shell("rm -f c; nqueens %d --engine %s --checkpoint c && nqueens %d "
                          "--checkpoint c && nqueens merge c && nqueens audit c > /dev/null",
                          n, i ? "checkerboard" : "bitmask", n),
                    thrice);
  }
}

static int cancel_at_once(const nq_progress *progress, void *context) {
  *(nq_progress *)context = *progress;
  return 1;
}

Test(checkpoint, a_long_file_can_be_cancelled_while_it_is_read) {
  expect_output(shell("nqueens 9 --checkpoint c && yes \"$(tail -1 c)\" | head -20000 >> c; "
                      "sed -i 3d c; cp c before"),
                "352\n");
  nq_progress seen = {.fraction = -1};
  nq_options options = QUESTIONS[0].options;
  options.checkpoint = scratch("c");
  options.on_progress = cancel_at_once;
  options.context = &seen;
  nq_result result = NQ_INIT(nq_result);
  cr_expect_eq(nq_count(&options, &result, NULL), NQ_CANCELLED);
  cr_expect(seen.fraction == 0 && !result.complete);
  expect_output(shell("cmp c before && nqueens 9 --checkpoint c"), "352\n");
}

Test(checkpoint, bad_options_are_refused_before_a_file_is_made) {
  expect_refusal(shell("nqueens 8..9 --checkpoint c"), 2, "one size");
  expect_refusal(shell("nqueens 8 --shard 1/2"), 2, "needs a checkpoint (--checkpoint FILE)");
  const char *const shards[] = {"0/2", "3/2", "1", "1/0", "1/2/3", "1/1000001", "-1/2", ""};
  for (size_t i = 0; i < sizeof shards / sizeof *shards; i++)
    expect_refusal(shell("nqueens 8 --checkpoint c --shard='%s'", shards[i]), 2, "bad --shard");
  expect_refusal(shell("nqueens 24 --checkpoint c --memory 1M"), 3, "memory");
  expect_output(shell("ls -A"), "");
}
