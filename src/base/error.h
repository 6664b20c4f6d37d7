// How the library reports failures and warnings, since it never prints.
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "nqueens.h"

// Writes the message to `error`, which may be NULL.
__attribute__((format(printf, 2, 3))) void describe(nq_error *error, const char *format, ...);

// Adds to a text that has `room` bytes in all, as far as it fits.
__attribute__((format(printf, 3, 4))) void add_text(char *text, size_t room, const char *format,
                                                    ...);

// Describes a failure and yields its status: `return fail(error, NQ_INVALID, "...");`.
// A macro, so that static analysis sees which status comes back.
#define fail(error, status, ...) (describe(error, __VA_ARGS__), (nq_status)(status))

static inline nq_status out_of_memory(nq_error *error) {
  return fail(error, NQ_NO_MEMORY, "out of memory");
}

static inline nq_status refuse_null(const char *arguments, nq_error *error) {
  return fail(error, NQ_INVALID, "%s must not be NULL", arguments);
}

// Passes a line to the caller's on_warning, if it has one. Only for the calling thread.
__attribute__((format(printf, 2, 3))) void warn_caller(const nq_options *options,
                                                       const char *format, ...);

// An assertion on what the fast code leans on. It is live when NQ_INVARIANTS is defined, as in the
// tests' builds, and otherwise costs nothing: the condition is compiled but never evaluated.
#ifdef NQ_INVARIANTS
#undef NDEBUG
#include <assert.h>
#define INVARIANT(condition) assert(condition)
#else
#define INVARIANT(condition) ((void)(0 && (condition)))
#endif

#endif
