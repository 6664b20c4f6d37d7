// Writes a checkpoint. The file is only ever appended to, by one process at a time.
#ifndef RUN_CHECKPOINT_JOURNAL_H
#define RUN_CHECKPOINT_JOURNAL_H

#include "run/checkpoint/format.h"

typedef struct Journal Journal;

// Opens and locks the file at `path`, and writes nothing yet. If there is none, `journal` is NULL.
nq_status journal_lock(const char *path, bool may_lack_lock, Journal **journal, nq_error *error);

// Readies a locked file for more lines, once its header is known to be the plan's.
nq_status journal_continue(Journal *journal, const Plan *plan, uint32_t last_run, nq_error *error);

// Starts a new file under a temporary name. journal_publish gives it its own, in one step, and
// never replaces another file; if it is closed before that, it is removed.
nq_status journal_draft(const char *path, bool may_lack_lock, const Plan *plan, Journal **journal,
                        nq_error *error);
nq_status journal_publish(Journal *journal, nq_error *error);

// Gives the run its id.
nq_status journal_add_run(Journal *journal, RunLine *run, nq_error *error);

// Any thread may call this.
nq_status journal_add_record(Journal *journal, const Outcome *outcome, uint32_t run,
                             nq_error *error);

// Call this often: it writes what has gathered ten times a second, and syncs every two seconds.
nq_status journal_tend(Journal *journal, nq_error *error);

// Writes, syncs and releases it. NULL is allowed.
nq_status journal_close(Journal *journal, nq_error *error);

#endif
