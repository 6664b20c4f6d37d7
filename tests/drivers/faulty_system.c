// The command line on a system that the environment bends, so that a fault strikes at a set moment.
//
//   TICK=200         the clock stands still, but each finished unit adds that many milliseconds
//   BYTES=300        the checkpoint takes that many bytes, and then the disk is full
//   SIGNAL=9         with BYTES: that signal comes instead, even in the middle of a line
//   SYNCS=2          that many syncs work, and the rest fail
//   SHOW_SYNCS=1     each sync's time goes to standard error, in milliseconds
//   NO_LOCKS=1       the file system has no locks
//   SMB=1            a conflict of locks is EACCES, flock conflicts with the caller's own lock,
//                    and a locked file can be read only through the handle that holds it
//   NO_LINKS=1       it has neither links nor a rename that never replaces, like VirtualBox's
//   READ_ONLY=1      it is mounted read-only
//   MEDDLE='rm c'    that command runs when the third unit finishes
//   RIVAL='echo > c' that one runs just before a new checkpoint is made
//   SHARE_TICK=300   with TICK: each report of progress within a unit adds that many milliseconds
//   SWAP_UNIT=5      the unit before that one is dealt in its place
#include "cli/cli.h"
#include "run/dealer.h"
#include "run/reducer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define WRAPPED(type, name, ...)                                                                   \
  type __real_##name(__VA_ARGS__);                                                                 \
  type __wrap_##name(__VA_ARGS__)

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
WRAPPED(int, fcntl, int file, int command, ...);
WRAPPED(FILE *, fdopen, int file, const char *mode);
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
  return setting("NO_LINKS") > 0 ? fail_with(EPERM)
                                 : __real_linkat(from_folder, from, to_folder, to, flags);
}

int __wrap_openat(int folder, const char *name, int flags, mode_t mode) {
  if (flags & O_EXCL)
    run_setting("RIVAL");
  return setting("READ_ONLY") > 0 && (flags & O_ACCMODE) != O_RDONLY
             ? fail_with(EROFS)
             : __real_openat(folder, name, flags, mode);
}

int __wrap_fcntl(int file, int command, ...) {
  va_list arguments;
  va_start(arguments, command);
  void *argument = va_arg(arguments, void *);
  va_end(arguments);
  if (setting("NO_LOCKS") > 0 && (command == F_OFD_SETLK || command == F_OFD_GETLK))
    return fail_with(ENOLCK);
  const int result = __real_fcntl(file, command, argument);
  return result < 0 && errno == EAGAIN && setting("SMB") > 0 ? fail_with(EACCES) : result;
}

// Reads fail once the stream's descriptor is open only for writing.
FILE *__wrap_fdopen(int file, const char *mode) {
  FILE *stream = __real_fdopen(file, mode);
  struct flock range = {.l_type = F_RDLCK};
  if (setting("SMB") > 0 && fcntl(file, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    const int unreadable = open(path, O_WRONLY | O_CLOEXEC);
    if (unreadable < 0 || dup2(unreadable, file) < 0 || close(unreadable) != 0)
      abort();
  }
  return stream;
}

int __wrap_fdatasync(int file) {
  static long syncs;
  if (setting("SHOW_SYNCS") > 0)
    fprintf(stderr, "%ld\n", atomic_load(&milliseconds));
  return setting("SYNCS") >= 0 && syncs++ >= setting("SYNCS") ? fail_with(EIO)
                                                              : __real_fdatasync(file);
}

int __wrap_flock(int file, int operation) {
  return setting("SMB") > 0 ? fail_with(EACCES) : __real_flock(file, operation);
}

int __wrap_renameat2(int from_folder, const char *from, int to_folder, const char *to,
                     unsigned flags) {
  return setting("NO_LINKS") > 0 ? fail_with(EINVAL)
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
  return cli_main(argc, argv, nq_count, nq_audit);
}
