// However a class is cut, its units must add up to the same total. Only large boards are really cut
// into tiles, short arcs and settled rows, so this cuts small ones by the same code.
#include "base/random.h"
#include "engine/checkerboard/costs.h"
#include "engine/checkerboard/workspace.h"
#include "simd/choice.h"
#include "support/kernel_checks.h"
#include "support/plans.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static nq_kernel widest_kernel(void) {
  nq_kernel kernel = NQ_KERNEL_SCALAR;
  cr_assert_eq(choose_kernel(NQ_KERNEL_AUTO, &kernel, NULL), NQ_OK);
  return kernel;
}

static void expect_sound(int n, const ClassPlan *models, size_t count) {
  uint128 wanted[NQ_MAX_N + 1], found[NQ_MAX_N + 1];
  const Split released = split_board(&checkerboard_engine_v1, n);
  count_classes(&released, widest_kernel(), wanted);
  free(released.state);
  for (size_t i = 0; i < count; i++) {
    const Split split = split_like(n, models[i]);
    count_classes(&split, widest_kernel(), found);
    cr_expect(memcmp(found, wanted, sizeof found) == 0, "n = %d, plan %zu", n, i);
    if (n <= 12)
      cr_expect(all_units_agree(&split), "plan %zu", i);
    else
      cr_expect(sampled_units_agree(&split, (Sample){.units_a_class = 6}));
    free(split.state);
  }
}

Test(plans, any_tiles_give_the_same_classes_and_match_their_recounts) {
  const ClassPlan models[] = {by_laps(1, 3, 2), by_laps(2, 1, 1), by_laps(2, 2, 1),
                              by_laps(2, 1, 3), by_laps(2, 3, 2)};
  for (int n = 0; n <= 14; n++)
    expect_sound(n, models, COUNT_OF(models));
}

Test(plans, any_rings_give_the_same_classes_and_match_their_recounts) {
  const int arcs[] = {1, 2, 3, 5, NQ_MAX_N};
  for (size_t i = 0; i < COUNT_OF(arcs); i++) {
    ClassPlan models[4];
    for (int settled = 0; settled < 4; settled++)
      models[settled] = by_rings(arcs[i], settled);
    for (int n = 4; n <= 11; n++)
      expect_sound(n, models, COUNT_OF(models));
  }
  const ClassPlan few[] = {by_rings(2, 0), by_rings(3, 4), by_rings(5, 2), by_rings(NQ_MAX_N, 1)};
  for (int n = 12; n <= 15; n++)
    expect_sound(n, few, COUNT_OF(few));
}

Test(plans, laps_in_the_tiles_of_version_3_give_the_classes_that_rings_do) {
  for (int n = 15; n <= 16; n++) {
    uint128 wanted[NQ_MAX_N + 1], found[NQ_MAX_N + 1];
    const Split rings = split_like(n, by_rings(14, 2));
    count_classes(&rings, widest_kernel(), wanted);
    free(rings.state);
    FOR_EACH_CLASS(plan, 3) {
      if (plan.kind.n < 29 || plan.by_rings)
        continue;
      const Split laps = split_like(n, by_laps(2, plan.tiles[EVEN], plan.tiles[ODD]));
      count_classes(&laps, widest_kernel(), found);
      cr_expect(memcmp(found, wanted, sizeof found) == 0, "n = %d, as %d", n, plan.kind.n);
      free(laps.state);
    }
  }
}

// Only units that are guessed to be long are recounted in finer tiles.
Test(plans, the_pieces_of_a_long_lap_add_up_to_it) {
  const Engine *engine = &checkerboard_engine;
  for (int n = 13; n <= 14; n++) {
    for (int version = 1; version <= 2; version++) {
      const Split split = split_like(n, by_laps(version, 2, 3));
      ((UnitIndex *)split.state)->families[0].unit_cost = 25;
      const int pieces = engine->recount_pieces(&split, 1);
      uint128 sum = 0;
      for (int piece = 0; piece < pieces; piece++) {
        Counts counts = {0};
        cr_assert_eq(engine->recount_piece(&split, 1, piece, NULL, &counts), NQ_OK);
        sum += counts.value[0];
      }
      cr_expect_eq(pieces, 3 * unit_of(split.state, 1).lap.lap.term_count);
      cr_expect(sum > 0 && sum == recount_of(engine, &split, 1), "n = %d", n);
      free(split.state);
    }
  }
}

