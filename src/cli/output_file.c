// Files that are written whole or not at all.
#include "cli/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static ExitCode cannot_write(const char *path) {
  return complain(EXIT_SYSTEM, "cannot write '%s': %s", path, strerror(errno));
}

// The draft is a new file beside `path`. A link, a pipe or a device must not be replaced, so it is
// opened itself, with `mode`.
static ExitCode open_draft(const char *path, const char *mode, Output *output) {
  struct stat facts;
  const bool exists = lstat(path, &facts) == 0;
  *output = (Output){.path = path};
  if (exists && !S_ISREG(facts.st_mode)) {
    output->stream = fopen(path, mode);
  } else if (!exists || access(path, W_OK) == 0) {
    snprintf(output->draft, sizeof output->draft, "%s.%ld.tmp", path, (long)getpid());
    if ((output->stream = fopen(output->draft, "wxe")) && exists)
      fchmod(fileno(output->stream), facts.st_mode & ACCESSPERMS);
  }
  return output->stream ? EXIT_DONE : cannot_write(path);
}

ExitCode open_output(const char *path, Output *output) {
  return open_draft(path, "we", output);
}

ExitCode close_output(Output *output, ExitCode so_far) {
  const bool failed = ferror(output->stream);
  if ((fclose(output->stream) != 0 || failed) && !so_far)
    so_far = cannot_write(output->path);
  if (*output->draft && !so_far && rename(output->draft, output->path) != 0)
    so_far = cannot_write(output->path);
  if (*output->draft && so_far)
    unlink(output->draft);
  return so_far;
}

ExitCode check_writable(const char *path) {
  struct stat facts;
  if (stat(path, &facts) == 0 && S_ISFIFO(facts.st_mode)) // its reader would take that for the end
    return EXIT_DONE;
  Output output;
  const ExitCode code = open_draft(path, "ae", &output);
  if (!code)
    close_output(&output, EXIT_INCOMPLETE);
  return code;
}

bool has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot + 1, extension) == 0;
}
