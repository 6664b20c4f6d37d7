#include "engine/checkerboard/units.h"

#include "base/bits.h"
#include "engine/checkerboard/sizes.h"

#include <stdlib.h>

// These two belong to the checkpoint format. A tile's typical list is no longer than the first,
// which bounds a thread's memory. A tally has no more entries than the second, which bounds a
// unit's time.
static const double LONGEST_LIST = 12e6;
enum { MOST_ENTRIES = 3000000 };

// The next greater set of as many members, or a number past every half.
static uint32_t next_set(uint32_t set) {
  const uint32_t carried = set + lowest_bit(set);
  return set ? carried | (set ^ carried) >> (lowest_index(set) + 2) : UINT32_MAX;
}

#define FOR_EACH_SET(set, width, size)                                                             \
  for (uint32_t set = low_bits(size); (set) <= low_bits(width); (set) = next_set(set))

static int compare_necklaces(const void *first, const void *second, void *width) {
  const uint16_t a = *(const uint16_t *)first, b = *(const uint16_t *)second;
  const int order = (int)necklace_of(a, *(int *)width) - (int)necklace_of(b, *(int *)width);
  return order ? order : a - b;
}

static void list_inners(ClassPlan *plan, uint16_t *inners) {
  int width = plan->kind.row_width[INNER];
  FOR_EACH_SET(set, width, plan->kind.queens[INNER]) {
    inners[plan->inner_count++] = (uint16_t)set;
  }
  qsort_r(inners, plan->inner_count, sizeof *inners, compare_necklaces, &width);
  plan->inners = inners;
}

// `kept` is the share of the outer halves that score no higher than this family's.
static double guess_unit_cost(const ClassPlan *plan, uint32_t outer, double kept) {
  const Class *kind = &plan->kind;
  double sets[2];
  for (int parity = EVEN; parity <= ODD; parity++) {
    const bool mirrored = kind->n % 2 && parity != kind->outer_parity;
    sets[parity] = binomial(kind->width[parity], kind->queens[parity]) * (mirrored ? 0.5 : kept) /
                   plan->tiles[parity];
  }
  const int width = kind->row_width[OUTER];
  int terms = kind->n % 2 ? 1 : kind->n;
  for (uint32_t set = outer; kind->n % 2 && width && (set = rotate_bits(set, width)) != outer;)
    terms++;
  // A colour needs a new join whenever one of its own rows goes round the end of the board.
  const double heavy = (double)kind->heavy / GREATER(kind->n, 1), light = 1 - heavy;
  return 2e-5 + terms * ((kind->n % 2 ? 1 - light * light : heavy) * join_cost(kind, HEAVY, sets) +
                         (kind->n % 2 ? 1 - heavy * heavy : light) * join_cost(kind, LIGHT, sets));
}

// The highest score has the most column sets and goes first, so that a run ends on short units.
static void add_families(UnitIndex *index, int class_index) {
  const ClassPlan *plan = &index->classes[class_index];
  const Class *kind = &plan->kind;
  const int width = kind->row_width[OUTER], size = kind->queens[OUTER];
  uint16_t scores[MOST_HALF_SETS];
  uint32_t count = 0;
  FOR_EACH_SET(set, width, size) {
    scores[count++] = (uint16_t)score_of(kind, set, width);
  }
  for (uint32_t outer = low_bits(width) + 1; outer-- > 0;) {
    if (bit_count(outer) != size || score_of(kind, outer, width) != outer)
      continue;
    uint32_t laps = 0, kept = 0;
    for (uint32_t i = 0; i < plan->inner_count; i++)
      laps += lap_exists(kind, outer, plan->inners[i]);
    for (uint32_t i = 0; i < count; i++)
      kept += scores[i] <= outer;
    index->families[index->family_count++] =
        (Family){index->units, guess_unit_cost(plan, outer, (double)kept / count), laps,
                 (uint16_t)outer, (uint16_t)class_index};
    index->units += (uint64_t)laps * plan->tiles[EVEN] * plan->tiles[ODD];
  }
}

