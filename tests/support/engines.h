// Sets an engine up without the pipeline. It needs no Criterion, so that plain drivers can use it.
#ifndef SUPPORT_ENGINES_H
#define SUPPORT_ENGINES_H

#include "engine/engine.h"

#define FOR_EACH_KERNEL(kernel)                                                                    \
  for (nq_kernel kernel = NQ_KERNEL_SCALAR; nq_kernel_name(kernel); (kernel)++)                    \
    if (nq_kernel_available(kernel))

// Unless `holds`, prints what went wrong. Returns `holds`.
__attribute__((format(printf, 2, 3))) bool confirm(bool holds, const char *format, ...);

// All of these abort if memory is short or a unit fails.

// The solutions of an empty board. The caller frees its `state`.
Split split_board(const Engine *engine, int n);

// With all the memory that it can use.
void *open_on(const Engine *engine, const Split *split, nq_kernel kernel);

Yield count_of(const Engine *engine, const Split *split, void *workspace, uint64_t unit);
uint128 recount_of(const Engine *engine, const Split *split, uint64_t unit);

#endif
