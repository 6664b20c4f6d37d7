#include "support/ring_checks.h"

#include "base/random.h"
#include "engine/checkerboard/rings/partners.h"

#include <sys/mman.h>

static uint32_t random_set(uint64_t *seed, int width, int size) {
  uint32_t set = 0;
  while (bit_count(set) < LESSER(size, width))
    set |= 1U << random_below(seed, (uint64_t)width);
  return set;
}

static void *checked(void *memory) {
  if (!memory || memory == MAP_FAILED)
    abort();
  return memory;
}

// ---- Fragments

enum { TIES = 1 << MOST_SIGNATURE_ROWS };

// A plain search's fragments. Each run is the sum of its fragments' hashes.
typedef struct {
  const Partners *partners;
  Anchor anchor;
  int largest;
  uint64_t runs[2][MOST_HALF + 1][TIES + 1];
  bool has_size[2][MOST_HALF + 1];
} PlainRuns;

static uint64_t hash_of(uint32_t lines, uint32_t place) {
  return scramble(((uint64_t)lines << 32 | place) + 1);
}

static void note_fragment(PlainRuns *plain, int colour, uint32_t rows, uint32_t columns) {
  const Partners *partners = plain->partners;
  const int *last_rows = partners->row_order + partners->row_count - partners->signature_rows;
  uint32_t signature = 0;
  for (int i = 0; i < partners->signature_rows; i++)
    signature |= (rows >> last_rows[i] & 1) << i;
  const uint32_t score = partners->has_roles ? fragment_score(rows, columns) : 0;
  const uint32_t place =
      layout_place(&partners->layouts[ROWS], rows) * (uint32_t)partners->weights.stride +
      layout_place(&partners->layouts[COLUMNS], columns);
  plain->has_size[colour][bit_count(rows)] = true;
  if (score <= plain->anchor.score)
    plain->runs[colour][bit_count(rows)][score == plain->anchor.score ? TIES : signature] +=
        hash_of(rows << ROWS_SHIFT | columns, place);
}

static void search_fragments(PlainRuns *plain, int colour, uint32_t rows, uint32_t columns,
                             Anchor taken) {
  const Partners *partners = plain->partners;
  note_fragment(plain, colour, rows, columns);
  for (int row = rows ? highest_index(rows) + 1 : 0; row < partners->widths[ROWS]; row++) {
    for (int column = (row + colour) % 2; column < partners->widths[COLUMNS]; column += 2) {
      const uint32_t rising = 1U << (row + column), falling = 1U << (column - row + 15);
      if (bit_count(rows) < plain->largest && !(partners->layouts[ROWS].forbidden >> row & 1) &&
          !((columns | partners->layouts[COLUMNS].forbidden) >> column & 1) &&
          !(taken.rising & rising) && !(taken.falling & falling))
        search_fragments(plain, colour, rows | 1U << row, columns | 1U << column,
                         (Anchor){taken.rising | rising, taken.falling | falling, 0});
    }
  }
}

static bool runs_are(const PlainRuns *plain, const Chunk *chunk, const AnchorRuns *own) {
  const Partners *partners = plain->partners;
  const uint32_t *lines = chunk->fragments.lines.memory, *places = chunk->fragments.places.memory;
  const uint32_t signatures = 1U << partners->signature_rows;
  bool same = true;
  for (int colour = 0; colour < 2; colour++) {
    for (int size = own->least; size <= own->largest; size++) {
      const uint32_t *bounds = run_bounds(partners, chunk, own, colour, size);
      for (uint32_t run = 0; run <= signatures; run++) {
        uint64_t sum = 0;
        for (uint32_t i = bounds[run]; i < bounds[run + 1]; i++)
          sum += hash_of(lines[i], places[i]);
        same &= sum == plain->runs[colour][size][run == signatures ? TIES : run] ||
                !plain->has_size[!colour][partners->queens - size];
      }
    }
  }
  return same;
}

