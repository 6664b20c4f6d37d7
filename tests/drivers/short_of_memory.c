// Fails each of the project's own allocations in turn, through the linker's --wrap.
//
//   short_of_memory                  every public function; prints a line for each
//   FAIL_AT=3 short_of_memory ARG... the command line, with its third allocation failing; exits
//                                    with TOO_FEW if it makes fewer, and LEAKED after a leak
#include "cli/cli.h"

#include <dirent.h>
#include <jansson.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TOO_FEW = 77, LEAKED = 78 };

static atomic_long made, live;
static long first_failure, last_failure; // by their place among the allocations, from 1

static bool must_fail(void) {
  const long place = ++made;
  return place >= first_failure && place <= last_failure;
}

static void *counted(void *memory) {
  live += memory != NULL;
  return memory;
}

#define WRAP(type, name, ...)                                                                      \
  type __real_##name(__VA_ARGS__);                                                                 \
  type __wrap_##name(__VA_ARGS__);                                                                 \
  type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t bytes) {
  return must_fail() ? NULL : counted(__real_malloc(bytes));
}

WRAP(void *, calloc, size_t count, size_t bytes) {
  return must_fail() ? NULL : counted(__real_calloc(count, bytes));
}

WRAP(void *, aligned_alloc, size_t alignment, size_t bytes) {
  return must_fail() ? NULL : counted(__real_aligned_alloc(alignment, bytes));
}

WRAP(void *, realloc, void *memory, size_t bytes) {
  if (must_fail())
    return NULL;
  return memory ? __real_realloc(memory, bytes) : counted(__real_realloc(NULL, bytes));
}

WRAP(void, free, void *memory) {
  live -= memory != NULL;
  __real_free(memory);
}

static int open_files(void) {
  int count = 0;
  DIR *folder = opendir("/proc/self/fd");
  while (folder && readdir(folder))
    count++;
  if (folder)
    closedir(folder);
  return count;
}

// A trial returns the call's status, or WRONG if that is NQ_OK with a wrong answer.
static const nq_status WRONG = (nq_status)99;

typedef struct Trial {
  const char *name;
  nq_status (*run)(const struct Trial *trial, nq_error *error);
  nq_options options;
  uint64_t answer;
} Trial;

static nq_status judge(const Trial *trial, nq_status status, uint64_t answer) {
  return status == NQ_OK && answer != trial->answer ? WRONG : status;
}

static nq_status count(const Trial *trial, nq_error *error) {
  nq_result result = NQ_INIT(nq_result);
  const nq_status status = nq_count(&trial->options, &result, error);
  return status && result.complete ? WRONG : judge(trial, status, result.values[0].low);
}

static nq_status count_afresh(const Trial *trial, nq_error *error) {
  unlink(trial->options.checkpoint);
  return count(trial, error);
}

// What an earlier failure left in the file must not spoil the count.
static nq_status count_then_resume(const Trial *trial, nq_error *error) {
  const nq_status status = count_afresh(trial, error);
  const nq_status resumed = count(trial, status ? NULL : error);
  return status && (resumed == NQ_OK || resumed == NQ_NO_MEMORY) ? status : resumed;
}

static nq_evidence evidence_of(const Trial *trial) {
  return (nq_evidence){.files = &trial->options.checkpoint, .file_count = 1};
}

static nq_status merge(const Trial *trial, nq_error *error) {
  nq_evidence evidence = evidence_of(trial);
  nq_result result = NQ_INIT(nq_result);
  evidence.output = "merged";
  unlink(evidence.output);
  nq_summary summary;
  const nq_status status = nq_merge(&evidence, NULL, &result, &summary, error);
  nq_release_summary(&summary);
  return judge(trial, status == NQ_INCOMPLETE ? NQ_OK : status, result.values[0].low);
}

static nq_status audit(const Trial *trial, nq_error *error) {
  nq_evidence evidence = evidence_of(trial);
  nq_audit_report report = NQ_INIT(nq_audit_report);
  evidence.sample = trial->answer;
  const nq_options options = {.threads = trial->options.threads};
  const nq_status status = nq_audit(&evidence, &options, &report, error);
  return judge(trial, status, report.recounted);
}

