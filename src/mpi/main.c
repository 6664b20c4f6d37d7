// nqueens-mpi: the same command line, with one count shared among the ranks.
#include "base/clock.h"
#include "cli/output.h"
#include "mpi/node.h"
#include "mpi/protocol.h"

void share_order(Order *order) {
  MPI_Request request;
  MPI_Ibcast(order, sizeof *order, MPI_BYTE, LEADER, MPI_COMM_WORLD, &request);
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;)
    nap(MPI_NAP);
} // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): MPI_Test has completed the request

// MPI's default error handler ends the whole job, so its calls need no checks of their own. What is
// finished by then is in the checkpoint.
int main(int argc, char **argv) {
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
    code = cli_main(argc, argv, lead_count);
    share_order(&(Order){.finished = true});
  } else {
    help_until_finished();
  }
  MPI_Finalize();
  return code;
}
