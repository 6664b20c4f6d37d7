// What libFuzzer calls. tests/fuzz/replay.c calls the same, without it, on the inputs kept here.
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "nqueens.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

// Those that the reader took whole. The tests check that the seeds still get that far.
extern int accepted_inputs;

#define REQUIRE(fact) ((fact) ? (void)0 : (fprintf(stderr, "untrue: %s\n", #fact), abort()))

// A message is one line that a terminal can show.
static inline void require_one_line(const char *message) {
  REQUIRE(*message);
  for (; *message; message++)
    REQUIRE((unsigned char)*message >= ' ' && *message != '\x7f');
}

#endif
