// The command line on a system that the environment bends, so that a fault strikes at a set moment.
//
//   TICK=200         the clock stands still, but each finished unit adds that many milliseconds
//   BYTES=300        the checkpoint takes that many bytes, and then the disk is full
//   SIGNAL=9         with BYTES: that signal comes instead, even in the middle of a line
//   SYNCS=2          that many syncs work, and the rest fail
//   SHOW_SYNCS=1     each sync's time goes to standard error, in milliseconds
//   NO_LOCKS=1       the file system has no locks
//   LOCAL_FLOCK=1    flock's lock does not reach other processes, as between nodes on GPFS
//   FLOCK_MEETS=1    flock fails while there is a lock on a range, even the caller's, as on SMB
//   LINK_COPIES=1    a link seems to be another file, as on sshfs
//   NO_RENAME=1      it cannot rename without replacing, like NFS
//   LINK_LIES=1      it reports that a link failed when it has made it, as NFS can
//   READ_ONLY=1      it is mounted read-only
//   MANDATORY_LOCKS=1  a locked file cannot be opened again, much as on SMB
//   MEDDLE='rm c'    that command runs when the third unit finishes
//   RIVAL='echo > c' that one runs just before a new checkpoint takes its name
//   SHARE_TICK=300   with TICK: each report of progress within a unit adds that many milliseconds
//   SWAP_UNIT=5      the unit before that one is dealt in its place
#include "cli/cli.h"
#include "run/checkpoint/reader.h"
#include "run/dealer.h"
#include "run/reducer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define WRAPPED(type, name, ...) type __real_##name(__VA_ARGS__), __wrap_##name(__VA_ARGS__)

WRAPPED(int, clock_gettime, clockid_t clock, struct timespec *now);
WRAPPED(int, fdatasync, int file);
WRAPPED(int, flock, int file, int operation);
WRAPPED(int, renameat2, int from_folder, const char *from, int to_folder, const char *to,
        unsigned flags);
WRAPPED(void, reducer_add, Reducer *reducer, int thread, const Outcome *outcome);
WRAPPED(void, reducer_advance, Reducer *reducer, int thread, uint64_t unit, double done,
        double seconds);
WRAPPED(bool, dealer_take, void *dealer, Batch *batch);
WRAPPED(int, linkat, int from_folder, const char *from, int to_folder, const char *to, int flags);
WRAPPED(int, openat, int folder, const char *name, int flags, mode_t mode);
WRAPPED(nq_status, reader_open, CheckpointReader *reader, const char *path,
        const nq_options *options, nq_error *error);
WRAPPED(ssize_t, write, int file, const void *bytes, size_t length);

static atomic_long milliseconds;

// -1 if it is not set.
static long setting(const char *name) {
  const char *text = getenv(name);
  return text ? strtol(text, NULL, 10) : -1;
}

static int fail_with(int reason) {
  errno = reason;
  return -1;
}

static void run_setting(const char *name) {
  const char *command = getenv(name);
  if (command && system(command) != 0) // NOLINT(cert-env33-c): the test's own command
    abort();
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *now) {
  if (setting("TICK") < 0 || clock == CLOCK_THREAD_CPUTIME_ID)
    return __real_clock_gettime(clock, now);
  const long time = atomic_load(&milliseconds);
  *now = (struct timespec){time / 1000, time % 1000 * 1000000};
  return 0;
}

void __wrap_reducer_add(Reducer *reducer, int thread, const Outcome *outcome) {
  atomic_fetch_add(&milliseconds, setting("TICK"));
  static atomic_int finished;
  if (++finished == 3)
    run_setting("MEDDLE");
  __real_reducer_add(reducer, thread, outcome);
}

void __wrap_reducer_advance(Reducer *reducer, int thread, uint64_t unit, double done,
                            double seconds) {
  atomic_fetch_add(&milliseconds, GREATER(setting("SHARE_TICK"), 0));
  __real_reducer_advance(reducer, thread, unit, done, seconds);
}

bool __wrap_dealer_take(void *dealer, Batch *batch) {
  const bool more = __real_dealer_take(dealer, batch);
  for (uint64_t i = 0; i < batch->count; i++)
    batch->units[i] -= (long)batch->units[i] == setting("SWAP_UNIT");
  return more;
}

int __wrap_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
  if (setting("LINK_COPIES") > 0) // the tests that set this keep their files in the working folder
    return setenv("LINK_FROM", from, 1) || setenv("LINK_TO", to, 1) ||
           system("cp -- \"$LINK_FROM\" \"$LINK_TO\""); // NOLINT(cert-env33-c): as above
  const int failed = __real_linkat(from_folder, from, to_folder, to, flags);
  return setting("LINK_LIES") > 0 ? fail_with(EEXIST) : failed;
}

int __wrap_openat(int folder, const char *name, int flags, mode_t mode) {
  return setting("READ_ONLY") > 0 && (flags & O_ACCMODE) != O_RDONLY
             ? fail_with(EROFS)
             : __real_openat(folder, name, flags, mode);
}

nq_status __wrap_reader_open(CheckpointReader *reader, const char *path, const nq_options *options,
                             nq_error *error) {
  return setting("MANDATORY_LOCKS") > 0
             ? reader_adopt(reader, fail_with(EACCES), path, options, error)
             : __real_reader_open(reader, path, options, error);
}

int __wrap_fdatasync(int file) {
  static long syncs;
  if (setting("SHOW_SYNCS") > 0)
    fprintf(stderr, "%ld\n", atomic_load(&milliseconds));
  return setting("SYNCS") >= 0 && syncs++ >= setting("SYNCS") ? fail_with(EIO)
                                                              : __real_fdatasync(file);
}

int __wrap_flock(int file, int operation) {
  struct flock range = {.l_type = F_WRLCK};
  if (setting("FLOCK_MEETS") > 0 && fcntl(file, F_GETLK, &range) == 0 && range.l_type != F_UNLCK)
    return fail_with(EWOULDBLOCK);
  if (setting("LOCAL_FLOCK") > 0)
    return 0;
  return setting("NO_LOCKS") > 0 ? fail_with(ENOSYS) : __real_flock(file, operation);
}

int __wrap_renameat2(int from_folder, const char *from, int to_folder, const char *to,
                     unsigned flags) {
  run_setting("RIVAL");
  return setting("NO_RENAME") > 0 ? fail_with(EINVAL)
                                  : __real_renameat2(from_folder, from, to_folder, to, flags);
}

ssize_t __wrap_write(int file, const void *bytes, size_t length) {
  static size_t written;
  static bool signalled;
  if (setting("BYTES") >= 0 && !signalled) {
    const size_t room = (size_t)setting("BYTES") - written;
    if (room == 0 && setting("SIGNAL") < 0)
      return fail_with(ENOSPC);
    if (room == 0)
      signalled = raise((int)setting("SIGNAL")) == 0;
    else if (room < length)
      length = room;
  }
  const ssize_t done = __real_write(file, bytes, length);
  written += done > 0 ? (size_t)done : 0;
  return done;
}

int main(int argc, char **argv) {
  return cli_main(argc, argv, nq_count);
}
