#include "engine/checkerboard/laps/laps.h"
#include "base/random.h"
#include "engine/checkerboard/trials/trials.h"

// One parity has every set, and the other so few that the trial is brief.
typedef struct {
  ColumnSets columns[2];
  Images images;
  Buffer tables[2];
} Room;

static nq_status try_both_ways(nq_status (*trial)(Room *, int n, int long_parity, nq_kernel), int n,
                               nq_kernel kernel) {
  Room *room = calloc(1, sizeof *room);
  if (!room)
    return NQ_NO_MEMORY;
  nq_status status = NQ_OK;
  for (int parity = EVEN; parity <= ODD && !status; parity++)
    status = trial(room, n, parity, kernel);
  buffer_release(&room->images.buffer);
  buffer_release(&room->tables[0]);
  buffer_release(&room->tables[1]);
  free(room);
  return status;
}

// ---- Images

static uint64_t slid_home(uint64_t columns) {
  return columns >> lowest_index(columns) / 2 * 2;
}

// Like a real count, it is the same for each slide and reflection that keeps the squares' colours.
static uint16_t made_up_count(uint32_t even, uint32_t odd) {
  const uint32_t columns = lines_of(even, EVEN) | lines_of(odd, ODD);
  const uint64_t slid = slid_home(columns);
  const uint64_t reflected = slid_home((uint64_t)reverse_bits(columns, 32) << 1);
  return (uint16_t)scramble(LESSER(slid, reflected));
}

static nq_status spread_counts(Room *room, int n, int long_parity, nq_kernel kernel) {
  (void)kernel;
  ClassPlan plan = {.version = 2, .tiles = {UINT16_MAX, UINT16_MAX}};
  plan.tiles[long_parity] = 1;
  class_make(n, n % 2 ? (n + 1) / 2 : (n + 2) / 4 * 2, &plan.kind);
  const ColumnSets *columns = room->columns;
  for (int parity = EVEN; parity <= ODD; parity++)
    lap_columns(&(LapUnit){.plan = &plan, .outer = UINT16_MAX}, parity, &room->columns[parity]);
  if (!images_make(&room->images, &plan, HEAVY, columns))
    return NQ_NO_MEMORY;
  const Cells *evens = &room->images.joined[EVEN], *odds = &room->images.joined[ODD];
  const size_t stride = table_stride(columns[ODD].count);
  uint16_t *tally = buffer_reserve(&room->tables[0], evens->count * odds->count * sizeof *tally);
  uint16_t *table = buffer_reserve(&room->tables[1], columns[EVEN].count * stride * sizeof *table);
  if (!tally || !table)
    return NQ_NO_MEMORY;
  for (size_t row = 0; row < evens->count; row++) {
    const size_t joined = odds->count - (row + evens->sliding < evens->count ? 0 : odds->sliding);
    for (size_t i = 0; i < odds->count; i++)
      tally[row * odds->count + i] =
          i < joined ? made_up_count(evens->sets[row], odds->sets[i]) : 0;
  }
  images_spread(&room->images, tally, odds->count, table);
  for (size_t row = 0; row < columns[EVEN].count; row++)
    for (size_t i = 0; i < columns[ODD].count; i++)
      if (table[row * stride + i] != made_up_count(columns[EVEN].sets[row], columns[ODD].sets[i]))
        return NQ_MISMATCH;
  return NQ_OK;
}

nq_status try_images(int n, nq_kernel kernel) {
  return try_both_ways(spread_counts, n, kernel);
}

// ---- Products

// The first row has the greatest weights, and products whose halves are both all but full.
static nq_status multiply_counts(Room *room, int n, int long_parity, nq_kernel kernel) {
  (void)n;
  ColumnSets *columns = room->columns;
  for (int parity = EVEN; parity <= ODD; parity++) {
    columns[parity].count = parity == long_parity ? MOST_HALF_SETS : 5;
    for (uint32_t i = 0; i < columns[parity].count; i++) {
      const uint64_t odd_one_out = i > 0 ? scramble(i) % 64 : 2;
      columns[parity].weights[i] = (ColumnWeight){odd_one_out == 0 ? 1 : 2, odd_one_out == 1};
    }
  }
  const size_t stride = table_stride(columns[ODD].count), entries = columns[EVEN].count * stride;
  uint16_t *heavy = buffer_reserve(&room->tables[HEAVY], entries * sizeof *heavy);
  uint16_t *light = buffer_reserve(&room->tables[LIGHT], entries * sizeof *light);
  if (!heavy || !light)
    return NQ_NO_MEMORY;
  uint128 sum = 0;
  for (size_t row = 0; row < columns[EVEN].count; row++) {
    for (size_t i = 0, at = row * stride; i < columns[ODD].count; i++, at++) {
      const ColumnWeight even = columns[EVEN].weights[row], odd = columns[ODD].weights[i];
      heavy[at] = row ? (uint16_t)scramble(at) : 0x10000 - 255;
      light[at] = row ? (uint16_t)(scramble(at) >> 16) : 0x10000 - 257;
      sum += (uint64_t)heavy[at] * light[at] * even.weight * odd.weight *
             (even.tied || odd.tied ? 1 : 2);
    }
  }
  return SIMD_PICK(products_kernel, kernel)->dot(heavy, light, columns) == sum ? NQ_OK
                                                                               : NQ_MISMATCH;
}

nq_status try_products(int n, nq_kernel kernel) {
  return try_both_ways(multiply_counts, n, kernel);
}
