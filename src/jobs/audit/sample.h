// Chooses an audit's units, in a few bits for each unit of the question.
#ifndef JOBS_AUDIT_SAMPLE_H
#define JOBS_AUDIT_SAMPLE_H

#include "run/shard.h"
#include "run/unit_set.h"

// A unit's place in a shuffle of them all. No two have the same.
static inline uint64_t sample_rank(uint64_t seed, uint64_t unit) {
  return scramble(scramble(seed) + unit);
}

// Narrows a set of some of the `units` to the `wanted` that rank first, and then to the shard's
// part of those, in the order of the units. That order does not depend on the seed, so the shards
// of a sample of everything cover it whatever theirs. Returns how many are left.
uint64_t sample_choose(UnitSet *set, uint64_t units, uint64_t seed, uint64_t wanted, Shard shard);

#endif
