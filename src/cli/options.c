#include "cli/output.h"
#include "cli/table.h"

bool has_word(const char *list, const char *word) {
  return list && strstr(phrase(" %s ", list).text, phrase(" %s ", word).text);
}

// Each sequence is there twice: by its word, and by its number in the OEIS.
const char *choice_at(const Option *option, const Command *command, int index) {
  switch (option->choices) {
  case ENGINES:
    return nq_engine_name((nq_engine)index);
  case KERNELS:
    return nq_kernel_name((nq_kernel)index);
  case BINDS:
    return nq_bind_name((nq_bind)index);
  case SEQUENCES:
    return (index % 2 ? nq_sequence_name : nq_sequence_word)((nq_sequence)(index / 2));
  case FORMATS:
    return command->formats[index];
  case SOLVERS:
    return (const char *const[]){"auto", "first", "construct", "any", NULL}[index];
  case AUDITS:
    return nq_audit_method_name((nq_audit_method)index);
  default:
    return NULL;
  }
}

void print_choices(const Option *option, const Command *command, const char *separator) {
  const char *choice = NULL;
  for (int i = 0; (choice = choice_at(option, command, i)); i++)
    if (!has_word(command->refuses, choice))
      printf("%s%s", i ? separator : "", choice);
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

static ExitCode set_number(Value value) {
  return read_number(value, 0, UINT64_MAX, value.field);
}

static ExitCode set_up_to(Value value, uint64_t most) {
  uint64_t number = 0;
  const ExitCode code = read_number(value, 1, most, &number);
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
  const bool all = arguments->command->run == run_verify && strcmp(value.text, "all") == 0;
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
  return read_number(value, 0, INT64_MAX, &evidence->seed);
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

#define COUNTING "count estimate verify"
#define CONSTRAINED "count estimate list solve"

// clang-format off
const Option options[] = {
  {"engine", 0, COUNTING " list bench", "NAME",
   set_choice, AT(options.engine), ENGINES,
   "The method"},
  {"kernel", 0, COUNTING " bench burn audit", "NAME",
   set_choice, AT(options.kernel), KERNELS,
   "The instruction set; auto is the widest that this CPU has"},
  {"threads", 't', COUNTING " audit merge", "T", set_threads, AT(options.threads), 0,
   "1 to 4096; default: OMP_NUM_THREADS, else the usable CPUs"},
  {"threads", 't', "bench", "LIST", set_text, AT(thread_list), 0,
   "The team sizes, such as 1,2,8 or 1..16"},
  {"bind", 0, COUNTING " audit bench", "HOW", set_choice, AT(options.bind), BINDS,
   "Where the threads sit"},
  {"memory", 0, COUNTING " bench burn audit", "SIZE",
   set_bytes, AT(options.memory), 0,
   "The most that a count may use, such as 512M or 16G"},
  {"format", 0, COUNTING " status merge audit list solve trace bench compare burn info", "NAME",
   set_text, AT(format), FORMATS,
   "The output's form; the first is the default"},
  {"progress", 0, COUNTING " audit bench burn merge", NULL, set_choice, AT(progress), 0,
   "Show percent and time left; the default on a terminal"},
  {"no-progress", 0, COUNTING " audit bench burn merge", NULL, set_no_progress, AT(progress), 0,
   "Do not show them"},
  {"time", 0, "count verify", NULL, set_flag, AT(time), 0,
   "Add the engine, kernel, threads and seconds on standard error"},
  {"unique", 0, "count estimate verify list merge", NULL,
   set_unique, AT(options.sequence), 0,
   "Only solutions that differ under rotation and reflection"},
  {"sequence", 0, "count estimate merge", "NAME", set_sequence, AT(options.sequence),
   SEQUENCES, "The sequence to compute, by its name or OEIS number"},
  {"sequence", 0, "verify", "NAME", set_sequence, AT(options.sequence), SEQUENCES,
   "The sequence to verify; here, all means every one"},
  {"place", 0, CONSTRAINED, "R,C", add_square, AT(board.queens), 0,
   "A queen that stands already, by row and column; may repeat"},
  {"block", 0, CONSTRAINED, "R,C", add_square, AT(board.blocked), 0,
   "A square that must stay empty; may repeat"},
  {"board", 0, CONSTRAINED, "FILE", set_board, AT(board_file), 0,
   "A grid of Q, . (free) and x (blocked); - is standard input"},
  {"checkpoint", 0, FOR_LONG_RUNS " count audit", "FILE",
   set_text, AT(options.checkpoint), 0,
   "Record finished units; the same command resumes"},
  {"shard", 0, FOR_LONG_RUNS " count", "I/K", set_shard, AT(options), 0,
   "Count shard I of K; needs --checkpoint"},
  {"part", 0, FOR_LONG_RUNS " count", "J/M", set_part, AT(options), 0,
   "Count only part J of M of the shard; needs --checkpoint"},
  {"skip", 0, FOR_LONG_RUNS " count", "FILE", add_word, AT(skips), 0,
   "Leave out the units that this checkpoint holds; may repeat"},
  {"by-shard", 0, "status", NULL, set_flag, AT(by_shard), 0,
   "Add a line for each shard"},
  {"unit-version", 0, FOR_LONG_RUNS " count estimate bench", "V",
   set_few, AT(options.unit_version), 0,
   "How the work is cut; default: as in the checkpoint, else the newest"},
  {"no-lock", 0, FOR_LONG_RUNS " count audit", NULL, set_choice, AT(options.no_lock), 0,
   "Write the checkpoint even where the file system has no locks"},
  {"time-limit", 0, COUNTING " audit list solve merge", "TIME",
   set_duration, AT(options.time_limit), 0,
   "Stop cleanly after a time such as 90s, 30m, 12h or 2d"},
  {"output", 0, "merge", "FILE", set_text, AT(evidence.output), 0,
   "Write every record once to a new checkpoint"},
  {"precision", 0, "merge", "PERCENT", set_precision, AT(options.precision), 0,
   "Probe until ten standard errors are at most this much of the total"},
  {"drop-host", 0, "merge audit status", "NAME", add_word, AT(drop_hosts), 0,
   "Leave out what this host counted; may repeat"},
  {"method", 0, "audit", "NAME", set_choice, AT(evidence.method), AUDITS,
   "plain tests the method; rerun, far quicker, tests the machine"},
  {"host", 0, "audit", "NAME", set_text, AT(evidence.host), 0,
   "Recount only what this host counted"},
  {"shard", 0, "audit", "I/K", set_shard, AT(options), 0,
   "Recount shard I of K of the sample"},
  {"sample", 0, "audit", "K|all", set_sample, AT(evidence.sample), 0,
   "How many units to recount; default: 16"},
  {"seed", 0, "audit", "S", set_seed, AT(evidence), 0,
   "Repeat an earlier choice of units"},
  {"against", 0, "verify", "FILE", set_text, AT(against), 0,
   "Compare with this b-file or line of terms, not with the table"},
  {"limit", 0, "list", "K", set_number, AT(limit), 0,
   "Stop after K solutions"},
  {"method", 0, "solve", "NAME", set_choice, AT(method), SOLVERS,
   "auto is first up to N = 32; beyond, any for a puzzle, else construct"},
  {"partial", 0, "check", NULL, set_flag, AT(partial), 0,
   "Accept an unfinished board, and draw its safe squares"},
  {"all", 0, "check", NULL, set_flag, AT(all), 0,
   "Demand all the solutions of one size, once each"},
  {"first", 0, "trace", NULL, set_flag, AT(first), 0,
   "Stop at the first solution"},
  {"repeat", 0, "bench", "R", set_few, AT(repeat), 0,
   "Samples for each team size"},
  {"weak", 0, "bench", NULL, set_flag, AT(weak), 0,
   "Hold the work a thread constant"},
  {"min-time", 0, "bench", "TIME", set_duration, AT(min_time), 0,
   "Choose the least N that keeps the largest team busy so long"},
  {"details", 0, "bench", NULL, set_flag, AT(details), 0,
   "Add the whole machine, each sample and each thread"},
  {"label", 0, "bench", "TEXT", set_text, AT(label), 0,
   "The study's name in reports and pictures"},
  {"output", 'o', "bench", "FILE", add_word, AT(outputs), 0,
   "Also write the study as .json, .csv, .svg or .png; may repeat"},
  {"baseline", 0, "bench", "FILE", set_text, AT(baseline), 0,
   "Compare with this earlier report; exit with 1 if a team is slower"},
  {"tolerance", 0, "bench", "PERCENT", set_percentage, AT(tolerance), 0,
   "How much slower a team may be; default: 5"},
  {"output", 'o', "plot", "FILE", add_word, AT(outputs), 0,
   "The picture, as .svg or .png; may repeat; default: scaling.svg"},
  {"time-limit", 0, "burn", "TIME", set_duration, AT(options.time_limit), 0,
   "How long to run, such as 90s or 12h; default: 10m"},
  {"help", 'h', NULL, NULL, set_flag, AT(help), 0,
   "Show help"},
  {"version", 0, NULL, NULL, set_flag, AT(version), 0,
   "Show the version"},
  {0},
};
// clang-format on

_Static_assert(sizeof options / sizeof *options <= MOST_OPTIONS, "raise MOST_OPTIONS");
