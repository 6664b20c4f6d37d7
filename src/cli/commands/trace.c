// nqueens trace
#include "cli/boards.h"
#include "cli/output.h"
#include "cli/values.h"

#include <inttypes.h>

typedef struct {
  int n;
  bool first_only, dot;
  uint64_t placed, failed;
  uint64_t path[NQ_MAX_N + 1]; // the tree's node for the queen in each row; the root is 0
} Trace;

static void print_text_step(const Trace *trace, const nq_step *step) {
  if (step->kind == NQ_STEP_PLACE) {
    printf("place row %d column %d\n", step->row, step->column);
  } else if (step->kind == NQ_STEP_SOLUTION) {
    fputs(trace->n ? "solution " : "solution", stdout);
    print_columns((Solution){.n = trace->n, .columns = step->columns});
  } else if (step->kind == NQ_STEP_BACK && step->row < trace->n) {
    // From a solution the search has not left the last row, so it does not go back to it.
    printf("back to row %d\n", step->row);
  }
}

static void print_dot_step(Trace *trace, const nq_step *step) {
  const int row = step->row;
  if (step->kind == NQ_STEP_PLACE) {
    const uint64_t node = trace->path[row] = ++trace->placed;
    printf("  n%" PRIu64 " [label=\"%" PRIu64 "\\n(%d,%d)\"];\n", node, node, row, step->column);
    printf("  n%" PRIu64 " -> n%" PRIu64 ";\n", trace->path[row - 1], node);
  } else if (step->kind == NQ_STEP_ATTACKED) {
    const uint64_t node = ++trace->failed;
    printf("  x%" PRIu64 " [label=\"x\\n(%d,%d)\", shape=plain, fontcolor=firebrick];\n", node, row,
           step->column);
    printf("  n%" PRIu64 " -> x%" PRIu64 " [style=dashed, color=gray];\n", trace->path[row - 1],
           node);
  } else if (step->kind == NQ_STEP_SOLUTION) {
    printf("  n%" PRIu64 " [style=\"rounded,filled\", fillcolor=palegreen, peripheries=2, "
           "xlabel=\"solution\"];\n",
           trace->path[row]);
  }
}

static int print_step(const nq_step *step, void *context) {
  Trace *trace = context;
  if (trace->dot)
    print_dot_step(trace, step);
  else
    print_text_step(trace, step);
  return (trace->first_only && step->kind == NQ_STEP_SOLUTION) || ferror(stdout);
}

ExitCode run_trace(Arguments *arguments) {
  Sizes sizes;
  const ExitCode code = read_sizes(arguments, NQ_MAX_N, false, &sizes);
  if (code)
    return code;
  Trace trace = {
      .n = sizes.first, .first_only = arguments->first, .dot = format_is(arguments, "dot")};
  if (trace.dot)
    printf("digraph queens {\n"
           "  ordering=out;\n"
           "  node [shape=box, style=rounded];\n"
           "  edge [arrowhead=none];\n"
           "  n0 [label=\"0\\nstart\"];\n");
  nq_error error;
  const nq_status status = nq_trace(trace.n, print_step, &trace, &error);
  if (trace.dot)
    printf("}\n");
  return status ? report_status(status, &error) : flush_output();
}
