// The one table of commands and the one of options. Parsing, help, the manual page and the shell's
// completion all come from them.
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "cli/cli.h"

#include <string.h>

enum {
  IN_COUNT = 1 << 0,
  IN_ESTIMATE = 1 << 1,
  IN_MERGE = 1 << 2,
  IN_AUDIT = 1 << 3,
  IN_VERIFY = 1 << 4,
  IN_LIST = 1 << 5,
  IN_SOLVE = 1 << 6,
  IN_CHECK = 1 << 7,
  IN_TRACE = 1 << 8,
  IN_BENCH = 1 << 9,
  IN_INFO = 1 << 10,
  IN_HELP = 1 << 11,
  IN_PLOT = 1 << 12,
  IN_BURN = 1 << 13,
  IN_STATUS = 1 << 14,
  IN_COMPARE = 1 << 15,
  IN_ALL = (1 << 16) - 1,
  FOR_LONG_RUNS = 1 << 16 // an option that the overview leaves to `help count`
};

enum { MOST_CHOICES = 32, MOST_OPTIONS = 64 };

typedef struct Command {
  const char *name;
  unsigned bit;
  ExitCode (*run)(Arguments *arguments);
  const char *operands, *summary;
  const char *formats[6];  // the default first; ends with NULL
  const char *examples[6]; // without the program's name; ends with NULL
  const char *refuses;     // choices that help must not offer, each between spaces; or NULL
} Command;

typedef struct {
  const char *text; // as typed; NULL for an option that takes none
  int choice;       // its place among the option's choices, if it has any
  const char *option;
  Arguments *arguments;
  void *field; // of those, where it goes
} Value;

typedef struct {
  const char *name;
  char letter; // 0 if it has no short form
  unsigned commands;
  const char *value; // its name in help, or NULL if it takes none
  ExitCode (*set)(Value value);
  size_t field;                                             // its place in Arguments
  const char *(*choice)(const Command *command, int index); // NULL past the last; may be NULL
  const char *help;
} Option;

// Each ends with an entry whose name is NULL. Two options may share a name, but not a command.
extern const Command commands[];
extern const Option options[];

static inline const Command *find_command(const Command *table, const char *name) {
  for (const Command *command = table; command->name; command++)
    if (strcmp(command->name, name) == 0)
      return command;
  return NULL;
}

// Lists an option's choices, and ends them with NULL.
void list_choices(const Option *option, const Command *command, const char *choices[MOST_CHOICES]);

// Whether the command takes a choice, and those of an option that it does, with `separator`
// between.
bool is_offered(const Command *command, const char *choice);
void print_choices(const Option *option, const Command *command, const char *separator);

// commands/help: the tables, written out for people and for the shell. A NULL command gives the
// overview.
void print_help(const Command *table, const Command *command);
void print_manual(const Command *table);
void print_completion(const Command *table);

#endif
