// Reads a command line against the tables, and runs its command.
#include "cli/output.h"
#include "cli/table.h"
#include "run/team.h"

#include <ctype.h>
#include <fcntl.h>
#include <getopt.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPERAND = 1, FIRST_LONG = 256 }; // what getopt_long returns

// An option as typed. Its meaning waits for the command, which may come after it.
typedef struct {
  const char *name, *text;
} Typed;

// Without a command, it finds the first of that name.
static const Option *find_option(const char *name, const Command *command) {
  for (const Option *option = options; option->name; option++)
    if (strcmp(option->name, name) == 0 && (!command || takes(command, option)))
      return option;
  return NULL;
}

static ExitCode refuse_option(const char *word, int problem) {
  if (problem == ':')
    return complain(EXIT_USAGE, "the option '%s' needs a value: see nqueens --help", word);
  if (isdigit((unsigned char)word[1]))
    return complain(EXIT_USAGE, "bad size '%s': give a whole number from 0 to %d", word, NQ_MAX_N);
  if (problem == '?' && optopt >= FIRST_LONG)
    return complain(EXIT_USAGE, "bad option '%s': it takes no value", word);
  return complain(EXIT_USAGE, "unknown option '%s': see nqueens --help", word);
}

static ExitCode split_words(int argc, char **argv, Typed *typed, Words *operands) {
  struct option known[MOST_OPTIONS] = {{0}};
  for (int i = 0, count = 0; options[i].name; i++)
    if (find_option(options[i].name, NULL) == &options[i])
      known[count++] =
          (struct option){options[i].name, options[i].value != NULL, 0, FIRST_LONG + i};
  optind = 0;
  opterr = 0;
  for (int at = 1, found; (found = getopt_long(argc, argv, "-:ho:t:", known, NULL)) != -1;
       at = optind) {
    if (found == OPERAND) {
      operands->items[operands->count++] = optarg;
      continue;
    }
    const Option *option = options;
    while (option->name && found != option->letter && found != FIRST_LONG + (option - options))
      option++;
    // An abbreviation that works today would break a script when a later option shares it.
    if (!option->name ||
        (found >= FIRST_LONG && strcspn(argv[at] + 2, "=") != strlen(option->name)))
      return refuse_option(argv[at], found);
    *typed++ = (Typed){option->name, optarg};
  }
  while (optind < argc)
    operands->items[operands->count++] = argv[optind++];
  return EXIT_DONE;
}

// Letter case does not matter.
static ExitCode read_choice(const Option *option, const Command *command, Value *value) {
  char offered[512] = "";
  for (const char *choice; (choice = choice_at(option, command, value->choice)); value->choice++) {
    if (strcasecmp(value->text, choice) == 0) {
      value->text = choice;
      return EXIT_DONE;
    }
    add_text(offered, sizeof offered, "%s%s", *offered ? ", " : "", choice);
  }
  return complain(EXIT_USAGE, "bad %s '%s': choose from %s", value->option, value->text, offered);
}

static ExitCode apply_option(Arguments *arguments, Typed typed) {
  const Command *command = arguments->command;
  const Option *option = find_option(typed.name, command);
  if (!option)
    return complain(EXIT_USAGE, "%s has no option --%s: see nqueens %s --help", command->name,
                    typed.name, command->name);
  const Phrase dashed = phrase("--%s", option->name);
  Value value = {.text = typed.text,
                 .option = dashed.text,
                 .arguments = arguments,
                 .field = (char *)arguments + option->field};
  if (option->choices && read_choice(option, command, &value) != EXIT_DONE)
    return EXIT_USAGE;
  ExitCode code = option->set(value);
  if (!code && value.text && !*value.text)
    return complain(EXIT_USAGE, "bad %s '': give a %s", dashed.text, option->value);
  return code;
}

