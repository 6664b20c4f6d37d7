#include "evidence/pace.h"

#include "run/checkpoint/held_file.h"
#include "run/forecast.h"

#include <sys/stat.h>
#include <time.h>

static const double JUST_NOW = 60; // seconds, beyond twice the longest unit

double start_of(const RunLine *run) {
  struct tm start = {0};
  return strptime(run->start, START_FORMAT, &start) ? (double)timegm(&start) : -(double)INFINITY;
}

double seconds_since(double then) {
  return fmax(0, (double)time(NULL) - then);
}

FilePace pace_begin_file(Pace *pace, const CheckpointReader *reader) {
  const Hold hold = hold_on(fileno(reader->lines.stream));
  pace->lacks_locks |= hold == HOLD_UNKNOWN;
  return (FilePace){.held = hold == HOLD_TAKEN, .written = -(double)INFINITY};
}

static void follow_runs(FilePace *file, const CheckpointReader *reader) {
  if (file->runs_seen != reader->run_count)
    file->latest_seconds = file->longest_unit = 0;
  file->runs_seen = reader->run_count;
}

void pace_add_record(FilePace *file, const CheckpointReader *reader, const Record *record) {
  follow_runs(file, reader);
  file->latest_seconds += record->outcome.seconds;
  file->longest_unit = GREATER(file->longest_unit, record->outcome.seconds);
}

// Records have no dates, so the rate is the latest run's mean from its start to its last write. The
// ranks of a cluster run start together, and their records all follow the last one's line.
void pace_end_file(Pace *pace, const CheckpointReader *reader, FilePace *file) {
  follow_runs(file, reader);
  pace->running += file->held;
  struct stat facts;
  if (fstat(fileno(reader->lines.stream), &facts) != 0)
    return;
  file->written = (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec / 1e9;
  pace->last_write = fmax(pace->last_write, file->written);
  if (!file->held || reader->is_audit || reader->run_count == 0)
    return;
  const double start = start_of(&reader->runs[reader->run_count - 1]);
  pace->cores += file->latest_seconds / fmax(1, file->written - start);
  if (file->latest_seconds == 0)
    pace->longest_wait = fmax(pace->longest_wait, seconds_since(file->written));
}

bool was_written_just_now(const FilePace *file) {
  return seconds_since(file->written) < JUST_NOW + 2 * file->longest_unit;
}

// Until some unit is finished, the time that one has been in hand is all that has been seen.
void pace_report(const Pace *pace, const Plan *plan, const Sum *done, nq_summary *summary) {
  const bool finished = done->units == plan->units;
  Seen seen = {summary->core_seconds, done->cost, 0};
  if (!finished && done->units == 0)
    seen.least_scale = pace->longest_wait / plan_stratum(plan, 0).unit_cost;
  summary->core_seconds_left = finished ? 0 : forecast_seconds(seen, plan->cost - done->cost);
  summary->rough = forecast_is_rough(done->units, plan->units - done->units);
  summary->running = pace->running;
  summary->cores = pace->cores;
  summary->seconds_left = finished          ? 0
                          : pace->cores > 0 ? summary->core_seconds_left / pace->cores
                                            : -1;
  summary->idle_seconds = seconds_since(pace->last_write);
}