// A busy machine may finish no sample in so short a time.
static nq_status estimate(const Trial *trial, nq_error *error) {
  nq_forecast forecast = NQ_INIT(nq_forecast);
  const nq_status status = nq_estimate(&trial->options, &forecast, error);
  return judge(trial, status == NQ_INCOMPLETE ? NQ_OK : status, forecast.probes > 0);
}

static int count_solution(const int *columns, int n, void *found) {
  (void)columns, (void)n;
  ++*(uint64_t *)found;
  return 0;
}

static nq_status list(const Trial *trial, nq_error *error) {
  uint64_t found = 0;
  const nq_status status = nq_list(&trial->options, count_solution, &found, error);
  return judge(trial, status, found);
}

static nq_status solve(const Trial *trial, nq_error *error) {
  int columns[NQ_MAX_N] = {0};
  const nq_status status = nq_solve(&trial->options, columns, error);
  return judge(trial, status, (uint64_t)columns[1]);
}

static int count_step(const nq_step *step, void *found) {
  *(uint64_t *)found += step->kind == NQ_STEP_SOLUTION;
  return 0;
}

static nq_status trace(const Trial *trial, nq_error *error) {
  uint64_t found = 0;
  const nq_status status = nq_trace(trial->options.n, count_step, &found, error);
  return judge(trial, status, found);
}

typedef struct {
  nq_status status;
  nq_error error;
  uint64_t squares;
} Verdict;

static int check_position(const nq_position *position, void *context) {
  Verdict *verdict = context;
  verdict->squares += position->queen_count + position->blocked_count;
  verdict->status = nq_check(position, 0, &verdict->error);
  return verdict->status != NQ_OK;
}

#define GRID "xQ..\n...Q\nQ...\n..Q.\n"

// The long board makes the reader's buffers grow.
static nq_status read_and_check(const Trial *trial, nq_error *error) {
  FILE *stream = tmpfile();
  if (!stream)
    return WRONG;
  fputs("block(1,1)\n", stream);
  for (int row = 1; row <= trial->options.n; row++)
    fprintf(stream, "q(%d,%d) ", row, nq_construct(trial->options.n, row));
  rewind(stream);
  Verdict verdict = {0};
  const nq_status status = nq_read_positions(stream, check_position, &verdict, error);
  fclose(stream);
  if (verdict.status)
    *error = verdict.error;
  return judge(trial, status ? status : verdict.status, verdict.squares);
}

static nq_status read_board(const Trial *trial, nq_error *error) {
  char text[] = GRID;
  FILE *stream = fmemopen(text, strlen(text), "r");
  nq_board board = {0};
  int n = 0;
  const nq_status status = nq_read_board(stream, &board, &n, error);
  fclose(stream);
  return judge(trial, status, board.queens[1]);
}

static nq_status describe_machine(const Trial *trial, nq_error *error) {
  nq_machine machine = NQ_INIT(nq_machine);
  const nq_status status = nq_describe_machine(&machine, error);
  return judge(trial, status, machine.hardware_threads > 0);
}

#define ASKING(team, ...)                                                                          \
  { .threads = (team), __VA_ARGS__ }
#define BITMASK .engine = NQ_ENGINE_BITMASK
#define CHECKERBOARD .engine = NQ_ENGINE_CHECKERBOARD

static const nq_board NAUCK = {.queens = {[3] = 1 << 1, [4] = 1 << 3}};

