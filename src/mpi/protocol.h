// What the ranks say to each other. Rank 0, the leader, runs the command line, holds the checkpoint
// and deals the units; every other rank is a helper. Only each rank's main thread calls MPI.
//
//   leader -> all      Order, once a count or audit, and once more to say that there are no more
//   all -> leader      Greeting
//   helper -> leader   TAG_WANT, TAG_OUTCOMES, TAG_IN_HAND, and last TAG_FAREWELL
//   leader -> helper   one TAG_GRANT for each TAG_WANT, and one TAG_STOP a count
//
// Messages are plain structs, so all ranks must run one release on little-endian 64-bit machines.
#ifndef MPI_PROTOCOL_H
#define MPI_PROTOCOL_H

#include "base/clock.h"
#include "run/checkpoint/format.h"

#include <mpi.h>

enum { LEADER = 0 };
enum { TAG_WANT, TAG_OUTCOMES, TAG_IN_HAND, TAG_FAREWELL, TAG_GRANT, TAG_STOP };
enum { MOST_GRANTED = 16, MOST_OUTCOMES = 64 }; // in one message

static const double MPI_NAP = 2e-4; // between looks, where MPI's own waiting would spin

typedef struct {
  bool finished;
  Question question;
  Work work;
  nq_kernel kernel;
  nq_bind bind;
  int threads;
  uint64_t memory;
  Shard shard;
} Order;

typedef struct {
  uint32_t plan_crc; // of the header that its plan would write
  int threads;       // 0 if it cannot count; its farewell says why
  RunLine run;
} Greeting;

typedef struct {
  uint64_t count; // 0 when the units have run out
  Batch batches[MOST_GRANTED];
} Grant;

typedef struct {
  nq_status status;
  int threads; // that really ran
  nq_error error;
} Farewell;

// Sends the order from the leader, or receives it.
static inline void share_order(Order *order) {
  MPI_Request request;
  MPI_Ibcast(order, sizeof *order, MPI_BYTE, LEADER, MPI_COMM_WORLD, &request);
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;)
    nap(MPI_NAP);
} // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): MPI_Test has completed the request

// node.c: how the ranks on one machine share it. Every rank surveys it once, together, which warns
// if they are bound so tightly that CPUs idle. Ranks that have the same CPUs split the default team
// and leave their threads unpinned. The default memory budget is always split.
void survey_node(void);
void fit_to_node(nq_options *options);

// The leader's nq_count and nq_audit.
nq_status lead_count(const nq_options *options, nq_result *result, nq_error *error);
nq_status lead_audit(const nq_evidence *evidence, const nq_options *options,
                     nq_audit_report *report, nq_error *error);

// The helpers' loop, which returns when the leader has no more for them.
void help_until_finished(void);

#endif
