#include "engine/checkerboard/laps/laps.h"

// One colour's rows in a term.
typedef struct {
  uint32_t rows[2]; // of its queens on the EVEN and on the ODD columns
  int even_parity;  // of the first of those
} Pose;

// What a colour's table holds.
typedef struct {
  uint64_t shape; // of the pose that is wanted
  bool is_joined, is_zero;
  int digits;
  uint32_t base;
} Counted;

typedef struct {
  Walker *walker;
  Dense *dense;
  const Poll *poll;
  Counted counted[2];
  uint128 sum;
  uint64_t terms, pairs;
} Walk;

void walker_release(Walker *walker) {
  walker->ready_for.plan = NULL;
  for (Colour colour = HEAVY; colour <= LIGHT; colour++) {
    buffer_release(&walker->images[colour].buffer);
    buffer_release(&walker->tables[colour]);
  }
}

static size_t entries_of(const Walker *walker) {
  return walker->columns[EVEN].count * table_stride(walker->columns[ODD].count);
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
    if (!images_make(&walker->images[colour], unit->plan, colour, walker->columns) ||
        !buffer_reserve(&walker->tables[colour], entries_of(walker) * sizeof(uint16_t)))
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

static nq_status join_colour(Walk *walk, Colour colour, Pose pose) {
  Counted *counted = &walk->counted[colour];
  if (counted->is_joined)
    return NQ_OK;
  counted->is_joined = true;
  if (!sampling_takes(&walk->dense->sampling, (Step)colour))
    return NQ_OK;
  const Images *images = &walk->walker->images[colour];
  const SmallBoard boards[2] = {{.rows = pose.rows[EVEN], .cells = &images->joined[EVEN]},
                                {.rows = pose.rows[ODD], .cells = &images->joined[ODD]}};
  const Alignment alignment = {1 - pose.even_parity, pose.even_parity, false};
  Tally tally;
  const nq_status status = dense_count(walk->dense, colour, boards, alignment, walk->poll, &tally);
  if (status)
    return status;
  walk->pairs += tally.pairs;
  counted->is_zero = tally.is_zero;
  counted->digits = tally.digits[1] ? 2 : 1;
  counted->base = tally.base;
  const size_t entries = entries_of(walk->walker);
  uint16_t *table = buffer_reserve(&walk->walker->tables[colour],
                                   (size_t)counted->digits * entries * sizeof *table);
  for (int digit = 0; table && digit < counted->digits; digit++, table += entries)
    images_spread(images, tally.digits[digit], tally.stride, table);
  profile_charge(&walk->dense->profile, colour, PHASE_TALLIES);
  return table ? NQ_OK : NQ_NO_MEMORY;
}

static uint128 multiply_tables(const Walk *walk) {
  const Walker *walker = walk->walker;
  const ProductsKernel *kernel = SIMD_PICK(products_kernel, walk->dense->settings.kernel);
  const uint16_t *heavy = walker->tables[HEAVY].memory, *light = walker->tables[LIGHT].memory;
  const size_t entries = entries_of(walker);
  uint128 sum = 0;
  for (size_t i = 0; i < (size_t)walk->counted[HEAVY].digits; i++)
    for (size_t j = 0; j < (size_t)walk->counted[LIGHT].digits; j++)
      sum += (uint128)kernel->dot(heavy + i * entries, light + j * entries, walker->columns) *
             (i ? walk->counted[HEAVY].base : 1) * (j ? walk->counted[LIGHT].base : 1);
  return sum;
}

static nq_status add_term(Walk *walk, const Class *kind, Term term) {
  const Pose poses[2] = {pose_of(kind, term, HEAVY), pose_of(kind, term, LIGHT)};
  for (Colour colour = HEAVY; colour <= LIGHT; colour++) {
    const uint64_t shape = shape_of_pose(poses[colour]);
    if (walk->terms == 0 || shape != walk->counted[colour].shape)
      walk->counted[colour] = (Counted){.shape = shape, .digits = 1};
  }
  walk->terms++;
  nq_status status = join_colour(walk, LIGHT, poses[LIGHT]);
  if (status || walk->counted[LIGHT].is_zero)
    return status;
  status = join_colour(walk, HEAVY, poses[HEAVY]);
  if (status || !sampling_takes(&walk->dense->sampling, STEP_TABLES))
    return status;
  walk->sum += multiply_tables(walk) * term.weight;
  profile_charge(&walk->dense->profile, LIGHT, PHASE_TALLIES);
  return NQ_OK;
}

nq_status walk_lap(Walker *walker, Dense *dense, const LapUnit *unit, const Poll *poll,
                   Yield *yield) {
  nq_status status = get_ready(walker, dense, unit);
  if (status || entries_of(walker) == 0)
    return status;
  const Class *kind = &unit->plan->kind;
  const Lap *lap = &unit->lap;
  Walk walk = {.walker = walker, .dense = dense, .poll = poll};
  profile_skip(&dense->profile);
  for (int i = 0; i < lap->term_count && !status; i++) {
    if (!rows_are_hopeless(kind, lap->terms[i].rows))
      status = add_term(&walk, kind, lap->terms[i]);
    poll_share(poll, (i + 1.0) / lap->term_count);
  }
  yield->counts.value[0] = walk.sum * lap->weight;
  const uint64_t column_sets = (uint64_t)walker->columns[EVEN].count * walker->columns[ODD].count;
  yield->nodes = unit->plan->version < 2 ? walk.pairs : walk.terms * column_sets;
  return status;
}
