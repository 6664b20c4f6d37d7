// Chooses at run time among the compilations of a kernel.
#ifndef SIMD_CHOICE_H
#define SIMD_CHOICE_H

#include "nqueens.h"

// SIMD_DECLARE declares what each compilation exports as SIMD_NAME(name), and SIMD_PICK gives the
// address of one. The Makefile builds the same sets for each architecture.
#if defined(__x86_64__)
#define SIMD_DECLARE(type, name) extern const type name##_scalar, name##_avx2, name##_avx512
#define SIMD_PICK(name, kernel)                                                                    \
  ((kernel) == NQ_KERNEL_AVX512 ? &name##_avx512                                                   \
   : (kernel) == NQ_KERNEL_AVX2 ? &name##_avx2                                                     \
                                : &name##_scalar)
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#define SIMD_DECLARE(type, name) extern const type name##_scalar, name##_neon
#define SIMD_PICK(name, kernel) ((kernel) == NQ_KERNEL_NEON ? &name##_neon : &name##_scalar)
#else
#define SIMD_DECLARE(type, name) extern const type name##_scalar
#define SIMD_PICK(name, kernel) ((void)(kernel), &name##_scalar)
#endif

// Resolves NQ_KERNEL_AUTO, and refuses a kernel that this CPU cannot run.
nq_status choose_kernel(nq_kernel wanted, nq_kernel *chosen, nq_error *error);

// For each byte, the places of its set bits in rising order. Sets without a compress instruction
// look their shuffles up here.
extern const uint16_t bit_places[256][8];

#endif
