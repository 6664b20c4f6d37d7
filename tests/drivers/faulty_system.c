// The command line on a system that the environment bends, so that a fault strikes at a set moment.
//
//   TICK=200         the clock stands still, but each finished unit adds that many milliseconds
//   BYTES=300        the checkpoint takes that many bytes, and then the disk is full
//   SIGNAL=9         with BYTES: that signal comes instead, even in the middle of a line
//   SYNCS=2          that many syncs work, and the rest fail
//   SHOW_SYNCS=1     each sync's time goes to standard error, in milliseconds
//   NO_LOCKS=1       the file system has no locks
//   NO_RENAME=1      it cannot rename without replacing, like NFS
#include "cli/cli.h"
#include "run/reducer.h"

#include <errno.h>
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

int __wrap_clock_gettime(clockid_t clock, struct timespec *now) {
  if (setting("TICK") < 0)
    return __real_clock_gettime(clock, now);
  const long time = atomic_load(&milliseconds);
  *now = (struct timespec){time / 1000, time % 1000 * 1000000};
  return 0;
}

void __wrap_reducer_add(Reducer *reducer, int thread, const Outcome *outcome) {
  atomic_fetch_add(&milliseconds, setting("TICK"));
  __real_reducer_add(reducer, thread, outcome);
}

int __wrap_fdatasync(int file) {
  static long syncs;
  if (setting("SHOW_SYNCS") > 0)
    fprintf(stderr, "%ld\n", atomic_load(&milliseconds));
  return setting("SYNCS") >= 0 && syncs++ >= setting("SYNCS") ? fail_with(EIO)
                                                              : __real_fdatasync(file);
}

int __wrap_flock(int file, int operation) {
  return setting("NO_LOCKS") > 0 ? fail_with(ENOSYS) : __real_flock(file, operation);
}

int __wrap_renameat2(int from_folder, const char *from, int to_folder, const char *to,
                     unsigned flags) {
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
