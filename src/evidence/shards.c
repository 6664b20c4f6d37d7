#include "evidence/shards.h"

#include "base/array.h"
#include "base/error.h"

#include <math.h>

typedef struct Sighted {
  Shard shard;
  double last_heard;
  bool held, just_written; // only for a file's last run
} Sighted;

static bool add_sighting(ShardRuns *runs, Sighted sighted) {
  Sighted *all = with_room_after(runs->runs, runs->count, &runs->room, sizeof *all);
  if (all) {
    runs->runs = all;
    all[runs->count++] = sighted;
  }
  return all != NULL;
}

// A file without a run line is of the whole count.
bool shard_runs_add(ShardRuns *runs, const CheckpointReader *reader, const FilePace *file) {
  const RunLine *lines = reader->runs;
  const size_t count = reader->run_count;
  bool added = true;
  for (size_t i = 0; i + 1 < count && added; i++)
    if (lines[i].shard.index != lines[i + 1].shard.index ||
        lines[i].shard.count != lines[i + 1].shard.count)
      added = add_sighting(runs, (Sighted){lines[i].shard, start_of(&lines[i]), false, false});
  return added &&
         add_sighting(runs, (Sighted){count ? lines[count - 1].shard : (Shard){1, 1}, file->written,
                                      file->held, was_written_just_now(file)});
}

static int compare_shards(const void *first, const void *second) {
  const Shard a = ((const Sighted *)first)->shard, b = ((const Sighted *)second)->shard;
  return a.count != b.count ? (int)a.count - (int)b.count : (int)a.index - (int)b.index;
}

// One value of K.
typedef struct {
  uint64_t plan_units;
  uint32_t shards;
  uint64_t *done;            // by shard, from 1
  const Sighted *next, *end; // the runs that are yet to be reported
  uint64_t unfinished_units, repeats;
} Division;

static void tally_unit(uint64_t unit, void *context) {
  Division *division = context;
  division->done[shard_of(unit, division->plan_units, division->shards)]++;
}

static nq_shard_report report_shard(Division *division, uint32_t index, nq_summary *summary) {
  const Shard shard = {index, division->shards};
  nq_shard_report report = {
      .shard = index,
      .shards = shard.count,
      .units = shard_units_before(shard, division->plan_units, division->plan_units),
      .units_done = division->done[index],
      .idle_seconds = INFINITY};
  const bool unfinished = report.units_done < report.units;
  for (const Sighted *run = division->next;
       run < division->end && run->shard.count == shard.count && run->shard.index == index;
       division->next = ++run) {
    report.running |= run->held;
    report.maybe_running |= run->held || (unfinished && run->just_written);
    report.idle_seconds = fmin(report.idle_seconds, seconds_since(run->last_heard));
    summary->maybe_running += !run->held && unfinished && run->just_written;
  }
  division->unfinished_units += unfinished ? report.units : 0;
  division->repeats += unfinished ? report.units_done : 0;
  return report;
}

nq_status shards_report(ShardRuns *runs, const Ledger *ledger, const nq_evidence *evidence,
                        nq_summary *summary, nq_error *error) {
  if (runs->count == 0 && !add_sighting(runs, (Sighted){{1, 1}, -(double)INFINITY, false, false}))
    return out_of_memory(error);
  qsort(runs->runs, runs->count, sizeof *runs->runs, compare_shards);
  const Sighted *next = runs->runs, *const end = next + runs->count;
  summary->shards = end[-1].shard.count;
  summary->maybe_running = summary->running;
  for (uint64_t fewest = UINT64_MAX; next < end;) {
    Division division = {ledger->plan->units, next->shard.count, NULL, next, end, 0, 0};
    division.done = calloc((size_t)division.shards + 1, sizeof *division.done);
    if (!division.done)
      return out_of_memory(error);
    fingerprints_visit(&ledger->fingerprints, tally_unit, &division);
    for (uint32_t index = 1; index <= division.shards; index++) {
      const nq_shard_report report = report_shard(&division, index, summary);
      if (evidence->on_shard)
        evidence->on_shard(&report, evidence->context);
      if (evidence->on_missing_shard && report.shards == summary->shards &&
          report.units_done < report.units)
        evidence->on_missing_shard(index, report.shards, evidence->context);
    }
    free(division.done);
    if (division.unfinished_units <= fewest) {
      fewest = division.unfinished_units;
      summary->advised_shards = division.shards;
      summary->advised_repeats = division.repeats;
    }
    next = division.next;
  }
  return NQ_OK;
}
