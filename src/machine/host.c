#include "machine/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void name_this_host(char *name, size_t room) {
  const char *given = getenv("NQUEENS_HOST");
  memset(name, 0, room);
  if (given && *given)
    snprintf(name, room, "%s", given);
  else if (gethostname(name, room - 1) != 0 || !*name)
    snprintf(name, room, UNKNOWN_HOST);
}
