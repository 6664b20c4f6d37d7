#include "engine/checkerboard/rings/stops.h"

#include "base/error.h"

// For which sets the lines that the next cut moves have a queen of the colour.
typedef enum { FOR_NONE, FOR_SOME, FOR_ALL } Reach;

static Reach reach_of(const Axis *axis, Cut cut, Colour colour) {
  const bool odd_board = axis->n % 2;
  if ((odd_board || cut.parity == EVEN) && (cut.lines % 2 == 1) == (colour == HEAVY))
    return FOR_ALL;
  return odd_board || cut.parity == ODD ? FOR_SOME : FOR_NONE;
}

static bool reaches(Reach reach, bool has_the_line) {
  return reach == FOR_ALL || (reach == FOR_SOME && has_the_line);
}

// What the moves on either side of a cut reach.
typedef struct {
  Reach was_due, fresh, due, next_fresh;
  bool is_last;
} Moves;

// The partner's line that a cut moves is its first, and then its last.
static Visit visit_of(const Axis *axis, Moves moves, uint32_t set) {
  const bool came_heavy = set >> (axis->partner_width - 1), goes_heavy = set % 2;
  const bool fresh = reaches(moves.fresh, !came_heavy), due = reaches(moves.due, goes_heavy);
  const bool was_due = reaches(moves.was_due, came_heavy);
  INVARIANT(fresh || was_due);
  return (Visit){.set = (uint16_t)set,
                 .fresh = fresh,
                 .due = due,
                 .carried = !(fresh && was_due),
                 .carries_on = !moves.is_last && !(due && reaches(moves.next_fresh, !goes_heavy))};
}

// `layout` has every set of the cut.
static void list_visits(const AxisStops *along, const Layout *layout, Moves moves, Stop *stop) {
  const int width = along->axis->partner_width;
  const Cut back = {.turns = (uint8_t)(width - stop->cut.turns % width)};
  uint16_t sets[MOST_HALF_SETS];
  const uint32_t count = layout_sets(layout, sets);
  for (int fresh = 1; fresh >= 0; fresh--) {
    stop->fresh_count = stop->visit_count;
    for (uint32_t i = 0; i < count; i++) {
      Visit visit = visit_of(along->axis, moves, sets[i]);
      if (visit.fresh != fresh || !(visit.fresh || visit.due))
        continue;
      visit.number = along->numbers[partner_set_at(along->axis, back, sets[i])];
      visit.place = (uint16_t)(visit.due ? layout_place(&stop->layout, sets[i]) : 0);
      stop->visits[stop->visit_count++] = visit;
    }
  }
}

// Everything is fresh at the first cut and due at the last.
bool stops_make(AxisStops *along, const RingUnit *unit, int direction) {
  const Axis *axis = &unit->axes[direction];
  const uint32_t settled = unit->settled[direction], settled_heavy = unit->settled_heavy[direction];
  along->axis = axis;
  along->length = unit->arcs[direction].length;
  const Layout first = layout_make(axis, settled_heavy, settled ^ settled_heavy);
  uint16_t sets[MOST_HALF_SETS];
  along->set_count = layout_sets(&first, sets);
  for (uint32_t number = 0; number < along->set_count; number++)
    along->numbers[sets[number]] = (uint16_t)number;
  Visit *visits =
      buffer_reserve(&along->visits, (size_t)along->length * along->set_count * sizeof *visits);
  if (!visits)
    return false;
  Cut cut = unit->arcs[direction].first;
  Moves moves = {.due = FOR_ALL, .next_fresh = FOR_ALL};
  for (Stop *stop = along->stops; stop < along->stops + along->length; stop++) {
    const bool is_last = stop + 1 == along->stops + along->length;
    moves = (Moves){moves.due, moves.next_fresh, is_last ? FOR_ALL : reach_of(axis, cut, HEAVY),
                    reach_of(axis, cut, LIGHT), is_last};
    const uint32_t heavy = partner_set_at(axis, cut, settled_heavy);
    const uint32_t light = partner_set_at(axis, cut, settled) ^ heavy;
    *stop = (Stop){.cut = cut,
                   .visits = visits,
                   .fresh_name = (uint64_t)moves.fresh << 32 | heavy << MOST_HALF | light};
    if (moves.due != FOR_NONE)
      stop->layout = layout_make(axis, heavy | (moves.due == FOR_SOME), light);
    const Layout all = layout_make(axis, heavy, light);
    list_visits(along, &all, moves, stop);
    visits += stop->visit_count;
    cut = cut_next(axis, cut);
  }
  return true;
}

void stop_list_fresh(const AxisStops *along, const Stop *stop, Cells *cells) {
  cells->width = along->axis->partner_width;
  cells->count = stop->fresh_count;
  cells->sliding = 0;
  for (uint32_t cell = 0; cell < stop->fresh_count; cell++)
    cells->sets[cell] = (uint16_t)(stop->visits[cell].set ^ low_bits(cells->width));
}
