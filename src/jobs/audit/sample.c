#include "jobs/audit/sample.h"

enum { DIGIT_BITS = 11 };

// The greatest rank among the first `wanted`, a few bits at a time from the top.
static uint64_t last_rank(const UnitSet *set, uint64_t units, uint64_t seed, uint64_t wanted) {
  uint64_t rank = 0;
  for (int known = 0; known < 64; known += DIGIT_BITS) {
    const int shift = GREATER(64 - known - DIGIT_BITS, 0);
    uint64_t counts[1 << DIGIT_BITS] = {0}, digit = 0;
    FOR_EACH_UNIT(unit, set, units) {
      const uint64_t above = (sample_rank(seed, unit) ^ rank) >> shift;
      if (above < COUNT_OF(counts) && (known == 0 || above >> (64 - known - shift) == 0))
        counts[above]++;
    }
    for (; counts[digit] < wanted; digit++)
      wanted -= counts[digit];
    rank |= digit << shift;
  }
  return rank;
}

uint64_t sample_choose(UnitSet *set, uint64_t units, uint64_t seed, uint64_t wanted, Shard shard) {
  uint64_t members = 0, place = 0, kept = 0;
  FOR_EACH_UNIT(unit, set, units) {
    members++;
  }
  const uint64_t last = members <= wanted ? UINT64_MAX : last_rank(set, units, seed, wanted);
  FOR_EACH_UNIT(unit, set, units) {
    if (sample_rank(seed, unit) <= last && shard_has(shard, place++, LESSER(members, wanted)))
      kept++;
    else
      unit_set_remove(set, unit);
  }
  return kept;
}
