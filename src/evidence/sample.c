#include "evidence/sample.h"

#include "base/array.h"

AuditSample sample_start(uint64_t seed, uint64_t wanted) {
  return (AuditSample){.seed = seed, .wanted = wanted, .last_rank = UINT64_MAX};
}

static int compare_ranks(const void *first, const void *second) {
  const uint64_t a = ((const Claim *)first)->rank, b = ((const Claim *)second)->rank;
  return (a > b) - (a < b);
}

static int compare_units(const void *first, const void *second) {
  const uint64_t a = ((const Claim *)first)->witness.unit,
                 b = ((const Claim *)second)->witness.unit;
  return (a > b) - (a < b);
}

static void sort_claims(AuditSample *sample, int (*compare)(const void *, const void *)) {
  if (sample->count > 0)
    qsort(sample->claims, sample->count, sizeof(Claim), compare);
}

// Only repeats of a unit share a rank.
static void keep_the_first(AuditSample *sample) {
  sort_claims(sample, compare_ranks);
  size_t kept = 0;
  for (size_t i = 0; i < sample->count && kept < sample->wanted; i++)
    if (kept == 0 || sample->claims[i].rank != sample->claims[kept - 1].rank)
      sample->claims[kept++] = sample->claims[i];
  sample->count = kept;
  if (kept > 0 && kept == sample->wanted)
    sample->last_rank = sample->claims[kept - 1].rank;
}

static bool add_claim(AuditSample *sample, const Claim *claim) {
  if (sample->count == sample->room && sample->count / 2 > sample->wanted)
    keep_the_first(sample);
  Claim *claims = with_room_after(sample->claims, sample->count, &sample->room, sizeof *claims);
  if (!claims)
    return false;
  sample->claims = claims;
  claims[sample->count++] = *claim;
  return true;
}

bool sample_consider(AuditSample *sample, const Plan *plan, const Record *record) {
  const uint64_t rank = scramble(scramble(sample->seed) + record->outcome.unit);
  return rank > sample->last_rank ||
         add_claim(sample, &(Claim){.witness = witness_of(plan, record),
                                    .rank = rank,
                                    .seconds = record->outcome.seconds});
}

bool sample_only(AuditSample *sample, const Witness *witness) {
  sample->count = 0;
  return add_claim(sample, &(Claim){.witness = *witness});
}

void sample_finish(AuditSample *sample, Shard shard) {
  keep_the_first(sample);
  sort_claims(sample, compare_units);
  size_t kept = 0;
  for (size_t i = 0; i < sample->count; i++)
    if (shard_has(shard, i, sample->count))
      sample->claims[kept++] = sample->claims[i];
  sample->count = kept;
}

Claim *sample_find(const AuditSample *sample, uint64_t unit) {
  const Claim key = {.witness.unit = unit};
  return sample->count ? bsearch(&key, sample->claims, sample->count, sizeof key, compare_units)
                       : NULL;
}