static void make_partners(Partners *partners, int width, int trial, uint64_t *seed) {
  *partners = (Partners){.widths = {width, width - (trial % 4 == 3 && width > 1)},
                         .has_roles = trial % 2,
                         .weights.stride = 9000};
  partners->queens = LESSER(partners->widths[COLUMNS], 2 + (int)random_below(seed, 8));
  for (int direction = ROWS; direction <= COLUMNS; direction++) {
    const Axis axis = {.partner_width = partners->widths[direction],
                       .partner_queens = partners->queens};
    const uint32_t heavy = random_set(seed, axis.partner_width, axis.partner_queens);
    const uint32_t settled = random_set(seed, axis.partner_width, trial % 3);
    partners->layouts[direction] = layout_make(&axis, settled & heavy, settled & ~heavy);
  }
  partners_prepare(partners, SIZE_MAX >> (trial < 4 ? 0 : 40 + 2 * trial));
}

// With few squares taken, runs pass 16 bits, as they do for the most open anchors of n = 27.
static bool longest_runs_agree(nq_kernel kernel, PlainRuns *plain, Partners *partners, Chunk *chunk,
                               bool has_roles) {
  const Axis axis = {.partner_width = MOST_HALF, .partner_queens = 4};
  const Layout layout = layout_make(&axis, 0, 0);
  *partners = (Partners){.widths = {MOST_HALF, MOST_HALF},
                         .queens = axis.partner_queens,
                         .has_roles = has_roles,
                         .layouts = {layout, layout},
                         .weights.stride = 9000};
  partners_prepare(partners, has_roles ? 8 << 20 : SIZE_MAX);
  const Anchor anchor = {has_roles ? 0 : 0x18000, 0, fragment_score(0x4081, 0x4101)};
  *plain = (PlainRuns){.partners = partners, .anchor = anchor, .largest = 4 - has_roles};
  search_fragments(plain, 0, 0, 0, anchor);
  search_fragments(plain, 1, 0, 0, anchor);
  AnchorRuns own;
  return confirm(!SIMD_PICK(fragments_kernel, kernel)->find(partners, anchor, chunk, &own) &&
                     chunk->growing[3].count > UINT16_MAX && runs_are(plain, chunk, &own),
                 "the longest runs of fragments on %s", nq_kernel_name(kernel));
}

bool fragments_agree(nq_kernel kernel) {
  static PlainRuns plain;
  static Partners partners;
  uint64_t seed = 1850;
  Chunk chunk = {0};
  bool agreed = longest_runs_agree(kernel, &plain, &partners, &chunk, false) &&
                longest_runs_agree(kernel, &plain, &partners, &chunk, true);
  for (int width = 1; width <= MOST_HALF; width++) {
    int filled = 0;
    for (int trial = 0; trial < 12; trial++) {
      make_partners(&partners, width, trial, &seed);
      const int size = (partners.queens + 1 + trial / 6) / 2, taken = width * 3 / 4;
      const Anchor anchor = {
          random_set(&seed, 2 * width - 1, taken),
          random_set(&seed, 2 * width - 1, taken) << (MOST_HALF - width),
          fragment_score(random_set(&seed, width, size), random_set(&seed, width, size))};
      plain = (PlainRuns){.partners = &partners, .anchor = anchor, .largest = partners.queens};
      search_fragments(&plain, 0, 0, 0, anchor);
      search_fragments(&plain, 1, 0, 0, anchor);
      AnchorRuns own;
      const nq_status status =
          SIMD_PICK(fragments_kernel, kernel)->find(&partners, anchor, &chunk, &own);
      bool has_pairs = false;
      for (int ours = own.least; ours <= own.largest; ours++)
        has_pairs |= plain.has_size[0][ours] && plain.has_size[1][partners.queens - ours];
      filled += has_pairs;
      agreed &= confirm(
          status == NQ_OK ? runs_are(&plain, &chunk, &own) : status == NQ_NO_SOLUTION && !has_pairs,
          "fragments on %s: width %d, trial %d", nq_kernel_name(kernel), width, trial);
    }
    agreed &= confirm(filled > 0, "no anchor of width %d has fragments", width);
  }
  chunk_release(&chunk);
  return agreed;
}

// ---- Matches

