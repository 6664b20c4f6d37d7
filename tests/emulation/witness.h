// Shows which instruction set's code an engine really calls. The linker's --wrap puts
// witness_kernel.c between the engines and each set's kernels.
#ifndef EMULATION_WITNESS_H
#define EMULATION_WITNESS_H

typedef enum {
  PATH_BITMASK,
  PATH_DENSE,
  PATH_PRODUCTS,
  PATH_SUMS,
  PATH_FRAGMENTS,
  PATH_MATCHES,
  PATHS
} KernelPath;

void witness(const char *set, KernelPath path);

#endif
