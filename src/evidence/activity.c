#include "evidence/activity.h"

#include "base/memory.h"
#include "run/checkpoint/held_file.h"

#include <math.h>
#include <sys/stat.h>
#include <time.h>

// A count may be between two units for so many seconds, beyond twice its longest unit.
static const double JUST_NOW = 60;
static const Shard WHOLE = {1, 1};

// A file's runs of one shard, one after another.
typedef struct Sitting {
  Shard shard;
  double last_heard;
  bool just_written;     // these two are only for a file's last
  const char *held_file; // or NULL
} Sitting;

double start_of(const RunLine *run) {
  struct tm start = {0};
  return strptime(run->start, START_FORMAT, &start) ? (double)timegm(&start) : -(double)INFINITY;
}

double seconds_since(double then) {
  return fmax(0, (double)time(NULL) - then);
}

void activity_begin_file(Activity *activity, const CheckpointReader *reader) {
  const Hold hold = hold_on(fileno(reader->lines.stream));
  activity->lacks_locks |= hold == HOLD_UNKNOWN;
  activity->running += hold == HOLD_TAKEN;
  activity->file = (FilePace){.held = hold == HOLD_TAKEN, .written = -(double)INFINITY};
}

static void follow_runs(FilePace *file, const CheckpointReader *reader) {
  if (file->runs_seen != reader->run_count)
    file->latest_seconds = file->longest_unit = 0;
  file->runs_seen = reader->run_count;
}

void activity_add_record(Activity *activity, const CheckpointReader *reader, const Record *record) {
  FilePace *file = &activity->file;
  follow_runs(file, reader);
  file->latest_seconds += record->outcome.seconds;
  file->longest_unit = GREATER(file->longest_unit, record->outcome.seconds);
}

static int compare_shards(Shard a, Shard b) {
  return a.count != b.count ? (int)a.count - (int)b.count : (int)a.index - (int)b.index;
}

static bool add_sitting(Activity *activity, Sitting sitting) {
  return APPEND(activity->sittings, activity->count, activity->room, sitting);
}

