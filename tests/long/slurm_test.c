// The sbatch files, with stand-ins for Slurm's commands.
#include "support/checkpoints.h"

// The stand-ins note how they were called. With its ticking clock, the program finishes a few dozen
// units in the 7 seconds that it gets of a job's last 10.
static void mock_slurm(void) {
  expect_output(
      shell("mkdir bin; cd bin; "
            "mock() { printf '#!/bin/bash\\n%%s\\n' \"$2\" > $1; chmod +x $1; }; "
            "mock scontrol 'echo scontrol \"$@\" >> calls'; "
            "mock squeue '[[ $SQUEUE_PARTITION ]] || echo ${END-1010}'; mock date 'echo 1000'; "
            "mock srun 'echo srun \"$@\" >> calls; "
            "while [[ $1 = -* ]]; do shift; done; exec \"$@\"'"),
      "");
}

#define JOB                                                                                        \
  "export PATH=$PWD/bin:$PATH TICK=200 NQUEENS=faulty_system NQUEENS_MPI=faulty_system "           \
  "SLURM_JOB_ID=70 SLURM_CPUS_PER_TASK=1; : > calls; "
#define TASK(id) JOB "SLURM_ARRAY_JOB_ID=70 SLURM_ARRAY_TASK_ID=" #id " "
#define SHARDS "$SOURCE/scripts/slurm/shards.sbatch "
#define MPI "$SOURCE/scripts/slurm/mpi.sbatch "

// Runs a job again for as long as it requeues itself, which it must do at least once.
static Run run_to_the_end(const char *job, const char *requeue) {
  for (int starts = 0;; starts++) {
    const Run run = shell("%s", job);
    const bool requeued = shell("grep -qx 'scontrol requeue %s' calls", requeue).code == 0;
    cr_assert_eq(requeued, run.code == 4, "%s\n%s", job, run.err);
    cr_assert(starts < 50 && (requeued || starts > 0));
    if (!requeued)
      return run;
  }
}

Test(slurm, each_task_of_an_array_requeues_itself_until_its_shard_is_done) {
  mock_slurm();
  expect_saying(run_to_the_end(TASK(2) SHARDS "2 'my run' 16 --unit-version 1", "70_2"), 0,
                "partial");
  expect_saying(shell("nqueens merge 'my run/2-of-2.txt'"), 4, "I/2 for I = 1\n");
  expect_saying(run_to_the_end(TASK(1) SHARDS "2 'my run' 16 --unit-version 1", "70_1"), 0,
                "partial");
  expect_saying(shell(TASK(1) SHARDS "2 'my run' 16 --unit-version 1"), 0,
                "partial"); // a needless requeue
  expect_output(shell("nqueens merge 'my run'/*"), "14772512\n");
}

Test(slurm, the_mpi_job_requeues_itself_until_it_is_done) {
  mock_slurm();
  expect_output(run_to_the_end(JOB MPI "c 14 --unique --unit-version 1", "70"), "45752\n");
  expect_saying(shell("cat calls"), 0, "--cpus-per-task=1 ");
  expect_output(shell(JOB "END=4600 " MPI "c 14 --unique; grep -o 'time-limit [^ ]*' calls"),
                "45752\ntime-limit 3480s\n");
  expect_output(shell(JOB "END=NONE " MPI "d 14 && ! grep time-limit calls"), "365596\n");
}

Test(slurm, a_lost_shard_is_cut_as_the_others_in_its_folder) {
  mock_slurm();
  expect_output(
      shell("mkdir f; : > f/0-of-2.txt; cat $SOURCE/tests/fixtures/format1-checkerboard.txt > "
            "f/1-of-2.txt; " TASK(2) "NQUEENS=nqueens END=9000 " SHARDS
                                     "2 f 16 > /dev/null; nqueens merge f/*"),
      "14772512\n");
}

Test(slurm, a_list_reaches_shards_past_the_limit_of_an_array) {
  mock_slurm();
  expect_output(
      shell(JOB
            "export NQUEENS_SHARDS=7,1500-1501,1999 SLURM_ARRAY_JOB_ID=70; for i in 1 2 3 4; do "
            "SLURM_ARRAY_TASK_ID=$i " SHARDS "2000 f 8 > /dev/null; done; ls f"),
      "1500-of-2000.txt\n1501-of-2000.txt\n1999-of-2000.txt\n7-of-2000.txt\n");
  expect_refusal(shell(TASK(3) "NQUEENS_SHARDS=7-8 " SHARDS "9 f 8"), 2, "a shard for task 3");
  expect_refusal(shell(TASK(1) "NQUEENS_SHARDS=7..8 " SHARDS "9 f 8"), 2, "not a list");
}

Test(slurm, the_end_of_the_job_is_found_or_its_lack_is_told) {
  mock_slurm();
  const char *const jobs[] = {TASK(1) "NQUEENS=echo ", JOB "NQUEENS_MPI=echo "};
  const char *const scripts[] = {SHARDS "2 folder 8", MPI "c 8"};
  for (size_t i = 0; i < 2; i++) {
    expect_saying(shell("%s SQUEUE_PARTITION=other %s", jobs[i], scripts[i]), 0, "--time-limit 7s");
    expect_saying(shell("%s END= SLURM_JOB_END_TIME=1020 %s", jobs[i], scripts[i]), 0,
                  "--time-limit 15s");
    expect_saying(shell("%s END= %s", jobs[i], scripts[i]), 0, "does not say when the job ends");
  }
}

Test(slurm, a_job_that_fails_or_gets_nowhere_is_not_requeued) {
  mock_slurm();
  const char *const jobs[] = {TASK(1) "NQUEENS=nqueens " SHARDS "2 folder",
                              JOB "NQUEENS_MPI=nqueens " MPI "c"};
  for (size_t i = 0; i < 2; i++) {
    expect_saying(shell("%s 20 --time-limit 0.000000001", jobs[i]), 4, "finished no unit");
    expect_output(shell("! grep scontrol calls"), "");
    expect_refusal(shell("%s 13", jobs[i]), 2, "another question");
    expect_output(shell("! grep scontrol calls"), "");
    expect_refusal(shell("%s", jobs[i]), 2, "usage");
  }
  expect_refusal(shell(TASK(0) SHARDS "2 folder 12"), 2, "bad --shard '0/2'");
}

Test(slurm, tasks_may_be_parts_that_skip_what_the_shard_has_done) {
  mock_slurm();
  expect_saying(shell(TASK(2) SHARDS "2 f 16 --unit-version 1"), 4, "done");
  expect_output(
      shell(JOB "export NQUEENS=nqueens END=9000 SLURM_ARRAY_JOB_ID=70 NQUEENS_PARTS=2; "
                "for i in 1 2 3 4; do SLURM_ARRAY_TASK_ID=$i " SHARDS "2 f 16 > /dev/null; done; "
                "LC_ALL=C ls f/2*; cat f/* | grep -c ^unit; nqueens merge f/*"),
      "f/2-of-2-part-1-of-2.txt\nf/2-of-2-part-2-of-2.txt\nf/2-of-2.txt\n252\n14772512\n");
}

Test(slurm, an_audit_requeues_itself_too) {
  mock_slurm();
  expect_output(shell("nqueens 14 --checkpoint c"), "365596\n");
  expect_saying(run_to_the_end(TASK(1) SHARDS "1 audits audit c --sample all", "70_1"), 0,
                "80 of 80");
}