// The made-up places lie just below the greatest that the kernels allow.
enum { SPAN = 4096, FAR = (1 << PLACE_BITS) - 2 * SPAN, RUNS = 6 };

// Each colour has a run for each of two signatures, and then its ties.
static void make_runs(Chunk *chunk, int width, const uint32_t lengths[RUNS], int lines_each,
                      uint64_t *seed) {
  uint32_t *bounds = checked(buffer_reserve(&chunk->bounds, (RUNS + 1) * sizeof *bounds));
  bounds[0] = 0;
  for (int run = 0; run < RUNS; run++)
    bounds[run + 1] = bounds[run] + lengths[run];
  chunk->fragments.count = bounds[RUNS];
  const size_t bytes = (bounds[RUNS] + OVERRUN) * sizeof(uint32_t);
  uint32_t *lines = checked(buffer_reserve(&chunk->fragments.lines, bytes));
  uint32_t *places = checked(buffer_reserve(&chunk->fragments.places, bytes));
  for (uint32_t i = 0; i < bounds[RUNS]; i++) {
    lines[i] = random_set(seed, width, (int)random_below(seed, (uint64_t)lines_each + 1))
               << ROWS_SHIFT;
    lines[i] |= random_set(seed, width, (int)random_below(seed, (uint64_t)lines_each + 1));
    places[i] = (uint32_t)random_below(seed, SPAN) + (i < bounds[RUNS / 2] ? FAR : 0);
  }
}

static void match_plainly(const Partners *partners, const Chunk *chunk, int black, int white,
                          uint32_t required, Matches *matches) {
  const uint32_t *lines = chunk->fragments.lines.memory, *places = chunk->fragments.places.memory;
  const uint32_t *bounds = chunk->bounds.memory;
  for (uint32_t x = bounds[black]; x < bounds[black + 1]; x++) {
    for (uint32_t y = bounds[white]; y < bounds[white + 1]; y++) {
      if (!(lines[x] & lines[y]) && ((lines[x] | lines[y]) & required) == required) {
        matches->sum += partners->weights.wide[places[x] + places[y]];
        matches->hits++;
      }
    }
  }
}

static bool runs_match(nq_kernel kernel, const Partners *partners, const Chunk *chunk,
                       HitQueue queue, uint64_t *hits) {
  const MatchesKernel *tested = SIMD_PICK(matches_kernel, kernel);
  const AnchorRuns own = {1, 1, 0};
  const uint32_t columns = partners->layouts[COLUMNS].required;
  const uint32_t all = partners->layouts[ROWS].required << ROWS_SHIFT | columns;
  Matches found[2] = {0}, wanted[2] = {0};
  tested->of_signature(partners, chunk, &own, 1, queue, &found[0]);
  match_plainly(partners, chunk, 0, 4, columns, &wanted[0]);
  match_plainly(partners, chunk, 1, 3, columns, &wanted[0]);
  tested->of_ties(partners, chunk, &own, queue, &found[1]);
  for (int run = 0; run < RUNS - 1; run++)
    if (run != 2)
      match_plainly(partners, chunk, run, run < 2 ? 5 : 2, all, &wanted[1]);
  match_plainly(partners, chunk, 2, 5, all, &wanted[1]);
  *hits += wanted[0].hits + wanted[1].hits;
  return found[0].sum == wanted[0].sum && found[0].hits == wanted[0].hits &&
         found[1].sum == wanted[1].sum && found[1].hits == wanted[1].hits;
}

