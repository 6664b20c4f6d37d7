#include "evidence/pace.h"

#include "run/checkpoint/held_file.h"

#include <math.h>
#include <sys/stat.h>
#include <time.h>

bool pace_is_held(Pace *pace, const CheckpointReader *reader) {
  const Hold hold = hold_on(fileno(reader->lines.stream));
  pace->lacks_locks |= hold == HOLD_UNKNOWN;
  return hold == HOLD_TAKEN;
}

// Records have no dates, so the rate is the latest run's mean from its start to its last write. The
// ranks of a cluster run start together, and their records all follow the last one's line.
void pace_add(Pace *pace, const CheckpointReader *reader, bool held) {
  pace->running += held;
  struct stat facts;
  if (fstat(fileno(reader->lines.stream), &facts) != 0)
    return;
  const double written = (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec / 1e9;
  pace->last_write = fmax(pace->last_write, written);
  struct tm start = {0};
  if (held && !reader->is_audit && strptime(reader->latest_run.start, START_FORMAT, &start))
    pace->cores += reader->latest_seconds / fmax(1, written - (double)timegm(&start));
}

void pace_report(const Pace *pace, const Plan *plan, const Sum *done, nq_summary *summary) {
  // The plan's costs are guessed seconds, which the finished units put to scale.
  const double scale = summary->core_seconds > 0 ? summary->core_seconds / done->cost : 1;
  const bool finished = done->units == plan->units;
  summary->core_seconds_left = finished ? 0 : scale * fmax(0, plan->cost - done->cost);
  summary->running = pace->running;
  summary->cores = pace->cores;
  summary->seconds_left = finished          ? 0
                          : pace->cores > 0 ? summary->core_seconds_left / pace->cores
                                            : -1;
  summary->idle_seconds = fmax(0, (double)time(NULL) - pace->last_write);
}