// One thread allocates in a fixed order. Later trials read the files of earlier ones.
static const Trial TRIALS[] = {
    {"bitmask", count, ASKING(1, .n = 9, BITMASK), 352},
    {"bitmask team", count, ASKING(3, .n = 9, BITMASK, .bind = NQ_BIND_SPREAD), 352},
    {"checkerboard", count, ASKING(1, .n = 9, CHECKERBOARD), 352},
    {"checkerboard team", count, ASKING(3, .n = 8, CHECKERBOARD), 92},
    {"backtrack", count, ASKING(1, .n = 6, .engine = NQ_ENGINE_BACKTRACK), 4},
    {"permutation", count, ASKING(1, .n = 6, .engine = NQ_ENGINE_PERMUTATION), 4},
    {"unique", count, ASKING(1, .n = 8, .sequence = NQ_SEQUENCE_UNIQUE), 12},
    {"columns", count, ASKING(1, .n = 8, .sequence = NQ_SEQUENCE_BY_FIRST_COLUMN), 4},
    {"levels", count, ASKING(1, .n = 8, .sequence = NQ_SEQUENCE_TREE_LEVELS), 1},
    {"torus", count, ASKING(1, .n = 7, .sequence = NQ_SEQUENCE_TORUS), 28},
    {"pairing", count, ASKING(1, .n = 33, .sequence = NQ_SEQUENCE_QUARTER_TURN), 667904},
    {"constrained", count, ASKING(1, .n = 8, .board = &NAUCK), 2},
    {"checkpoint", count_then_resume, ASKING(1, .n = 8, BITMASK, .checkpoint = "bitmask"), 92},
    {"join", count_afresh, ASKING(1, .n = 6, CHECKERBOARD, .checkpoint = "checkerboard"), 4},
    {"shard", count_afresh, ASKING(1, .n = 8, .checkpoint = "part", .shard = 1, .shards = 2), 0},
    {"merge", merge, ASKING(1, .checkpoint = "bitmask"), 92},
    {"merge of a part", merge, ASKING(1, .checkpoint = "part"), 0},
    {"audit of bitmask", audit, ASKING(1, .checkpoint = "bitmask"), 3},
    {"audit of checkerboard", audit, ASKING(1, .checkpoint = "checkerboard"), 2},
    {"estimate of bitmask", estimate, ASKING(1, .n = 9, BITMASK, .time_limit = 0.01), 1},
    {"estimate of checkerboard", estimate, ASKING(1, .n = 9, CHECKERBOARD, .time_limit = 0.01), 1},
    {"list", list, ASKING(1, .n = 8, .board = &NAUCK), 2},
    {"solve", solve, ASKING(1, .n = 8), 5},
    {"trace", trace, ASKING(1, .n = 6), 4},
    {"read and check", read_and_check, ASKING(1, .n = 5000), 5001},
    {"read a board", read_board, ASKING(1, .n = 4), 8},
    {"machine", describe_machine, ASKING(1, .n = 0), 1},
};

// Returns what went wrong, or NULL.
static const char *run_failing(const Trial *trial, long first, long last, long *refusals) {
  nq_error error = {""};
  const int files = open_files();
  made = live = 0;
  first_failure = first, last_failure = last;
  const nq_status status = trial->run(trial, &error);
  *refusals += status == NQ_NO_MEMORY;
  if (live != 0 || open_files() != files)
    return "a leak";
  if (status == NQ_NO_MEMORY && made >= first)
    return strstr(error.message, "memory") ? NULL : "no message";
  return status == NQ_OK ? NULL : status == WRONG ? "a wrong answer" : "a wrong status";
}

static bool sweep(const Trial *trial) {
  // An estimate repeats its samples, and their allocations, for as long as it has time.
  const long last_place = trial->run == estimate ? 60 : LONG_MAX;
  long refusals = 0, place = 0;
  const char *fault = NULL;
  do {
    place++;
    fault = run_failing(trial, place, place, &refusals);
    if (!fault) // memory that stays short
      fault = run_failing(trial, place, LONG_MAX, &refusals);
  } while (!fault && made >= place && place < last_place);
  if (!fault && place > 1 && refusals == 0)
    fault = "no refusal";
  printf("%s: %s at allocation %ld\n", trial->name, fault ? fault : "sound, ending", place);
  return !fault;
}

static int run_command(int argc, char **argv, long place) {
  first_failure = last_failure = place;
  json_set_alloc_funcs(malloc, free);
  const int code = cli_main(argc, argv, nq_count, nq_audit);
  return live ? LEAKED : made < place && code == 0 ? TOO_FEW : code;
}

int main(int argc, char **argv) {
  const char *place = getenv("FAIL_AT");
  if (place)
    return run_command(argc, argv, strtol(place, NULL, 10));
  bool sound = true;
  for (size_t i = 0; i < sizeof TRIALS / sizeof *TRIALS; i++)
    sound &= sweep(&TRIALS[i]);
  return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