// The kernels only assert these, and no test counts the boards that come near them.
static bool rings_fit_the_kernels(const ClassPlan *plan) {
  const Axis rows = axis_of(plan, ROWS), columns = axis_of(plan, COLUMNS);
  const size_t stride = tally_stride(layout_make(&columns, 0, 0).span);
  bool fit = !plan->kind.balanced && rows.anchor_queens > 0 &&
             plan->settled_rows < MOST_SIGNATURE_ROWS && plan->settled_rows <= rows.partner_width;
  for (int heavy = 0; heavy <= plan->settled_rows; heavy++) {
    const Layout layout =
        layout_make(&rows, low_bits(heavy), low_bits(plan->settled_rows) ^ low_bits(heavy));
    fit &= layout.span * stride >> PLACE_BITS == 0;
  }
  return fit;
}

static bool tiles_fit_their_bound(const ClassPlan *plan) {
  static ColumnSets columns;
  bool fit = true;
  for (int parity = EVEN; parity <= ODD; parity++) {
    LapUnit unit = {.plan = plan, .outer = UINT16_MAX};
    for (; unit.tile[parity] < plan->tiles[parity]; unit.tile[parity]++) {
      lap_columns(&unit, parity, &columns);
      fit &= columns.count <= tile_sets(plan, parity);
    }
  }
  return fit;
}

static void expect_within_bounds(const ClassPlan *plan) {
  cr_expect(plan->kind.queens[EVEN] <= MOST_QUEENS &&
                (plan->by_rings ? rings_fit_the_kernels(plan) : tiles_fit_their_bound(plan)),
            "n = %d, %d heavy queens", plan->kind.n, plan->kind.heavy);
}

Test(plans, every_class_from_version_2_is_within_the_bounds_of_the_kernels_and_the_memory) {
  FOR_EACH_CLASS(plan, 2) {
    expect_within_bounds(&plan);
  }
  FOR_EACH_CLASS(plan, 3) {
    expect_within_bounds(&plan);
    cr_expect_leq(workspace_bytes(&plan, false), (size_t)(plan.kind.n <= 30 ? 1 : 2) << 30,
                  "n = %d, %d heavy queens", plan.kind.n, plan.kind.heavy);
  }
}

// ---- Arcs

// By the anchor's lines and their parity.
typedef uint8_t CutWeights[1 << MOST_HALF][2];

// Worked out on the whole board, where the engine turns halves.
static uint32_t lines_after_a_cut(uint32_t lines, int n, int parity) {
  if (n % 2 == 0)
    return lines >> 1 | (lines & 1) << (n - 1);
  return lines >> 2 | (lines >> parity & 1) << (n - 1 - parity);
}

static void weigh_arcs(const Axis *axis, int longest, CutWeights weights) {
  const uint32_t count = arcs_list(axis, longest, NULL);
  Arc *arcs = calloc(count, sizeof *arcs);
  cr_assert_not_null(arcs);
  cr_assert_eq(arcs_list(axis, longest, arcs), count);
  bool sound = true;
  for (const Arc *arc = arcs; arc < arcs + count; arc++) {
    sound &= arc->length >= 1 && arc->length <= (arc == arcs ? longest : arc[-1].length);
    sound &= axis->n % 2 || arc->weight == 2; // which a unit's weight halves
    Cut cut = arc->first;
    uint32_t lines = lines_of(cut.lines, cut.parity);
    for (int i = 0; i < arc->length; i++, cut = cut_next(axis, cut)) {
      sound &= lines == lines_of(cut.lines, cut.parity);
      weights[cut.lines][cut.parity] += arc->weight;
      lines = lines_after_a_cut(lines, axis->n, cut.parity);
    }
  }
  cr_expect(sound, "n = %d, %d queens, arcs of %d", axis->n, axis->anchor_queens, longest);
  free(arcs);
}

