// Where the checkerboard engine's time goes, by class and by phase, on one thread.
//
//   build/bench/phases N [KERNEL [SECONDS [HEAVY [VERSION [WHOLE]]]]]
//
// With SECONDS it samples each class for its share of about that long, as `estimate` does, and
// scales up: those figures are estimates. With HEAVY it takes only the class with that many heavy
// queens. VERSION is of the units, 2 or 3, and 0 stands for all classes or the newest. If WHOLE is
// 1, each sample is a whole unit, counted with all its lists to build.
#include "base/random.h"
#include "engine/checkerboard/costs.h"
#include "engine/checkerboard/workspace.h"

#include <math.h>

enum { FEWEST_SAMPLES = 6 };

static bool takes_whole_units;

// The families of one class.
typedef struct {
  const UnitIndex *index;
  const Family *first, *end;
  double guess;
} Span;

static double guess_of(const UnitIndex *index, const Family *family) {
  return (double)family->unit_cost * (double)(family_end(index, family) - family->first_unit);
}

static Span span_from(const UnitIndex *index, const Family *first) {
  Span span = {index, first, first, 0};
  while (span.end < index->families + index->family_count &&
         span.end->class_index == first->class_index)
    span.guess += guess_of(index, span.end++);
  return span;
}

static void add_account(Account *to, const Account *from, double scale) {
  for (Phase phase = 0; phase < PHASES; phase++)
    to->seconds[phase] += scale * from->seconds[phase];
  to->pairs += scale * from->pairs;
  to->tested += scale * from->tested;
  to->anchors += scale * from->anchors;
  to->hits += scale * from->hits;
}

static bool count_units(Workspace *workspace, const UnitIndex *index, uint64_t first, uint64_t end,
                        Account accounts[2]) {
  memset(workspace->dense.profile.accounts, 0, sizeof workspace->dense.profile.accounts);
  for (uint64_t unit = first; unit < end; unit++)
    if (workspace_count(workspace, unit_of(index, unit), NULL, &(Yield){0}) != NQ_OK)
      return false;
  memcpy(accounts, workspace->dense.profile.accounts, sizeof workspace->dense.profile.accounts);
  return true;
}

// Steps of the golden ratio cover the class's guessed cost evenly.
static bool sample_class(Workspace *workspace, Span span, double seconds, Account accounts[2]) {
  const double end = clock_seconds() + seconds;
  Account sums[2] = {0};
  uint64_t samples = 0;
  for (; samples < FEWEST_SAMPLES || clock_seconds() < end; samples++) {
    double cost = span.guess * fmod(0.5 + (double)samples * 0.6180339887498949, 1);
    const Family *family = span.first;
    for (; family + 1 < span.end && cost >= guess_of(span.index, family); family++)
      cost -= guess_of(span.index, family);
    const uint64_t unit = family->first_unit + (uint64_t)(cost / (double)family->unit_cost);
    Account found[2];
    const double length = sample_seconds(family_plan(span.index, family));
    if (takes_whole_units ? !count_units(workspace, span.index, unit, unit + 1, found)
                          : workspace_sample(workspace, span.index, unit, length, scramble(samples),
                                             NULL, found) != NQ_OK)
      return false;
    if (takes_whole_units)
      printf("unit %llu took %.1f s, and was guessed at %.1f\n", (unsigned long long)unit,
             account_seconds(&found[HEAVY]) + account_seconds(&found[LIGHT]),
             (double)family->unit_cost);
    for (Colour colour = HEAVY; colour <= LIGHT; colour++)
      add_account(&sums[colour], &found[colour], span.guess / (double)family->unit_cost);
  }
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    add_account(&accounts[colour], &sums[colour], 1 / (double)samples);
  return true;
}

static void print_colour(const ClassPlan *plan, Colour colour, const Account *account) {
  const bool by_rings = plan->by_rings && colour == HEAVY;
  const double *seconds = account->seconds, join = seconds[PHASE_JOIN];
  printf("%6d %-5s %9.3g %9.3g %9.3g %9.3g",
         colour == HEAVY ? plan->kind.heavy : plan->kind.n - plan->kind.heavy,
         by_rings ? "rings" : "dense",
         seconds[PHASE_FIXED_LISTS] + seconds[PHASE_STREAMS] + seconds[PHASE_ANCHORS],
         seconds[PHASE_FRAGMENTS], join, seconds[PHASE_TALLIES] + seconds[PHASE_SETUP]);
  if (by_rings)
    printf("   %.3g hits, %.3g ns a hit (%.3g in the join), %.3g us an anchor\n", account->hits,
           1e9 * account_seconds(account) / account->hits, 1e9 * join / account->hits,
           1e6 * account_seconds(account) / account->anchors);
  else
    printf("   %.3g pairs, %.3g%% tested, %.3g ns a block\n", account->pairs,
           100 * account->tested / account->pairs, 1e9 * join * SLICE_LANES / account->tested);
}

