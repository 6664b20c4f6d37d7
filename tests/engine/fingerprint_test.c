// Checkpoints store units by number, so what each number means must never change. A failure here
// calls for a new unit_version with the old one kept, and never for a new fingerprint.
#include "base/random.h"
#include "engine/bitmask/bitmask.h"
#include "engine/checkerboard/row_sets/units.h"
#include "support/blocked_boards.h"
#include "support/plans.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { BITMASK, CONSTRAINED, CHECKERBOARD, HALF_TURN, QUARTER_TURN, KINDS };

typedef struct {
  uint64_t units;
  uint32_t hash;
} Fingerprint;

// Version 1 of each engine's units: a line for each n, from 0.
// clang-format off
static const Fingerprint RELEASED[NQ_MAX_N + 1][KINDS] = {
  {{1, 0x36f48478}, {1, 0x36f48478}, {1, 0x4927004d},
   {1, 0x040d4371}, {1, 0x040d4371}},
  {{1, 0x36f48478}, {1, 0x36f48478}, {1, 0x36679a56},
   {1, 0x040d4371}, {1, 0x040d4371}},
  {{0, 0}, {0, 0}, {0, 0},
   {1, 0x36f48478}, {1, 0x36f48478}},
  {{1, 0xce16b1ce}, {1, 0xce16b1ce}, {1, 0x83988737},
   {1, 0x36f48478}, {1, 0x36f48478}},
  {{3, 0x318e832e}, {1, 0xb46d1811}, {1, 0x8bf707eb},
   {1, 0x551c097f}, {1, 0x551c097f}},
  {{6, 0x044edc2c}, {3, 0x97685f98}, {4, 0x741d44c9},
   {1, 0x551c097f}, {1, 0x551c097f}},
  {{10, 0x2a8489d1}, {7, 0xbf5bba68}, {2, 0x9c00765f},
   {1, 0x4c5316a0}, {1, 0x36f48478}},
  {{15, 0x2ad86d6f}, {12, 0x398175ab}, {9, 0xa0f8f57c},
   {1, 0x4cf1a98b}, {1, 0x36f48478}},
  {{21, 0x7421f971}, {19, 0x42b9c8db}, {6, 0xb50259a7},
   {1, 0x4c5316a0}, {1, 0x36f48478}},
  {{28, 0x86f1c2e8}, {28, 0xe15d6fdb}, {26, 0xda5ab212},
   {1, 0xb239237b}, {1, 0x36f48478}},
  {{36, 0x8f677589}, {39, 0x95c6018f}, {9, 0x4817bf33},
   {1, 0xd8f01c33}, {1, 0x36f48478}},
  {{45, 0x2237c95f}, {52, 0xda333ed5}, {73, 0x76355d88},
   {1, 0xbed4b3af}, {1, 0x36f48478}},
  {{55, 0x46b59bf0}, {67, 0x0d2c127c}, {31, 0x9f5522e8},
   {1, 0x2c3cd2d4}, {1, 0x4cf1a98b}},
  {{66, 0xaa321fc2}, {84, 0xa4a534e8}, {212, 0x127b4b70},
   {1, 0x8d18260b}, {1, 0x4cf1a98b}},
  {{78, 0xc7d19ae8}, {103, 0x74e67712}, {80, 0x241e7cc2},
   {6, 0xde16a474}, {1, 0x36f48478}},
  {{91, 0xfcf9884e}, {124, 0x033ecfec}, {590, 0x76c9ec21},
   {6, 0xf5c59724}, {1, 0x36f48478}},
  {{1118, 0xc43149af}, {147, 0xb00372ae}, {252, 0x4a429ed2},
   {64, 0x840fdff3}, {1, 0xae4752f9}},
  {{13510, 0xda8861aa}, {1712, 0xa6a3cc41}, {1794, 0x40c954ce},
   {66, 0x290ad57c}, {1, 0xa72a9c0a}},
  {{18132, 0xa6651539}, {19813, 0x3e382dac}, {759, 0x8bba4923},
   {682, 0x0c88d91a}, {1, 0x36f48478}},
  {{23866, 0x2c992c90}, {27059, 0xc5de0f25}, {5868, 0x1fda1d92},
   {747, 0xb1305e50}, {1, 0x36f48478}},
  {{30880, 0x0092f562}, {36179, 0x9e25abf9}, {2443, 0x57dc3e1f},
   {1090, 0x1b900a1d}, {1, 0x72de91b3}},
  {{451766, 0x4d2e7959}, {47475, 0x4e769203}, {18534, 0x8dc965da},
   {1169, 0xaec8f058}, {1, 0x1be21315}},
  {{6572646, 0x034e5369}, {670066, 0x151f8037}, {8262, 0x354ed427},
   {1642, 0x461d7a8d}, {1, 0x36f48478}},
  {{9454151, 0x75736275}, {9417398, 0x7af039b4}, {63175, 0xe3ed4977},
   {1735, 0xd36292b4}, {1, 0x36f48478}},
  {{13335292, 0x5a3635a2}, {13735719, 0x95ff3800}, {28844, 0xe7e21ff9},
   {2362, 0xe6354aa6}, {1, 0x38fe510d}},
  {{1386634, 0xe03fb916}, {1648531, 0x1b5643d2}, {214965, 0x96580f89},
   {2471, 0x746c0c54}, {1, 0x61e0ea6f}},
  {{1773826, 0xabb58c9a}, {2157654, 0x35f63a88}, {101185, 0xabf80fe5},
   {3274, 0x36f48478}, {1, 0x36f48478}},
  {{2243846, 0x4141f663}, {2787218, 0x30111e87}, {1580147, 0x55afe2f9},
   {3399, 0x36f48478}, {1, 0x36f48478}},
  {{2809450, 0x065ecf1a}, {3557844, 0xa4c553c0}, {1565106, 0xf06c3af2},
   {4402, 0x36f48478}, {13, 0x75d8abc3}},
  {{3484654, 0xa54fd104}, {4492290, 0xe3f77a57}, {34316590, 0x56032512},
   {4543, 0x36f48478}, {13, 0xf3065ebd}},
  {{4284794, 0x45676de9}, {5615766, 0xbbf5b9cf}, {58621929, 0xbd74207d},
   {5770, 0x36f48478}, {14, 0x36f48478}},
  {{5226586, 0x4ef66eb2}, {6955964, 0x0af10030}, {2504006840, 0x9d70e9ca},
   {5927, 0x36f48478}, {14, 0x36f48478}},
  {{6328186, 0x40054154}, {8543180, 0x44904ec5}, {7418646160, 0xf29a0fb8},
   {7402, 0x36f48478}, {286, 0xfef6775d}},
};

