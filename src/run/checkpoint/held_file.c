#include "run/checkpoint/held_file.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/random.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// hold_on borrows the lock for an instant, so a writer asks more than once.
enum { LOCK_TRIES = 10 };
static const double LOCK_NAP = 0.02;

// With standard error closed the file would get its number, and the caller's messages with it.
static int open_in_folder(const HeldFile *file, const char *name, int flags) {
  const int descriptor = openat(file->folder, name, flags | O_CLOEXEC, 0666);
  if (descriptor < 0 || descriptor > STDERR_FILENO)
    return descriptor;
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(descriptor);
  return moved;
}

static nq_status locked_out(const HeldFile *file, nq_error *error) {
  return fail(error, NQ_IO_ERROR, "%s is locked: another count is writing to it", file->path);
}

static nq_status cannot_create(const HeldFile *file, int reason, nq_error *error) {
  return fail(error, NQ_IO_ERROR, "cannot create %s: %s", file->path, strerror(reason));
}

static nq_status cannot_write(const HeldFile *file, int reason, nq_error *error) {
  return fail(error, NQ_IO_ERROR, "cannot write %s: %s%s", file->path, strerror(reason),
              *file->draft ? "" : "; what it holds is safe, and the same command resumes");
}

// Of the whole file. Like flock's, it belongs to the open file, and so dies with the process.
static bool lock_range(int descriptor, int command, struct flock *range) {
  range->l_whence = SEEK_SET;
  return fcntl(descriptor, command, range) == 0;
}

static bool is_refused_a_range(int descriptor, short kind) {
  return !lock_range(descriptor, F_OFD_SETLK, &(struct flock){.l_type = kind}) &&
         (errno == EAGAIN || errno == EACCES);
}

// Earlier releases take only flock's lock, which on GPFS does not reach other nodes, as a range's
// does. On NFS and SMB the two are one kind, so there ours may be what stands in flock's way.
// Returns 0 or the reason for failing.
static int try_locks(int descriptor) {
  if (is_refused_a_range(descriptor, F_WRLCK))
    return EWOULDBLOCK;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
    return 0;
  if (errno != EWOULDBLOCK)
    return errno;
  is_refused_a_range(descriptor, F_UNLCK);
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
    return errno;
  is_refused_a_range(descriptor, F_WRLCK); // in case it was only a reader's glance
  return 0;
}

static nq_status take_lock(HeldFile *file, nq_error *error) {
  for (int tries = 0; tries < LOCK_TRIES; tries++, nap(LOCK_NAP)) {
    const int reason = try_locks(file->descriptor);
    if (reason == EWOULDBLOCK)
      continue;
    if (reason && !file->may_lack_lock)
      describe(&file->refusal,
               "cannot lock %s (%s): its file system has no locks; mount it with them (on Lustre, "
               "-o flock) or, if nothing else writes to this file, give --no-lock",
               file->path, strerror(reason));
    return NQ_OK;
  }
  return locked_out(file, error);
}

nq_status held_open(HeldFile *file, const char *path, bool may_lack_lock, nq_error *error) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  *file = (HeldFile){
      .path = path, .name = name, .may_lack_lock = may_lack_lock, .folder = -1, .descriptor = -1};
  struct stat facts;
  const int absence = stat(path, &facts) == 0 ? 0 : errno;
  if (!absence && !S_ISREG(facts.st_mode))
    return fail(error, NQ_INVALID, "%s is not a checkpoint: it is not a plain file", path);
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
  file->folder = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (file->folder < 0)
    return cannot_create(file, errno, error);
  if (absence == ENOENT)
    return NQ_OK;
  file->descriptor = open_in_folder(file, name, O_RDWR | O_APPEND);
  if (file->descriptor >= 0)
    return take_lock(file, error);
  // A finished checkpoint needs only to be read.
  describe(&file->refusal, "cannot open %s for writing: %s", path, strerror(errno));
  file->descriptor = open_in_folder(file, name, O_RDONLY);
  return file->descriptor < 0 ? fail(error, NQ_IO_ERROR, "%s", file->refusal.message) : NQ_OK;
}

// A hidden name, so that one left by a killed process is not swept up by `merge *`.
static nq_status start_draft(HeldFile *file, nq_error *error) {
  char draft[sizeof file->draft];
  snprintf(draft, sizeof draft, ".nqueens-%016" PRIx64,
           scramble((uint64_t)(clock_seconds() * 1e9) ^ (uint64_t)getpid() << 40));
  file->descriptor = open_in_folder(file, draft, O_RDWR | O_APPEND | O_CREAT | O_EXCL);
  if (file->descriptor < 0)
    return cannot_create(file, errno, error);
  memcpy(file->draft, draft, sizeof draft);
  return take_lock(file, error);
}

