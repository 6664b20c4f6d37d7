// Which shard a unit belongs to. This is part of the checkpoint format.
//
// Units go out in short runs, since neighbours share their set-up. Each round gives one run to each
// shard, starting at a scrambled place, so that no pattern in the units can favour a shard.
#ifndef RUN_SHARD_H
#define RUN_SHARD_H

#include "base/random.h"

#include <stdbool.h>

// Runs grow only while this many rounds are left, which keeps the shards within a few percent.
enum { SHARD_ROUNDS = 256, LONGEST_SHARD_RUN = 64 };

typedef struct {
  uint32_t index, count; // from 1; a count of 0 means the whole question
} Shard;

static inline uint64_t shard_run_length(uint64_t units, uint32_t shards) {
  return GREATER(1, LESSER(LONGEST_SHARD_RUN, units / shards / SHARD_ROUNDS));
}

static inline uint32_t shard_of(uint64_t unit, uint64_t units, uint32_t shards) {
  const uint64_t run = unit / shard_run_length(units, shards);
  return (uint32_t)((run + scramble(run / shards) % shards) % shards) + 1;
}

// Which run of a round is the shard's.
static inline uint64_t shard_place(Shard shard, uint64_t round) {
  return (shard.index - 1 + shard.count - scramble(round) % shard.count) % shard.count;
}

// How many of the units before `unit` are the shard's.
static inline uint64_t shard_units_before(Shard shard, uint64_t unit, uint64_t units) {
  if (shard.count <= 1)
    return unit;
  const uint64_t length = shard_run_length(units, shard.count), round = unit / length / shard.count;
  const uint64_t start = (round * shard.count + shard_place(shard, round)) * length;
  return round * length + (unit > start ? LESSER(unit - start, length) : 0);
}

// The start of the shard's first run after `unit`, which is not in it. That may be past the end.
static inline uint64_t shard_next_run(Shard shard, uint64_t unit, uint64_t units) {
  const uint64_t length = shard_run_length(units, shard.count), run = unit / length;
  for (uint64_t round = run / shard.count;; round++) {
    const uint64_t ours = round * shard.count + shard_place(shard, round);
    if (ours > run)
      return ours * length;
  }
}

static inline bool shard_has(Shard shard, uint64_t unit, uint64_t units) {
  return shard.count <= 1 || shard_of(unit, units, shard.count) == shard.index;
}

// A shard's units, numbered from 0, go to its parts as a question's units go to its shards.
typedef struct {
  Shard shard, part;
} Portion;

static inline bool portion_has(Portion portion, uint64_t unit, uint64_t units) {
  return shard_has(portion.shard, unit, units) &&
         (portion.part.count <= 1 ||
          shard_has(portion.part, shard_units_before(portion.shard, unit, units),
                    shard_units_before(portion.shard, units, units)));
}

static inline uint64_t portion_units_before(Portion portion, uint64_t unit, uint64_t units) {
  return shard_units_before(portion.part, shard_units_before(portion.shard, unit, units),
                            shard_units_before(portion.shard, units, units));
}

// The portion's first unit from `unit` on, or `end` if it has none before that.
static inline uint64_t portion_next(Portion portion, uint64_t unit, uint64_t end, uint64_t units) {
  while (unit < end && !portion_has(portion, unit, units))
    unit = shard_has(portion.shard, unit, units) ? unit + 1
                                                 : shard_next_run(portion.shard, unit, units);
  return LESSER(unit, end);
}

#endif