// A position of the anchor and its reflection must weigh 2 together, and nothing else may weigh.
static void expect_exact_cover(const Axis *axis, int longest) {
  static CutWeights weights;
  memset(weights, 0, sizeof weights);
  weigh_arcs(axis, longest, weights);
  int wrong = 0;
  for (uint32_t half = 0; half <= low_bits(axis->anchor_width); half++) {
    for (int parity = EVEN; parity <= ODD; parity++) {
      if (bit_count(half) != axis->anchor_queens || (axis->n % 2 && parity != axis->parity)) {
        wrong += weights[half][parity] != 0;
        continue;
      }
      const uint32_t mirrored = reverse_bits(lines_of(half, parity), axis->n);
      const int other = lowest_index(mirrored) % 2;
      wrong += weights[half][parity] + weights[half_of(mirrored, other)][other] != 2;
    }
  }
  cr_expect_eq(wrong, 0, "n = %d, %d queens, arcs of %d", axis->n, axis->anchor_queens, longest);
}

Test(plans, the_arcs_cover_every_position_of_the_anchor_exactly) {
  uint64_t seed = 1972;
  for (int n = 4; n <= NQ_MAX_N; n++) {
    for (int heavy = n / 2 + 1; heavy <= n; heavy++) {
      ClassPlan plan = {0};
      if (!class_make(n, heavy, &plan.kind))
        continue;
      ClassPlan newer = plan;
      class_plan_make(&plan, 2);
      class_plan_make(&newer, 3);
      for (int direction = ROWS; direction <= COLUMNS; direction++) {
        const Axis axis = axis_of(&plan, direction);
        expect_exact_cover(&axis, plan.by_rings ? plan.longest_arc : NQ_MAX_N);
        if (newer.by_rings && newer.longest_arc != plan.longest_arc)
          expect_exact_cover(&axis, newer.longest_arc);
        expect_exact_cover(&axis, 1 + (int)random_below(&seed, (uint64_t)n));
      }
    }
  }
}

// ---- Tiles

// Each tile's sets are among the uncut unit's, with the same weights, and each of those comes once.
// A tile has each set's reflection wherever the join relies on that.
static void expect_partition(LapUnit unit, int parity) {
  static ColumnSets columns;
  static uint8_t weights[1 << MOST_HALF];
  static bool in_tile[1 << MOST_HALF];
  const ClassPlan *plan = unit.plan;
  ClassPlan uncut = *plan;
  uncut.tiles[parity] = 1;
  lap_columns(&(LapUnit){.plan = &uncut, .outer = unit.outer}, parity, &columns);
  memset(weights, 0, sizeof weights);
  for (uint32_t i = 0; i < columns.count; i++)
    weights[columns.sets[i]] = (uint8_t)(2 * columns.weights[i].weight + columns.weights[i].tied);
  uint32_t left = columns.count, wrong = 0;
  for (unit.tile[parity] = 0; unit.tile[parity] < plan->tiles[parity]; unit.tile[parity]++) {
    lap_columns(&unit, parity, &columns);
    memset(in_tile, 0, sizeof in_tile);
    for (uint32_t i = 0; i < columns.count; i++, left--) {
      wrong += weights[columns.sets[i]] != 2 * columns.weights[i].weight + columns.weights[i].tied;
      weights[columns.sets[i]] = 0;
      in_tile[columns.sets[i]] = true;
    }
    const int width = plan->kind.width[parity];
    for (uint32_t i = 0; plan->version >= 2 && plan->kind.n % 2 == 0 && i < columns.count; i++)
      wrong += !in_tile[reverse_bits(columns.sets[i], width)] ||
               !in_tile[rotate_bits(columns.sets[i], width)];
  }
  cr_expect(left == 0 && wrong == 0, "version %d, n = %d", plan->version, plan->kind.n);
}

