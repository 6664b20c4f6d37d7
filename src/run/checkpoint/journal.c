#include "run/checkpoint/journal.h"

#include "base/clock.h"
#include "base/error.h"
#include "run/checkpoint/held_file.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double WRITE_INTERVAL = 0.1, SYNC_INTERVAL = 2;

struct Journal {
  const Plan *plan; // NULL until it is started
  uint32_t header_crc, last_run;
  double next_write, next_sync;

  pthread_mutex_t lock; // guards the rest
  HeldFile file;
  nq_status status; // the first failure; nothing is written after it
  nq_error failure;
  bool unsynced;
  size_t used;
  char buffer[1 << 16];
};

nq_status journal_open(const char *path, bool may_lack_lock, Journal **journal, nq_error *error) {
  *journal = calloc(1, sizeof **journal);
  if (!*journal)
    return out_of_memory(error);
  (*journal)->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  return held_open(&(*journal)->file, path, may_lack_lock, error);
}

// Through the journal's own open file, since on SMB its lock keeps out any other.
nq_status journal_read(const Journal *journal, CheckpointReader *reader, const nq_options *options,
                       nq_error *error) {
  const HeldFile *file = &journal->file;
  if (file->descriptor < 0) {
    *reader = (CheckpointReader){.blank = true};
    return NQ_OK;
  }
  lseek(file->descriptor, 0, SEEK_SET);
  const int copy = fcntl(file->descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return reader_adopt(reader, copy, file->path, options, error);
}

static void write_buffer(Journal *journal) {
  if (!journal->status)
    journal->status =
        held_append(&journal->file, journal->buffer, journal->used, &journal->failure);
  journal->unsynced |= journal->used > 0;
  journal->used = 0;
}

static nq_status unlock(Journal *journal, nq_error *error) {
  const nq_status status = journal->status;
  if (status && error)
    *error = journal->failure;
  pthread_mutex_unlock(&journal->lock);
  return status;
}

static nq_status add_bytes(Journal *journal, const char *bytes, size_t length, nq_error *error) {
  pthread_mutex_lock(&journal->lock);
  if (journal->used + length > sizeof journal->buffer)
    write_buffer(journal);
  memcpy(journal->buffer + journal->used, bytes, length);
  journal->used += length;
  return unlock(journal, error);
}

// The sync is outside the lock, so that a slow disk does not hold up the other threads.
static nq_status flush(Journal *journal, bool sync, nq_error *error) {
  pthread_mutex_lock(&journal->lock);
  write_buffer(journal);
  if (sync && !journal->status)
    journal->status = held_check(&journal->file, &journal->failure);
  sync = sync && journal->unsynced;
  journal->unsynced = journal->unsynced && !sync;
  const nq_status written = unlock(journal, error);
  const nq_status synced = sync ? held_sync(&journal->file, written ? NULL : error) : NQ_OK;
  return written ? written : synced;
}

// It takes the place of what a blank file holds.
static nq_status write_header(Journal *journal, char header[LONGEST_LINE], nq_error *error) {
  if (journal->file.size > 0 && ftruncate(journal->file.descriptor, 0) != 0)
    return fail(error, NQ_IO_ERROR, "cannot empty %s", journal->file.path);
  journal->file.size = 0;
  journal->unsynced = true;
  return held_append(&journal->file, header, seal_line(0, header), error);
}

nq_status refuse_to_overwrite(const char *path, nq_error *error) {
  return fail(error, NQ_INVALID, "%s exists already, and is never overwritten: name a new file",
              path);
}

nq_status journal_start(Journal *journal, const Plan *plan, const AuditTerms *terms,
                        const CheckpointReader *read, nq_error *error) {
  HeldFile *file = &journal->file;
  if (!read && file->descriptor >= 0)
    return refuse_to_overwrite(file->path, error);
  const nq_status status = held_start(file, error);
  if (status)
    return status;
  char header[LONGEST_LINE], last = '\n';
  format_header(plan, terms, header);
  journal->plan = plan;
  journal->header_crc = line_crc(0, header);
  journal->next_sync = clock_seconds() + SYNC_INTERVAL;
  if (!read || read->blank)
    return write_header(journal, header, error);
  journal->last_run = read->last_run;
  if (pread(file->descriptor, &last, 1, file->size - 1) != 1)
    return fail(error, NQ_IO_ERROR, "cannot read the end of %s", file->path);
  return last == '\n' ? NQ_OK : add_bytes(journal, "\n", 1, error); // after a torn line
}

nq_status journal_keep(Journal *journal, nq_error *error) {
  const nq_status status = flush(journal, true, error);
  if (!status)
    held_keep(&journal->file);
  return status;
}

nq_status journal_add_run(Journal *journal, RunLine *run, nq_error *error) {
  run->id = journal->last_run = journal->last_run % MOST_RUNS + 1;
  char line[LONGEST_LINE];
  format_run(run, line);
  return add_bytes(journal, line, seal_line(journal->header_crc, line), error);
}

nq_status journal_add_record(Journal *journal, const Outcome *outcome, uint32_t run,
                             nq_error *error) {
  char line[LONGEST_LINE];
  format_record(journal->plan, outcome, run, line);
  return add_bytes(journal, line, seal_line(journal->header_crc, line), error);
}

nq_status journal_tend(Journal *journal, nq_error *error) {
  const double now = clock_seconds();
  if (now < journal->next_write)
    return NQ_OK;
  const bool sync = now >= journal->next_sync;
  journal->next_write = now + WRITE_INTERVAL;
  if (sync)
    journal->next_sync = now + SYNC_INTERVAL;
  return flush(journal, sync, error);
}

nq_status journal_close(Journal *journal, nq_status so_far, nq_error *error) {
  if (!journal)
    return so_far;
  // Work that was not saved matters more than why the run was stopping anyway.
  const bool was_sound = so_far == NQ_OK || so_far == NQ_INCOMPLETE || so_far == NQ_CANCELLED;
  nq_error *cause = was_sound ? error : NULL;
  const bool has_work = journal->plan && !journal->file.on_trial;
  const nq_status saved = has_work ? flush(journal, true, cause) : NQ_OK;
  const nq_status closed = held_close(&journal->file, saved ? NULL : cause);
  free(journal);
  return was_sound && (saved || closed) ? NQ_IO_ERROR : so_far;
}
