// Where the checkerboard engine's time goes, by class and by phase, on one thread.
//
//   build/bench/phases N [KERNEL [SECONDS]]
//
// With SECONDS it counts runs of neighbouring units, spread evenly, for about that long, and scales
// up: those figures are estimates.
#include "base/clock.h"
#include "engine/checkerboard/walk.h"

#include <math.h>

typedef struct {
  Profile profile[2];
  double seconds, scale, guess;
  bool sparse[2];
} Measure;

// The inner loop's own peak, in blocks a second: one slice against one long cell whose probes hit
// nothing and stay in the L1 cache. That leaves out padding, the sieve, loop ends and hits.
static double peak_rate(Workspace *workspace, int queens, bool sparse) {
  enum { PROBES = 31 * 64, BITMAP_WORDS = 32 };
  static uint16_t probes[PROBES * (MOST_TABLES + 1)], entries[64];
  static _Alignas(64) uint64_t bitmaps[64 * BITMAP_WORDS];
  static uint64_t shared[BITMAP_WORDS / BLOCK_WORDS];
  uint32_t starts[65];
  for (uint32_t cell = 0; cell <= 64; cell++)
    starts[cell] = 31 * cell;
  memset(bitmaps + LANE_IN_USE * BITMAP_WORDS, UINT8_MAX, PROBES / 8);
  const Stream stream = {.rows = low_bits(queens),
                         .width = 1,
                         .tables = tables_for(queens),
                         .count = PROBES,
                         .probes = probes,
                         .starts = starts,
                         .cells = 64,
                         .bitmaps = bitmaps,
                         .bitmap_words = BITMAP_WORDS,
                         .shared = shared};
  static Slice slices[16];
  JoinWork work = {0};
  const Join join = {.fixed = &(Fixed){.slices = slices, .slice_count = COUNT_OF(slices)},
                     .stream = &stream,
                     .slice_step = 1,
                     .l2_bytes = DEFAULT_L2_BYTES,
                     .scratch = &workspace->scratch,
                     .work = &work};
  const nq_kernel kernel = workspace->tuning.kernel;
  double best = 0;
  for (int trial = 0; trial < 100; trial++) {
    const double began = clock_seconds();
    work.blocks = 0;
    (sparse ? SIMD_PICK(sparse_kernel, kernel)->tally
            : SIMD_PICK(dense_kernel, kernel)->tally)(&join, (Tally){entries, 1, 64});
    best = fmax(best, (double)work.blocks / (clock_seconds() - began));
  }
  return best;
}

static bool measure_class(const Split *split, Workspace *workspace, uint64_t first, uint64_t end,
                          uint64_t every, Measure *measure) {
  const uint64_t run = (uint64_t)split->task.board.n * 2 + 1; // so that they share their lists
  memset(workspace->profile, 0, sizeof workspace->profile);
  double guess_counted = 0;
  every = LESSER(every, GREATER((end - first) / run / 4, 1));
  const double began = clock_seconds();
  for (uint64_t unit = first; unit < end; unit++) {
    const double guess = checkerboard_engine.stratum(split, unit).unit_cost;
    measure->guess += guess;
    if ((unit - first) / run % every != every / 2)
      continue;
    guess_counted += guess;
    if (checkerboard_engine.count(split, workspace, unit, NULL, &(Yield){0}) != NQ_OK)
      return false;
  }
  measure->seconds = clock_seconds() - began;
  measure->scale = measure->guess / guess_counted;
  memcpy(measure->profile, workspace->profile, sizeof measure->profile);
  memcpy(measure->sparse, workspace->sparse, sizeof measure->sparse);
  return true;
}