static void expect_each_tile_of_a_lap_once(const UnitIndex *index, const Family *family,
                                           uint64_t *seed) {
  const ClassPlan *plan = family_plan(index, family);
  const uint32_t tiles = plan->tiles[EVEN] * plan->tiles[ODD];
  cr_expect_eq(family_end(index, family) - family->first_unit, (uint64_t)family->members * tiles);
  const uint64_t lap = random_below(seed, LESSER(family->members, 8)); // an early one is quick
  const LapUnit first = unit_of(index, family->first_unit + lap).lap;
  bool *seen = calloc(tiles, sizeof *seen);
  cr_assert_not_null(seen);
  uint32_t distinct = 0;
  for (uint64_t tile = 0; tile < tiles; tile++) {
    const LapUnit unit = unit_of(index, family->first_unit + tile * family->members + lap).lap;
    if (unit.plan != plan || unit.lap.terms[0].rows != first.lap.terms[0].rows ||
        unit.tile[EVEN] >= plan->tiles[EVEN] || unit.tile[ODD] >= plan->tiles[ODD])
      break;
    bool *place = &seen[unit.tile[EVEN] * plan->tiles[ODD] + unit.tile[ODD]];
    distinct += !*place;
    *place = true;
  }
  cr_expect_eq(distinct, tiles, "n = %d", plan->kind.n);
  free(seen);
  expect_partition(first, EVEN);
  expect_partition(first, ODD);
}

Test(plans, the_numbers_of_a_large_board_reach_each_column_set_of_a_lap_once) {
  uint64_t seed = 32;
  for (int n = 27; n <= 30; n++) {
    const Split splits[] = {split_board(&checkerboard_engine_v1, n),
                            split_like(n, by_laps(2, 3, 5))};
    for (size_t i = 0; i < COUNT_OF(splits); i++) {
      const UnitIndex *index = splits[i].state;
      for (int tiled = 0; tiled < 2;) {
        const Family *family = &index->families[random_below(&seed, index->family_count)];
        if (family->members && family_plan(index, family)->tiles[ODD] > 1) {
          expect_each_tile_of_a_lap_once(index, family, &seed);
          tiled++;
        }
      }
      free(splits[i].state);
    }
  }
}

// ---- Layouts

static void expect_distinct_places(const Axis *axis, uint32_t required, uint32_t forbidden) {
  static uint16_t sets[MOST_HALF_SETS];
  static bool taken[1 << 16];
  const Layout layout = layout_make(axis, required, forbidden);
  const uint32_t count = layout_sets(&layout, sets);
  uint32_t wrong = layout.span > COUNT_OF(taken);
  memset(taken, 0, sizeof taken);
  for (const uint16_t *set = sets; set < sets + count; set++) {
    const uint16_t place = (uint16_t)layout_place(&layout, *set);
    wrong += place != layout_place(&layout, *set) || place >= layout.span || taken[place] ||
             bit_count(*set) != axis->partner_queens || (*set & (required | forbidden)) != required;
    taken[place] = true;
  }
  const uint32_t wanted = binomial(axis->partner_width - bit_count(required | forbidden),
                                   axis->partner_queens - bit_count(required));
  cr_expect(count == wanted && wrong == 0, "%d of %d lines, with %x and without %x",
            axis->partner_queens, axis->partner_width, required, forbidden);
}

Test(plans, a_layout_gives_each_set_a_place_of_its_own_for_every_width_and_size) {
  uint64_t seed = 1968;
  for (int width = 1; width <= MOST_HALF; width++) {
    for (int queens = 0; queens <= width; queens++) {
      const Axis axis = {.partner_width = width, .partner_queens = queens};
      const uint64_t random = random_next(&seed);
      const uint32_t settled = (uint32_t)(random & random >> 32) & low_bits(width);
      const uint32_t required = (uint32_t)random_next(&seed) & settled;
      expect_distinct_places(&axis, 0, 0);
      expect_distinct_places(&axis, required, settled ^ required);
    }
  }
}
