// The command line: what it was given, and the commands that act on that.
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "nqueens.h"

#include <stdbool.h>

typedef enum {
  EXIT_DONE = 0,
  EXIT_NO = 1,
  EXIT_USAGE = 2,
  EXIT_SYSTEM = 3,
  EXIT_INCOMPLETE = 4
} ExitCode;

typedef enum { PROGRESS_ON_TERMINAL, PROGRESS_ON, PROGRESS_OFF } ProgressWish;

typedef enum { METHOD_AUTO, METHOD_FIRST, METHOD_CONSTRUCT, METHOD_ANY } SolveMethod;

// nq_count, or something that stands in for it: the cluster's count, or a faulty one in a test.
typedef nq_status (*Counter)(const nq_options *options, nq_result *result, nq_error *error);

// Likewise for nq_audit.
typedef nq_status (*Auditor)(const nq_evidence *evidence, const nq_options *options,
                             nq_audit_report *report, nq_error *error);

typedef struct {
  const char **items;
  size_t count;
} Words;

typedef struct {
  const struct Command *command;
  Counter count;
  Auditor audit;
  Words operands;       // after the command's name
  nq_options options;   // all but n, the board and the callbacks
  nq_evidence evidence; // all but the files and the hosts to drop
  const char *format;   // one of the command's
  ProgressWish progress;
  bool time, help, version;
  bool sequence_given, all_sequences;
  nq_board board; // the squares of --place, --block and --board together
  const char *board_file;

  Words skips;                  // count
  Words drop_hosts;             // merge, status and audit
  bool by_shard;                // status
  const char *against;          // verify
  uint64_t limit;               // list; UINT64_MAX if there is none
  SolveMethod method;           // solve
  bool partial, all;            // check
  bool first;                   // trace
  Words outputs;                // bench and plot
  const char *thread_list;      // the rest is for bench
  const char *label, *baseline; // or NULL
  double tolerance;             // a fraction; NAN if not given
  double min_time;              // 0 if not given
  int repeat;                   // 0 if not given
  bool weak, details;
} Arguments;

// LLVM's OpenMP runtime aborts on an OMP_NUM_THREADS that is empty or makes no sense. Call this
// before any of its functions; cli_main does.
void forget_a_bad_thread_count(void);

// Runs a whole command line and returns its exit code.
int cli_main(int argc, char **argv, Counter count, Auditor audit);

ExitCode run_count(Arguments *arguments);
ExitCode run_estimate(Arguments *arguments);
ExitCode run_status(Arguments *arguments);
ExitCode run_merge(Arguments *arguments);
ExitCode run_audit(Arguments *arguments);
ExitCode run_verify(Arguments *arguments);
ExitCode run_list(Arguments *arguments);
ExitCode run_solve(Arguments *arguments);
ExitCode run_check(Arguments *arguments);
ExitCode run_trace(Arguments *arguments);
ExitCode run_bench(Arguments *arguments);
ExitCode run_compare(Arguments *arguments);
ExitCode run_plot(Arguments *arguments);
ExitCode run_burn(Arguments *arguments);
ExitCode run_info(Arguments *arguments);
ExitCode run_help(Arguments *arguments);

#endif
