#include "machine/process.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINE = 4096 };

typedef double (*LimitReader)(const char *folder, bool version2); // INFINITY if there is none

static FILE *open_in(const char *folder, const char *name) {
  char path[PATH_MAX];
  int length = snprintf(path, sizeof path, "%s/%s", folder, name);
  return length < (int)sizeof path ? fopen(path, "re") : NULL;
}

// The number after `skip` words on the first line that begins with `label`, or `otherwise`.
static double number_in(const char *folder, const char *name, const char *label, int skip,
                        double otherwise) {
  FILE *file = open_in(folder, name);
  if (!file)
    return otherwise;
  char line[LINE];
  bool found = false;
  while (!found && fgets(line, sizeof line, file))
    found = strncmp(line, label, strlen(label)) == 0;
  fclose(file);
  const char *word = line;
  for (int i = 0; found && i < skip; i++) {
    word += strcspn(word, " ");
    word += strspn(word, " ");
  }
  return found && *word >= '0' && *word <= '9' ? (double)strtoull(word, NULL, 10) : otherwise;
}

static bool has_item(const char *list, const char *item) {
  while (*list) {
    size_t length = strcspn(list, ",");
    if (length == strlen(item) && strncmp(list, item, length) == 0)
      return true;
    list += length + (list[length] == ',');
  }
  return false;
}

// Finds this process's cgroup in the version 2 hierarchy, or in a version 1 controller's.
static bool own_cgroup(const char *root, const char *controller, bool version2, char path[LINE]) {
  FILE *file = open_in(root, "proc/self/cgroup");
  if (!file)
    return false;
  char line[LINE];
  bool found = false;
  while (!found && fgets(line, sizeof line, file)) {
    char *rest = line;
    strsep(&rest, ":");
    const char *controllers = strsep(&rest, ":");
    found = rest && (version2 ? !*controllers : has_item(controllers, controller));
    if (found)
      snprintf(path, LINE, "%.*s", (int)strcspn(rest, "\n"), rest);
  }
  fclose(file);
  return found;
}

// The least limit from this process's cgroup up to the top of one line of mountinfo.
static double least_in_mount(const char *root, char *mount, const char *controller,
                             LimitReader read_limit) {
  char *rest = strstr(mount, " - ");
  if (!rest)
    return INFINITY;
  *rest = '\0';
  rest += 3;
  const char *type = strsep(&rest, " ");
  strsep(&rest, " ");
  const char *mount_options = strsep(&rest, " \n");
  for (int i = 0; i < 3; i++)
    strsep(&mount, " ");
  const char *shown = strsep(&mount, " "), *mount_point = strsep(&mount, " ");
  if (!mount_options || !mount_point)
    return INFINITY;
  bool version2 = strcmp(type, "cgroup2") == 0;
  bool version1 = strcmp(type, "cgroup") == 0 && has_item(mount_options, controller);
  char own[LINE], folder[PATH_MAX];
  if (!(version1 || version2) || !own_cgroup(root, controller, version2, own))
    return INFINITY;

  // In a container the mount shows a subtree, and the process's path begins with that subtree's.
  size_t hidden = strcmp(shown, "/") != 0 ? strlen(shown) : 0;
  const char *below = strncmp(own, shown, hidden) == 0 ? own + hidden : "";
  if (snprintf(folder, sizeof folder, "%s%s%s", root, mount_point, below) >= (int)sizeof folder)
    return INFINITY;
  char *top = folder + strlen(root) + strlen(mount_point);
  double least = read_limit(folder, version2);
  for (char *slash; (slash = strrchr(top, '/'));) {
    *slash = '\0';
    least = fmin(least, read_limit(folder, version2));
  }
  return least;
}

static double least_limit(const char *root, const char *controller, LimitReader read_limit) {
  FILE *mounts = open_in(root, "proc/self/mountinfo");
  if (!mounts)
    return INFINITY;
  double least = INFINITY;
  char line[LINE];
  while (fgets(line, sizeof line, mounts))
    least = fmin(least, least_in_mount(root, line, controller, read_limit));
  fclose(mounts);
  return least;
}

static double cpu_limit(const char *folder, bool version2) {
  double quota = number_in(folder, version2 ? "cpu.max" : "cpu.cfs_quota_us", "", 0, 0);
  double period = number_in(folder, version2 ? "cpu.max" : "cpu.cfs_period_us", "", version2, 0);
  return quota > 0 && period > 0 ? quota / period : (double)INFINITY;
}

static double memory_room(const char *folder, bool version2) {
  double limit =
      number_in(folder, version2 ? "memory.max" : "memory.limit_in_bytes", "", 0, INFINITY);
  if (version2) // above this the kernel throttles the process until it all but stops
    limit = fmin(limit, number_in(folder, "memory.high", "", 0, INFINITY));
  double used = number_in(folder, version2 ? "memory.current" : "memory.usage_in_bytes", "", 0, 0);
  // Cached files count as used, yet the kernel gives their pages back on demand.
  double cached =
      number_in(folder, "memory.stat", version2 ? "inactive_file " : "total_inactive_file ", 1, 0) +
      number_in(folder, "memory.stat", version2 ? "active_file " : "total_active_file ", 1, 0);
  return fmax(0, limit - fmax(0, used - cached));
}

double cgroup_cpu_quota(const char *root) {
  double quota = least_limit(root, "cpu", cpu_limit);
  return isinf(quota) ? 0 : quota;
}

uint64_t available_memory(const char *root) {
  double free_bytes = 1024 * number_in(root, "proc/meminfo", "MemAvailable:", 1, INFINITY);
  return (uint64_t)fmin(fmin(free_bytes, least_limit(root, "memory", memory_room)), 0x1p62);
}

void name_this_host(char *name, size_t room) {
  const char *given = getenv("NQUEENS_HOST");
  memset(name, 0, room);
  if (given && *given)
    snprintf(name, room, "%s", given);
  else if (gethostname(name, room - 1) != 0 || !*name)
    snprintf(name, room, UNKNOWN_HOST);
}
