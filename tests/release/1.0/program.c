// A program written against release 1.0. Never edit it to make a test pass.
#include <nqueens.h>

#include <stdlib.h>
#include <string.h>

// As long as release 1.0 made the struct, however it has grown since.
#define AS_RELEASED(type, last)                                                                    \
  { .size = offsetof(type, last) + sizeof(((type *)0)->last) }

#define REQUIRE(fact) ((fact) ? (void)0 : give_up(#fact))

static void give_up(const char *fact) {
  fprintf(stderr, "no longer true: %s\n", fact);
  exit(EXIT_FAILURE);
}

static int is(nq_uint128 value, const char *digits) {
  char text[NQ_DIGITS];
  return strcmp(nq_format(value, text), digits) == 0;
}

static void count(void) {
  nq_options options = AS_RELEASED(nq_options, context);
  nq_result result = AS_RELEASED(nq_result, seconds);
  nq_error error = {""};
  options.n = 8;
  REQUIRE(nq_count(&options, &result, NULL) == NQ_OK && result.complete);
  REQUIRE(result.value_count == 1 && is(result.values[0], "92"));
  options.sequence = NQ_SEQUENCE_BY_FIRST_COLUMN;
  REQUIRE(nq_count(&options, &result, NULL) == NQ_OK);
  REQUIRE(result.value_count == 8 && is(result.values[3], "18"));
  options.n = -1;
  REQUIRE(nq_count(&options, &result, &error) == NQ_INVALID && *error.message);

  nq_reference published = AS_RELEASED(nq_reference, values);
  REQUIRE(nq_published(NQ_SEQUENCE_ALL, 27, &published));
  REQUIRE(is(published.values[0], "234907967154122528"));
  nq_uint128 wide;
  REQUIRE(nq_parse("18446744073709551618", &wide) == NQ_OK && wide.high == 1 && wide.low == 2);
}

static void count_in_shards(void) {
  const char *const files[] = {"1.txt", "2.txt"};
  nq_options options = AS_RELEASED(nq_options, context);
  nq_result result = AS_RELEASED(nq_result, seconds);
  options.n = 10;
  options.shards = 2;
  for (options.shard = 1; options.shard <= 2; options.shard++) {
    options.checkpoint = files[options.shard - 1];
    REQUIRE(nq_count(&options, &result, NULL) == NQ_OK && !result.complete);
  }
  nq_evidence evidence = AS_RELEASED(nq_evidence, context);
  nq_summary summary = AS_RELEASED(nq_summary, digest);
  evidence.files = files;
  evidence.file_count = 1;
  REQUIRE(nq_merge(&evidence, NULL, &result, NULL, NULL) == NQ_INCOMPLETE);
  evidence.file_count = 2;
  REQUIRE(nq_merge(&evidence, NULL, &result, &summary, NULL) == NQ_OK);
  REQUIRE(is(result.values[0], "724") && *summary.digest);
  nq_audit_report report = AS_RELEASED(nq_audit_report, seconds);
  evidence.sample = UINT64_MAX;
  REQUIRE(nq_audit(&evidence, NULL, &report, NULL) == NQ_OK);
  REQUIRE(report.recounted == result.units && report.mismatched == 0);
}

static int append_digits(const int *columns, int n, void *number) {
  for (int row = 0; row < n; row++)
    *(long *)number = 10 * *(long *)number + columns[row];
  return 0;
}

static int check_position(const nq_position *position, void *status) {
  *(nq_status *)status = nq_check(position, 0, NULL);
  return 0;
}

static void use_boards(void) {
  nq_options options = AS_RELEASED(nq_options, context);
  long digits = 0;
  options.n = 4;
  REQUIRE(nq_list(&options, append_digits, &digits, NULL) == NQ_OK && digits == 24133142);

  FILE *file = tmpfile();
  REQUIRE(file && fputs(".x..\n....\n....\n....\n", file) >= 0);
  rewind(file);
  nq_board board;
  int columns[NQ_MAX_N];
  REQUIRE(nq_read_board(file, &board, &options.n, NULL) == NQ_OK && board.blocked[0] == 2);
  options.board = &board;
  REQUIRE(nq_solve(&options, columns, NULL) == NQ_OK && columns[0] == 3);
  rewind(file);
  nq_status verdict = NQ_OK;
  REQUIRE(nq_read_positions(file, check_position, &verdict, NULL) == NQ_OK);
  REQUIRE(verdict == NQ_NO_SOLUTION);
  fclose(file);
  REQUIRE(nq_construct(3, 1) == 0 && nq_construct(1, 1) == 1);
}

int main(void) {
  count();
  count_in_shards();
  use_boards();
  nq_machine machine = AS_RELEASED(nq_machine, load);
  REQUIRE(nq_describe_machine(&machine, NULL) == NQ_OK && machine.default_threads >= 1);
  puts("kept");
  return EXIT_SUCCESS;
}
