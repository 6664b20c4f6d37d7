// One sitting of a count or an audit: the plan, the team, the reducer, the meter and the
// checkpoint, put together round a source of units. A cluster run adds other machines' outcomes to
// it.
#ifndef RUN_SESSION_H
#define RUN_SESSION_H

#include "run/checkpoint/journal.h"
#include "run/meter.h"
#include "run/reducer.h"

typedef struct {
  const nq_options *options;
  Job job; // another machine's outcomes go to its sink as if from the thread after the team's last
  Sink observer; // if it has a `put`, that hears each outcome first
  Portion portion;
  Plan plan;
  Team team;
  Reducer reducer; // its last share is for other machines' work
  Meter meter;
  Load before, to_do;     // what the checkpoint held, and what this sitting has
  double work_began;      // after the planning and the reading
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
// reads on, and sets `before` and `to_do`. Always end with session_release.
nq_status session_open(Session *session, const nq_options *options, Source source, nq_error *error);

// Makes the team, starts the checkpoint, and runs the units. `terms` are for an
// audit's checkpoint. Everything that can refuse the work comes before anything is written.
nq_status session_run(Session *session, const Runner *runner, const AuditTerms *terms,
                      nq_error *error);

// Saves the checkpoint, and returns the status of the whole session.
nq_status session_close(Session *session, nq_status status, nq_error *error);
void session_release(Session *session);

#endif
