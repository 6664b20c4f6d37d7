#include "run/checkpoint/journal.h"

#include "base/clock.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const double WRITE_INTERVAL = 0.1, SYNC_INTERVAL = 2;

struct Journal {
  const char *path;
  char draft_path[PATH_MAX]; // empty once published
  int file;
  const Plan *plan;
  uint32_t header_crc, last_run;
  double next_write, next_sync;

  pthread_mutex_t lock; // guards the rest
  int failure;          // the errno of the first failed write; nothing is written after it
  bool unsynced;
  size_t used;
  char buffer[1 << 16];
};

static Journal *journal_new(const char *path) {
  Journal *journal = calloc(1, sizeof *journal);
  if (journal) {
    journal->path = path;
    journal->file = -1;
    journal->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  }
  return journal;
}

static nq_status write_status(const Journal *journal, int failure, nq_error *error) {
  if (!failure)
    return NQ_OK;
  return fail(error, NQ_IO_ERROR, "cannot write %s: %s%s", journal->path, strerror(failure),
              *journal->draft_path ? "" : "; what it holds is safe, and the same command resumes");
}

static void write_buffer(Journal *journal) {
  for (size_t done = 0; done < journal->used && !journal->failure;) {
    const ssize_t written = write(journal->file, journal->buffer + done, journal->used - done);
    if (written > 0)
      done += (size_t)written;
    else if (written == 0 || errno != EINTR)
      journal->failure = written == 0 ? ENOSPC : errno;
    journal->unsynced = true;
  }
  journal->used = 0;
}

static nq_status add_bytes(Journal *journal, const char *bytes, size_t length, nq_error *error) {
  pthread_mutex_lock(&journal->lock);
  if (journal->used + length > sizeof journal->buffer)
    write_buffer(journal);
  memcpy(journal->buffer + journal->used, bytes, length);
  journal->used += length;
  const int failure = journal->failure;
  pthread_mutex_unlock(&journal->lock);
  return write_status(journal, failure, error);
}

// The sync is outside the lock, so that a slow disk does not hold up the other threads.
static nq_status flush(Journal *journal, bool sync, nq_error *error) {
  pthread_mutex_lock(&journal->lock);
  write_buffer(journal);
  int failure = journal->failure;
  sync = sync && journal->unsynced;
  journal->unsynced = journal->unsynced && !sync;
  pthread_mutex_unlock(&journal->lock);
  if (sync && fdatasync(journal->file) != 0 && !failure)
    failure = errno;
  return write_status(journal, failure, error);
}

// The lock belongs to the open file, so it dies with the process.
static nq_status take_lock(const Journal *journal, bool may_lack_lock, nq_error *error) {
  if (flock(journal->file, LOCK_EX | LOCK_NB) == 0)
    return NQ_OK;
  if (errno == EWOULDBLOCK)
    return fail(error, NQ_IO_ERROR, "%s is locked: another count is writing to it", journal->path);
  if (may_lack_lock)
    return NQ_OK;
  return fail(error, NQ_IO_ERROR,
              "cannot lock %s (%s): its file system has no locks; mount it with them (on Lustre, "
              "-o flock) or, if nothing else writes to this file, give --no-lock",
              journal->path, strerror(errno));
}

nq_status journal_lock(const char *path, bool may_lack_lock, Journal **journal, nq_error *error) {
  *journal = NULL;
  struct stat facts;
  const bool exists = stat(path, &facts) == 0;
  if (!exists && errno == ENOENT)
    return NQ_OK;
  if (exists && !S_ISREG(facts.st_mode))
    return fail(error, NQ_INVALID, "%s is not a checkpoint: it is not a plain file", path);
  *journal = journal_new(path);
  if (!*journal)
    return out_of_memory(error);
  (*journal)->file = open(path, O_RDWR | O_APPEND | O_CLOEXEC);
  if ((*journal)->file < 0)
    return fail(error, NQ_IO_ERROR, "cannot open %s for writing: %s", path, strerror(errno));
  return take_lock(*journal, may_lack_lock, error);
}

static void adopt_plan(Journal *journal, const Plan *plan) {
  journal->plan = plan;
  journal->header_crc = plan_crc(plan);
  journal->next_sync = clock_seconds() + SYNC_INTERVAL;
}

nq_status journal_continue(Journal *journal, const Plan *plan, uint32_t last_run, nq_error *error) {
  char last = '\n';
  adopt_plan(journal, plan);
  journal->last_run = last_run;
  const off_t size = lseek(journal->file, 0, SEEK_END);
  if (size < 1 || pread(journal->file, &last, 1, size - 1) != 1)
    return fail(error, NQ_IO_ERROR, "cannot read the end of %s", journal->path);
  return last == '\n' ? NQ_OK : add_bytes(journal, "\n", 1, error); // after a torn line
}

nq_status journal_draft(const char *path, bool may_lack_lock, const Plan *plan, Journal **journal,
                        nq_error *error) {
  Journal *made = *journal = journal_new(path);
  if (!made)
    return out_of_memory(error);
  // A hidden name, so that one left by a killed process is not swept up by `merge *`.
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  char draft[PATH_MAX];
  const uint64_t tag = scramble((uint64_t)(clock_seconds() * 1e9) ^ (uint64_t)getpid() << 40);
  errno = ENAMETOOLONG;
  if (snprintf(draft, sizeof draft, "%.*s.nqueens-%016" PRIx64, (int)(name - path), path, tag) <
      PATH_MAX)
    made->file = open(draft, O_RDWR | O_APPEND | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
  if (made->file < 0)
    return fail(error, NQ_IO_ERROR, "cannot create %s: %s", path, strerror(errno));
  memcpy(made->draft_path, draft, sizeof draft);
  char header[LONGEST_LINE];
  format_header(plan, header);
  adopt_plan(made, plan);
  nq_status status = take_lock(made, may_lack_lock, error);
  return status ? status : add_bytes(made, header, seal_line(0, header), error);
}

nq_status journal_publish(Journal *journal, nq_error *error) {
  nq_status status = flush(journal, true, error);
  if (status)
    return status;
  // Most local file systems can rename without replacing; NFS cannot, but it can link.
  if (renameat2(AT_FDCWD, journal->draft_path, AT_FDCWD, journal->path, RENAME_NOREPLACE) != 0) {
    if (errno == EEXIST || link(journal->draft_path, journal->path) != 0)
      return fail(error, NQ_IO_ERROR, "cannot create %s: %s", journal->path, strerror(errno));
    unlink(journal->draft_path);
  }
  // Not every file system can sync a folder, and the file is whole either way.
  const int folder = open(dirname(journal->draft_path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
  *journal->draft_path = '\0';
  return NQ_OK;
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

nq_status journal_close(Journal *journal, nq_error *error) {
  if (!journal)
    return NQ_OK;
  nq_status status = NQ_OK;
  if (*journal->draft_path)
    unlink(journal->draft_path);
  else if (journal->file >= 0)
    status = flush(journal, true, error);
  if (journal->file >= 0 && close(journal->file) != 0 && !status)
    status = write_status(journal, errno, error);
  free(journal);
  return status;
}
