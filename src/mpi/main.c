// nqueens-mpi: the same command line, with one count or audit shared among the ranks.
#include "cli/output.h"
#include "mpi/protocol.h"

// MPI's default error handler ends the whole job, so its calls need no checks of their own. What is
// finished by then is in the checkpoint.
int main(int argc, char **argv) {
  forget_a_bad_thread_count();
  int provided = 0, rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (provided < MPI_THREAD_FUNNELED) {
    note("this MPI library does not allow threads (MPI_THREAD_FUNNELED): use shards instead");
    MPI_Abort(MPI_COMM_WORLD, EXIT_SYSTEM);
  }
  survey_node();
  int code = EXIT_DONE;
  if (rank == LEADER) {
    code = cli_main(argc, argv, lead_count, lead_audit);
    share_order(&(Order){.finished = true});
  } else {
    help_until_finished();
  }
  MPI_Finalize();
  return code;
}
