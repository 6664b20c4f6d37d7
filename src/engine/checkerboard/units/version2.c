// Version 2 of the units. Lopsided classes go by rings, and the rest by laps. The choices below
// were made by measurement: for speed, and so that a unit is short and fits a thread's memory.
#include "engine/checkerboard/units/class_plan.h"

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
