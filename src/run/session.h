// One sitting of a count or an audit: the plan, the team, the reducer, the meter and the
// checkpoint, put together round a source of units. A cluster run adds other machines' outcomes to
// it.
#ifndef RUN_SESSION_H
#define RUN_SESSION_H

#include "run/checkpoint/journal.h"
#include "run/meter.h"

typedef struct {
  const nq_options *options;
  Job job; // its sink and its watch are the session's, unless the caller puts its own before them
  Portion portion;
  Plan plan;
  Team team;
  Reducer reducer; // its last share is for other machines' work
  Meter meter;
  Journal *journal;       // NULL without a checkpoint
  CheckpointReader saved; // what the checkpoint held; blank if nothing
  RunLine run;            // this process
  int threads;            // that really ran
} Session;

// Runs a session's units on more than this machine. Wherever one is asked for, NULL will do.
typedef struct {
  nq_status (*run)(Session *session, const void *context, nq_error *error);
  const void *context;
} Runner;

// Checks the options, locks the checkpoint and reads its header. The caller then makes the plan,
// reads on, and tells the meter what there is to do. Always end with session_release.
nq_status session_open(Session *session, const nq_options *options, Source source, nq_error *error);

// Makes the team, starts the checkpoint, and runs what the meter says is left. `terms` are for an
// audit's checkpoint. Everything that can refuse the work comes before anything is written.
nq_status session_run(Session *session, const Runner *runner, const AuditTerms *terms,
                      nq_error *error);

// Saves the checkpoint, and returns the status of the whole session.
nq_status session_close(Session *session, nq_status status, nq_error *error);
void session_release(Session *session);

// The job's own `put` and `check`, whose context is the session. Another machine's outcomes are put
// as if by the thread after the team's last.
nq_status session_put(void *context, int thread, const Outcome *outcome, nq_error *error);
nq_status session_watch(void *context, nq_error *error);

#endif
