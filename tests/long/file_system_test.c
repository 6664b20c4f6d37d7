// A checkpoint on awkward file systems, and among meddling programs.
#include "support/checkpoints.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define STEADY "TICK=200 faulty_system -t 1 "

Test(file_system, a_checkpoint_that_is_meddled_with_stops_the_count_within_seconds) {
  const char *const cases[][2] = {
      {"rm c", "deleted"},
      {"mv c d", "moved"},
      {"cp c d; mv d c", "replaced"},
      {": > c", "truncated"},
      {"echo >> c", "written to by another program"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const Run run =
        shell("rm -f c; MEDDLE='%s' " STEADY "12 --checkpoint c --time-limit 4", cases[i][0]);
    expect_refusal(run, 3, cases[i][1]);
  }
  // Nothing goes into the emptied file, so it can start afresh.
  expect_output(shell("rm c; MEDDLE=': > c' " STEADY "12 --checkpoint c; wc -c < c"), "0\n");
  // A count that ends before its next look notices too.
  expect_refusal(shell("MEDDLE='rm c' faulty_system 9 -t 1 --checkpoint c"), 3, "deleted");
}

Test(file_system, the_folder_may_be_renamed) {
  expect_output(
      shell("mkdir a; MEDDLE='mv a b' " STEADY "12 --checkpoint a/c && nqueens merge b/c"),
      "14200\n14200\n");
}

Test(file_system, closed_streams_do_not_end_up_in_a_file) {
  expect_output(shell(STEADY "12 --checkpoint c --progress 2>&- && nqueens merge c 2>&1"),
                "14200\n14200\n");
  expect_output(shell("echo junk >> c; nqueens merge c --output d <&- >&- 2>&-; echo $?; "
                      "nqueens merge d 2>&1"),
                "3\n14200\n");
}

static int write_to_standard_error(const nq_progress *progress, void *written) {
  (void)progress;
  *(ssize_t *)written = write(STDERR_FILENO, "progress\n", 9);
  return 0;
}

Test(file_system, nor_do_those_of_a_program_that_calls_the_library) {
  ssize_t written = 0;
  nq_options options = QUESTIONS[0].options;
  options.checkpoint = scratch("c");
  options.on_progress = write_to_standard_error;
  options.context = &written;
  nq_result result = NQ_INIT(nq_result);
  make_starts_quick();
  const int input = dup(STDIN_FILENO), errors = dup(STDERR_FILENO);
  close(STDIN_FILENO);
  close(STDERR_FILENO);
  const nq_status status = nq_count(&options, &result, NULL);
  dup2(input, STDIN_FILENO);
  dup2(errors, STDERR_FILENO);
  cr_expect(status == NQ_OK && written == -1);
  expect_output(shell("nqueens merge c 2>&1"), "352\n");
}

Test(file_system, a_finished_checkpoint_needs_no_writing_no_lock_and_no_memory) {
  expect_output(shell("nqueens 17 --shard 1/2 --checkpoint half > /dev/null; cp half c; "
                      "nqueens 17 --checkpoint c; cp c before"),
                "95815104\n");
  expect_output(shell("READ_ONLY=1 faulty_system 17 --checkpoint c"), "95815104\n");
  expect_output(shell("NO_LOCKS=1 faulty_system 17 --checkpoint c"), "95815104\n");
  expect_output(shell("nqueens 17 --checkpoint c --memory 1K && cmp c before"), "95815104\n");
  expect_refusal(shell("READ_ONLY=1 faulty_system 17 --checkpoint half"), 3, "Read-only");
  expect_refusal(shell("NO_LOCKS=1 faulty_system 17 --checkpoint half"), 3, "give --no-lock");
  expect_refusal(shell("nqueens 17 --checkpoint half --memory 1K"), 3, "memory");
}

Test(file_system, an_empty_file_starts_afresh_and_merge_only_warns) {
  expect_output(
      shell(": > c; echo > blank; chmod 600 c; nqueens 9 --checkpoint c && stat -c %%a c && "
            "nqueens 9 --checkpoint blank && nqueens merge blank 2>&1"),
      "352\n600\n352\n352\n");
  expect_output(shell(": > empty; nqueens merge empty c 2>&1"),
                "nqueens: warning: empty is empty, so it is left out\n352\n");
  expect_saying(shell("nqueens audit empty c"), 0, "differ     0");
  expect_saying(shell("nqueens merge empty --format json"), 4, "{\"complete\": false");
  expect_saying(shell("nqueens audit empty"), 4, "no finished unit");
  expect_saying(shell("nqueens status empty"), 0, "not started");
  expect_refusal(shell("BYTES=40 faulty_system 9 --checkpoint empty"), 3, "No space");
  expect_output(shell("nqueens 9 --checkpoint empty"), "352\n");
}

Test(file_system, a_writer_that_loses_the_race_to_create_is_told_of_the_lock) {
  expect_refusal(shell("RIVAL='echo theirs > c' faulty_system 8 --checkpoint c"), 3,
                 "c is locked: another count is writing to it");
  expect_output(shell("ls -A; cat c"), "c\ntheirs\n");
}

Test(file_system, a_checkpoint_needs_no_link_and_may_be_made_through_one) {
  expect_output(shell("export NO_LINKS=1; faulty_system 8 --checkpoint c && "
                      "faulty_system merge c --output d && ls -A"),
                "92\n92\nc\nd\n");
  expect_output(shell("mkdir far; ln -s far/e e; ln -s far/f f; nqueens 8 --checkpoint e && "
                      "nqueens merge far/e --output f && test -L e && nqueens merge far/f"),
                "92\n92\n92\n");
}

Test(file_system, on_smb_a_count_starts_resumes_and_passes_over_a_sibling_that_it_cannot_read) {
  expect_output(shell("export SMB=1; faulty_system 9 --shard 1/2 --checkpoint half > /dev/null; "
                      "cat half half > c; faulty_system 9 --checkpoint c"),
                "352\n");
  const Run run = shell("SMB=1 hold half faulty_system 9 --skip half --checkpoint d");
  expect_output(run, "352\n");
  expect_saying(run, 0, "half cannot be read while it is locked");
}

static int fork_once(const nq_progress *progress, void *context) {
  (void)progress;
  pid_t *child = context;
  if (*child == 0 && (*child = fork()) == 0) {
    alarm(60);
    pause();
    _exit(0);
  }
  return 0;
}

Test(file_system, a_child_that_is_forked_during_a_count_does_not_keep_its_lock) {
  pid_t child = 0;
  const nq_options options = {.n = 9,
                              .shard = 1,
                              .shards = 2,
                              .checkpoint = scratch("c"),
                              .on_progress = fork_once,
                              .context = &child};
  nq_result result;
  cr_expect_eq(nq_count(&options, &result, NULL), NQ_OK);
  cr_assert_gt(child, 0);
  expect_output(shell("nqueens 9 --checkpoint c"), "352\n");
  kill(child, SIGKILL);
  waitpid(child, NULL, 0);
}

Test(file_system, the_user_may_vouch_for_one_without_locks_but_not_overrule_a_lock) {
  expect_refusal(shell("NO_LOCKS=1 faulty_system 8 --checkpoint c"), 3, "has no locks");
  expect_output(
      shell("ls -A; export NO_LOCKS=1; faulty_system 8 --shard 1/2 --checkpoint c --no-lock "
            "> /dev/null && cp c half && faulty_system 8 --checkpoint c --no-lock && "
            "faulty_system merge c --output d"),
      "92\n92\n");
  expect_saying(shell("NO_LOCKS=1 faulty_system status half"), 0, "no locks to show");
  expect_refusal(shell("hold half nqueens 8 --checkpoint half --no-lock"), 3, "is locked");
}

Test(file_system, a_folder_that_is_missing_is_named) {
  expect_refusal(shell("nqueens 8 --checkpoint nowhere/c"), 3, "cannot create nowhere/c");
}

// The second job starts while the first is counting.
Test(file_system, a_second_job_is_kept_out) {
  for (int smb = 0; smb < 2; smb++)
    expect_output(shell("rm -f c; export SMB=%d; "
                        "MEDDLE='MEDDLE=true faulty_system 12 --checkpoint c; echo $?' " STEADY
                        "12 --checkpoint c",
                        smb),
                  "3\n14200\n");
}
