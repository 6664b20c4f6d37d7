// The tables, written out for people and for the shell.
#ifndef CLI_COMMANDS_HELP_HELP_H
#define CLI_COMMANDS_HELP_HELP_H

#include "cli/table.h"

// Each takes the table of commands. A NULL command gives the overview.
void print_help(const Command *table, const Command *command);
void print_manual(const Command *table);
void print_completion(const Command *table);

#endif