// Returns the class's seconds, or a negative number if it could not be counted.
static double report_class(Workspace *workspace, Span span, double seconds) {
  Account accounts[2] = {0};
  if (!(seconds > 0 ? sample_class(workspace, span, seconds, accounts)
                    : count_units(workspace, span.index, span.first->first_unit,
                                  family_end(span.index, span.end - 1), accounts)))
    return -1;
  const ClassPlan *plan = family_plan(span.index, span.first);
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    print_colour(plan, colour, &accounts[colour]);
  const double total = account_seconds(&accounts[HEAVY]) + account_seconds(&accounts[LIGHT]);
  printf("       class %9.3g s (guessed %.3g) in %llu units\n", total, span.guess,
         (unsigned long long)(family_end(span.index, span.end - 1) - span.first->first_unit));
  return total;
}

static bool report(const UnitIndex *index, Workspace *workspace, double budget, int only) {
  const Family *const end = index->families + index->family_count;
  double guess = 0, total = 0;
  for (const Family *family = index->families; family < end; family++)
    if (!only || family_plan(index, family)->kind.heavy == only)
      guess += guess_of(index, family);
  puts("queens join    lists s  fragments s    join s tallies s");
  for (const Family *family = index->families; family < end;) {
    const Span span = span_from(index, family);
    if (!only || family_plan(index, family)->kind.heavy == only) {
      const double seconds = report_class(workspace, span, budget * span.guess / guess);
      if (seconds < 0)
        return false;
      total += seconds;
    }
    family = span.end;
  }
  printf("%.4g s in all\n", total);
  return fflush(stdout) == 0;
}

int main(int argc, char **argv) {
  nq_uint128 n = {0}, budget = {0}, only = {0}, version = {0}, whole = {0};
  nq_kernel kernel = NQ_KERNEL_AUTO;
  while (argc > 2 && nq_kernel_name(kernel) && strcmp(argv[2], nq_kernel_name(kernel)) != 0)
    kernel++;
  Split split = {0};
  if (argc < 2 || argc > 7 || nq_parse(argv[1], &n) || n.low > NQ_MAX_N ||
      (argc > 3 && nq_parse(argv[3], &budget)) || (argc > 4 && nq_parse(argv[4], &only)) ||
      (argc > 5 && nq_parse(argv[5], &version)) || (argc > 6 && nq_parse(argv[6], &whole)) ||
      choose_kernel(kernel, &kernel, NULL) ||
      constraints_make((int)n.low, NULL, &split.task.board, NULL)) {
    fputs("usage: phases N [KERNEL [SECONDS [HEAVY [VERSION [WHOLE]]]]], with a kernel that this "
          "CPU has\n",
          stderr);
    return 2;
  }
  const Engine *engine = version.low != 2 && has_version_3((int)n.low) ? &checkerboard_engine_v3
                                                                       : &checkerboard_engine;
  takes_whole_units = whole.low != 0;
  printf("n = %d, version %d, kernel %s, one thread, %s\n", (int)n.low, engine->unit_version,
         nq_kernel_name(kernel), budget.low ? "estimated from samples" : "measured");
  Workspace *workspace = NULL;
  nq_machine machine = NQ_INIT(nq_machine);
  if (nq_describe_machine(&machine, NULL) == NQ_OK && split_by(engine, &split) == NQ_OK)
    workspace = workspace_open(&(Tuning){.kernel = kernel,
                                         .memory = split.desired_bytes,
                                         .cache_bytes = machine.l2_bytes + machine.l3_bytes});
  const bool done = workspace && report(split.state, workspace, (double)budget.low, (int)only.low);
  if (workspace)
    workspace_close(workspace);
  if (!done)
    fputs("phases: out of memory, or a write failed\n", stderr);
  free(split.state);
  return done ? 0 : 3;
}
