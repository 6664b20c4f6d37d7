#include "run/checkpoint/held_file.h"

#include "base/clock.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// On SMB hold_on borrows the lock for an instant, so a writer asks more than once.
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
              file->on_trial ? "" : "; what it holds is safe, and the same command resumes");
}

// Of the whole file. It belongs to the open file, and unlike flock's it reaches other nodes on
// GPFS.
static bool set_lock(int descriptor, short kind) {
  return fcntl(descriptor, F_OFD_SETLK, &(struct flock){.l_type = kind, .l_whence = SEEK_SET}) == 0;
}

static nq_status take_lock(HeldFile *file, nq_error *error) {
  for (int tries = 0; tries < LOCK_TRIES; tries++, nap(LOCK_NAP)) {
    const int reason = set_lock(file->descriptor, F_WRLCK) ? 0 : errno;
    if (reason == EAGAIN || reason == EACCES)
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

// O_EXCL fails on a link that leads nowhere yet, and on a file that a rival has just made. Whoever
// gets the lock while the file is empty has it.
static nq_status create(HeldFile *file, nq_error *error) {
  file->descriptor = open_in_folder(file, file->name, O_RDWR | O_APPEND | O_CREAT | O_EXCL);
  const bool made_here = file->descriptor >= 0;
  if (!made_here && errno == EEXIST)
    file->descriptor = open_in_folder(file, file->name, O_RDWR | O_APPEND | O_CREAT);
  if (file->descriptor < 0)
    return cannot_create(file, errno, error);
  if (take_lock(file, error) != NQ_OK || lseek(file->descriptor, 0, SEEK_END) != 0)
    return locked_out(file, error);
  file->on_trial = made_here;
  return NQ_OK;
}

nq_status held_start(HeldFile *file, nq_error *error) {
  const nq_status status = file->descriptor < 0 ? create(file, error) : NQ_OK;
  if (status)
    return status;
  if (*file->refusal.message)
    return fail(error, NQ_IO_ERROR, "%s", file->refusal.message);
  file->size = lseek(file->descriptor, 0, SEEK_END);
  return file->size < 0 ? cannot_write(file, errno, error) : NQ_OK;
}

// Not every file system can sync a folder, and the file is whole either way.
void held_keep(HeldFile *file) {
  const int folder = file->on_trial ? open_in_folder(file, ".", O_RDONLY | O_DIRECTORY) : -1;
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
  file->on_trial = false;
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

// What has become of the file's name, or NULL if it still leads to the file for all that is known.
static const char *fate_of_name(const HeldFile *file) {
  struct stat ours, named;
  if (fstatat(file->folder, file->name, &named, 0) != 0 || fstat(file->descriptor, &ours) != 0)
    return errno == ENOENT || errno == ESTALE ? "deleted or moved" : NULL;
  return ours.st_dev == named.st_dev && ours.st_ino == named.st_ino ? NULL : "replaced";
}

nq_status held_check(const HeldFile *file, nq_error *error) {
  const char *fate = fate_of_name(file);
  return fate ? fail(error, NQ_IO_ERROR, "%s was %s while in use, so the count stops", file->path,
                     fate)
              : check_size(file, error);
}

nq_status held_close(HeldFile *file, nq_error *error) {
  nq_status status = NQ_OK;
  if (file->on_trial && !fate_of_name(file))
    unlinkat(file->folder, file->name, 0);
  if (file->descriptor >= 0) {
    set_lock(file->descriptor, F_UNLCK); // or a child that was forked meanwhile would keep it
    if (close(file->descriptor) != 0)
      status = cannot_write(file, errno, error);
  }
  if (file->folder >= 0)
    close(file->folder);
  return status;
}

Hold hold_on(int descriptor) {
  struct flock range = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
  if (fcntl(descriptor, F_OFD_GETLK, &range) != 0)
    return HOLD_UNKNOWN;
  return range.l_type == F_UNLCK ? HOLD_NONE : HOLD_TAKEN;
}
