#include "cli/table.h"

#include <string.h>

// clang-format off
const Command commands[] = {
  {"count", IN_COUNT, run_count, "N|A..B",
   "Count the solutions on an N by N board, for N from 0 to 32",
   {"text", "json", "csv", "bfile"},
   {"16", "1..18 --unique", "8 --place 4,2 --place 5,4", "23 --checkpoint q23.txt",
    "25 --shard 3/100 --checkpoint q25-3.txt"}},
  {"estimate", IN_ESTIMATE, run_estimate, "N",
   "Estimate a count's time, memory and value from a sample",
   {"text", "json"},
   {"estimate 24", "estimate 28 --time-limit 2m"}},
  {"merge", IN_MERGE, run_merge, "FILE...",
   "Add up checkpoints and shards",
   {"text", "json"},
   {"merge q25-*.txt", "merge q25-*.txt --drop-host node17 --output q25.txt"}},
  {"audit", IN_AUDIT, run_audit, "FILE...",
   "Recount a sample of a checkpoint's units by another method",
   {"text", "json"},
   {"audit q23.txt", "audit q16.txt --sample all"}},
  {"verify", IN_VERIFY, run_verify, "[N|A..B]",
   "Compute published values afresh and compare them",
   {"text", "json", "csv", "bfile"},
   {"verify", "verify 1..18 --sequence all", "verify 1..16 --against b000170.txt"}},
  {"list", IN_LIST, run_list, "N",
   "Print every solution, in lexicographic order",
   {"columns", "board", "matrix", "json"},
   {"list 8 --unique --format board", "list 20 --limit 5"}},
  {"solve", IN_SOLVE, run_solve, "N",
   "Print one solution, for N up to a billion",
   {"board", "columns", "matrix", "json", "svg"},
   {"solve 8", "solve 8 --format svg > board.svg", "solve 1000000 --format columns",
    "solve --board puzzle.txt --method any --time-limit 1m"}},
  {"check", IN_CHECK, run_check, "[FILE]",
   "Check the boards in a file or on standard input",
   {NULL},
   {"check board.txt", "list 8 | nqueens check --all", "check --partial puzzle.txt"}},
  {"trace", IN_TRACE, run_trace, "N",
   "Show the textbook search, step by step",
   {"text", "dot"},
   {"trace 4", "trace 4 --format dot | dot -Tsvg > tree.svg"}},
  {"bench", IN_BENCH, run_bench, "[N]",
   "Measure how the count scales with threads",
   {"text", "json", "csv"},
   {"bench", "bench --min-time 2s --output may.json --output may.svg", "bench --baseline may.json",
    "bench 19 --threads 1,8,64 --format csv > scaling.csv"}},
  {"plot", IN_PLOT, run_plot, "REPORT...",
   "Draw bench's JSON or CSV reports; - is standard input",
   {NULL},
   {"plot may.json", "plot gcc.json clang.csv --output compilers.png"}},
  {"burn", IN_BURN, run_burn, "",
   "Load every CPU, and name any that miscounts or lags",
   {"text", "json"},
   {"burn", "burn --time-limit 12h --format json > burn.json"}},
  {"info", IN_INFO, run_info, "",
   "Describe this machine",
   {"text", "json"},
   {"info", "info --format json"}},
  {"help", IN_HELP, run_help, "[COMMAND|man|completion]",
   "Describe a command, or write the manual page or bash completion",
   {NULL},
   {"help merge", "help man | man -l -"}},
  {0},
};
// clang-format on

const Command *find_command(const char *name) {
  for (const Command *command = commands; command->name; command++)
    if (strcmp(command->name, name) == 0)
      return command;
  return NULL;
}