nq_status held_start(HeldFile *file, nq_error *error) {
  const nq_status status = file->descriptor < 0 ? start_draft(file, error) : NQ_OK;
  if (status)
    return status;
  if (*file->refusal.message)
    return fail(error, NQ_IO_ERROR, "%s", file->refusal.message);
  file->size = lseek(file->descriptor, 0, SEEK_END);
  return file->size < 0 ? cannot_write(file, errno, error) : NQ_OK;
}

typedef enum { NAME_OURS, NAME_GONE, NAME_TAKEN, NAME_UNKNOWN } NameState;

static NameState state_of_name(const HeldFile *file) {
  struct stat ours, named;
  if (fstatat(file->folder, file->name, &named, 0) != 0 || fstat(file->descriptor, &ours) != 0)
    return errno == ENOENT || errno == ESTALE ? NAME_GONE : NAME_UNKNOWN;
  return ours.st_dev == named.st_dev && ours.st_ino == named.st_ino ? NAME_OURS : NAME_TAKEN;
}

// Most local file systems can rename without replacing. NFS cannot, but it can link, and may report
// a failure when it has done so: only a look at the name tells. On sshfs a link seems to be another
// file, so the file is opened again by its new name.
static nq_status take_name(HeldFile *file, nq_error *error) {
  if (renameat2(file->folder, file->draft, file->folder, file->name, RENAME_NOREPLACE) == 0)
    return NQ_OK;
  if (linkat(file->folder, file->draft, file->folder, file->name, 0) != 0) {
    const int reason = errno;
    const NameState state = state_of_name(file);
    if (state != NAME_OURS)
      return state == NAME_TAKEN ? locked_out(file, error) : cannot_create(file, reason, error);
  }
  nq_status status = NQ_OK;
  if (state_of_name(file) != NAME_OURS) {
    const int reopened = open_in_folder(file, file->name, O_RDWR | O_APPEND);
    if (reopened < 0)
      return cannot_create(file, errno, error);
    close(file->descriptor);
    file->descriptor = reopened;
    status = take_lock(file, error);
  }
  unlinkat(file->folder, file->draft, 0);
  return status;
}

nq_status held_publish(HeldFile *file, nq_error *error) {
  if (!*file->draft)
    return NQ_OK;
  const nq_status status = take_name(file, error);
  if (status)
    return status;
  *file->draft = '\0';
  // Not every file system can sync a folder, and the file is whole either way.
  const int folder = open_in_folder(file, ".", O_RDONLY | O_DIRECTORY);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
  return NQ_OK;
}

// Growth is how a second writer shows where locks are missing, or reach only within one node.
static nq_status check_size(const HeldFile *file, nq_error *error) {
  struct stat facts;
  if (fstat(file->descriptor, &facts) != 0 || facts.st_size == file->size)
    return NQ_OK;
  return fail(error, NQ_IO_ERROR, "%s was %s while in use, so the count stops", file->path,
              facts.st_size < file->size ? "truncated" : "written to by another program");
}

nq_status held_append(HeldFile *file, const char *bytes, size_t length, nq_error *error) {
  nq_status status = length > 0 ? check_size(file, error) : NQ_OK;
  for (size_t done = 0; done < length && !status;) {
    const ssize_t written = write(file->descriptor, bytes + done, length - done);
    if (written > 0) {
      done += (size_t)written;
      file->size += written;
    } else if (written == 0 || errno != EINTR) {
      status = cannot_write(file, written == 0 ? ENOSPC : errno, error);
    }
  }
  return status;
}

nq_status held_sync(const HeldFile *file, nq_error *error) {
  return fdatasync(file->descriptor) == 0 ? NQ_OK : cannot_write(file, errno, error);
}

nq_status held_check(const HeldFile *file, nq_error *error) {
  const NameState state = *file->draft ? NAME_OURS : state_of_name(file);
  if (state == NAME_GONE || state == NAME_TAKEN)
    return fail(error, NQ_IO_ERROR, "%s was %s while in use, so the count stops", file->path,
                state == NAME_GONE ? "deleted or moved" : "replaced");
  return check_size(file, error);
}

nq_status held_close(HeldFile *file, nq_error *error) {
  nq_status status = NQ_OK;
  if (file->descriptor >= 0 && close(file->descriptor) != 0)
    status = cannot_write(file, errno, error);
  if (*file->draft)
    unlinkat(file->folder, file->draft, 0);
  if (file->folder >= 0)
    close(file->folder);
  return status;
}

Hold hold_on(int descriptor) {
  struct flock range = {.l_type = F_RDLCK};
  if (lock_range(descriptor, F_OFD_GETLK, &range) && range.l_type != F_UNLCK)
    return HOLD_TAKEN;
  if (flock(descriptor, LOCK_SH | LOCK_NB) != 0)
    return errno == EWOULDBLOCK ? HOLD_TAKEN : HOLD_UNKNOWN;
  flock(descriptor, LOCK_UN);
  return HOLD_NONE;
}
