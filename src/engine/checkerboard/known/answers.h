// The subtotals that answers.def holds, for the self-test and the tests. No count reads them.
#ifndef ENGINE_CHECKERBOARD_KNOWN_ANSWERS_H
#define ENGINE_CHECKERBOARD_KNOWN_ANSWERS_H

#include "engine/checkerboard/workspace.h"

// The fields are those of answers.def.
typedef struct {
  int line;
  bool by_rings;
  int version, n, heavy;
  uint32_t outer, inner, tile[2], tiles[2];
  int terms;
  Arc arcs[2];
  uint32_t settled[2], settled_heavy[2];
  int pins;
  uint64_t pinned, subtotal;
} KnownAnswer;

extern const KnownAnswer KNOWN_ANSWERS[];
extern const size_t KNOWN_ANSWER_COUNT;

// What an answer is the subtotal of: `lap` or `rings`, as the plan says. It points into itself.
typedef struct {
  ClassPlan plan;
  LapUnit lap;
  RingUnit rings;
} UnitPart;

void unit_part_make(const KnownAnswer *known, UnitPart *part);

// Counts the part with all the memory that it can use, and again with the least, with every limit
// lowered and every tally magnified, as in the greatest whole unit. NQ_MISMATCH if either is wrong.
nq_status known_answer_try(const KnownAnswer *known, nq_kernel kernel);

#endif
