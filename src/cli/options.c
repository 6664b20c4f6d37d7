#include "cli/output.h"
#include "cli/table.h"
#include "cli/values.h"

#include <string.h>

static const char *engine_choice(const Command *command, int index) {
  (void)command;
  return nq_engine_name((nq_engine)index);
}

static const char *kernel_choice(const Command *command, int index) {
  (void)command;
  return nq_kernel_name((nq_kernel)index);
}

static const char *bind_choice(const Command *command, int index) {
  (void)command;
  return nq_bind_name((nq_bind)index);
}

// Each sequence is there twice: by its word, and by its number in the OEIS.
static const char *sequence_choice(const Command *command, int index) {
  (void)command;
  return (index % 2 ? nq_sequence_name : nq_sequence_word)((nq_sequence)(index / 2));
}

static const char *format_choice(const Command *command, int index) {
  return command->formats[index];
}

static const char *method_choice(const Command *command, int index) {
  (void)command;
  return (const char *const[]){"auto", "first", "construct", "any", NULL}[index];
}

static const char *audit_method_choice(const Command *command, int index) {
  (void)command;
  return nq_audit_method_name((nq_audit_method)index);
}

void list_choices(const Option *option, const Command *command, const char *choices[MOST_CHOICES]) {
  int count = 0;
  while (option->choice && count < MOST_CHOICES - 1 &&
         (choices[count] = option->choice(command, count)))
    count++;
  choices[count] = NULL;
}

bool is_offered(const Command *command, const char *choice) {
  char word[SHORT_TEXT];
  snprintf(word, sizeof word, " %s ", choice);
  return !command->refuses || !strstr(command->refuses, word);
}

void print_choices(const Option *option, const Command *command, const char *separator) {
  const char *choices[MOST_CHOICES];
  list_choices(option, command, choices);
  for (int i = 0; choices[i]; i++)
    if (is_offered(command, choices[i]))
      printf("%s%s", i ? separator : "", choices[i]);
}

// Each of these puts a value of one type in the field that the table names.

static ExitCode set_flag(Value value) {
  *(bool *)value.field = true;
  return EXIT_DONE;
}

static ExitCode set_text(Value value) {
  *(const char **)value.field = value.text;
  return EXIT_DONE;
}

static ExitCode add_word(Value value) {
  Words *words = value.field;
  words->items[words->count++] = value.text;
  return EXIT_DONE;
}

// An option without choices sets 1.
static ExitCode set_choice(Value value) {
  *(int *)value.field = value.text ? value.choice : 1;
  return EXIT_DONE;
}

static ExitCode set_duration(Value value) {
  return read_duration(value.option, value.text, value.field);
}

static ExitCode set_percentage(Value value) {
  return read_percentage(value.option, value.text, value.field);
}

static ExitCode set_bytes(Value value) {
  return read_bytes(value.option, value.text, value.field);
}

static ExitCode set_number(Value value) {
  return read_number(value.option, value.text, 0, UINT64_MAX, value.field);
}

static ExitCode set_up_to(Value value, uint64_t most) {
  uint64_t number = 0;
  const ExitCode code = read_number(value.option, value.text, 1, most, &number);
  *(int *)value.field = (int)number;
  return code;
}

static ExitCode set_threads(Value value) {
  return set_up_to(value, NQ_MAX_THREADS);
}

static ExitCode set_few(Value value) {
  return set_up_to(value, 1000);
}

static ExitCode set_no_progress(Value value) {
  *(ProgressWish *)value.field = PROGRESS_OFF;
  return EXIT_DONE;
}

static ExitCode set_sequence(Value value) {
  Arguments *arguments = value.arguments;
  const bool all = arguments->command->bit == IN_VERIFY && strcmp(value.text, "all") == 0;
  const nq_sequence sequence = (nq_sequence)(value.choice / 2);
  if (arguments->sequence_given &&
      (arguments->options.sequence != sequence || arguments->all_sequences != all))
    return complain(EXIT_USAGE, "%s asks for a second sequence, %s: give one", value.option,
                    value.text);
  arguments->sequence_given = true;
  arguments->all_sequences = all;
  arguments->options.sequence = sequence;
  return EXIT_DONE;
}

