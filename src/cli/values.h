// Reads the values of options and operands. Each function that fails has said why, in one line that
// names the option, the bad value and what is allowed.
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "cli/cli.h"

// Only digits, and within 64 bits. Says nothing.
bool is_number(const char *text, uint64_t *value);

// Two numbers on either side of `separator`. Says nothing.
bool is_pair(const char *text, const char *separator, uint64_t *first, uint64_t *second);

// What an option was given.
typedef struct {
  const char *text; // as typed; NULL for an option that takes none
  int choice;       // its place among the option's choices, if it has any
  const char *option;
  Arguments *arguments;
  void *field; // of those, where it goes
} Value;

ExitCode read_number(Value value, uint64_t least, uint64_t most, uint64_t *number);
ExitCode set_duration(Value value);   // in seconds
ExitCode set_percentage(Value value); // as a fraction
ExitCode set_bytes(Value value);

// ---- inputs.c

// The sizes that a command was given, from 0 to `most`.
typedef struct {
  int first, last;
  bool range; // written as A..B
} Sizes;

// Reads the one operand N or, if `ranges` are allowed, A..B. With --board the operand is optional.
// Sets options.n to the first size, and options.board if any square was given.
ExitCode read_sizes(Arguments *arguments, int most, bool ranges, Sizes *sizes);

// The checkpoints that merge or audit was given, and the options that concern them.
nq_evidence evidence_of(const Arguments *arguments);

// Opens a file to read, where "-" is standard input. Close it with close_input.
ExitCode open_input(const char *path, FILE **stream);
void close_input(FILE *stream);
const char *input_name(const char *path);

// Explains why the library could not read that input, unless it could.
ExitCode report_reading(const char *path, nq_status status, const nq_error *error);

// For which the sequence can be counted.
int largest_size(nq_sequence sequence);

#endif
