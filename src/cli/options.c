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

static const char *sequence_choice(const Command *command, int index) {
  const char *name = nq_sequence_name((nq_sequence)index);
  const bool just_past_last = !name && nq_sequence_name((nq_sequence)(index - 1));
  return command->bit == IN_VERIFY && just_past_last ? "all" : name;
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

void print_choices(const Option *option, const Command *command, const char *separator) {
  const char *choices[MOST_CHOICES];
  list_choices(option, command, choices);
  for (int i = 0; choices[i]; i++)
    printf("%s%s", i ? separator : "", choices[i]);
}

// Defines the setter of an option that is stored just as it comes.
#define STORE(name, field, expression)                                                             \
  static ExitCode name(Arguments *arguments, Value value) {                                        \
    (void)value;                                                                                   \
    arguments->field = (expression);                                                               \
    return EXIT_DONE;                                                                              \
  }

STORE(set_engine, options.engine, (nq_engine)value.choice)
STORE(set_kernel, options.kernel, (nq_kernel)value.choice)
STORE(set_bind, options.bind, (nq_bind)value.choice)
STORE(set_format, format, value.text)
STORE(set_progress, progress, PROGRESS_ON)
STORE(set_no_progress, progress, PROGRESS_OFF)
STORE(set_time, time, true)
STORE(set_board, board_file, value.text)
STORE(set_checkpoint, options.checkpoint, value.text)
STORE(set_no_lock, options.no_lock, 1)
STORE(set_output, output, value.text)
STORE(set_drop_host, drop_hosts.items[arguments->drop_hosts.count++], value.text)
STORE(add_skip, skips.items[arguments->skips.count++], value.text)
STORE(set_by_shard, by_shard, true)
STORE(set_host, host, value.text)
STORE(set_audit_method, audit_method, (nq_audit_method)value.choice)
STORE(set_against, against, value.text)
STORE(set_method, method, value.text)
STORE(set_partial, partial, true)
STORE(set_all, all, true)
STORE(set_first, first, true)
STORE(set_thread_list, thread_list, value.text)
STORE(set_weak, weak, true)
STORE(set_details, details, true)
STORE(set_label, label, value.text)
STORE(set_baseline, baseline, value.text)
STORE(add_output, outputs.items[arguments->outputs.count++], value.text)
STORE(set_help, help, true)
STORE(set_version, version, true)

static ExitCode set_threads(Arguments *arguments, Value value) {
  uint64_t threads = 0;
  ExitCode code = read_number(value.option, value.text, 1, NQ_MAX_THREADS, &threads);
  arguments->options.threads = (int)threads;
  return code;
}

static ExitCode set_unit_version(Arguments *arguments, Value value) {
  uint64_t version = 0;
  ExitCode code = read_number(value.option, value.text, 1, INT32_MAX, &version);
  arguments->options.unit_version = (int)version;
  return code;
}

static ExitCode set_memory(Arguments *arguments, Value value) {
  return read_bytes(value.option, value.text, &arguments->options.memory);
}

static ExitCode set_time_limit(Arguments *arguments, Value value) {
  return read_duration(value.option, value.text, &arguments->options.time_limit);
}

static ExitCode set_sequence(Arguments *arguments, Value value) {
  const bool all = !nq_sequence_name((nq_sequence)value.choice);
  const nq_sequence sequence = all ? NQ_SEQUENCE_ALL : (nq_sequence)value.choice;
  if (arguments->sequence_given &&
      (arguments->options.sequence != sequence || arguments->all_sequences != all))
    return complain(EXIT_USAGE, "%s asks for a second sequence, %s: give one", value.option,
                    value.text);
  arguments->sequence_given = true;
  arguments->all_sequences = all;
  arguments->options.sequence = sequence;
  return EXIT_DONE;
}

static ExitCode set_unique(Arguments *arguments, Value value) {
  return set_sequence(
      arguments, (Value){nq_sequence_name(NQ_SEQUENCE_UNIQUE), NQ_SEQUENCE_UNIQUE, value.option});
}

static ExitCode mark_square(Arguments *arguments, Value value, uint64_t *rows) {
  const uint64_t most = arguments->command->bit == IN_SOLVE ? NQ_MAX_PUZZLE_N : NQ_MAX_N;
  uint64_t row = 0, column = 0;
  if (!is_pair(value.text, ",", &row, &column) || row < 1 || row > most || column < 1 ||
      column > most)
    return complain(EXIT_USAGE, "bad %s '%s': give ROW,COLUMN, each from 1 to N (at most %d)",
                    value.option, value.text, (int)most);
  rows[row - 1] |= UINT64_C(1) << (column - 1);
  arguments->placed = true;
  return EXIT_DONE;
}

static ExitCode set_place(Arguments *arguments, Value value) {
  return mark_square(arguments, value, arguments->puzzle.queens);
}

static ExitCode set_block(Arguments *arguments, Value value) {
  return mark_square(arguments, value, arguments->puzzle.blocked);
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

static ExitCode set_shard(Arguments *arguments, Value value) {
  return read_share(value, "I/K", &arguments->options.shard, &arguments->options.shards);
}

static ExitCode set_part(Arguments *arguments, Value value) {
  return read_share(value, "J/M", &arguments->options.part, &arguments->options.parts);
}

static ExitCode set_sample(Arguments *arguments, Value value) {
  arguments->sample = UINT64_MAX;
  if (strcmp(value.text, "all") == 0 ||
      (is_number(value.text, &arguments->sample) && arguments->sample > 0))
    return EXIT_DONE;
  return complain(EXIT_USAGE, "bad --sample '%s': give a whole number from 1, or all", value.text);
}

static ExitCode set_seed(Arguments *arguments, Value value) {
  arguments->seed_given = true;
  return read_number(value.option, value.text, 0, INT64_MAX, &arguments->seed);
}

static ExitCode set_limit(Arguments *arguments, Value value) {
  return read_number(value.option, value.text, 0, UINT64_MAX, &arguments->limit);
}

static ExitCode set_repeat(Arguments *arguments, Value value) {
  uint64_t repeat = 0;
  ExitCode code = read_number(value.option, value.text, 1, 1000, &repeat);
  arguments->repeat = (int)repeat;
  return code;
}

static ExitCode set_min_time(Arguments *arguments, Value value) {
  return read_duration(value.option, value.text, &arguments->min_time);
}

static ExitCode set_tolerance(Arguments *arguments, Value value) {
  arguments->tolerance_given = true;
  return read_percentage(value.option, value.text, &arguments->tolerance);
}

static ExitCode set_precision(Arguments *arguments, Value value) {
  const ExitCode code = read_percentage(value.option, value.text, &arguments->precision);
  if (code || (arguments->precision >= 1e-4 && arguments->precision <= 1))
    return code;
  return complain(EXIT_USAGE, "bad --precision '%s': give a percentage from 0.01 to 100",
                  value.text);
}

enum {
  COUNTING = IN_COUNT | IN_ESTIMATE | IN_VERIFY,
  CONSTRAINED = IN_COUNT | IN_ESTIMATE | IN_LIST | IN_SOLVE,
  FOLLOWED = COUNTING | IN_AUDIT | IN_BENCH
};

// clang-format off
const Option options[] = {
  {"engine", 0, COUNTING | IN_LIST | IN_BENCH, "NAME", set_engine, engine_choice,
   "The method"},
  {"kernel", 0, COUNTING | IN_BENCH | IN_BURN | IN_AUDIT, "NAME", set_kernel, kernel_choice,
   "The instruction set; auto is the widest that this CPU has"},
  {"threads", 't', COUNTING | IN_AUDIT | IN_MERGE, "T", set_threads, NULL,
   "1 to 4096; default: OMP_NUM_THREADS, else the usable CPUs"},
  {"threads", 't', IN_BENCH, "LIST", set_thread_list, NULL,
   "The team sizes, such as 1,2,8 or 1..16"},
  {"bind", 0, FOLLOWED, "HOW", set_bind, bind_choice,
   "Where the threads sit"},
  {"memory", 0, COUNTING | IN_BENCH | IN_BURN | IN_AUDIT, "SIZE", set_memory, NULL,
   "The most that a count may use, such as 512M or 16G"},
  {"format", 0, IN_ALL & ~(IN_CHECK | IN_PLOT | IN_HELP), "NAME", set_format, format_choice,
   "The output's form; the first is the default"},
  {"progress", 0, FOLLOWED | IN_BURN | IN_MERGE, NULL, set_progress, NULL,
   "Show percent and time left; the default on a terminal"},
  {"no-progress", 0, FOLLOWED | IN_BURN | IN_MERGE, NULL, set_no_progress, NULL,
   "Do not show them"},
  {"time", 0, IN_COUNT | IN_VERIFY, NULL, set_time, NULL,
   "Add the engine, kernel, threads and seconds on standard error"},
  {"unique", 0, IN_COUNT | IN_ESTIMATE | IN_VERIFY | IN_LIST | IN_MERGE, NULL, set_unique, NULL,
   "Only solutions that differ under rotation and reflection"},
  {"sequence", 0, COUNTING | IN_MERGE, "ID", set_sequence, sequence_choice,
   "The OEIS sequence to compute"},
  {"place", 0, CONSTRAINED, "R,C", set_place, NULL,
   "A queen that stands already, by row and column; may repeat"},
  {"block", 0, CONSTRAINED, "R,C", set_block, NULL,
   "A square that must stay empty; may repeat"},
  {"board", 0, CONSTRAINED, "FILE", set_board, NULL,
   "A grid of Q, . (free) and x (blocked); - is standard input"},
  {"checkpoint", 0, IN_COUNT | IN_AUDIT, "FILE", set_checkpoint, NULL,
   "Record finished units; the same command resumes"},
  {"shard", 0, IN_COUNT, "I/K", set_shard, NULL,
   "Count shard I of K; needs --checkpoint"},
  {"part", 0, IN_COUNT, "J/M", set_part, NULL,
   "Count only part J of M of the shard; needs --checkpoint"},
  {"skip", 0, IN_COUNT, "FILE", add_skip, NULL,
   "Leave out the units that this checkpoint holds; may repeat"},
  {"by-shard", 0, IN_STATUS, NULL, set_by_shard, NULL,
   "Add a line for each shard"},
  {"unit-version", 0, IN_COUNT | IN_ESTIMATE | IN_BENCH, "V", set_unit_version, NULL,
   "How the work is cut; default: as in the checkpoint, else the newest"},
  {"no-lock", 0, IN_COUNT | IN_AUDIT, NULL, set_no_lock, NULL,
   "Write the checkpoint even where the file system has no locks"},
  {"time-limit", 0, COUNTING | IN_AUDIT | IN_LIST | IN_SOLVE | IN_MERGE, "TIME",
   set_time_limit, NULL,
   "Stop cleanly after a time such as 90s, 30m, 12h or 2d"},
  {"output", 0, IN_MERGE, "FILE", set_output, NULL,
   "Write every record once to a new checkpoint"},
  {"precision", 0, IN_MERGE, "PERCENT", set_precision, NULL,
   "Probe until ten standard errors are at most this much of the total"},
  {"drop-host", 0, IN_MERGE | IN_AUDIT | IN_STATUS, "NAME", set_drop_host, NULL,
   "Leave out what this host counted; may repeat"},
  {"method", 0, IN_AUDIT, "NAME", set_audit_method, audit_method_choice,
   "plain tests the method; rerun, far quicker, tests the machine"},
  {"host", 0, IN_AUDIT, "NAME", set_host, NULL,
   "Recount only what this host counted"},
  {"shard", 0, IN_AUDIT, "I/K", set_shard, NULL,
   "Recount shard I of K of the sample"},
  {"sample", 0, IN_AUDIT, "K|all", set_sample, NULL,
   "How many units to recount; default: 16"},
  {"seed", 0, IN_AUDIT, "S", set_seed, NULL,
   "Repeat an earlier choice of units"},
  {"against", 0, IN_VERIFY, "FILE", set_against, NULL,
   "Compare with this b-file or line of terms, not with the table"},
  {"limit", 0, IN_LIST, "K", set_limit, NULL,
   "Stop after K solutions"},
  {"method", 0, IN_SOLVE, "NAME", set_method, method_choice,
   "auto is first up to N = 32; beyond, any for a puzzle, else construct"},
  {"partial", 0, IN_CHECK, NULL, set_partial, NULL,
   "Accept an unfinished board, and draw its safe squares"},
  {"all", 0, IN_CHECK, NULL, set_all, NULL,
   "Demand all the solutions of one size, once each"},
  {"first", 0, IN_TRACE, NULL, set_first, NULL,
   "Stop at the first solution"},
  {"repeat", 0, IN_BENCH, "R", set_repeat, NULL,
   "Samples for each team size"},
  {"weak", 0, IN_BENCH, NULL, set_weak, NULL,
   "Hold the work a thread constant"},
  {"min-time", 0, IN_BENCH, "TIME", set_min_time, NULL,
   "Choose the least N that keeps the largest team busy so long"},
  {"details", 0, IN_BENCH, NULL, set_details, NULL,
   "Describe the whole machine first, and not last"},
  {"label", 0, IN_BENCH, "TEXT", set_label, NULL,
   "The study's name in reports and pictures"},
  {"output", 'o', IN_BENCH, "FILE", add_output, NULL,
   "Also write the study as .json, .csv, .svg or .png; may repeat"},
  {"baseline", 0, IN_BENCH, "FILE", set_baseline, NULL,
   "Compare with this earlier report; exit with 1 if a team is slower"},
  {"tolerance", 0, IN_BENCH, "PERCENT", set_tolerance, NULL,
   "How much slower a team may be; default: 5"},
  {"output", 'o', IN_PLOT, "FILE", add_output, NULL,
   "The picture, as .svg or .png; may repeat; default: scaling.svg"},
  {"time-limit", 0, IN_BURN, "TIME", set_time_limit, NULL,
   "How long to run, such as 90s or 12h; default: 10m"},
  {"help", 'h', IN_ALL, NULL, set_help, NULL,
   "Show help"},
  {"version", 0, IN_ALL, NULL, set_version, NULL,
   "Show the version"},
  {0},
};
// clang-format on

_Static_assert(sizeof options / sizeof *options <= MOST_OPTIONS, "raise MOST_OPTIONS");