// Returns the seconds that its blocks would take at the inner loop's peak.
static double print_colour(Workspace *workspace, const Class *kind, Colour colour,
                           const Measure *measure) {
  const Profile *profile = &measure->profile[colour];
  const double scale = measure->scale, join = fmax(profile->seconds[PHASE_JOIN], 1e-9);
  const double pairs = (double)profile->pairs, blocks = (double)profile->work.blocks;
  const double at_peak =
      blocks / peak_rate(workspace, queens_of(kind, colour, ODD), measure->sparse[colour]);
  printf("%6d %-6s %9.3g %9.3g %9.3g %9.3g %6.1f%% %9.3g %9.3g %5.0f%%",
         colour == HEAVY ? kind->heavy : kind->n - kind->heavy,
         measure->sparse[colour] ? "sparse" : "dense", scale * profile->seconds[PHASE_LISTS],
         scale * join, scale * profile->seconds[PHASE_TALLIES], scale * pairs,
         100 * blocks * SLICE_LANES / fmax(pairs, 1), blocks * SLICE_LANES / join,
         (double)profile->work.hits / join, 100 * at_peak / join);
  if (colour == LIGHT)
    printf(" %9.3g %9.3g", scale * measure->seconds, measure->guess);
  putchar('\n');
  return scale * at_peak;
}

static int report(const Split *split, Workspace *workspace, double budget) {
  const UnitIndex *index = split->state;
  double guess = 0, seconds = 0, at_peak = 0;
  for (uint64_t unit = 0; unit < split->units; unit++)
    guess += checkerboard_engine.stratum(split, unit).unit_cost;
  const uint64_t every = budget > 0 ? 1 + (uint64_t)(guess / budget) : 1;
  printf("n = %d, kernel %s, one thread, %s\n", split->task.board.n,
         nq_kernel_name(workspace->tuning.kernel),
         every > 1 ? "estimated from a sample" : "measured");
  printf("queens join     lists s    join s tallies s     pairs  tested   tests/s    hits/s   peak"
         "   class s   guess s\n");
  uint64_t first = 0;
  for (uint32_t next = 1; next <= index->family_count; next++) {
    const int class_index = index->families[next - 1].class_index;
    if (next < index->family_count && index->families[next].class_index == class_index)
      continue;
    const uint64_t end =
        next < index->family_count ? index->families[next].first_unit : index->units;
    Measure measure = {0};
    if (!measure_class(split, workspace, first, end, every, &measure))
      return 3;
    for (Colour colour = HEAVY; colour <= LIGHT; colour++)
      at_peak += print_colour(workspace, &index->classes[class_index].kind, colour, &measure);
    seconds += measure.scale * measure.seconds;
    first = end;
  }
  printf("%.4g s in all, which is %.0f%% of the inner loops' peak\n", seconds,
         100 * at_peak / seconds);
  return fflush(stdout) == 0 ? 0 : 3;
}

int main(int argc, char **argv) {
  nq_uint128 n = {0}, budget = {0};
  nq_kernel kernel = NQ_KERNEL_AUTO;
  while (argc > 2 && nq_kernel_name(kernel) && strcmp(argv[2], nq_kernel_name(kernel)) != 0)
    kernel++;
  Split split = {0};
  if (argc < 2 || argc > 4 || nq_parse(argv[1], &n) || n.low > NQ_MAX_N ||
      (argc > 3 && nq_parse(argv[3], &budget)) || choose_kernel(kernel, &kernel, NULL) ||
      constraints_make((int)n.low, NULL, &split.task.board, NULL)) {
    fputs("usage: phases N [KERNEL [SECONDS]], with a kernel that this CPU has\n", stderr);
    return 2;
  }
  Workspace *workspace = NULL;
  int code = 3;
  nq_machine machine = NQ_INIT(nq_machine);
  if (nq_describe_machine(&machine, NULL) == NQ_OK && checkerboard_engine.split(&split) == NQ_OK)
    workspace = workspace_open(&(Tuning){kernel, split.desired_bytes, machine.l2_bytes, false});
  if (workspace) {
    code = report(&split, workspace, (double)budget.low);
    workspace_close(workspace);
  }
  if (code)
    fputs("phases: out of memory, or a write failed\n", stderr);
  free(split.state);
  return code;
}
