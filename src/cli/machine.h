// The machine's description, which `info` prints and a benchmark's report begins with.
#ifndef CLI_MACHINE_H
#define CLI_MACHINE_H

#include "cli/output.h"

// NULL if memory is short.
json_t *machine_json(const nq_machine *machine);
void print_machine(const nq_machine *machine);

// One line of that description's two columns.
void print_fact(const char *name, const char *text);

#endif
