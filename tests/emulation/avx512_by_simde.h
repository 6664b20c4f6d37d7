// The AVX-512 intrinsics that the kernels use, in portable C, from SIMDe.
#ifndef EMULATION_AVX512_BY_SIMDE_H
#define EMULATION_AVX512_BY_SIMDE_H

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#endif
