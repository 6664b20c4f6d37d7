// The constants are fitted to runs of the AVX2 kernel from n = 19 to 30.
#include "engine/checkerboard/costs.h"

#include <math.h>

// Two placements' diagonals must miss each other in both directions. Queens crowd the middle ones,
// so they behave as if drawn evenly from fewer.
static double hit_rate(int n, int queens, int other_queens) {
  const double diagonals = 0.72 * n + 1;
  double apart = 1;
  for (int i = 0; i < other_queens; i++)
    apart *= fmax(0.05, 1 - queens / fmax(diagonals - i, 1));
  return apart * apart;
}

// The power stands for the sieve, which spares more the longer the cells are and the more queens
// are streamed.
double cell_pair_cost(const double cells[2], int streamed_queens) {
  const double pairs = (cells[FIXED] + 4) * cells[STREAMED];
  return 2.5e-9 + 7.5e-12 * pairs * pow(1 + cells[FIXED] / 4, -0.063 * streamed_queens);
}

static double entry_cost(const ClassPlan *plan, Colour colour) {
  const ListSize fixed = list_size(plan, colour, FIXED), stream = list_size(plan, colour, STREAMED);
  const double cells[2] = {typical_cell(fixed.width, fixed.queens),
                           typical_cell(stream.width, stream.queens)};
  return cell_pair_cost(cells, stream.queens);
}

// A colour needs a new join whenever one of its own lines goes round the end of the board, where an
// odd board moves two lines at a time.
static double share_joined(const Class *kind, Colour colour) {
  const double heavy = (double)kind->heavy / GREATER(kind->n, 1);
  const double own = colour == HEAVY ? heavy : 1 - heavy;
  return kind->n % 2 ? own * (2 - own) : own;
}

static int lap_terms(const Class *kind, uint32_t outer) {
  const int width = kind->row_width[OUTER];
  int terms = kind->n % 2 ? 1 : kind->n;
  for (uint32_t set = outer; kind->n % 2 && (set = rotate_bits(set, width)) != outer;)
    terms++;
  return terms;
}

// `kept` is the share of the outer halves that score no higher than the family's.
static double lap_cost(const ClassPlan *plan, uint32_t outer, double kept) {
  const Class *kind = &plan->kind;
  double entries = plan->version >= 2 && kind->n % 2 == 0 ? 0.62 : 1, cost = 0;
  for (int parity = EVEN; parity <= ODD; parity++) {
    const bool mirrored = kind->n % 2 && parity != kind->outer_parity;
    entries *= binomial(kind->width[parity], kind->queens[parity]) * (mirrored ? 0.5 : kept) /
               plan->tiles[parity];
  }
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    cost += share_joined(kind, colour) * entry_cost(plan, colour);
  return 2e-5 + lap_terms(kind, outer) * entries * cost;
}

// This and its twin for rings take a class's first family, and return the next class's.
static Family *guess_lap_costs(const UnitIndex *index, Family *family) {
  const ClassPlan *plan = family_plan(index, family);
  const Class *kind = &plan->kind;
  const int width = kind->row_width[OUTER];
  uint16_t scores[MOST_HALF_SETS];
  uint32_t count = 0;
  FOR_EACH_SET(set, width, kind->queens[OUTER]) {
    scores[count++] = (uint16_t)score_of(kind, set, width);
  }
  for (; family < index->families + index->family_count && family_plan(index, family) == plan;
       family++) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
      kept += scores[i] <= family->key;
    family->unit_cost = (float)lap_cost(plan, family->key, (double)kept / count);
  }
  return family;
}

// An arc's cuts, counted by the share of the sets that they join. One at an end takes them all.
static double cuts_joined(const Class *kind, Colour colour, double length) {
  return 1 + (length - 1) * share_joined(kind, colour);
}

