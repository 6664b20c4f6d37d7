#include "engine/checkerboard/laps/walk.h"

#include "engine/checkerboard/laps/products.h"

// One colour's rows in a term.
typedef struct {
  uint32_t rows[2]; // of its queens on the EVEN and on the ODD columns
  int even_parity;  // of the first of those
} Pose;

typedef struct {
  Walker *walker;
  Dense *dense;
  const ProductsKernel *products;
  const Poll *poll;
  size_t entries;
  uint32_t *light, *light_sums;
  bool light_is_zero, sums_are_zero;
  uint128 sum;
  uint64_t terms, pairs;
} Walk;

void walker_start(Walker *walker) {
  walker->ready_for.plan = NULL;
  walker->images[HEAVY].buffer = walker->images[LIGHT].buffer = walker->tables = (Buffer){0};
}

void walker_release(Walker *walker) {
  buffer_release(&walker->images[HEAVY].buffer);
  buffer_release(&walker->images[LIGHT].buffer);
  buffer_release(&walker->tables);
  walker->ready_for.plan = NULL;
}

static size_t entries_of(const Walker *walker) {
  return (size_t)walker->columns[EVEN].count * walker->columns[ODD].count;
}

static nq_status get_ready(Walker *walker, Dense *dense, const LapUnit *unit) {
  const LapUnit *last = &walker->ready_for;
  if (last->plan == unit->plan && last->outer == unit->outer &&
      last->tile[EVEN] == unit->tile[EVEN] && last->tile[ODD] == unit->tile[ODD])
    return NQ_OK;
  walker->ready_for.plan = NULL;
  dense_forget(dense);
  for (int parity = EVEN; parity <= ODD; parity++)
    lap_columns(unit, parity, &walker->columns[parity]);
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    if (!images_make(&walker->images[colour], unit->plan, colour, walker->columns))
      return NQ_NO_MEMORY;
  if (!buffer_reserve(&walker->tables, 2 * entries_of(walker) * sizeof(uint32_t)))
    return NQ_NO_MEMORY;
  walker->ready_for = *unit;
  return NQ_OK;
}

// The light queens on even columns come from the inner rows.
static Pose pose_of(const Class *kind, Term term, Colour colour) {
  const uint32_t rows = colour == HEAVY ? term.rows : ~term.rows & low_bits(kind->n);
  const int parity = colour == HEAVY ? term.outer_parity : !term.outer_parity;
  return (Pose){{half_of(rows, parity), half_of(rows, !parity)}, parity};
}

// Two poses have the same counts if they have the same shape: the rows, moved down to row 0, and
// whether that row's queen is on an even column.
static uint64_t shape_of_pose(Pose pose) {
  const uint32_t even = lines_of(pose.rows[EVEN], pose.even_parity);
  const uint32_t rows = even | lines_of(pose.rows[ODD], !pose.even_parity);
  const int first = rows ? lowest_index(rows) : 0;
  return (uint64_t)(even >> first) << 32 | rows >> first;
}

// Joins one colour. The light counts are kept, and the heavy ones multiply the light sums.
static nq_status join_colour(Walk *walk, Colour colour, Pose pose) {
  Profile *profile = walk->dense->profile;
  if (colour == LIGHT)
    walk->light_is_zero = false;
  if ((colour == HEAVY && walk->sums_are_zero) || !profile_takes(profile, (Step)colour))
    return NQ_OK;
  const Images *images = &walk->walker->images[colour];
  const SmallBoard boards[2] = {{pose.rows[EVEN], &images->joined[EVEN], 0},
                                {pose.rows[ODD], &images->joined[ODD], 0}};
  const Alignment alignment = {1 - pose.even_parity, pose.even_parity, false};
  Tally tally;
  const nq_status status = dense_count(walk->dense, colour, boards, alignment, walk->poll, &tally);
  if (status)
    return status;
  walk->pairs += tally.pairs;
  if (colour == LIGHT) {
    walk->light_is_zero = tally.is_zero;
    walk->products->weigh(walk->light, tally, images->sources, walk->walker->columns);
  } else {
    walk->sum +=
        walk->products->dot(walk->light_sums, tally, images->sources, walk->walker->columns);
  }
  profile->accounts[colour].streamed_bytes +=
      (double)(3 * walk->entries * sizeof(uint32_t)) * join_scale(profile);
  profile_charge(profile, colour, PHASE_TALLIES, join_scale(profile));
  return NQ_OK;
}

static nq_status walk_terms(Walk *walk, const Class *kind, const Lap *lap) {
  Profile *profile = walk->dense->profile;
  Pose light = {0}, heavy = {0}; // of walk->light, and of the terms in walk->light_sums
  for (int i = 0; i < lap->term_count; i++) {
    const Term term = lap->terms[i];
    if (rows_are_hopeless(kind, term.rows))
      continue;
    const Pose next_light = pose_of(kind, term, LIGHT), next_heavy = pose_of(kind, term, HEAVY);
    const bool first = walk->terms++ == 0;
    const bool new_heavy = first || shape_of_pose(next_heavy) != shape_of_pose(heavy);
    nq_status status = new_heavy && !first ? join_colour(walk, HEAVY, heavy) : NQ_OK;
    if (!status && (first || shape_of_pose(next_light) != shape_of_pose(light)))
      status = join_colour(walk, LIGHT, next_light);
    if (status)
      return status;
    light = next_light;
    heavy = next_heavy;
    walk->products->add(walk->light_sums, walk->light, walk->entries, term.weight, new_heavy);
    walk->sums_are_zero = walk->light_is_zero && (new_heavy || walk->sums_are_zero);
    profile->accounts[LIGHT].streamed_bytes += (double)(2 * walk->entries * sizeof(uint32_t));
    profile_charge(profile, LIGHT, PHASE_TALLIES, 1);
    poll_share(walk->poll, (i + 0.5) / lap->term_count);
  }
  return walk->terms ? join_colour(walk, HEAVY, heavy) : NQ_OK;
}

nq_status walk_lap(Walker *walker, Dense *dense, const LapUnit *unit, const Poll *poll,
                   Yield *yield) {
  nq_status status = get_ready(walker, dense, unit);
  const size_t entries = entries_of(walker);
  if (status || entries == 0)
    return status;
  Walk walk = {.walker = walker,
               .dense = dense,
               .products = SIMD_PICK(products_kernel, dense->settings->kernel),
               .poll = poll,
               .entries = entries,
               .light = walker->tables.memory,
               .light_sums = (uint32_t *)walker->tables.memory + entries};
  profile_skip(dense->profile);
  status = walk_terms(&walk, &unit->plan->kind, &unit->lap);
  yield->counts.value[0] = walk.sum * unit->lap.weight;
  yield->nodes = unit->plan->version < 2 ? walk.pairs : walk.terms * entries;
  return status;
}
