#include "evidence/classes.h"

#include "base/array.h"

typedef struct ClassRange {
  uint64_t first, end;
  int heavy_queens;
} ClassRange;

// Finding a unit's class is too slow to do for each record, but a stratum lies within one class.
bool classes_start(Classes *classes, const Plan *plan) {
  const Part *part = plan->parts;
  for (uint64_t unit = 0; part->engine->class_of && unit < part->split.units;) {
    const int heavy_queens = part->engine->class_of(&part->split, unit);
    if (classes->count == 0 || classes->ranges[classes->count - 1].heavy_queens != heavy_queens) {
      ClassRange *ranges =
          with_room_after(classes->ranges, classes->count, &classes->room, sizeof *ranges);
      if (!ranges)
        return false;
      classes->ranges = ranges;
      ranges[classes->count++] = (ClassRange){unit, unit, heavy_queens};
    }
    unit = classes->ranges[classes->count - 1].end = plan_stratum(plan, unit).end;
  }
  return true;
}

static int compare_with_range(const void *key, const void *item) {
  const uint64_t unit = *(const uint64_t *)key;
  const ClassRange *range = item;
  return unit < range->first ? -1 : unit >= range->end;
}

void classes_add(Classes *classes, const Outcome *outcome) {
  const ClassRange *range = classes->count == 0
                                ? NULL
                                : bsearch(&outcome->unit, classes->ranges, classes->count,
                                          sizeof *range, compare_with_range);
  if (!range)
    return;
  classes->by_heavy_queens[range->heavy_queens].units++;
  classes->by_heavy_queens[range->heavy_queens].subtotal += outcome->yield.counts.value[0];
  classes->by_heavy_queens[range->heavy_queens].seconds += outcome->seconds;
}

void classes_report(const Classes *classes, const nq_evidence *evidence) {
  for (int queens = 0; queens <= NQ_MAX_N; queens++)
    if (classes->by_heavy_queens[queens].units > 0)
      evidence->on_class(&(nq_class){queens, classes->by_heavy_queens[queens].units,
                                     to_halves(classes->by_heavy_queens[queens].subtotal),
                                     classes->by_heavy_queens[queens].seconds},
                         evidence->context);
}

void classes_release(Classes *classes) {
  free(classes->ranges);
}
