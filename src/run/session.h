// One count, from its options to its result: the plan, the team, the dealer, the reducer and the
// checkpoint, put together. A cluster run drives the same steps and adds other machines' outcomes.
#ifndef RUN_SESSION_H
#define RUN_SESSION_H

#include "run/checkpoint/journal.h"
#include "run/checkpoint/ledger.h"
#include "run/dealer.h"
#include "run/meter.h"

typedef struct {
  const nq_options *options;
  Plan plan;
  Team team;
  Dealer dealer;
  Reducer reducer;
  Meter meter;
  Journal *journal; // NULL without a checkpoint
  nq_evidence file; // the checkpoint, as its ledger takes it
  Ledger resumed;   // what it held
  RunLine run;      // this process
  int threads;      // that really ran
} Session;

// Always follow this with session_close, which takes its status or the pool's.
nq_status session_open(Session *session, const nq_options *options, nq_error *error);
Job session_job(Session *session);

// The job's sink, for an outcome of any run.
nq_status session_put(Session *session, int thread, const Outcome *outcome, uint32_t run,
                      nq_error *error);

nq_status session_close(Session *session, nq_status status, nq_result *result, nq_error *error);

#endif
