// nqueens-mpi under a real mpirun, on this machine's loopback and shared memory.
#include "support/checkpoints.h"
#include "support/known.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

// Starts three ranks in the background, each of which leaves its process id in pid.RANK.
#define THREE_RANKS                                                                                \
  AWAIT "mpirun -n 3 bash -c 'echo $$ > pid.${OMPI_COMM_WORLD_RANK:-$PMI_RANK}; "                  \
        "exec nqueens-mpi \"$@\"' - "

// Open MPI takes these from the environment, where another MPI does not trip over them.
static void set_up_mpi(void) {
  if (access(BUILD_DIR "/nqueens-mpi", X_OK) != 0)
    cr_skip_test("nqueens-mpi is not built, for want of mpicc");
  const char *const settings[][2] = {
      {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
      {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
      {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
      {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"}, // Open MPI 5's
      {"PRTE_MCA_hwloc_default_binding_policy", "none"},
      {"PRTE_MCA_ras", "^slurm,gridengine,pbs,lsf"},
      {"PRTE_MCA_prte_if_include", "lo"},
      {"OMPI_MCA_hwloc_base_binding_policy", "none"},
      {"OMPI_MCA_mpi_yield_when_idle", "1"},
      {"OMPI_MCA_ras", "^slurm,gridengine,tm,lsf"}, // stay here, even inside an allocation
      {"OMPI_MCA_plm", "isolated"},
      {"OMPI_MCA_oob_tcp_if_include", "lo"},
      {"OMPI_MCA_pml", "ob1"},
      {"OMPI_MCA_btl", "self,vader"},
      {"OMPI_MCA_btl_vader_single_copy_mechanism", "none"}, // containers forbid the others
      {"OMPI_MCA_btl_vader_backing_directory", scratch("")},
      {"OMPI_MCA_orte_tmpdir_base", scratch("")},
      {"OMPI_MCA_odls_base_sigkill_timeout", "0"},
  };
  for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
    setenv(settings[i][0], settings[i][1], 1);
}

Test(mpi, three_ranks_finish_what_the_plain_program_began) {
  set_up_mpi();
  for (const Asked *asked = QUESTIONS; asked < QUESTIONS + QUESTION_COUNT; asked++) {
    expect_output(shell("rm -f c; nqueens %s --shard 1/3 --checkpoint c > /dev/null && "
                        "mpirun -n 3 nqueens-mpi %s -t 2 --checkpoint c",
                        asked->words, asked->words),
                  asked->answer);
    expect_output(shell("nqueens audit c --sample all > /dev/null && grep -c ^run c"), "4\n");
  }
}

Test(mpi, any_number_of_ranks_takes_the_counting_options) {
  set_up_mpi();
  expect_output(shell("mpirun -n 3 nqueens-mpi 0..5"), "0 1\n1 1\n2 0\n3 0\n4 2\n5 10\n");
  const json_t *result = output_json(shell("mpirun -n 3 nqueens-mpi 17 -t 2 --format json"));
  cr_expect_str_eq(text_at(result, "count"), "95815104");
  cr_expect_eq(number_at(result, "threads"), 6);
  expect_output(shell("mpirun -n 2 nqueens-mpi 15 --shard 1/2 --checkpoint a > /dev/null && "
                      "mpirun -n 1 nqueens-mpi 15 --shard 2/2 --checkpoint b > /dev/null && "
                      "nqueens merge a b && grep -h ^unit a b | cut -d' ' -f2 | sort | uniq -d"),
                "2279184\n");
  expect_saying(shell("mpirun -n 2 nqueens-mpi 14 --checkpoint a"), 2, "another question");
}

// A count may end before the kill arrives, so the board grows until one does not.
static void kill_a_rank_and_restart(const char *engine, int n, int rank, const char *restart) {
  set_up_mpi();
  while (shell(THREE_RANKS "%d --engine %s -t 1 --checkpoint c & "
                           "await grep -qs ^unit c; kill -KILL $(< pid.%d); wait $!; "
                           "await hold c true; nqueens merge c && rm c",
               n, engine, rank)
             .code == 0)
    cr_assert_leq(++n, 20, "no kill came in time");
  cr_expect_gt(count_records("c"), 0);
  char answer[NQ_DIGITS];
  snprintf(answer, sizeof answer, "%" PRIu64 "\n", KNOWN_TOTALS[n]);
  expect_output(shell("%s %d --checkpoint c", restart, n), answer);
  expect_output(shell("nqueens merge c"), answer);
}

Test(mpi, a_bitmask_job_restarts_after_a_helper_is_killed) {
  kill_a_rank_and_restart("bitmask", 16, 2, "mpirun -n 2 nqueens-mpi");
}

Test(mpi, a_checkerboard_job_restarts_after_a_helper_is_killed) {
  kill_a_rank_and_restart("checkerboard", 18, 1, "mpirun -n 3 nqueens-mpi");
}

Test(mpi, the_plain_program_finishes_after_rank_0_is_killed) {
  kill_a_rank_and_restart("checkerboard", 18, 0, "nqueens");
}

Test(mpi, every_rank_counts_and_a_paused_one_holds_up_no_other) {
  set_up_mpi();
  const Run run = shell(
      THREE_RANKS "20 --engine bitmask -t 1 --checkpoint c --format json & "
                  "has() { (($(grep -cs \"^unit [0-9]* [0-9]* $1 \" c) + 0 >= $2)); }; "
                  "await has 1 1 && await has 2 1 && await has 3 1 || echo a rank is idle; "
                  "kill -STOP $(< pid.1); more=$(($(grep -c '^unit [0-9]* [0-9]* 3 ' c) + 12)); "
                  "await has 3 $more || echo rank 2 was held up; "
                  "kill -CONT $(< pid.1); kill -TERM $(< pid.0); wait $!");
  const json_t *result = output_json(run);
  cr_expect(run.code != 0 && !json_object_get(result, "count"));
  cr_expect_eq(number_at(result, "units_done"), (double)count_records("c"));
}

Test(mpi, the_time_limit_gives_exit_code_4) {
  set_up_mpi();
  expect_saying(shell("mpirun -n 3 nqueens-mpi 23 -t 1 --checkpoint c --time-limit 0.1"), 4,
                "the same command resumes it");
}

Test(mpi, an_audit_on_three_ranks_names_a_forged_unit) {
  set_up_mpi();
  expect_output(shell("nqueens 15 --unit-version 1 --checkpoint c"), "2279184\n");
  forge("c", "s/^unit 7 /&1/", "bad");
  const Run run = shell("mpirun -n 3 nqueens-mpi audit bad --sample all -t 1 --checkpoint a");
  expect_saying(run, 1, "unit 7 differs");
  expect_saying(run, 1, "differ     1\n");
  expect_output(shell("grep -c ^run a"), "3\n");
  cr_expect_eq(count_records("a"), count_records("c"));
  expect_saying(shell("nqueens merge c a"), 0, "100% of the work");
  expect_saying(shell("mpirun -n 3 nqueens-mpi audit bad --sample all -t 1 --method rerun"), 1,
                "differ     1\n");
}

Test(mpi, ranks_that_leave_cpus_idle_are_warned_of) {
  set_up_mpi();
  if (shell("(($(nproc) > 1))").code != 0)
    cr_skip_test("one CPU cannot be left idle");
  expect_saying(shell("one=$(taskset -pc $$ | grep -o '[0-9]*$'); "
                      "mpirun -n 2 taskset -c $one nqueens-mpi 8"),
                0, "bound to 1 of its");
}

Test(mpi, bench_is_refused) {
  set_up_mpi();
  expect_saying(shell("mpirun -n 2 nqueens-mpi bench 10"), 2, "bench measures one machine");
}
