// The tables, written out for people and for the shell.
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/table.h"

// NULL gives the overview.
void print_help(const Command *command);
void print_manual(void);
void print_completion(void);

// Prints an option's choices with `separator` between them.
void print_choices(const Option *option, const Command *command, const char *separator);

// What each exit code means, from 0; ends with NULL.
extern const char *const exit_code_meanings[];

#endif
