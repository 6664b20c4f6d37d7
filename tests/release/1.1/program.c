// A program written against release 1.1. Never edit it to make a test pass.
#include <nqueens.h>

#include <stdlib.h>
#include <string.h>

// As long as release 1.1 made the struct, however it has grown since.
#define AS_RELEASED(type, last)                                                                    \
  { .size = offsetof(type, last) + sizeof(((type *)0)->last) }

#define REQUIRE(fact) ((fact) ? (void)0 : give_up(#fact))

static void give_up(const char *fact) {
  fprintf(stderr, "no longer true: %s\n", fact);
  exit(EXIT_FAILURE);
}

static int is(nq_uint128 value, uint64_t wanted) {
  return value.high == 0 && value.low == wanted;
}

static FILE *file_of(const char *text) {
  FILE *file = tmpfile();
  REQUIRE(file && fputs(text, file) >= 0);
  rewind(file);
  return file;
}

static void note_published(const nq_verdict *verdict, void *context) {
  if (strcmp(verdict->name, "published") == 0)
    *(int *)context = verdict->passed;
}

static void count_and_check(void) {
  nq_options options = AS_RELEASED(nq_options, no_lock);
  nq_result all = AS_RELEASED(nq_result, part_count), result = all;
  options.n = 8;
  REQUIRE(nq_count(&options, &all, NULL) == NQ_OK && all.unit_version >= 1);
  options.sequence = NQ_SEQUENCE_UNIQUE;
  REQUIRE(nq_derive(&all, &options, &result, NULL) == NQ_OK && is(result.values[0], 12));
  REQUIRE(result.part_count == 3 && result.parts[1].letter == 'P' && is(result.parts[1].total, 4));

  int passed = 0;
  REQUIRE(nq_check_total(&all, note_published, &passed, NULL) == NQ_OK && passed);
  all.values[0].low += 8;
  REQUIRE(nq_check_total(&all, note_published, &passed, NULL) == NQ_MISMATCH && !passed);

  nq_ability ability = AS_RELEASED(nq_ability, derived);
  REQUIRE(nq_describe_ability(NQ_SEQUENCE_QUARTER_TURN, NQ_ENGINE_AUTO, &ability));
  REQUIRE(ability.largest_n >= 64 && !ability.derived);
}

static void watch_and_audit(void) {
  const char *const files[] = {"shard.txt"};
  nq_options options = AS_RELEASED(nq_options, no_lock);
  nq_result result = AS_RELEASED(nq_result, part_count);
  options.n = 12;
  options.engine = NQ_ENGINE_CHECKERBOARD;
  options.unit_version = 2;
  options.checkpoint = files[0];
  options.shard = 1;
  options.shards = 2;
  REQUIRE(nq_count(&options, &result, NULL) == NQ_OK);

  nq_evidence evidence = AS_RELEASED(nq_evidence, on_forecast);
  nq_summary summary = AS_RELEASED(nq_summary, audited);
  evidence.files = files;
  evidence.file_count = 1;
  REQUIRE(nq_survey(&evidence, NULL, &result, &summary, NULL) == NQ_OK && !result.complete);
  REQUIRE(result.unit_version == 2 && summary.shards == 2 && summary.running == 0);

  nq_audit_report report = AS_RELEASED(nq_audit_report, host);
  evidence.method = NQ_AUDIT_RERUN;
  evidence.seed = 7;
  REQUIRE(nq_audit(&evidence, NULL, &report, NULL) == NQ_OK && report.seed == 7 && report.n == 12);
}

static void read_files(void) {
  nq_puzzle puzzle;
  int columns[NQ_MAX_PUZZLE_N];
  FILE *file = file_of(".x..\n....\n....\n....\n");
  REQUIRE(nq_read_puzzle(file, &puzzle, NULL) == NQ_OK && puzzle.n == 4);
  REQUIRE(nq_solve_any(&puzzle, NULL, columns, NULL) == NQ_OK && columns[0] == 3);
  fclose(file);

  nq_checking checking = AS_RELEASED(nq_checking, context);
  nq_check_report report = AS_RELEASED(nq_check_report, missing);
  checking.all = 1;
  file = file_of("2 4 1 3\n2 4 1 3\n");
  REQUIRE(nq_check_stream(file, &checking, &report, NULL) == NQ_NO_SOLUTION);
  REQUIRE(report.boards == 2 && report.repeated == 1 && is(report.missing, 1));
  fclose(file);

  nq_terms terms = AS_RELEASED(nq_terms, values);
  file = file_of("# A002562\n8 12\n");
  REQUIRE(nq_read_terms(file, &terms, NULL) == NQ_OK && terms.sequence == NQ_SEQUENCE_UNIQUE);
  REQUIRE(terms.named && terms.known[8] && is(terms.values[8], 12));
  fclose(file);
}

int main(void) {
  count_and_check();
  watch_and_audit();
  read_files();
  nq_options options = AS_RELEASED(nq_options, no_lock);
  nq_burn_report report = AS_RELEASED(nq_burn_report, sag);
  options.time_limit = 0.01;
  REQUIRE(nq_burn(&options, NULL, &report, NULL) == NQ_OK && report.cpus > 0 && !report.errors);
  puts("kept");
  return EXIT_SUCCESS;
}
