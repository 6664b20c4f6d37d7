#include "support/outside_sums.h"

#include "engine/checkerboard/row_sets/count.h"

#include <inttypes.h>

unsigned orbit_led_by(uint32_t rows, int n) {
  const uint32_t all = low_bits(n), mirrored = reverse_bits(rows, n);
  if (rows > mirrored || rows > (rows ^ all) || rows > (mirrored ^ all) ||
      bit_count(half_of(rows, EVEN)) != bit_count(half_of(rows, ODD)))
    return 0;
  return rows == mirrored || rows == (mirrored ^ all) ? 2 : 4;
}

// ColorSplit cuts a count into 4,096 chunks by the black rows' top twelve bits. Of a set of rows
// and a set of columns, the one that ranks lower is taken for the rows. The values are the lightest
// of results/colorsplit_n26.ckpt and _n28.ckpt in https://github.com/SergeyChere/colorsplit-nqueens
// (MIT licence).
typedef struct {
  int n;
  uint32_t chunk;
  uint64_t sum;
  bool quick;
} Chunk;

static const Chunk CHUNKS[] = {
    {26, 2018, 1472280412, false}, {26, 2019, 1009417200, false}, {26, 2020, 2193075776, false},
    {26, 2021, 469454892, false},  {26, 2022, 643336396, false},  {26, 2023, 231921560, false},
    {26, 2024, 399595344, false},  {26, 2025, 290972568, false},  {26, 2026, 273036472, false},
    {26, 2027, 214245600, false},  {26, 2028, 206519968, false},  {26, 2029, 69842772, false},
    {26, 2030, 133755600, false},  {26, 2031, 26118648, false},   {26, 2032, 710230048, false},
    {26, 2033, 110184096, false},  {26, 2034, 132061896, false},  {26, 2035, 26237332, false},
    {26, 2036, 38532864, false},   {26, 2037, 10432, false},      {26, 2038, 18854736, false},
    {26, 2039, 2320600, true},     {26, 2040, 10449180, false},   {26, 2041, 2639248, false},
    {26, 2042, 1544840, false},    {26, 2043, 533672, true},      {26, 2044, 201488, false},
    {26, 2046, 19384, true},       {28, 2041, 416887292, false},  {28, 2042, 234512780, false},
    {28, 2043, 55134884, false},   {28, 2045, 4866336, true},     {28, 2046, 1822660, true},
    {28, 2047, 1968, true}};

static uint64_t rank_of_half(uint32_t half, int parity, int n) {
  const uint32_t lines = lines_of(half, parity), odd_lines = lines_of(low_bits(n / 2), ODD);
  const uint32_t odd = parity == ODD ? lines : reverse_bits(lines, n);
  return LESSER(odd, odd ^ odd_lines);
}

static uint64_t rank_of(uint32_t even, uint32_t odd, int n) {
  const uint64_t u = rank_of_half(odd, ODD, n), v = rank_of_half(even, EVEN, n);
  return LESSER(u, v) << n | GREATER(u, v);
}

// Only the halves that can be part of a set of that rank or above.
static void list_cells(RowSetCounter *counter, int size, uint64_t least_rank) {
  const int n = counter->board->n;
  dense_forget(&counter->dense);
  for (int parity = EVEN; parity <= ODD; parity++) {
    Cells *black = &counter->cells[BLACK][parity], *white = &counter->cells[WHITE][parity];
    *black = *white = (Cells){.width = n / 2};
    FOR_EACH_SET(set, n / 2, size) {
      if (rank_of_half(set, parity, n) >= least_rank >> n) {
        black->sets[black->count++] = (uint16_t)set;
        white->sets[white->count++] = (uint16_t)(set ^ low_bits(n / 2));
      }
    }
  }
}

static uint64_t weighted_count(RowSetCounter *counter, uint32_t rows) {
  const int n = counter->board->n;
  const uint64_t rank = rank_of(half_of(rows, EVEN), half_of(rows, ODD), n);
  list_cells(counter, bit_count(rows) / 2, rank);
  const Cells *evens = &counter->cells[BLACK][EVEN], *odds = &counter->cells[BLACK][ODD];
  uint32_t *whites = calloc((size_t)evens->count * odds->count + 1, sizeof *whites);
  Tally tally;
  if (!whites || row_set_join(counter, rows, WHITE, 0, NULL, &tally))
    abort();
  for (size_t i = 0; i < (size_t)evens->count * odds->count; i++)
    whites[i] = tally_at(&tally, i % odds->count * tally.stride + i / odds->count);
  if (row_set_join(counter, rows, BLACK, 0, NULL, &tally))
    abort();
  uint64_t sum = 0;
  for (size_t i = 0; i < (size_t)evens->count * odds->count; i++) {
    const size_t even = i / odds->count, odd = i % odds->count;
    const uint64_t columns_rank = rank_of(evens->sets[even], odds->sets[odd], n);
    sum += (uint64_t)((columns_rank >= rank) + (columns_rank > rank)) * whites[i] *
           tally_at(&tally, even * tally.stride + odd);
  }
  free(whites);
  return sum;
}

static bool chunk_agrees(const Chunk *chunk, nq_kernel kernel) {
  const int n = chunk->n;
  Constraints board;
  constraints_make(n, NULL, &board, NULL);
  RowSetCounter *counter = row_set_counter_open(&board, &(Tuning){.kernel = kernel});
  if (!counter)
    abort();
  uint64_t sum = 0;
  for (uint32_t rows = chunk->chunk << (n - 12); rows >> (n - 12) == chunk->chunk; rows++) {
    const uint32_t heavy = 2 * bit_count(rows) >= n ? rows : rows ^ low_bits(n);
    Class kind;
    if (orbit_led_by(rows, n) && class_make(n, bit_count(heavy), &kind) &&
        !rows_are_hopeless(&kind, heavy))
      sum += orbit_led_by(rows, n) * weighted_count(counter, rows);
  }
  row_set_counter_close(counter);
  return confirm(sum == chunk->sum, "chunk %" PRIu32 " of n = %d is %" PRIu64 " on %s",
                 chunk->chunk, n, sum, nq_kernel_name(kernel));
}

bool colorsplit_chunks_agree(nq_kernel kernel, bool quick) {
  bool agreed = true;
  for (size_t i = 0; i < COUNT_OF(CHUNKS); i++)
    if (CHUNKS[i].quick || !quick)
      agreed &= chunk_agrees(&CHUNKS[i], kernel);
  return agreed;
}
