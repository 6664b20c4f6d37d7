// Long audits: resuming, shards, one host's records, and what merge makes of them.
#include "base/random.h"
#include "support/checkpoints.h"

#include <inttypes.h>
#include <signal.h>

// Units 10 to 19 of `bad` are wrong, and are all that the host faulty counted.
static void make_files(const Asked *asked) {
  expect_output(shell("rm -f *; nqueens %s --checkpoint c", asked->words), asked->answer);
  forge("c", "s/host=[^ ]*/host=sound/", "good");
  forge("c",
        "2{h; s/host=[^ ]*/host=sound/; x; s/run 1 host=[^ ]*/run 2 host=faulty/; H; x}; "
        "s/^(unit 1[0-9]) ([0-9]+) 1 /\\1 1\\2 2 /",
        "bad");
}

Test(audit_runs, kills_at_seeded_moments_lead_to_the_same_verdict) {
  uint64_t seed = 5;
  for (int i = 0; i < 4; i++) {
    const char *file = i % 2 ? "bad" : "good", *method = i < 2 ? "plain" : "rerun";
    make_files(&QUESTIONS[i / 2]);
    int kills = 0;
    Run run;
    do { // each start draws a seed of its own, and must take the checkpoint's
      run = shell("BYTES=%" PRIu64
                  " SIGNAL=9 TICK=200 faulty_system audit %s --method %s --sample 24 "
                  "-t 1 --checkpoint a --format json",
                  random_below(&seed, 500), file, method);
    } while (run.code == 128 + SIGKILL && ++kills < 100);
    cr_expect_geq(kills, 2);
    const json_t *resumed = output_json(run);
    const Run fresh = shell("nqueens audit %s --method %s --sample 24 --seed %.0f --format json",
                            file, method, number_at(resumed, "seed"));
    cr_expect(run.code == i % 2 && fresh.code == run.code, "%s", run.err);
    cr_expect_eq(number_at(resumed, "recounted"), 24);
    cr_expect_eq(number_at(resumed, "mismatched"), number_at(output_json(fresh), "mismatched"));
    cr_expect_eq(number_at(resumed, "fraction"), number_at(output_json(fresh), "fraction"));
    cr_expect_leq(count_records("a"), 24 + kills); // a torn line may look like one
  }
}

Test(audit_runs, a_checkpoint_is_for_one_audit_of_one_question) {
  make_files(&QUESTIONS[0]);
  expect_saying(shell("nqueens audit good --seed 3 --checkpoint a && cp a before"), 0,
                "differ     0");
  expect_saying(shell("nqueens audit good a --checkpoint a"), 0, "seed       3\n");
  const char *const cases[][2] = {{"--seed 4", "another seed"},
                                  {"--method rerun", "another method"},
                                  {"--sample 5", "another size of sample"},
                                  {"--host sound", "another choice of host"}};
  for (size_t i = 0; i < 4; i++)
    expect_refusal(shell("nqueens audit good --checkpoint a %s", cases[i][0]), 2, cases[i][1]);
  expect_refusal(
      shell("nqueens 8 --checkpoint eight > /dev/null; nqueens audit eight --checkpoint a"), 2,
      "another question");
  expect_refusal(shell("nqueens 9 --checkpoint a"), 2, "an audit's checkpoint");
  expect_refusal(shell("nqueens audit good --checkpoint good"), 2, "a count's checkpoint");
  expect_saying(shell("cmp a before && nqueens merge a"), 4, "0 of 28 units");
}

Test(audit_runs, shards_divide_the_sample) {
  make_files(&QUESTIONS[0]);
  expect_output(
      shell("units() { grep -h ^unit \"$@\" | cut -d' ' -f2 | sort; }; exec 3>&1 > /dev/null; "
            "nqueens audit good --seed 1 --checkpoint whole; for i in 1 2 3; do "
            "nqueens audit good --seed 1 --shard $i/3 --checkpoint same$i; "
            "nqueens audit good --sample all --shard $i/3 --checkpoint all$i; done; "
            "cmp <(units whole) <(units same?) && cmp <(units good) <(units all?) && "
            "grep -ch ^unit same? | sort >&3"),
      "5\n5\n6\n");
}

