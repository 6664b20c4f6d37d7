// Structs that begin with their size. A program built against an earlier header passes a shorter
// one, so the library works on a copy of today's length.
#ifndef API_SIZED_H
#define API_SIZED_H

#include "nqueens.h"

// Copies a caller's struct in. Fields that it lacks take their default, which is zero. A longer
// struct, from a later header, is refused only if it uses a field that this library does not know.
nq_status sized_read(void *ours, size_t our_size, const void *theirs, const char *name,
                     nq_error *error);

// Checks that a caller's struct can take a result.
nq_status sized_check(const void *theirs, const char *name, nq_error *error);

// Copies out as much as the caller's checked struct holds, and leaves its size as it was.
void sized_write(void *theirs, const void *ours, size_t our_size);

#endif
