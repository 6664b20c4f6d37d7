// Writes a checkpoint. The file is only ever appended to, by one process at a time.
#ifndef RUN_CHECKPOINT_JOURNAL_H
#define RUN_CHECKPOINT_JOURNAL_H

#include "run/checkpoint/reader.h"

typedef struct Journal Journal;

// Locks the file at `path` if there is one, and writes nothing yet. Close the journal whether or
// not this succeeds.
nq_status journal_open(const char *path, bool may_lack_lock, Journal **journal, nq_error *error);

// reader_open for what the file holds already. Where there is no file, the reader is blank.
nq_status journal_read(const Journal *journal, CheckpointReader *reader, const nq_options *options,
                       nq_error *error);

// Readies the file for more lines, after those that `read` has gone through. If that is NULL the
// file must be new. A new or blank one gets a header: an audit's if there are `terms`, else a
// count's.
nq_status journal_start(Journal *journal, const Plan *plan, const AuditTerms *terms,
                        const CheckpointReader *read, nq_error *error);
nq_status refuse_to_overwrite(const char *path, nq_error *error);

// Writes and syncs what it has. A new file that is closed before this is removed.
nq_status journal_keep(Journal *journal, nq_error *error);

// Gives the run its id.
nq_status journal_add_run(Journal *journal, RunLine *run, nq_error *error);

// Any thread may call this.
nq_status journal_add_record(Journal *journal, const Outcome *outcome, uint32_t run,
                             nq_error *error);

// Call this often: it writes what has gathered ten times a second, and every two seconds it syncs
// and makes sure that the file is still in its place.
nq_status journal_tend(Journal *journal, nq_error *error);

// Writes, syncs and releases it, at the end of work whose status is `so_far`. Returns that, unless
// the work was sound or merely stopped and could not be saved. NULL is allowed.
nq_status journal_close(Journal *journal, nq_status so_far, nq_error *error);

#endif
