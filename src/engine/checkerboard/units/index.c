#include "engine/checkerboard/units/index.h"

#include <stdlib.h>

static int compare_necklaces(const void *first, const void *second, void *width) {
  const uint16_t a = *(const uint16_t *)first, b = *(const uint16_t *)second;
  const int order = (int)necklace_of(a, *(int *)width) - (int)necklace_of(b, *(int *)width);
  return order ? order : a - b;
}

static void add_family(UnitIndex *index, int class_index, uint32_t key, uint32_t members,
                       uint64_t units_a_member) {
  index->families[index->family_count++] = (Family){index->units, key, members, class_index, 0};
  index->units += members * units_a_member;
}

// The highest score has the most column sets and goes first, so that a class ends on short units.
static void add_laps(UnitIndex *index, int class_index) {
  ClassIndex *entry = &index->classes[class_index];
  const Class *kind = &entry->plan.kind;
  int inner_width = kind->row_width[INNER];
  uint16_t *inner = entry->inners;
  FOR_EACH_SET(set, inner_width, kind->queens[INNER]) {
    *inner++ = (uint16_t)set;
  }
  qsort_r(entry->inners, entry->inner_count, sizeof *inner, compare_necklaces, &inner_width);
  const int width = kind->row_width[OUTER];
  for (uint32_t outer = low_bits(width) + 1; outer-- > 0;) {
    if (bit_count(outer) != kind->queens[OUTER] || score_of(kind, outer, width) != outer)
      continue;
    uint32_t laps = 0;
    for (uint32_t i = 0; i < entry->inner_count; i++)
      laps += lap_exists(kind, outer, entry->inners[i]);
    add_family(index, class_index, outer, laps,
               (uint64_t)entry->plan.tiles[EVEN] * entry->plan.tiles[ODD]);
  }
}

static void add_rings(UnitIndex *index, int class_index) {
  ClassIndex *entry = &index->classes[class_index];
  const ClassPlan *plan = &entry->plan;
  const bool transposes = rings_transpose(&plan->kind);
  if (transposes)
    entry->arcs[COLUMNS] = entry->arcs[ROWS];
  for (int direction = ROWS; direction <= (transposes ? ROWS : COLUMNS); direction++) {
    const Axis axis = axis_of(plan, direction);
    arcs_list(&axis, plan->longest_arc, entry->arcs[direction]);
  }
  for (uint32_t row_arc = 0; row_arc < entry->arc_counts[ROWS]; row_arc++)
    add_family(index, class_index, row_arc, entry->arc_counts[COLUMNS] - (transposes ? row_arc : 0),
               UINT64_C(1) << plan->settled_rows);
}

// Fills in the lengths of the class's lists, and returns how many families it has.
static size_t size_class(ClassIndex *entry) {
  const Class *kind = &entry->plan.kind;
  if (entry->plan.by_rings) {
    for (int direction = ROWS; direction <= COLUMNS; direction++) {
      const Axis axis = axis_of(&entry->plan, direction);
      entry->arc_counts[direction] = arcs_list(&axis, entry->plan.longest_arc, NULL);
    }
    return entry->arc_counts[ROWS];
  }
  entry->inner_count = binomial(kind->row_width[INNER], kind->queens[INNER]);
  size_t families = 0;
  FOR_EACH_SET(set, kind->row_width[OUTER], kind->queens[OUTER]) {
    families += score_of(kind, set, kind->row_width[OUTER]) == set;
  }
  return families;
}

UnitIndex *unit_index_make(int n, int version, void (*plan_class)(ClassPlan *, int version)) {
  UnitIndex head = {0};
  size_t families = 0, arcs = 0, inners = 0;
  for (int heavy = (n + 1) / 2; heavy <= n; heavy++) {
    ClassIndex *entry = &head.classes[head.class_count];
    if (!class_make(n, heavy, &entry->plan.kind))
      continue;
    head.class_count++;
    plan_class(&entry->plan, version);
    families += size_class(entry);
    arcs += entry->arc_counts[ROWS] + entry->arc_counts[COLUMNS];
    inners += entry->inner_count;
  }
  head.bytes =
      sizeof head + families * sizeof(Family) + arcs * sizeof(Arc) + inners * sizeof(uint16_t);
  UnitIndex *index = malloc(head.bytes);
  if (!index)
    return NULL;
  *index = head;
  index->families = (Family *)(index + 1);
  Arc *arc_room = (Arc *)(index->families + families);
  uint16_t *inner_room = (uint16_t *)(arc_room + arcs);
  for (int i = 0; i < index->class_count; i++) {
    ClassIndex *entry = &index->classes[i];
    entry->inners = inner_room;
    inner_room += entry->inner_count;
    for (int direction = ROWS; direction <= COLUMNS; direction++) {
      entry->arcs[direction] = arc_room;
      arc_room += entry->arc_counts[direction];
    }
    (entry->plan.by_rings ? add_rings : add_laps)(index, i);
  }
  return index;
}

const Family *family_of(const UnitIndex *index, uint64_t unit) {
  const Family *family = index->families;
  for (uint32_t left = index->family_count; left > 1; left -= left / 2)
    if (family[left / 2].first_unit <= unit)
      family += left / 2;
  return family;
}

uint64_t family_end(const UnitIndex *index, const Family *family) {
  return family + 1 == index->families + index->family_count ? index->units : family[1].first_unit;
}

const Arc *family_column_arcs(const UnitIndex *index, const Family *family) {
  const ClassIndex *entry = &index->classes[family->class_index];
  return entry->arcs[COLUMNS] + (entry->arc_counts[COLUMNS] - family->members);
}

static LapUnit lap_unit_at(const ClassIndex *entry, const Family *family, uint64_t place) {
  const ClassPlan *plan = &entry->plan;
  const uint32_t tile = (uint32_t)(place / family->members);
  LapUnit found = {plan, family->key, .tile = {tile / plan->tiles[ODD], tile % plan->tiles[ODD]}};
  uint64_t skip = place % family->members;
  const uint16_t *inner = entry->inners;
  while (!lap_exists(&plan->kind, found.outer, *inner) || skip-- > 0)
    inner++;
  lap_make(&plan->kind, found.outer, *inner, &found.lap);
  return found;
}

Unit unit_of(const UnitIndex *index, uint64_t number) {
  const Family *family = family_of(index, number);
  const ClassIndex *entry = &index->classes[family->class_index];
  const ClassPlan *plan = &entry->plan;
  const uint64_t place = number - family->first_unit;
  if (!plan->by_rings)
    return (Unit){plan, .lap = lap_unit_at(entry, family, place)};
  const Arc *columns = family_column_arcs(index, family) + (place >> plan->settled_rows);
  return (Unit){plan, .rings = ring_unit_make(plan, entry->arcs[ROWS] + family->key, columns,
                                              (uint32_t)place & low_bits(plan->settled_rows))};
}
