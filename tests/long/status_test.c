// Watching a run: status, merge while it goes on, and progress within a unit.
#include "support/checkpoints.h"

// Shard 1 of 3 took 2 s a unit on host a, and shard 2 took 6 s on b, from midnight to 00:00:10.
static void make_two_shards(void) {
  expect_saying(shell("for i in 1 2; do nqueens 12 --shard $i/3 --checkpoint $i; done"), 0,
                "partial");
#define MIDNIGHT "s/start=[^ ]*/start=2026-01-01T00:00:00Z/; "
  forge("1", MIDNIGHT "s/host=[^ ]*/host=a/; s/ [0-9]+[.][0-9]+$/ 2.000000/", "a");
  forge("2", MIDNIGHT "s/host=[^ ]*/host=b/; s/ [0-9]+[.][0-9]+$/ 6.000000/", "b");
  expect_output(shell("touch -d 2026-01-01T00:00:10Z a b"), "");
}

Test(status, it_tells_how_far_how_fast_and_who) {
  make_two_shards();
  const double a = (double)count_records("a"), b = (double)count_records("b");
  const Run run = shell("TZ=Asia/Tokyo hold b nqueens status a b --format json");
  const json_t *status = output_json(run);
  const double spent = 2 * a + 6 * b, fraction = number_at(status, "fraction");
  const double left = spent / fraction - spent;
  cr_expect(run.code == 0 && json_is_true(json_object_get(status, "running")));
  cr_expect(number_at(status, "units") == 55 && number_at(status, "units_done") == a + b);
  cr_expect_float_eq(fraction, (a + b) / 55, 0.05);
  cr_expect_float_eq(number_at(status, "core_seconds"), spent, 1e-4);
  cr_expect_float_eq(number_at(status, "core_seconds_left"), left, 1e-4);
  cr_expect_float_eq(number_at(status, "cores"), 6 * b / 10, 1e-4);
  cr_expect_float_eq(number_at(status, "seconds_left"), left / (6 * b / 10), 1e-4);
  const json_t *host = json_array_get(json_object_get(status, "hosts"), 1);
  cr_expect_str_eq(text_at(host, "host"), "b");
  cr_expect_float_eq(number_at(host, "share"), 6 * b / spent, 1e-6);
  expect_saying(shell("hold b nqueens status a b"), 0, "running in 1 file;");
  expect_saying(shell("nqueens status a b"), 0, "not running");
  expect_saying(shell("nqueens status a b --format json"), 0, "\"seconds_left\": null");
}

Test(status, it_succeeds_whenever_it_can_read_the_files) {
  expect_output(shell("nqueens 9 --unique --checkpoint c"), "46\n");
  expect_saying(shell("nqueens status c"), 0, "state      finished");
  forge("c", "s/^unit 0 6 /unit 0 7 /", "wrong");
  expect_saying(shell("nqueens status wrong"), 0, "state      finished");
  expect_saying(shell("nqueens status c wrong"), 0, "warning: conflict: unit 0");
  expect_refusal(shell("nqueens status c missing"), 2, "cannot open missing");
}

Test(status, a_file_that_was_just_written_is_maybe_running_and_nothing_else) {
  const Run run = shell("nqueens 9 --checkpoint c; sed -i '$d' c; nqueens status c");
  expect_saying(run, 0, "state      maybe running in 1 unfinished file;");
  cr_expect_null(strstr(run.out, "not running"));
}

// The shard has 11 units of like cost, and the clock lets it finish 5.
Test(status, a_stopped_shard_gives_its_own_share) {
  expect_saying(shell("TICK=200 faulty_system 12 --shard 1/5 --checkpoint c -t 1 --time-limit 1"),
                4, "this shard of n = 12 is 44.3% done");
}

Test(status, merge_does_not_ask_for_what_is_running) {
  make_two_shards();
  const Run run = shell("sed -i '$d' a b; hold b nqueens merge a b");
  expect_saying(run, 4, "still running in 1 of these files");
  expect_saying(run, 4, "for I = 1,3\n");
  expect_saying(
      shell("hold b nqueens merge a b --format json"), 4,
      "\"running\": true, \"maybe_running\": true, \"advice\": {\"shards\": 3, \"run\": [1, 3]");
  const Run whole = shell("nqueens 9 --checkpoint c; sed -i '$d' c; hold c nqueens merge c");
  expect_saying(whole, 4, "still running");
  cr_expect_null(strstr(whole.err, "again"));
}

Test(status, a_real_count_is_seen_running_and_then_stopped) {
  expect_output(
      shell(AWAIT "nqueens 22 --engine bitmask -t 1 --checkpoint c & await test -s c; "
                  "state() { nqueens status c --format json | grep -o '\"running\": [a-z]*'; }; "
                  "state; kill $!; wait; state"),
      "\"running\": true\n\"running\": false\n");
}

Test(status, progress_moves_within_a_unit_and_says_how_long_one_needs) {
  const Run count =
      shell("TICK=0 SHARE_TICK=300 faulty_system 26 --engine bitmask -t 1 --time-limit 2 "
            "--checkpoint c --progress");
  expect_saying(count, 4, "before any unit finished (one needs about ");
  expect_saying(count, 4, "s left, at a guess\n"); // days or years, and not a question mark
  expect_saying(count, 4, "\n0.0000");
  forge("c", "$a unit 0 5 1 1.000000", "one");
  const Run audit = shell("TICK=0 SHARE_TICK=300 faulty_system audit one --method rerun -t 1 "
                          "--time-limit 4 --progress");
  expect_saying(audit, 4, " s left, at a guess\n");
  cr_expect_null(strstr(audit.err, "at this pace"), "two forecasts stand together");
  expect_saying(shell("TICK=0 SHARE_TICK=300 faulty_system audit one --method rerun -t 1 "
                      "--time-limit 4"),
                4, "at this pace it will take about ");
}

Test(status, a_lost_unit_is_noticed_though_another_is_repeated) {
  expect_refusal(shell("SWAP_UNIT=5 faulty_system 9"), 1, "came back twice");
  expect_refusal(shell("SWAP_UNIT=5 faulty_system 9 --checkpoint c"), 1, "came back twice");
  expect_output(shell("nqueens 9 --checkpoint c"), "352\n");
}

Test(status, a_team_larger_than_the_machine_is_warned_of_once_and_still_counts) {
  expect_output(shell("one=$(taskset -pc $$ | grep -o '[0-9]*$'); "
                      "taskset -c $one nqueens 15..16 --engine bitmask -t 200 2>&1 | sort"),
                "15 2279184\n16 14772512\n"
                "nqueens: warning: 200 threads share 1 CPU, which only slows them down\n");
}
