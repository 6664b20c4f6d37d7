// How each version of the units cuts each class.
#include "engine/checkerboard/units/class.h"

// ---- Version 1: every class goes by laps

// A tile's typical list is no longer than the first, which bounds a thread's memory. A tally has no
// more entries than the second, which bounds a unit's time.
static const double LONGEST_LIST = 12e6;
enum { MOST_ENTRIES = 3000000 };

// A guess at the heavy placements on one row set and one column set. Better guesses belong in
// ../costs.c: the tiles of stored checkpoints follow from this one, to the last rounding.
static double frozen_cell_length(const Class *kind, int parity) {
  const int width = GREATER(kind->width[parity], 3), pairs = 3 * width * (width - 1);
  const double at_peace = (double)(pairs - 2 * (2 * width - 1)) / pairs;
  double placements = 1, clear_of_earlier = 1;
  for (int queen = 1; queen <= kind->queens[parity]; queen++) {
    placements *= queen * clear_of_earlier;
    clear_of_earlier *= at_peace;
  }
  return placements;
}

void class_plan_version_1(ClassPlan *plan) {
  const Class *kind = &plan->kind;
  uint32_t entries = 1;
  plan->version = 1;
  for (int parity = EVEN; parity <= ODD; parity++) {
    const uint32_t sets = binomial(kind->width[parity], kind->queens[parity]);
    plan->tiles[parity] = 1 + (uint32_t)(sets * frozen_cell_length(kind, parity) / LONGEST_LIST);
    entries *= sets;
  }
  // It is the odd columns that are cut further, because a shorter fixed list has a weaker sieve.
  plan->tiles[ODD] = GREATER(plan->tiles[ODD], 1 + entries / plan->tiles[EVEN] / MOST_ENTRIES);
}

// ---- Version 2: lopsided classes go by rings
//
// The choices were made by measurement: for speed, and so that a unit is short and fits a thread's
// memory.

typedef struct {
  uint8_t n, heavy, longest_arc, settled_rows;
} RingChoice;

// Each holds for its board from that many heavy queens up, until the next.
static const RingChoice RING_CHOICES[] = {
    // clang-format off
    {19, 11,  5, 0},
    {20, 14, 10, 0},
    {21, 12,  5, 0},
    {22, 14, 12, 0}, {22, 16, 8, 0},
    {23, 13,  6, 0},
    {24, 14,  8, 0},
    {25, 14,  6, 0},
    {26, 16, 12, 0},
    {27, 15,  4, 1}, {27, 16, 5, 0}, {27, 17, 4, 0},
    {28, 16,  6, 2}, {28, 18, 6, 0},
    {29, 16,  4, 3}, {29, 17, 3, 3}, {29, 18, 2, 2},
    {30, 16,  4, 4}, {30, 18, 3, 3}, {30, 22, 3, 1},
    {31, 17,  2, 5}, {31, 20, 2, 3},
    {32, 18,  4, 5}, {32, 22, 4, 3},
    // clang-format on
};

// Of the even column sets and the odd ones, for the classes that go by laps.
static const uint8_t TILES[NQ_MAX_N + 1][2] = {
    [28] = {1, 2}, [29] = {6, 3}, [31] = {12, 6}, [32] = {12, 12}};

// The lopsided classes of small boards, but for the even boards from 14 up, where laps are faster.
static bool takes_whole_rings(const Class *kind) {
  return 2 * kind->heavy - kind->n > 2 && kind->n < (kind->n % 2 ? 19 : 14);
}

void class_plan_version_2(ClassPlan *plan) {
  const Class *kind = &plan->kind;
  plan->version = 2;
  plan->by_rings = takes_whole_rings(kind);
  plan->longest_arc = NQ_MAX_N;
  for (int parity = EVEN; parity <= ODD; parity++)
    plan->tiles[parity] = GREATER(TILES[kind->n][parity], 1U);
  for (size_t i = 0; i < COUNT_OF(RING_CHOICES); i++) {
    const RingChoice choice = RING_CHOICES[i];
    if (choice.n == kind->n && choice.heavy <= kind->heavy) {
      plan->by_rings = true;
      plan->longest_arc = choice.longest_arc;
      plan->settled_rows = choice.settled_rows;
    }
  }
}

// ---- Version 3: version 2, but for the large classes of the largest boards

typedef struct {
  uint8_t n, heavy;
  uint8_t tiles[2];                  // if it goes by laps
  uint8_t longest_arc, settled_rows; // if it goes by rings
} Choice;

// A unit of up to n = 30 is to last five minutes at most, and to need 1 GiB; a later one 2 GiB. The
// even columns have the fewest tiles that fit, since a shorter fixed list has a weaker sieve.
static const Choice CHOICES[] = {
    // clang-format off
    {27, 15, .longest_arc = 14, 1}, {27, 16, .longest_arc = 14, 0},
    {28, 16, .longest_arc = 14, 2}, {28, 18, .longest_arc = 14, 0},
    {29, 15, .tiles = {1, 1}},      {29, 16, .tiles = {1, 1}},
    {29, 17, .longest_arc = 8, 3},  {29, 18, .longest_arc = 8, 2},
    {30, 16, .tiles = {1, 3}},      {30, 18, .longest_arc = 8, 3},
    {31, 16, .tiles = {1, 2}},      {31, 17, .longest_arc = 6, 5},
    {31, 18, .longest_arc = 8, 5},  {31, 19, .longest_arc = 8, 5},
    {32, 16, .tiles = {2, 2}},      {32, 18, .longest_arc = 14, 5}, {32, 20, .longest_arc = 14, 5},
    // clang-format on
};

bool has_version_3(int n) {
  for (size_t i = 0; i < COUNT_OF(CHOICES); i++)
    if (CHOICES[i].n == n)
      return true;
  return false;
}

void class_plan_version_3(ClassPlan *plan) {
  class_plan_version_2(plan);
  for (const Choice *choice = CHOICES; choice < CHOICES + COUNT_OF(CHOICES); choice++)
    if (choice->n == plan->kind.n && choice->heavy == plan->kind.heavy)
      *plan = (ClassPlan){.kind = plan->kind,
                          .version = plan->version,
                          .by_rings = choice->longest_arc > 0,
                          .tiles = {choice->tiles[EVEN], choice->tiles[ODD]},
                          .longest_arc = choice->longest_arc,
                          .settled_rows = choice->settled_rows};
}
