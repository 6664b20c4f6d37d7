#include "simd/choice.h"

#include "base/bits.h"
#include "base/error.h"

#include <string.h>

#if defined(__aarch64__)
#include <sys/auxv.h>
#endif

static const char *const names[] = {"auto", "scalar", "avx2", "avx512", "neon"};

const char *nq_kernel_name(nq_kernel kernel) {
  return (size_t)kernel < COUNT_OF(names) ? names[kernel] : NULL;
}

// Each test names every extension in that set's compiler flags.
int nq_kernel_available(nq_kernel kernel) {
  switch (kernel) {
  case NQ_KERNEL_AUTO:
  case NQ_KERNEL_SCALAR:
    return 1;
#if defined(__x86_64__)
  case NQ_KERNEL_AVX2:
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  case NQ_KERNEL_AVX512:
    return nq_kernel_available(NQ_KERNEL_AVX2) && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg");
#elif defined(__aarch64__) && defined(__AARCH64EL__)
  case NQ_KERNEL_NEON:
    return (getauxval(AT_HWCAP) & HWCAP_ASIMD) != 0;
#endif
  default:
    return 0;
  }
}

nq_status choose_kernel(nq_kernel wanted, nq_kernel *chosen, nq_error *error) {
  char offered[64] = "auto";
  nq_kernel widest = NQ_KERNEL_SCALAR;
  for (nq_kernel kernel = NQ_KERNEL_SCALAR; kernel < COUNT_OF(names); kernel++) {
    if (!nq_kernel_available(kernel))
      continue;
    widest = kernel;
    size_t used = strlen(offered);
    snprintf(offered + used, sizeof offered - used, ", %s", names[kernel]);
  }
  if (!nq_kernel_available(wanted))
    return fail(error, NQ_INVALID, "this CPU cannot run the kernel '%s': choose from %s",
                nq_kernel_name(wanted) ? names[wanted] : "?", offered);
  *chosen = wanted == NQ_KERNEL_AUTO ? widest : wanted;
  return NQ_OK;
}
