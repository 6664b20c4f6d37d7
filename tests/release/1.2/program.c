// A program written against release 1.2. Never edit it to make a test pass.
#include <nqueens.h>

#include <stdlib.h>

// As long as a release made the struct, however it has grown since.
#define AS_RELEASED(type, last)                                                                    \
  { .size = offsetof(type, last) + sizeof(((type *)0)->last) }

#define REQUIRE(fact) ((fact) ? (void)0 : give_up(#fact))

static void give_up(const char *fact) {
  fprintf(stderr, "not true: %s\n", fact);
  exit(EXIT_FAILURE);
}

static int tally_solution(const int *columns, int n, void *solutions) {
  (void)columns, (void)n;
  ++*(int *)solutions;
  return 0;
}

static int cancel(const nq_progress *progress, void *context) {
  (void)progress, (void)context;
  return 1;
}

// Options as long as release 1.0's have their limits ignored in a search, and longer ones do not.
static void search_with_limits(void) {
  nq_options old = AS_RELEASED(nq_options, context);
  int solutions = 0, columns[NQ_MAX_N];
  old.n = 11;
  old.time_limit = 1e-9;
  old.on_progress = cancel;
  REQUIRE(nq_list(&old, tally_solution, &solutions, NULL) == NQ_OK && solutions == 2680);
  old.n = 28;
  REQUIRE(nq_solve(&old, columns, NULL) == NQ_OK);
  nq_options newer = old;
  newer.size = offsetof(nq_options, no_lock) + sizeof newer.no_lock;
  REQUIRE(nq_list(&newer, tally_solution, &solutions, NULL) == NQ_INCOMPLETE);
}

static void tally_shard(const nq_shard_report *shard, void *units) {
  *(uint64_t *)units += shard->units_done;
}

static void share_out_and_check(void) {
  const char *const files[] = {"part.txt", "rest.txt"};
  nq_options options = AS_RELEASED(nq_options, whole_team);
  nq_result result = AS_RELEASED(nq_result, classes);
  options.n = 14;
  options.checkpoint = files[0];
  options.part = 1;
  options.parts = 2;
  REQUIRE(nq_count(&options, &result, NULL) == NQ_OK && !result.complete);
  options.checkpoint = files[1];
  options.part = options.parts = 0;
  options.skip = files;
  options.skip_count = 1;
  REQUIRE(nq_count(&options, &result, NULL) == NQ_OK && !result.complete);

  uint64_t units = 0;
  nq_evidence evidence = AS_RELEASED(nq_evidence, on_shard);
  nq_summary summary = AS_RELEASED(nq_summary, auto_engine);
  evidence.files = files;
  evidence.file_count = 2;
  evidence.on_shard = tally_shard;
  evidence.context = &units;
  REQUIRE(nq_merge(&evidence, NULL, &result, &summary, NULL) == NQ_OK && units == result.units);
  REQUIRE(result.values[0].low == 365596 && result.has_classes && !summary.maybe_running);
  REQUIRE(nq_check_total_to(&result, 0.05, NULL, NULL, NULL, NULL) == NQ_OK);
}

int main(void) {
  search_with_limits();
  share_out_and_check();
  puts("kept");
  return EXIT_SUCCESS;
}
