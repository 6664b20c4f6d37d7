// The one table of commands and the one of options. Parsing, help, the manual page and the shell's
// completion all come from them.
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "cli/values.h"

#include <string.h>

enum { MOST_OPTIONS = 64 };

typedef struct Command {
  const char *name;
  ExitCode (*run)(Arguments *arguments);
  const char *operands, *summary;
  const char *formats[6];  // the default first; ends with NULL
  const char *examples[6]; // without the program's name; ends with NULL
  const char *refuses;     // choices that help must not offer, with spaces between; or NULL
} Command;

typedef enum { NO_CHOICES, ENGINES, KERNELS, BINDS, SEQUENCES, FORMATS, SOLVERS, AUDITS } Choices;

typedef struct { // NOLINT(*.Padding): in the order in which a row reads best
  const char *name;
  char letter;          // 0 if it has no short form
  const char *commands; // with spaces between, and FOR_LONG_RUNS; NULL for every command
  const char *value;    // its name in help, or NULL if it takes none
  ExitCode (*set)(Value value);
  size_t field; // its place in Arguments
  Choices choices;
  const char *help;
} Option;

#define FOR_LONG_RUNS "long-runs" // an option that the overview leaves to `help count`

// Each ends with an entry whose name is NULL. Two options may share a name, but not a command.
extern const Command commands[];
extern const Option options[];

static inline const Command *find_command(const char *name) {
  for (const Command *command = commands; command->name; command++)
    if (strcmp(command->name, name) == 0)
      return command;
  return NULL;
}

// Whether a list, which may be NULL, has that word between its spaces.
bool has_word(const char *list, const char *word);

static inline bool takes(const Command *command, const Option *option) {
  return !option->commands || has_word(option->commands, command->name);
}

// One of an option's choices, or NULL past the last.
const char *choice_at(const Option *option, const Command *command, int index);

// Those that the command does not refuse, with `separator` between.
void print_choices(const Option *option, const Command *command, const char *separator);

// commands/help: the tables, written out for people and for the shell. A NULL command gives the
// overview.
void print_help(const Command *command);
void print_manual(void);
void print_completion(void);

#endif
