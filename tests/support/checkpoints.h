// Small questions with published answers, and ways to look into and to forge their checkpoints.
#ifndef SUPPORT_CHECKPOINTS_H
#define SUPPORT_CHECKPOINTS_H

#include "nqueens.h"
#include "support/shell.h"

typedef struct {
  const char *words;  // for the command line
  const char *answer; // as the command prints it
  nq_options options; // the same question for the library
} Asked;

// Both engines and versions, and each shape of question: several parts, a row of values, a
// constrained board.
enum { QUESTION_COUNT = 8 };
extern const Asked QUESTIONS[QUESTION_COUNT];

// Put this before a command: it defines `await COMMAND...`, which tries until that succeeds.
#define AWAIT "await() { until \"$@\"; do ((SECONDS < 100)) || return; sleep 0.01; done; }; "

typedef struct {
  int count;
  char last[sizeof(nq_error)];
} Warnings;

// For thousands of counts in one process, each of which would load the topology and its plug-ins.
void make_starts_quick(void);

// For on_warning, with a Warnings as the context.
void note_warning(const char *message, void *context);

// Whether the result is complete, and would be printed as `answer`.
bool has_answer(const nq_result *result, const char *answer);

// How many lines of a file in the test's folder are records.
long count_records(const char *name);

// Edits a checkpoint with a sed script, which sees the lines without their CRCs, and then gives
// each line the right one.
void forge(const char *from, const char *sed_script, const char *to);

#endif
