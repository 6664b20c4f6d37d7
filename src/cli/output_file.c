// Files that are written whole or not at all.
#include "cli/output.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DRAFT_ROOM = PATH_MAX + SHORT_TEXT };

static ExitCode cannot_write(const char *path) {
  return complain(EXIT_SYSTEM, "cannot write '%s': %s", path, strerror(errno));
}

// Opens a new file beside `path`, and names it in `draft`. A link, a pipe or a device must not be
// replaced, so it is opened itself with `mode`, and `draft` is empty.
static FILE *open_draft(const char *path, const char *mode, char draft[DRAFT_ROOM]) {
  struct stat facts;
  const bool exists = lstat(path, &facts) == 0;
  *draft = '\0';
  if (exists && !S_ISREG(facts.st_mode))
    return fopen(path, mode);
  if (exists && access(path, W_OK) != 0)
    return NULL;
  snprintf(draft, DRAFT_ROOM, "%s.%ld.tmp", path, (long)getpid());
  FILE *stream = fopen(draft, "wxe");
  if (stream && exists)
    fchmod(fileno(stream), facts.st_mode & ACCESSPERMS);
  return stream;
}

ExitCode write_whole_file(const char *path, Writer writer, const json_t *content) {
  char draft[DRAFT_ROOM];
  FILE *stream = open_draft(path, "we", draft);
  if (!stream)
    return cannot_write(path);
  ExitCode code = writer(stream, content);
  const bool failed = ferror(stream);
  if ((fclose(stream) != 0 || failed) && !code)
    code = cannot_write(path);
  if (*draft && !code && rename(draft, path) != 0)
    code = cannot_write(path);
  if (*draft && code)
    unlink(draft);
  return code;
}

ExitCode check_writable(const char *path) {
  struct stat facts;
  if (stat(path, &facts) == 0 && S_ISFIFO(facts.st_mode)) // its reader would take that for the end
    return EXIT_DONE;
  char draft[DRAFT_ROOM];
  FILE *stream = open_draft(path, "ae", draft);
  if (!stream)
    return cannot_write(path);
  fclose(stream);
  if (*draft)
    unlink(draft);
  return EXIT_DONE;
}

bool has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot + 1, extension) == 0;
}
