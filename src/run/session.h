// One sitting of a count or an audit: the plan, the team, the reducer, the meter and the
// checkpoint, put together round a source of units. A cluster run adds other machines' outcomes to
// it.
#ifndef RUN_SESSION_H
#define RUN_SESSION_H

#include "run/checkpoint/journal.h"
#include "run/meter.h"

typedef struct Session Session;

// Where the units come from. The source's own struct begins with its Session.
typedef struct {
  bool (*take)(Session *session, Batch *batch);        // as for a Job
  void (*add_workers)(Session *session, int workers);  // beyond the first, and before any batch
  void (*note)(Session *session, const Outcome *done); // on any thread; may be NULL
  void (*tend)(Session *session);                      // at each watch; may be NULL
} Source;

struct Session {
  const nq_options *options;
  const Source *source;
  Work work;
  Shard shard;
  Plan plan;
  Team team;
  Reducer reducer; // its last share is for other machines' work
  Meter meter;
  Journal *journal;       // NULL without a checkpoint
  CheckpointReader saved; // what the checkpoint held; blank if nothing
  RunLine run;            // this process
  int threads;            // that really ran
};

// Runs a session's units on more than this machine. Wherever one is asked for, NULL will do.
typedef struct {
  nq_status (*run)(Session *session, const void *context, nq_error *error);
  const void *context;
} Runner;

// Checks the options, locks the checkpoint and reads its header. The caller then makes the plan,
// reads on, and tells the meter what there is to do. Always end with session_release.
nq_status session_open(Session *session, const nq_options *options, const Source *source,
                       nq_error *error);

// Makes the team, starts the checkpoint, and runs what the meter says is left. `terms` are for an
// audit's checkpoint. Everything that can refuse the work comes before anything is written.
nq_status session_run(Session *session, const Runner *runner, const AuditTerms *terms,
                      nq_error *error);

// Saves the checkpoint, and returns the status of the whole session.
nq_status session_close(Session *session, nq_status status, nq_error *error);
void session_release(Session *session);

// The rest is for a Runner.
Job session_job(Session *session);
nq_status team_for_work(const nq_options *options, const Plan *plan, Work work, Team *team,
                        nq_error *error);

// Takes an outcome of another machine's run, and the cost of all that those have in hand.
nq_status session_put_remote(Session *session, const Outcome *outcome, uint32_t run,
                             nq_error *error);
void session_hold_remote(Session *session, double cost);

#endif