// Records have no dates, so the rate is the latest run's mean from its start to its last write. The
// ranks of a cluster run start together, and their records all follow the last one's line.
bool activity_end_file(Activity *activity, const CheckpointReader *reader) {
  FilePace *file = &activity->file;
  struct stat facts;
  if (fstat(fileno(reader->lines.stream), &facts) == 0)
    file->written = (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec / 1e9;
  activity->last_write = fmax(activity->last_write, file->written);
  if (reader->is_audit)
    return true;
  follow_runs(file, reader);
  const RunLine *last = reader->run_count ? &reader->runs[reader->run_count - 1] : NULL;
  const double idle = seconds_since(file->written);
  if (file->held && last) {
    activity->cores += file->latest_seconds / fmax(1, file->written - start_of(last));
    activity->longest_wait = fmax(activity->longest_wait, file->latest_seconds > 0 ? 0 : idle);
  }
  for (const RunLine *run = reader->runs; last && run < last; run++)
    if (compare_shards(run->shard, run[1].shard) != 0 &&
        !add_sitting(activity, (Sitting){.shard = run->shard, .last_heard = start_of(run)}))
      return false;
  return add_sitting(activity, (Sitting){last ? last->shard : WHOLE, file->written,
                                         idle < JUST_NOW + 2 * file->longest_unit,
                                         file->held ? reader->path : NULL});
}

// What is left is its guessed cost, put to scale by the time that the finished units took. Until
// there is one, the time that a unit has been in hand is all that has been seen.
static void report_pace(const Activity *activity, const Ledger *ledger, nq_summary *summary) {
  const Plan *plan = ledger->plan;
  const Sum *done = &ledger->sum;
  const bool finished = done->units == plan->units;
  double scale = done->seconds > 0 ? done->seconds / done->cost : 1;
  if (!finished && done->units == 0)
    scale = fmax(1, activity->longest_wait / plan_stratum(plan, 0).unit_cost);
  summary->core_seconds = done->seconds;
  summary->core_seconds_left = finished ? 0 : scale * fmax(0, plan->cost - done->cost);
  summary->rough = forecast_is_rough(done->units, plan->units - done->units);
  summary->maybe_running = summary->running = activity->running;
  summary->cores = activity->cores;
  if (finished || activity->cores > 0)
    summary->seconds_left = finished ? 0 : summary->core_seconds_left / activity->cores;
  summary->idle_seconds = seconds_since(activity->last_write);
}

// The shards of one K, from the first.
typedef struct {
  nq_shard_report *shards;
  uint64_t plan_units;
} Division;

static void tally_unit(uint64_t unit, void *context) {
  const Division *division = context;
  division->shards[shard_of(unit, division->plan_units, division->shards->shards) - 1].units_done++;
}

static nq_shard_report *add_division(const Ledger *ledger, uint32_t count, nq_summary *summary) {
  const uint64_t units = ledger->plan->units;
  nq_shard_report *shards = summary->by_shard + summary->shard_count;
  for (Shard shard = {1, count}; shard.index <= count; shard.index++)
    summary->by_shard[summary->shard_count++] =
        (nq_shard_report){.shard = shard.index,
                          .shards = count,
                          .units = shard_units_before(shard, units, units),
                          .idle_seconds = INFINITY};
  fingerprints_visit(&ledger->fingerprints, tally_unit, &(Division){shards, units});
  return shards;
}

static void report_sitting(const Sitting *sitting, nq_shard_report *shard, nq_summary *summary) {
  const bool in_doubt = sitting->just_written && shard->units_done < shard->units;
  shard->running |= sitting->held_file != NULL;
  shard->maybe_running |= shard->running || in_doubt;
  shard->idle_seconds = fmin(shard->idle_seconds, seconds_since(sitting->last_heard));
  summary->maybe_running += in_doubt && !sitting->held_file;
  if (sitting->held_file)
    summary->running_files[summary->running_file_count++] =
        (nq_running_file){sitting->held_file, shard->shard, shard->shards};
}

static void advise(nq_summary *summary) {
  uint64_t fewest = UINT64_MAX, units = 0, repeats = 0;
  for (size_t i = 0; i < summary->shard_count; i++) {
    const nq_shard_report *shard = &summary->by_shard[i];
    if (shard->shard == 1)
      units = repeats = 0;
    if (shard->units_done < shard->units) {
      units += shard->units;
      repeats += shard->units_done;
    }
    if (shard->shard == shard->shards && units <= fewest) {
      fewest = units;
      summary->advised_shards = shard->shards;
      summary->advised_repeats = repeats;
    }
  }
}

static int compare_sittings(const void *first, const void *second) {
  return compare_shards(((const Sitting *)first)->shard, ((const Sitting *)second)->shard);
}

bool activity_report(Activity *activity, const Ledger *ledger, nq_summary *summary) {
  report_pace(activity, ledger, summary);
  if (activity->count == 0 &&
      !add_sitting(activity, (Sitting){.shard = WHOLE, .last_heard = -(double)INFINITY}))
    return false;
  Sitting *sittings = activity->sittings;
  qsort(sittings, activity->count, sizeof *sittings, compare_sittings);
  size_t room = sittings->shard.count;
  for (size_t i = 1; i < activity->count; i++)
    room += sittings[i].shard.count == sittings[i - 1].shard.count ? 0 : sittings[i].shard.count;
  summary->by_shard = calloc(room, sizeof *summary->by_shard);
  summary->running_files = calloc(activity->count, sizeof *summary->running_files);
  if (!summary->by_shard || !summary->running_files)
    return false;
  nq_shard_report *division = NULL;
  for (const Sitting *sitting = sittings; sitting < sittings + activity->count; sitting++) {
    if (!division || division->shards != sitting->shard.count)
      division = add_division(ledger, sitting->shard.count, summary);
    report_sitting(sitting, &division[sitting->shard.index - 1], summary);
  }
  advise(summary);
  return true;
}
