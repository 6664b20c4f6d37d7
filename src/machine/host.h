#ifndef MACHINE_HOST_H
#define MACHINE_HOST_H

#include <stddef.h>

#define UNKNOWN_HOST "unknown"

// NQUEENS_HOST, or else the system's name for this machine.
void name_this_host(char *name, size_t room);

#endif
