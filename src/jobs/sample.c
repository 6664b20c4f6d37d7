#include "jobs/jobs.h"

enum { DIGIT_BITS = 11 };
enum { BATCHES_A_WORKER = 4 }; // at least, of what is left

// A unit's place in a shuffle of them all. No two have the same.
static uint64_t sample_rank(uint64_t seed, uint64_t unit) {
  return scramble(scramble(seed) + unit);
}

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

static int compare_ranks(const void *first, const void *second, void *seed) {
  const uint64_t a = sample_rank(*(uint64_t *)seed, *(const uint64_t *)first);
  const uint64_t b = sample_rank(*(uint64_t *)seed, *(const uint64_t *)second);
  return (a > b) - (a < b);
}

// The engine shares its set-up among neighbouring units, so a rerun keeps their order. The plain
// method has none, and goes by rank, so that what a stopped audit has done is a fair sample too.
bool agenda_make(Agenda *agenda, const Job *job, const UnitSet *set, size_t count, uint64_t seed) {
  *agenda = (Agenda){.units = calloc(count + 1, sizeof *agenda->units),
                     .one_by_one = is_recount(job->work),
                     .workers = 1,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
  if (!agenda->units)
    return false;
  FOR_EACH_UNIT(unit, set, job->plan->units) {
    agenda->units[agenda->count++] = unit;
    agenda->cost += plan_stratum(job->plan, unit).unit_cost;
  }
  if (agenda->one_by_one)
    qsort_r(agenda->units, agenda->count, sizeof *agenda->units, compare_ranks, &seed);
  return true;
}

bool agenda_take(void *context, Batch *batch) {
  Agenda *agenda = context;
  pthread_mutex_lock(&agenda->lock);
  const size_t share = (agenda->count - agenda->next) / BATCHES_A_WORKER / (size_t)agenda->workers;
  const size_t most = agenda->one_by_one ? 1 : LESSER(share + 1, MOST_BATCH_UNITS);
  for (batch->count = 0; batch->count < most && agenda->next < agenda->count; batch->count++)
    batch->units[batch->count] = agenda->units[agenda->next++];
  pthread_mutex_unlock(&agenda->lock);
  return batch->count > 0;
}

void agenda_add_workers(void *context, int workers) {
  ((Agenda *)context)->workers += workers;
}
