#include "api/sized.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

enum { LARGEST_STRUCT = 1 << 14 };

nq_status sized_check(const void *theirs, const char *name, nq_error *error) {
  if (!theirs)
    return fail(error, NQ_INVALID, "the %s must not be NULL", name);
  const size_t size = *(const size_t *)theirs;
  if (size <= sizeof size || size > LARGEST_STRUCT)
    return fail(error, NQ_INVALID, "bad size %zu in the %s: start it with NQ_INIT", size, name);
  return NQ_OK;
}

nq_status sized_read(void *ours, size_t our_size, const void *theirs, const char *name,
                     nq_error *error) {
  memset(ours, 0, our_size);
  nq_status status = sized_check(theirs, name, error);
  if (status)
    return status;
  const size_t size = *(const size_t *)theirs;
  for (size_t at = our_size; at < size; at++)
    if (((const char *)theirs)[at])
      return fail(error, NQ_INVALID, "the %s uses a field that version %s lacks", name, NQ_VERSION);
  memcpy(ours, theirs, LESSER(size, our_size));
  return NQ_OK;
}

void sized_write(void *theirs, const void *ours, size_t our_size) {
  const size_t size = *(const size_t *)theirs;
  memset(theirs, 0, size);
  memcpy(theirs, ours, LESSER(size, our_size));
  *(size_t *)theirs = size;
}
