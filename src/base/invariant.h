// Assertions on what the fast code leans on. They are live when NQ_INVARIANTS is defined, as in the
// tests' builds, and otherwise cost nothing: the condition is compiled but never evaluated.
#ifndef BASE_INVARIANT_H
#define BASE_INVARIANT_H

#ifdef NQ_INVARIANTS
#undef NDEBUG
#include <assert.h>
#define INVARIANT(condition) assert(condition)
#else
#define INVARIANT(condition) ((void)(0 && (condition)))
#endif

#endif
