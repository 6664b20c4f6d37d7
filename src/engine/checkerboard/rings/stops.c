#include "engine/checkerboard/rings/stops.h"

// For which sets the lines that the next cut moves have a queen of the colour.
typedef enum { FOR_NONE, FOR_SOME, FOR_ALL } Reach;

static Reach reach_of(const Axis *axis, Cut cut, Colour colour) {
  const bool odd_board = axis->n % 2;
  if ((odd_board || cut.parity == EVEN) && (cut.lines % 2 == 1) == (colour == HEAVY))
    return FOR_ALL;
  return odd_board || cut.parity == ODD ? FOR_SOME : FOR_NONE;
}

static uint16_t number_at(const Course *course, Cut cut, uint32_t set) {
  const int width = course->axis->partner_width;
  const Cut back = {.turns = (uint8_t)(width - cut.turns % width)};
  return course->numbers[partner_set_at(course->axis, back, set)];
}

static void list_due(const Course *course, Stop *stop, DueSet *due) {
  PlacedSet sets[MOST_HALF_SETS];
  stop->due = due;
  stop->due_count = layout_sets(&stop->layout, sets);
  for (uint32_t i = 0; i < stop->due_count; i++)
    due[i] = (DueSet){number_at(course, stop->cut, sets[i].set), sets[i].place};
}

// Everything is fresh at the first cut and due at the last. The partner's line that a cut moves is
// its first, and then its last.
bool course_make(Course *course, const RingUnit *unit, int direction) {
  const Axis *axis = &unit->axes[direction];
  const uint32_t settled = direction == ROWS ? unit->settled : 0;
  course->axis = axis;
  course->length = unit->arcs[direction].length;
  course->set_count = 0;
  FOR_EACH_SET(set, axis->partner_width, axis->partner_queens) {
    if ((set & settled) == (unit->settled_heavy & settled))
      course->numbers[set] = (uint16_t)course->set_count++;
  }
  DueSet *due =
      buffer_reserve(&course->due_sets, (size_t)course->length * course->set_count * sizeof *due);
  if (!due)
    return false;
  Cut cut = unit->arcs[direction].first;
  Reach fresh = FOR_ALL;
  for (Stop *stop = course->stops; stop < course->stops + course->length; stop++) {
    const uint32_t heavy = partner_set_at(axis, cut, unit->settled_heavy & settled);
    const uint32_t light = partner_set_at(axis, cut, settled) ^ heavy;
    const uint32_t last_line = 1U << (axis->partner_width - 1);
    const bool last = stop + 1 == course->stops + course->length;
    const Reach reach = last ? FOR_ALL : reach_of(axis, cut, HEAVY);
    *stop = (Stop){.cut = cut,
                   .any_fresh = fresh != FOR_NONE,
                   .fresh_required = heavy,
                   .fresh_forbidden = light | (fresh == FOR_SOME ? last_line : 0)};
    if (reach != FOR_NONE)
      stop->layout = layout_make(axis, heavy | (reach == FOR_SOME), light);
    list_due(course, stop, due);
    due += stop->due_count;
    fresh = reach_of(axis, cut, LIGHT);
    cut = cut_next(axis, cut);
  }
  return true;
}

void course_list_fresh(const Course *course, const Stop *stop, FreshSets *fresh) {
  const Axis *axis = course->axis;
  const uint32_t required = stop->fresh_required, forbidden = stop->fresh_forbidden;
  Cells *cells = &fresh->cells;
  cells->width = axis->partner_width;
  cells->count = 0;
  fresh->name = (uint64_t)required << 32 | forbidden;
  if (!stop->any_fresh)
    return;
  FOR_EACH_SET(set, axis->partner_width, axis->partner_queens) {
    if ((set & required) != required || set & forbidden)
      continue;
    fresh->numbers[cells->count] = number_at(course, stop->cut, set);
    cells->slides[cells->count] = false;
    cells->sets[cells->count++] = (uint16_t)(set ^ low_bits(axis->partner_width));
  }
}

void course_rewind(Course *course) {
  memset(course->cuts_waiting, 0, course->set_count);
}

void course_pass(Course *course, const Stop *stop) {
  for (uint32_t number = 0; number < course->set_count; number++)
    course->cuts_waiting[number]++;
  for (uint32_t i = 0; i < stop->due_count; i++)
    course->cuts_waiting[stop->due[i].number] = 0;
}
