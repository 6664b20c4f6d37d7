#include "simd/choice.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdbool.h>

#if defined(__x86_64__)
#include <cpuid.h>
#include <stdatomic.h>
#elif defined(__aarch64__)
#include <sys/auxv.h>
#endif

static const char *const names[] = {"auto", "scalar", "avx2", "avx512", "neon"};

const char *nq_kernel_name(nq_kernel kernel) {
  return (size_t)kernel < COUNT_OF(names) ? names[kernel] : NULL;
}

#if defined(__x86_64__)
static bool has_all(unsigned bits, unsigned wanted) {
  return (bits & wanted) == wanted;
}

// Asks the CPU itself for every extension in each set's compiler flags, since gcc 12's
// __builtin_cpu_supports sees none on a Hygon or Zhaoxin CPU.
static nq_kernel ask_the_cpu(void) {
  enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 }; // the registers that the system keeps for a thread
  unsigned a, b, c, d, saved;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_POPCNT))
    return NQ_KERNEL_SCALAR;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!has_all(saved, SAVES_YMM) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
      !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2))
    return NQ_KERNEL_SCALAR;
  if (!has_all(saved, SAVES_ZMM) || !has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512VL))
    return NQ_KERNEL_AVX2;
  return NQ_KERNEL_AVX512;
}

// Remembered, because in a virtual machine asking takes longer than a small count.
static nq_kernel widest_x86_kernel(void) {
  static _Atomic nq_kernel known = NQ_KERNEL_AUTO;
  if (known == NQ_KERNEL_AUTO)
    known = ask_the_cpu();
  return known;
}
#endif

int nq_kernel_available(nq_kernel kernel) {
#if defined(__x86_64__)
  if (kernel == NQ_KERNEL_AVX2 || kernel == NQ_KERNEL_AVX512)
    return kernel <= widest_x86_kernel();
#elif defined(__aarch64__) && defined(__AARCH64EL__)
  if (kernel == NQ_KERNEL_NEON)
    return (getauxval(AT_HWCAP) & HWCAP_ASIMD) != 0;
#endif
  return kernel == NQ_KERNEL_AUTO || kernel == NQ_KERNEL_SCALAR;
}

nq_status choose_kernel(nq_kernel wanted, nq_kernel *chosen, nq_error *error) {
  char offered[64] = "auto";
  nq_kernel widest = NQ_KERNEL_SCALAR;
  for (nq_kernel kernel = NQ_KERNEL_SCALAR; kernel < COUNT_OF(names); kernel++) {
    if (!nq_kernel_available(kernel))
      continue;
    widest = kernel;
    add_text(offered, sizeof offered, ", %s", names[kernel]);
  }
  if (!nq_kernel_available(wanted))
    return fail(error, NQ_INVALID, "this CPU cannot run the kernel '%s': choose from %s",
                nq_kernel_name(wanted) ? names[wanted] : "?", offered);
  *chosen = wanted == NQ_KERNEL_AUTO ? widest : wanted;
  return NQ_OK;
}