// For one cut of the rows and one of the columns, with every set of the partner's lines.
static double ring_cut_cost(const ClassPlan *plan, Colour colour) {
  const Axis rows = axis_of(plan, ROWS), columns = axis_of(plan, COLUMNS);
  const double entries = (double)binomial(rows.partner_width, rows.partner_queens) *
                         binomial(columns.partner_width, columns.partner_queens);
  if (colour == LIGHT)
    return 2e-5 + entries * (1e-9 + entry_cost(plan, LIGHT));
  const double anchors = typical_cell(rows.anchor_width, rows.anchor_queens);
  const double hits = entries * typical_cell(rows.partner_width, rows.partner_queens) *
                      hit_rate(rows.n, rows.anchor_queens, rows.partner_queens) *
                      (rings_have_roles(&plan->kind) ? 0.5 : 1);
  const double fragments = pow(2.2, rows.partner_width - 10) * pow(0.6, rows.anchor_queens - 6);
  return anchors * (2.8e-6 * fragments + 2.6e-9 * hits);
}

static Family *guess_ring_costs(const UnitIndex *index, Family *family) {
  const ClassIndex *entry = &index->classes[family->class_index];
  const ClassPlan *plan = &entry->plan;
  const double cut_costs[2] = {ring_cut_cost(plan, HEAVY), ring_cut_cost(plan, LIGHT)};
  double column_cuts = 0;
  const Arc *summed = entry->arcs[COLUMNS] + entry->arc_counts[COLUMNS];
  for (uint32_t row_arc = entry->arc_counts[ROWS]; row_arc-- > 0;) {
    while (summed > family_column_arcs(index, &family[row_arc]))
      column_cuts += (--summed)->length;
    double cost = 0;
    for (Colour colour = HEAVY; colour <= LIGHT; colour++)
      cost += cut_costs[colour] *
              cuts_joined(&plan->kind, colour, entry->arcs[ROWS][row_arc].length) *
              cuts_joined(&plan->kind, colour, column_cuts / family[row_arc].members);
    family[row_arc].unit_cost = (float)(cost / (1 << plan->settled_rows));
  }
  return family + entry->arc_counts[ROWS];
}

void guess_unit_costs(UnitIndex *index) {
  for (Family *family = index->families; family < index->families + index->family_count;)
    family =
        (family_plan(index, family)->by_rings ? guess_ring_costs : guess_lap_costs)(index, family);
}

// Of building one list of each kind, or all that a unit uses.
static double lists_cost(const ClassPlan *plan, bool all) {
  double cost = 0;
  for (Colour colour = plan->by_rings ? LIGHT : HEAVY; colour <= LIGHT; colour++) {
    for (Side side = FIXED; side <= STREAMED; side++) {
      const ListSize size = list_size(plan, colour, side);
      cost += (side == FIXED ? 1e-7 : 2e-8) * (all ? lists_kept(plan, colour, side, true) : 1) *
              size.cells * typical_cell(size.width, size.queens);
    }
  }
  return cost;
}

double setup_cost(const ClassPlan *plan) {
  return lists_cost(plan, true);
}

// ---- Samples

// A sample must build its lists in full. A join that was much shorter than that would run cold.
double sample_seconds(const ClassPlan *plan) {
  return SAMPLE_SECONDS + lists_cost(plan, false);
}

double joins_a_unit(const UnitIndex *index, const Family *family) {
  const ClassIndex *entry = &index->classes[family->class_index];
  const Class *kind = &entry->plan.kind;
  if (!entry->plan.by_rings)
    return lap_terms(kind, family->key) * share_joined(kind, LIGHT);
  const Arc *middling = family_column_arcs(index, family) + family->members / 2;
  return entry->arcs[ROWS][family->key].length * middling->length / 4.0;
}

double list_share(const ClassPlan *plan, Colour colour, Side side, bool keeps_lists, double built,
                  double join_step) {
  enum { NEIGHBOURS = 32 }; // units that follow each other on a thread, roughly
  if (built == 0 ||
      (plan->by_rings && side == STREAMED && lists_kept(plan, colour, side, keeps_lists) == 1))
    return join_step;
  // A list is built once for each of its shapes, and serves for as long as its rows only slide.
  const double all = fmin(join_step, lists_kept(plan, colour, side, true) / built);
  if (!keeps_lists)
    return all;
  if (plan->by_rings)
    return side == FIXED ? all / NEIGHBOURS : all;
  // The laps of one inner necklace share its lists, and all neighbours the outer ones.
  const bool inner = (colour == HEAVY) == (side == STREAMED);
  return all / (inner ? GREATER(plan->kind.row_width[INNER], 1) : 2 * NEIGHBOURS);
}