// Version 2 of the checkerboard engine's, likewise.
static const Fingerprint CHECKERBOARD_VERSION_2[NQ_MAX_N + 1] = {
  {1, 0x7f2cf7bf}, {1, 0xc1a6fb14}, {0, 0x040d4371}, {1, 0xf587148e},
  {1, 0x9d27d96e}, {4, 0x94e383e1}, {2, 0xbdcbad9c}, {9, 0x8d3c4e82},
  {5, 0xd1142897}, {17, 0x98c4d28f}, {9, 0x9454007d}, {50, 0xfa29925a},
  {21, 0xbda80f36}, {131, 0x56a7819c}, {80, 0xd7ee33bb}, {311, 0xc9e4f088},
  {252, 0xe0acde43}, {823, 0xc9d9e231}, {759, 0xe4a41e2c}, {2851, 0x988e98ea},
  {2144, 0x57b70f8f}, {9450, 0x6992b0b4}, {5792, 0x29ca6c60}, {27435, 0x35a60bcd},
  {20381, 0xbc1c1d29}, {95624, 0x77ec73a0}, {74197, 0xcaa7a2b3}, {458052, 0xe41d4e7f},
  {1078347, 0x089d0573}, {24341360, 0x7070290e}, {51190210, 0x0b6aab2e}, {467887664, 0xff568446},
  {450843688, 0x59166002},
};

// And version 3, from n = 27.
static const Fingerprint CHECKERBOARD_VERSION_3[NQ_MAX_N + 1] = {
  [27] = {326862, 0xf3f6a21d}, {279702, 0x7c5a5265}, {3986959, 0xe8b0e355},
  {10982066, 0xb56dc777}, {50550416, 0xd551c6af}, {41241384, 0x3de77649},
};
// clang-format on

static void mix(uint64_t *hash, uint64_t value) {
  *hash = scramble(*hash ^ value) + 1;
}

static void mix_prefix(const Split *split, uint64_t unit, uint64_t *hash) {
  const PrefixIndex *index = split->state;
  const Prefix prefix = prefix_index_find(index, &split->task.board, unit);
  mix(hash, index->mirrored);
  for (int row = 0; row < prefix.rows; row++)
    mix(hash, prefix.queens[row]);
}