static ExitCode dispatch(int argc, char **argv, Typed *typed, Arguments *arguments) {
  ExitCode code = split_words(argc, argv, typed, &arguments->operands);
  if (code)
    return code;
  Words *operands = &arguments->operands;
  const Command *named = operands->count ? find_command(operands->items[0]) : NULL;
  if (named)
    *operands = (Words){operands->items + 1, operands->count - 1};
  else if (operands->count && isalpha((unsigned char)operands->items[0][0]))
    return complain(EXIT_USAGE,
                    "'%s' is neither a command nor a size from 0 to %d: see nqueens --help",
                    operands->items[0], NQ_MAX_N);
  arguments->command = named ? named : commands;
  arguments->format = arguments->command->formats[0];
  for (; typed->name && !code; typed++)
    code = apply_option(arguments, *typed);
  if (code)
    return code;
  if (arguments->help)
    print_help(named);
  else if (arguments->version)
    printf("nqueens %s\n", nq_version());
  else if (argc <= 1)
    return complain(EXIT_USAGE,
                    "give a size from 0 to %d, as in 'nqueens 8', or see nqueens --help", NQ_MAX_N);
  else if (operands->count && !*arguments->command->operands)
    return complain(EXIT_USAGE, "unexpected argument '%s': %s takes only options, such as --%s",
                    operands->items[0], arguments->command->name,
                    arguments->command->run == run_burn ? "time-limit" : "format");
  else
    return arguments->command->run(arguments);
  return EXIT_DONE;
}

static bool command_running;

// Nothing here calls exit, but libgomp does if it cannot start a thread. Its code, 1, would mean
// that the answer is no.
static void catch_runtime_exit(void) {
  if (!command_running)
    return;
  note("the OpenMP runtime gave up: try fewer --threads");
  _Exit(EXIT_SYSTEM);
}

#ifdef __clang__
// LLVM's runtime aborts in the same plight, having said why.
static void catch_runtime_abort(int number, siginfo_t *sender, void *unused) {
  (void)unused;
  static const char text[] = "nqueens: aborted. If a thread could not start, try fewer --threads\n";
  if (sender->si_pid == getpid()) {
    (void)!write(STDERR_FILENO, text, sizeof text - 1);
    _Exit(EXIT_SYSTEM);
  }
  raise(number); // another process wants a core dump
}
#endif

static void watch_runtime(void) {
  command_running = atexit(catch_runtime_exit) == 0;
#ifdef __clang__
  const struct sigaction action = {.sa_sigaction = catch_runtime_abort,
                                   .sa_flags = (int)(SA_SIGINFO | SA_RESETHAND)};
  sigaction(SIGABRT, &action, NULL);
#endif
}

// The next file to be opened would take a closed stream's number, and with it that stream's text.
// What fills the gap is open the wrong way round, so using the stream still fails.
static void fill_closed_streams(void) {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void forget_a_bad_thread_count(void) {
  if (threads_from_environment() == 0)
    unsetenv("OMP_NUM_THREADS");
}

int cli_main(int argc, char **argv, Counter count, Auditor audit) {
  forget_a_bad_thread_count();
  fill_closed_streams();
  watch_runtime();
  signal(SIGPIPE, SIG_DFL); // a closed pipe ends it quietly, whatever the parent has set
  signal(SIGXFSZ, SIG_IGN); // a file size limit is a failed write, to be reported
  size_t room = 1;          // a cluster such as -hh holds several options
  for (int i = 0; i < argc; i++)
    room += 1 + strlen(argv[i]);
  json_set_alloc_funcs(allocate, free);
  const char **words = allocate(4 * room * sizeof *words);
  Typed *typed = allocate(room * sizeof *typed);
  Arguments arguments = {.count = count,
                         .audit = audit,
                         .operands.items = words,
                         .evidence.any_seed = true,
                         .tolerance = NAN,
                         .limit = UINT64_MAX,
                         .drop_hosts.items = words + room,
                         .skips.items = words + 3 * room,
                         .outputs.items = words + 2 * room};
  const ExitCode code = dispatch(argc, argv, typed, &arguments);
  free(words);
  free(typed);
  status_line(NULL);
  const ExitCode written = flush_output();
  die_if_signalled();
  command_running = false;
  return (int)(written ? written : code);
}