static void choose_tiles(ClassPlan *plan) {
  const Class *kind = &plan->kind;
  uint32_t entries = 1;
  for (int parity = EVEN; parity <= ODD; parity++) {
    const uint32_t sets = binomial(kind->width[parity], kind->queens[parity]);
    plan->tiles[parity] = 1 + (uint32_t)(sets * typical_cell(kind, HEAVY, parity) / LONGEST_LIST);
    entries *= sets;
  }
  // It is the odd columns that are cut further, because a shorter fixed list has a weaker sieve.
  plan->tiles[ODD] = GREATER(plan->tiles[ODD], 1 + entries / plan->tiles[EVEN] / MOST_ENTRIES);
}

UnitIndex *unit_index_make(int n) {
  UnitIndex head = {0};
  size_t inners = 0, families = 0;
  for (int heavy = (n + 1) / 2; heavy <= n; heavy++) {
    ClassPlan *plan = &head.classes[head.class_count];
    const Class *kind = &plan->kind;
    if (!class_make(n, heavy, &plan->kind))
      continue;
    head.class_count++;
    choose_tiles(plan);
    inners += binomial(kind->row_width[INNER], kind->queens[INNER]);
    FOR_EACH_SET(set, kind->row_width[OUTER], kind->queens[OUTER]) {
      families += score_of(kind, set, kind->row_width[OUTER]) == set;
    }
  }
  head.bytes = sizeof head + families * sizeof(Family) + inners * sizeof(uint16_t);
  UnitIndex *index = malloc(head.bytes);
  if (!index)
    return NULL;
  *index = head;
  index->families = (Family *)(index + 1);
  uint16_t *room = (uint16_t *)(index->families + families);
  for (int i = 0; i < index->class_count; i++) {
    list_inners(&index->classes[i], room);
    room += index->classes[i].inner_count;
    add_families(index, i);
  }
  return index;
}

static const Family *family_of(const UnitIndex *index, uint64_t unit) {
  const Family *family = index->families;
  for (uint32_t left = index->family_count; left > 1; left -= left / 2)
    if (family[left / 2].first_unit <= unit)
      family += left / 2;
  return family;
}

Stratum unit_index_stratum(const UnitIndex *index, uint64_t unit) {
  const Family *family = family_of(index, unit);
  const bool last = family + 1 == index->families + index->family_count;
  return (Stratum){last ? index->units : family[1].first_unit, family->unit_cost};
}

void unit_index_find(const UnitIndex *index, uint64_t number, Unit *unit) {
  const Family *family = family_of(index, number);
  const ClassPlan *plan = &index->classes[family->class_index];
  const uint32_t tile = (uint32_t)((number - family->first_unit) / family->laps);
  unit->plan = plan;
  unit->outer = family->outer;
  unit->tile[EVEN] = tile / plan->tiles[ODD];
  unit->tile[ODD] = tile % plan->tiles[ODD];
  uint64_t skip = (number - family->first_unit) % family->laps;
  const uint16_t *inner = plan->inners;
  while (!lap_exists(&plan->kind, family->outer, *inner) || skip-- > 0)
    inner++;
  lap_make(&plan->kind, family->outer, *inner, &unit->lap);
}

// The sets that have a weight are dealt round the tiles in turn, so the tiles cost about the same.
void unit_columns(const Unit *unit, int parity, ColumnSets *columns) {
  const Class *kind = &unit->plan->kind;
  uint32_t dealt = 0;
  columns->count = 0;
  FOR_EACH_SET(set, kind->width[parity], kind->queens[parity]) {
    const ColumnWeight weight = column_weight(kind, unit->outer, parity, set);
    if (weight.weight && dealt++ % unit->plan->tiles[parity] == unit->tile[parity]) {
      columns->sets[columns->count] = (uint16_t)set;
      columns->weights[columns->count++] = weight;
    }
  }
}