bool matches_agree(nq_kernel kernel) {
  static const uint32_t LENGTHS[][RUNS] = {{1, 0, 2, 3, 17, 0},
                                           {33, 15, 1, 16, 32, 40},
                                           {600, 9, 0, 257, 70, 3},
                                           {2, 530, 31, 530, 1100, 1}};
  const size_t bytes = sizeof(uint32_t) << PLACE_BITS; // of which a few pages are ever touched
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  uint32_t *wide = checked(mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0));
  int16_t *narrow = checked(mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0));
  const HitQueue queue = {checked(malloc(QUEUE_ROOM * sizeof(uint32_t))),
                          checked(malloc(QUEUE_ROOM * sizeof(uint32_t))),
                          checked(malloc(PLACES_ROOM * sizeof(uint32_t)))};
  uint64_t seed = 1874;
  for (size_t place = FAR; place < FAR + 2 * SPAN; place++) {
    wide[place] = (uint32_t)random_below(&seed, place % 64 ? INT16_MAX + 1 : 1 << 30);
    narrow[place] = (int16_t)(wide[place] > INT16_MAX ? TOO_HEAVY : (int32_t)wide[place]);
  }
  Chunk chunk = {0};
  bool agreed = true;
  for (int width = 1; width <= MOST_HALF; width++) {
    uint64_t hits = 0;
    for (int trial = 0; trial < 2 * (int)COUNT_OF(LENGTHS); trial++) {
      // With no lines every pair matches, which fills the queues.
      const int lines_each = (width + trial) % 11 ? (width + 1) / 2 : 0;
      Partners partners = {.widths = {width, width},
                           .queens = 2,
                           .always_by_tables = trial % 2,
                           .weights = {narrow, wide, SPAN},
                           .signature_rows = 1};
      for (int direction = ROWS; direction <= COLUMNS && lines_each; direction++)
        partners.layouts[direction].required = random_set(&seed, width, (width + trial) % 3);
      make_runs(&chunk, width, LENGTHS[trial / 2], lines_each, &seed);
      agreed &= confirm(runs_match(kernel, &partners, &chunk, queue, &hits),
                        "matches on %s: width %d, trial %d", nq_kernel_name(kernel), width, trial);
    }
    agreed &= confirm(hits > 1000, "few fragments of width %d match", width);
  }
  chunk_release(&chunk);
  free(queue.words);
  free(queue.origins);
  free(queue.places);
  munmap(wide, bytes);
  munmap(narrow, bytes);
  return agreed;
}

// ---- Sums

static bool rows_agree(const SumsKernel *kernel, size_t length, uint64_t *seed) {
  enum { BASE = 1000, CEILING = INT16_MAX + 1, PLACE = 2, STRIDE = 3 };
  const size_t room = round_up(length, ROWS_A_TURN);
  uint32_t *sums = checked(malloc(room * sizeof *sums)),
           *out = checked(malloc(length * sizeof *out));
  uint16_t *digits = checked(malloc(2 * room * sizeof *digits));
  int16_t *weights = checked(malloc(length * sizeof *weights));
  for (size_t i = 0; i < room; i++) {
    sums[i] = (uint32_t)random_below(seed, CEILING / 2 + length * 10);
    digits[i] = (uint16_t)random_below(seed, length % 2 ? UINT16_MAX : BASE);
    digits[room + i] = (uint16_t)(length % 2 ? random_below(seed, 16) : 0);
  }
  const DueRow row = {sums, {digits, digits + room}, PLACE};
  uint32_t turned[ROWS_A_TURN * STRIDE];
  bool same = true, any_heavy = false;
  kernel->total(out, &row, BASE, length);
  const bool heavy = kernel->narrow(weights, out, sums, length, CEILING);
  kernel->add(out, out, sums, length);
  for (size_t i = 0; i < length; i++) {
    const uint32_t total = sums[i] + digits[i] + BASE * digits[room + i], both = total + sums[i];
    if (i % ROWS_A_TURN == 0)
      kernel->turn(turned, STRIDE, &row, 1, BASE, i);
    any_heavy |= both >= CEILING;
    same &= turned[i % ROWS_A_TURN * STRIDE + PLACE] == total && out[i] == both &&
            weights[i] == (both >= CEILING ? TOO_HEAVY : (int32_t)both);
  }
  free(sums);
  free(out);
  free(digits);
  free(weights);
  return same && heavy == any_heavy;
}

bool sums_agree(nq_kernel kernel) {
  uint64_t seed = 1918;
  bool agreed = true;
  for (size_t length = 1; length <= 130; length++)
    agreed &= confirm(rows_agree(SIMD_PICK(sums_kernel, kernel), length, &seed),
                      "sums on %s: length %zu", nq_kernel_name(kernel), length);
  return agreed;
}