static ExitCode set_unique(Value value) {
  value.text = nq_sequence_name(NQ_SEQUENCE_UNIQUE);
  value.choice = 2 * NQ_SEQUENCE_UNIQUE;
  return set_sequence(value);
}

// The library refuses a square that is off the board, once its size is known.
static ExitCode add_square(Value value) {
  uint64_t *rows = value.field, row = 0, column = 0;
  if (!is_pair(value.text, ",", &row, &column) || row < 1 || row > NQ_MAX_PUZZLE_N || column < 1 ||
      column > NQ_MAX_PUZZLE_N)
    return complain(EXIT_USAGE, "bad %s '%s': give ROW,COLUMN, each from 1 to N (at most %d)",
                    value.option, value.text, NQ_MAX_PUZZLE_N);
  rows[row - 1] |= UINT64_C(1) << (column - 1);
  return EXIT_DONE;
}

static ExitCode set_board(Value value) {
  if (*(const char **)value.field)
    return complain(EXIT_USAGE,
                    "a second --board, '%s': give one, and add to it with --place and --block",
                    value.text);
  return set_text(value);
}

static ExitCode read_share(Value value, const char *form, uint32_t *index, uint32_t *count) {
  uint64_t one = 0, all = 0;
  if (!is_pair(value.text, "/", &one, &all) || one < 1 || one > all || all > NQ_MAX_SHARDS)
    return complain(EXIT_USAGE, "bad %s '%s': give %s, with 1 <= %c <= %c <= %d", value.option,
                    value.text, form, form[0], form[2], NQ_MAX_SHARDS);
  *index = (uint32_t)one;
  *count = (uint32_t)all;
  return EXIT_DONE;
}

static ExitCode set_shard(Value value) {
  nq_options *asked = value.field;
  return read_share(value, "I/K", &asked->shard, &asked->shards);
}

static ExitCode set_part(Value value) {
  nq_options *asked = value.field;
  return read_share(value, "J/M", &asked->part, &asked->parts);
}

static ExitCode set_sample(Value value) {
  uint64_t *sample = value.field;
  *sample = UINT64_MAX;
  if (strcmp(value.text, "all") == 0 || (is_number(value.text, sample) && *sample > 0))
    return EXIT_DONE;
  return complain(EXIT_USAGE, "bad --sample '%s': give a whole number from 1, or all", value.text);
}

static ExitCode set_seed(Value value) {
  nq_evidence *evidence = value.field;
  evidence->any_seed = false;
  return read_number(value.option, value.text, 0, INT64_MAX, &evidence->seed);
}

static ExitCode set_precision(Value value) {
  const double *precision = value.field;
  const ExitCode code = set_percentage(value);
  if (code || (*precision >= 1e-4 && *precision <= 1))
    return code;
  return complain(EXIT_USAGE, "bad --precision '%s': give a percentage from 0.01 to 100",
                  value.text);
}

#define AT(field) offsetof(Arguments, field)

enum {
  COUNTING = IN_COUNT | IN_ESTIMATE | IN_VERIFY,
  CONSTRAINED = IN_COUNT | IN_ESTIMATE | IN_LIST | IN_SOLVE,
  FOLLOWED = COUNTING | IN_AUDIT | IN_BENCH
};