static void mix_lap(const Split *split, uint64_t number, uint64_t *hash) {
  static ColumnSets columns;
  const LapUnit unit = unit_of(split->state, number).lap;
  for (const Term *term = unit.lap.terms; term < unit.lap.terms + unit.lap.term_count; term++) {
    mix(hash, term->rows);
    mix(hash, (uint64_t)term->outer_parity);
    mix(hash, (uint64_t)term->weight * unit.lap.weight);
  }
  for (int parity = EVEN; parity <= ODD; parity++) {
    lap_columns(&unit, parity, &columns);
    for (uint32_t i = 0; i < columns.count; i++)
      mix(hash, columns.sets[i] << 8 | columns.weights[i].weight << 1 | columns.weights[i].tied);
  }
}

// Each cut, with where it takes the partner's first line. The weights of the arcs are in the
// unit's.
static void mix_rings(const Split *split, uint64_t number, uint64_t *hash) {
  const RingUnit unit = unit_of(split->state, number).rings;
  mix(hash, (uint64_t)unit.settled[ROWS] << 32 | unit.settled_heavy[ROWS]);
  mix(hash, unit.weight * 2 + rings_have_roles(&unit.plan->kind));
  for (int direction = ROWS; direction <= COLUMNS; direction++) {
    const Axis *axis = &unit.axes[direction];
    Cut cut = unit.arcs[direction].first;
    mix(hash, (uint64_t)axis->partner_queens);
    for (int i = 0; i < unit.arcs[direction].length; i++, cut = cut_next(axis, cut))
      mix(hash, (uint64_t)lines_of(cut.lines, cut.parity) << 32 | partner_set_at(axis, cut, 1));
  }
}

// Only the order of two fragments' scores shapes a subtotal.
static void mix_fragment_scores(const Split *split, uint64_t *hash) {
  const int width = split->task.board.n / 2;
  uint64_t random = *hash;
  for (int i = 0; i < 64; i++) {
    uint32_t scores[2];
    for (int fragment = 0; fragment < 2; fragment++) {
      const int size = LESSER(width, i % 8 + fragment * (i % 5 == 0));
      uint32_t lines[2] = {0, 0};
      for (int direction = ROWS; direction <= COLUMNS; direction++)
        while (bit_count(lines[direction]) < size)
          lines[direction] |= 1U << random_below(&random, (uint64_t)width);
      scores[fragment] = fragment_score(lines[ROWS], lines[COLUMNS]);
    }
    mix(hash, scores[0] > scores[1] ? 2 : scores[0] == scores[1]);
  }
}

// A small class would escape a sample of all the units, so each has its own.
static Fingerprint fingerprint_by_class(const Engine *engine, int n) {
  enum { SAMPLES_A_CLASS = 6 };
  const Split split = split_board(engine, n);
  const UnitIndex *index = split.state;
  uint64_t hash = 0, random = 1;
  for (int i = 0; i < index->class_count; i++) {
    const uint64_t first = first_unit_of_class(index, i);
    const uint64_t units = first_unit_of_class(index, i + 1) - first;
    mix(&hash, units);
    for (int sample = 0; sample < SAMPLES_A_CLASS && units > 0; sample++)
      (index->classes[i].plan.by_rings ? mix_rings : mix_lap)(
          &split, first + random_below(&random, units), &hash);
  }
  mix_fragment_scores(&split, &hash);
  free(split.state);
  return (Fingerprint){split.units, (uint32_t)hash};
}

// The symmetric search shows its units only by their subtotals, so those stand in where quick.
static void mix_subtotal(const Split *split, uint64_t unit, uint64_t *hash) {
  Yield yield = {0};
  if (split->task.goal == GOAL_QUARTER_TURN || split->task.board.n <= 25)
    cr_assert_eq(symmetric_engine.count(split, NULL, unit, NULL, &yield), NQ_OK);
  mix(hash, (uint64_t)yield.counts.value[0]);
}

static void expect_released(int kind, const Engine *engine, Goal goal,
                            void (*mix_unit)(const Split *, uint64_t, uint64_t *)) {
  enum { SAMPLES = 24 };
  cr_assert_eq(engine->unit_version, 1);
  for (int n = 0; n <= NQ_MAX_N; n++) {
    Split split = {.task.goal = goal};
    nq_board board = {0};
    board.queens[n / 2] = 2;
    board.blocked[1] = 1;
    const bool constrained = kind == CONSTRAINED && n >= 4;
    cr_assert_eq(constraints_make(n, constrained ? &board : NULL, &split.task.board, NULL), NQ_OK);
    cr_assert_eq(split_by(engine, &split), NQ_OK);
    uint64_t hash = 0, random = 1;
    for (int i = 0; i < SAMPLES && split.units > 0; i++)
      mix_unit(&split, random_below(&random, split.units), &hash);
    const Fingerprint found = {split.units, (uint32_t)hash}, released = RELEASED[n][kind];
    cr_expect(found.units == released.units && found.hash == released.hash,
              "kind %d at n = %d is now {%lu, 0x%08x}", kind, n, found.units, found.hash);
    free(split.state);
  }
}