Test(audit_runs, one_hosts_records_can_be_picked) {
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + 2; asked++) {
    make_files(asked);
    expect_saying(shell("nqueens audit bad --host sound --sample all --method rerun"), 0,
                  "differ     0");
    const Run run = shell("nqueens audit bad bad --host faulty --method rerun --format json");
    const json_t *report = output_json(run);
    cr_expect(run.code == 1 && number_at(report, "sampled") == 10 &&
              number_at(report, "mismatched") == 10);
    cr_expect_str_eq(text_at(report, "digest"),
                     text_at(output_json(shell("nqueens merge bad --format json")), "digest"));
    cr_expect_str_eq(text_at(report, "method"), "rerun");
    cr_expect_str_eq(text_at(report, "version"), nq_version());
    cr_expect_str_eq(text_at(report, "sequence"), "A000170");
    cr_expect_eq(number_at(report, "n"), asked->options.n);
    expect_output(shell("test '%s' = $(uname -n)", text_at(report, "host")), "");
    expect_saying(shell("nqueens audit c good --host sound"), 0,
                  "16 of 16"); // though c's come first
    expect_saying(shell("nqueens audit good --host nobody"), 4, "from the host nobody");
  }
}

Test(audit_runs, merge_says_what_was_counted_twice_and_where) {
  make_files(&QUESTIONS[0]);
  expect_output(shell("exec > /dev/null; nqueens audit good --sample 7 --seed 1 --checkpoint a; "
                      "nqueens audit good --sample all --method rerun --checkpoint b"),
                "");
  forge("a", "2s/host=[^ ]*/host=sound/", "same");
  forge("b", "2s/host=[^ ]*/host=other/", "other");
  const Run run = shell("nqueens merge good same <(cat other) other");
  expect_output(run, "352\n");
  expect_saying(run, 0, "by the plain method: 7 units, 2");
  expect_saying(run, 0, "% of the work, on 0 other hosts\n");
  expect_saying(run, 0, "by the rerun method: 28 units, 100% of the work, on 1 other host\n");
  expect_saying(shell("nqueens merge a <(cat good) same other --format json"), 0,
                "\"audited\": {\"units\": 28, \"fraction\": 1.0, \"other_hosts\": 2}");
  expect_saying(shell("nqueens merge good other --drop-host other"), 0, "rerun method: 0 units");
  const Run refuted = shell("nqueens merge bad other");
  expect_saying(refuted, 1, "an audit contradicts 10 units");
  expect_saying(refuted, 1, "differs: host faulty recorded ");
  cr_expect_str_empty(refuted.out);
  expect_output(shell("nqueens merge bad good other --drop-host faulty"), "352\n");
}

Test(audit_runs, another_audit_that_contradicts_the_count_fails_this_one) {
  make_files(&QUESTIONS[0]);
  expect_saying(shell("nqueens audit good --sample all --checkpoint a"), 0, "differ     0");
  expect_saying(shell("nqueens audit bad --host sound"), 0, "differ     0");
  expect_saying(shell("nqueens audit bad a --host sound"), 1, "another audit contradicts 10 units");
}

Test(audit_runs, the_threads_share_one_units_recount) {
  const char *const questions[] = {"18", "19", "17 --block 3,4"};
  for (size_t i = 0; i < 3; i++) {
    expect_saying(shell("rm -f c; nqueens %s --shard 5/100 --checkpoint c", questions[i]), 0,
                  "partial");
    const char *file = scratch("c");
    int busy = 0;
    nq_thread_report reports[3];
    const nq_options options = {.threads = 3, .thread_reports = reports};
    for (uint64_t seed = 0; seed < 50 && busy < 2; seed++) { // a thread may come too late
      const nq_evidence evidence = {.files = &file, .file_count = 1, .sample = 1, .seed = seed};
      nq_audit_report report = NQ_INIT(nq_audit_report);
      busy = 0;
      cr_assert(nq_audit(&evidence, &options, &report, NULL) == NQ_OK && report.recounted == 1);
      for (int thread = 0; thread < 3; thread++)
        busy += reports[thread].busy_seconds > 0;
    }
    cr_expect_geq(busy, 2, "%s", questions[i]);
  }
}

// The bound, in KiB, is 50 bytes for each of the records.
Test(audit_runs, a_shard_of_a_full_audit_keeps_a_few_bytes_a_unit) {
  expect_saying(
      shell("nqueens 21 --engine bitmask --checkpoint c --time-limit 0.001; sed -i 3,\\$d c; "
            "cp c few; seq -f 'unit %%g 0 1 1.000000 crc' 0 299999 >> c; sed -n 3p c >> few"),
      0, "done");
  forge("c", "", "many");
  forge("few", "", "one");
  expect_output(
      shell("peak() { python3 -c 'import os, sys; pid = os.spawnvp(os.P_NOWAIT, sys.argv[1], "
            "sys.argv[1:]); "
            "print(os.wait4(pid, 0)[2].ru_maxrss)' nqueens audit $1 --sample all --shard 1/100000 "
            "--method rerun -t 1 --time-limit 0.5 2> /dev/null | tail -1; }; "
            "echo $(($(peak many) - $(peak one) < 15000))"),
      "1\n");
}
