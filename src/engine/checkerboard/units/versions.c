// How each version of the units cuts each class.
#include "engine/checkerboard/units/class.h"

// ---- Version 1: every class goes by laps

// A tile's typical list is no longer than the first, which bounds a thread's memory. A tally has no
// more entries than the second, which bounds a unit's time.
static const double LONGEST_LIST = 12e6;
enum { MOST_ENTRIES = 3000000 };

// The permutations, thinned as if each two queens met on a diagonal independently. That runs high,
// by a fifth for six queens and by more for more. A better guess needs a function of its own: the
// tiles of stored checkpoints follow from this one, to the last rounding.
double typical_cell(int width, int queens) {
  width = GREATER(width, 3);
  const int pairs = 3 * width * (width - 1);
  const double at_peace = (double)(pairs - 2 * (2 * width - 1)) / pairs;
  double placements = 1, clear_of_earlier = 1;
  for (int queen = 1; queen <= queens; queen++) {
    placements *= queen * clear_of_earlier;
    clear_of_earlier *= at_peace;
  }
  return placements;
}

static void plan_version_1(ClassPlan *plan) {
  const Class *kind = &plan->kind;
  uint32_t entries = 1;
  for (int parity = EVEN; parity <= ODD; parity++) {
    const uint32_t sets = binomial(kind->width[parity], kind->queens[parity]);
    plan->tiles[parity] =
        1 +
        (uint32_t)(sets * typical_cell(kind->width[parity], kind->queens[parity]) / LONGEST_LIST);
    entries *= sets;
  }
  // It is the odd columns that are cut further, because a shorter fixed list has a weaker sieve.
  plan->tiles[ODD] = GREATER(plan->tiles[ODD], 1 + entries / plan->tiles[EVEN] / MOST_ENTRIES);
}

// ---- Later versions: lopsided classes go by rings
//
// The choices were made by measurement. A unit of up to n = 30 is to last five minutes at most, and
// to need 1 GiB; a later one 2 GiB. In version 3 the even columns have the fewest tiles that fit,
// since a shorter fixed list has a weaker sieve.

typedef struct {
  uint8_t n, heavy;
  uint8_t longest_arc, settled_rows; // if it goes by rings
  uint8_t tiles[2];                  // if it goes by laps
} Choice;

// clang-format off
#define RINGS(n, heavy, longest_arc, settled_rows) {n, heavy, longest_arc, settled_rows, {1, 1}}
#define LAPS(n, heavy, even_tiles, odd_tiles) {n, heavy, 0, 0, {even_tiles, odd_tiles}}

// Each holds for its board from that many heavy queens up, until the next.
static const Choice VERSION_2[] = {
    RINGS(19, 11,  5, 0),
    RINGS(20, 14, 10, 0),
    RINGS(21, 12,  5, 0),
    RINGS(22, 14, 12, 0), RINGS(22, 16, 8, 0),
    RINGS(23, 13,  6, 0),
    RINGS(24, 14,  8, 0),
    RINGS(25, 14,  6, 0),
    RINGS(26, 16, 12, 0),
    RINGS(27, 15,  4, 1), RINGS(27, 16, 5, 0), RINGS(27, 17, 4, 0),
    LAPS(28, 14,  1,  2), RINGS(28, 16, 6, 2), RINGS(28, 18, 6, 0),
    LAPS(29, 15,  6,  3), RINGS(29, 16, 4, 3), RINGS(29, 17, 3, 3), RINGS(29, 18, 2, 2),
    RINGS(30, 16,  4, 4), RINGS(30, 18, 3, 3), RINGS(30, 22, 3, 1),
    LAPS(31, 16, 12,  6), RINGS(31, 17, 2, 5), RINGS(31, 20, 2, 3),
    LAPS(32, 16, 12, 12), RINGS(32, 18, 4, 5), RINGS(32, 22, 4, 3)};

// Each holds for its own class. The others are as in version 2.
static const Choice VERSION_3[] = {
    RINGS(27, 15, 14, 1), RINGS(27, 16, 14, 0),
    RINGS(28, 16, 28, 2), RINGS(28, 18, 14, 0),
    LAPS(29, 15, 1, 1),   LAPS(29, 16, 1, 1),   RINGS(29, 17, 8, 3), RINGS(29, 18, 8, 2),
    LAPS(30, 16, 1, 3),   RINGS(30, 18, 8, 3),
    LAPS(31, 16, 1, 2),   RINGS(31, 17, 6, 5),  RINGS(31, 18, 8, 5), RINGS(31, 19, 8, 5),
    LAPS(32, 16, 2, 2),   RINGS(32, 18, 14, 5), RINGS(32, 20, 14, 5)};
// clang-format on

bool has_version_3(int n) {
  return n >= VERSION_3[0].n;
}

// The lopsided classes of small boards take whole rings, but for the even boards from 14 up, where
// laps are faster.
static Choice choice_for(const Class *kind, int version) {
  const bool by_rings = 2 * kind->heavy - kind->n > 2 && kind->n < (kind->n % 2 ? 19 : 14);
  Choice choice = RINGS(0, 0, by_rings ? NQ_MAX_N : 0, 0);
  for (size_t i = 0; i < COUNT_OF(VERSION_2); i++)
    if (VERSION_2[i].n == kind->n && VERSION_2[i].heavy <= kind->heavy)
      choice = VERSION_2[i];
  for (size_t i = 0; i < COUNT_OF(VERSION_3) && version == 3; i++)
    if (VERSION_3[i].n == kind->n && VERSION_3[i].heavy == kind->heavy)
      choice = VERSION_3[i];
  return choice;
}

void class_plan_make(ClassPlan *plan, int version) {
  const Choice choice = choice_for(&plan->kind, version);
  plan->version = LESSER(version, 2);
  if (version == 1)
    plan_version_1(plan);
  else
    *plan = (ClassPlan){plan->kind,
                        plan->version,
                        .by_rings = choice.longest_arc > 0,
                        .tiles = {choice.tiles[EVEN], choice.tiles[ODD]},
                        .longest_arc = choice.longest_arc,
                        .settled_rows = choice.settled_rows};
}