Test(fingerprint, bitmask) {
  expect_released(BITMASK, &bitmask_engine, GOAL_SOLUTIONS, mix_prefix);
}

Test(fingerprint, bitmask_on_a_constrained_board) {
  expect_released(CONSTRAINED, &bitmask_engine, GOAL_SOLUTIONS, mix_prefix);
}

Test(fingerprint, checkerboard_version_1) {
  expect_released(CHECKERBOARD, &checkerboard_engine_v1, GOAL_SOLUTIONS, mix_lap);
}

Test(fingerprint, checkerboard_version_2) {
  cr_assert_eq(checkerboard_engine.unit_version, 2);
  for (int n = 0; n <= NQ_MAX_N; n++) {
    const Fingerprint found = fingerprint_by_class(&checkerboard_engine, n),
                      frozen = CHECKERBOARD_VERSION_2[n];
    cr_expect(found.units == frozen.units && found.hash == frozen.hash,
              "version 2 at n = %d is now {%lu, 0x%08x}", n, found.units, found.hash);
  }
}

Test(fingerprint, checkerboard_version_3) {
  cr_assert_eq(checkerboard_engine_v3.unit_version, 3);
  for (int n = 0; n <= NQ_MAX_N; n++) {
    const Fingerprint frozen = CHECKERBOARD_VERSION_3[n];
    const Fingerprint found =
        has_version_3(n) ? fingerprint_by_class(&checkerboard_engine_v3, n) : (Fingerprint){0};
    cr_expect(found.units == frozen.units && found.hash == frozen.hash,
              "version 3 at n = %d is now {%lu, 0x%08x}", n, found.units, found.hash);
  }
}

Test(fingerprint, symmetric) {
  expect_released(HALF_TURN, &symmetric_engine, GOAL_HALF_TURN, mix_subtotal);
  expect_released(QUARTER_TURN, &symmetric_engine, GOAL_QUARTER_TURN, mix_subtotal);
}

Test(fingerprint, row_sets) {
  cr_assert_eq(row_sets_engine.unit_version, 1);
  uint64_t units = 0, hash = 0, random = 1;
  for (int n = 4; n <= LARGEST_ROW_SETS_N; n++) {
    nq_board board = {.blocked[1] = 1};
    board.queens[n / 2] = n % 3 ? 1U << n % 2 : 0;
    Constraints constraints;
    cr_assert_eq(constraints_make(n, &board, &constraints, NULL), NQ_OK);
    RowSetIndex index;
    row_set_index_make(&(Task){GOAL_SOLUTIONS, constraints}, 1, &index);
    units += index.units;
    for (int sample = 0; sample < 24 && index.units > 0; sample++) {
      const RowSetUnit unit = row_set_unit_of(&index, random_below(&random, index.units));
      for (uint32_t i = 0; i < unit.count; i++)
        mix(&hash, unit.black_rows[i]);
    }
  }
  cr_expect(units == 42219626 && (uint32_t)hash == 0x9a6a8be9, "they are now {%lu, 0x%08x}", units,
            (uint32_t)hash);
}

// The empty board meets the limit on the number of units.
Test(fingerprint, sparse) {
  cr_assert_eq(sparse_engine.unit_version, 1);
  uint64_t units = 0, hash = 0;
  for (int n = 0; n <= NQ_MAX_N; n++) {
    Split split = {.task = {GOAL_SOLUTIONS, blocked_board(n, 12 + 2 * n, 1)}};
    cr_assert_eq(split_by(&sparse_engine, &split), NQ_OK);
    units += split.units;
    for (uint64_t unit = 0; unit < split.units; unit += 7)
      mix(&hash, (uint64_t)count_of(&sparse_engine, &split, NULL, unit).counts.value[0]);
    free(split.state);
  }
  const Split open = split_board(&sparse_engine, 23);
  units += open.units;
  free(open.state);
  cr_expect(units == 121812 && (uint32_t)hash == 0xf9a542e2, "they are now {%lu, 0x%08x}", units,
            (uint32_t)hash);
}
