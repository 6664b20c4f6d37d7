#include "cli/table.h"

#include "cli/output.h"

enum { LABEL_WIDTH = 20 };

static void print_option(const Option *option, const Command *command) {
  const Phrase letter = option->letter ? phrase("-%c, ", option->letter) : (Phrase){""};
  const Phrase label =
      phrase("%s--%s %s", letter.text, option->name, option->value ? option->value : "");
  printf("  %-*s%s\n", LABEL_WIDTH, label.text, option->help);
  if (option->choices == SEQUENCES) {
    for (nq_sequence each = NQ_SEQUENCE_ALL; nq_sequence_name(each); each++)
      if (!has_word(command->refuses, nq_sequence_word(each)))
        printf("    %-*s%s  %s\n", LABEL_WIDTH - 2, nq_sequence_word(each), nq_sequence_name(each),
               nq_sequence_meaning(each));
  } else if (option->choices) {
    printf("  %-*s", LABEL_WIDTH, "");
    print_choices(option, command, "|");
    putchar('\n');
  }
}

void print_help(const Command *command) {
  const bool overview = !command;
  if (overview) {
    command = commands;
    printf("Usage: nqueens %s [OPTION...]\n       nqueens COMMAND [ARGUMENT...] [OPTION...]\n\n"
           "Counts, lists and checks solutions of the n-queens problem.\n\n"
           "Commands (each has its own --help):\n",
           command->operands);
    for (const Command *each = commands; each->name; each++)
      printf("  %-10s%s\n", each->name, each->summary);
  } else {
    printf("Usage: nqueens %s %s%s[OPTION...]\n\n%s.\n", command->name, command->operands,
           *command->operands ? " " : "", command->summary);
  }
  printf("\nOptions%s:\n",
         overview ? " of count, the default command (help count adds those of long runs)" : "");
  for (const Option *option = options; option->name; option++)
    if (takes(command, option) && !(overview && has_word(option->commands, FOR_LONG_RUNS)))
      print_option(option, command);
  printf("\nExamples:\n");
  for (const char *const *example = command->examples; *example; example++)
    if (!overview || !strstr(*example, "--checkpoint"))
      printf("  nqueens %s\n", *example);
  for (int code = 0; overview && exit_code_meanings[code]; code++)
    printf("%s  %d  %s\n", code ? "" : "\nExit codes:\n", code, exit_code_meanings[code]);
}

ExitCode run_help(Arguments *arguments) {
  const Words *operands = &arguments->operands;
  const char *topic = operands->count ? operands->items[operands->count - 1] : NULL;
  if (operands->count == 1 && strcmp(topic, "man") == 0)
    print_manual();
  else if (operands->count == 1 && strcmp(topic, "completion") == 0)
    print_completion();
  else if (!topic || (operands->count == 1 && find_command(topic)))
    print_help(topic ? find_command(topic) : NULL);
  else
    return complain(EXIT_USAGE, "no help on '%s': give one command, man or completion", topic);
  return EXIT_DONE;
}