// clang-format off
const Option options[] = {
  {"engine", 0, COUNTING | IN_LIST | IN_BENCH, "NAME",
   set_choice, AT(options.engine), engine_choice,
   "The method"},
  {"kernel", 0, COUNTING | IN_BENCH | IN_BURN | IN_AUDIT, "NAME",
   set_choice, AT(options.kernel), kernel_choice,
   "The instruction set; auto is the widest that this CPU has"},
  {"threads", 't', COUNTING | IN_AUDIT | IN_MERGE, "T", set_threads, AT(options.threads), NULL,
   "1 to 4096; default: OMP_NUM_THREADS, else the usable CPUs"},
  {"threads", 't', IN_BENCH, "LIST", set_text, AT(thread_list), NULL,
   "The team sizes, such as 1,2,8 or 1..16"},
  {"bind", 0, FOLLOWED, "HOW", set_choice, AT(options.bind), bind_choice,
   "Where the threads sit"},
  {"memory", 0, COUNTING | IN_BENCH | IN_BURN | IN_AUDIT, "SIZE",
   set_bytes, AT(options.memory), NULL,
   "The most that a count may use, such as 512M or 16G"},
  {"format", 0, IN_ALL & ~(IN_CHECK | IN_PLOT | IN_HELP), "NAME",
   set_text, AT(format), format_choice,
   "The output's form; the first is the default"},
  {"progress", 0, FOLLOWED | IN_BURN | IN_MERGE, NULL, set_choice, AT(progress), NULL,
   "Show percent and time left; the default on a terminal"},
  {"no-progress", 0, FOLLOWED | IN_BURN | IN_MERGE, NULL, set_no_progress, AT(progress), NULL,
   "Do not show them"},
  {"time", 0, IN_COUNT | IN_VERIFY, NULL, set_flag, AT(time), NULL,
   "Add the engine, kernel, threads and seconds on standard error"},
  {"unique", 0, IN_COUNT | IN_ESTIMATE | IN_VERIFY | IN_LIST | IN_MERGE, NULL,
   set_unique, AT(options.sequence), NULL,
   "Only solutions that differ under rotation and reflection"},
  {"sequence", 0, IN_COUNT | IN_ESTIMATE | IN_MERGE, "NAME", set_sequence, AT(options.sequence),
   sequence_choice, "The sequence to compute, by its name or OEIS number"},
  {"sequence", 0, IN_VERIFY, "NAME", set_sequence, AT(options.sequence), sequence_choice,
   "The sequence to verify; here, all means every one"},
  {"place", 0, CONSTRAINED, "R,C", add_square, AT(board.queens), NULL,
   "A queen that stands already, by row and column; may repeat"},
  {"block", 0, CONSTRAINED, "R,C", add_square, AT(board.blocked), NULL,
   "A square that must stay empty; may repeat"},
  {"board", 0, CONSTRAINED, "FILE", set_board, AT(board_file), NULL,
   "A grid of Q, . (free) and x (blocked); - is standard input"},
  {"checkpoint", 0, FOR_LONG_RUNS | IN_COUNT | IN_AUDIT, "FILE",
   set_text, AT(options.checkpoint), NULL,
   "Record finished units; the same command resumes"},
  {"shard", 0, FOR_LONG_RUNS | IN_COUNT, "I/K", set_shard, AT(options), NULL,
   "Count shard I of K; needs --checkpoint"},
  {"part", 0, FOR_LONG_RUNS | IN_COUNT, "J/M", set_part, AT(options), NULL,
   "Count only part J of M of the shard; needs --checkpoint"},
  {"skip", 0, FOR_LONG_RUNS | IN_COUNT, "FILE", add_word, AT(skips), NULL,
   "Leave out the units that this checkpoint holds; may repeat"},
  {"by-shard", 0, IN_STATUS, NULL, set_flag, AT(by_shard), NULL,
   "Add a line for each shard"},
  {"unit-version", 0, FOR_LONG_RUNS | IN_COUNT | IN_ESTIMATE | IN_BENCH, "V",
   set_few, AT(options.unit_version), NULL,
   "How the work is cut; default: as in the checkpoint, else the newest"},
  {"no-lock", 0, FOR_LONG_RUNS | IN_COUNT | IN_AUDIT, NULL, set_choice, AT(options.no_lock), NULL,
   "Write the checkpoint even where the file system has no locks"},
  {"time-limit", 0, COUNTING | IN_AUDIT | IN_LIST | IN_SOLVE | IN_MERGE, "TIME",
   set_duration, AT(options.time_limit), NULL,
   "Stop cleanly after a time such as 90s, 30m, 12h or 2d"},
  {"output", 0, IN_MERGE, "FILE", set_text, AT(evidence.output), NULL,
   "Write every record once to a new checkpoint"},
  {"precision", 0, IN_MERGE, "PERCENT", set_precision, AT(options.precision), NULL,
   "Probe until ten standard errors are at most this much of the total"},
  {"drop-host", 0, IN_MERGE | IN_AUDIT | IN_STATUS, "NAME", add_word, AT(drop_hosts), NULL,
   "Leave out what this host counted; may repeat"},
  {"method", 0, IN_AUDIT, "NAME", set_choice, AT(evidence.method), audit_method_choice,
   "plain tests the method; rerun, far quicker, tests the machine"},
  {"host", 0, IN_AUDIT, "NAME", set_text, AT(evidence.host), NULL,
   "Recount only what this host counted"},
  {"shard", 0, IN_AUDIT, "I/K", set_shard, AT(options), NULL,
   "Recount shard I of K of the sample"},
  {"sample", 0, IN_AUDIT, "K|all", set_sample, AT(evidence.sample), NULL,
   "How many units to recount; default: 16"},
  {"seed", 0, IN_AUDIT, "S", set_seed, AT(evidence), NULL,
   "Repeat an earlier choice of units"},
  {"against", 0, IN_VERIFY, "FILE", set_text, AT(against), NULL,
   "Compare with this b-file or line of terms, not with the table"},
  {"limit", 0, IN_LIST, "K", set_number, AT(limit), NULL,
   "Stop after K solutions"},
  {"method", 0, IN_SOLVE, "NAME", set_text, AT(method), method_choice,
   "auto is first up to N = 32; beyond, any for a puzzle, else construct"},
  {"partial", 0, IN_CHECK, NULL, set_flag, AT(partial), NULL,
   "Accept an unfinished board, and draw its safe squares"},
  {"all", 0, IN_CHECK, NULL, set_flag, AT(all), NULL,
   "Demand all the solutions of one size, once each"},
  {"first", 0, IN_TRACE, NULL, set_flag, AT(first), NULL,
   "Stop at the first solution"},
  {"repeat", 0, IN_BENCH, "R", set_few, AT(repeat), NULL,
   "Samples for each team size"},
  {"weak", 0, IN_BENCH, NULL, set_flag, AT(weak), NULL,
   "Hold the work a thread constant"},
  {"min-time", 0, IN_BENCH, "TIME", set_duration, AT(min_time), NULL,
   "Choose the least N that keeps the largest team busy so long"},
  {"details", 0, IN_BENCH, NULL, set_flag, AT(details), NULL,
   "Add the whole machine, each sample and each thread"},
  {"label", 0, IN_BENCH, "TEXT", set_text, AT(label), NULL,
   "The study's name in reports and pictures"},
  {"output", 'o', IN_BENCH, "FILE", add_word, AT(outputs), NULL,
   "Also write the study as .json, .csv, .svg or .png; may repeat"},
  {"baseline", 0, IN_BENCH, "FILE", set_text, AT(baseline), NULL,
   "Compare with this earlier report; exit with 1 if a team is slower"},
  {"tolerance", 0, IN_BENCH, "PERCENT", set_percentage, AT(tolerance), NULL,
   "How much slower a team may be; default: 5"},
  {"output", 'o', IN_PLOT, "FILE", add_word, AT(outputs), NULL,
   "The picture, as .svg or .png; may repeat; default: scaling.svg"},
  {"time-limit", 0, IN_BURN, "TIME", set_duration, AT(options.time_limit), NULL,
   "How long to run, such as 90s or 12h; default: 10m"},
  {"help", 'h', IN_ALL, NULL, set_flag, AT(help), NULL,
   "Show help"},
  {"version", 0, IN_ALL, NULL, set_flag, AT(version), NULL,
   "Show the version"},
  {0},
};
// clang-format on

_Static_assert(sizeof options / sizeof *options <= MOST_OPTIONS, "raise MOST_OPTIONS");
