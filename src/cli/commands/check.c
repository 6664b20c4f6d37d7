// nqueens check
#include "cli/boards.h"
#include "cli/output.h"
#include "cli/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  bool partial;
  bool drew_crosses; // a board has as many as rows, and no queen
  uint64_t boards;
} BoardsSeen;

static void mark_attacked(char *squares, int n, int row, nq_square queen) {
  const int distance = abs(row - queen.row);
  if (distance == 0)
    memset(squares, 'x', (size_t)n);
  for (int side = -1; side <= 1; side++) {
    const int column = queen.column + side * distance;
    if (column >= 1 && column <= n)
      squares[column - 1] = distance ? 'x' : 'Q';
  }
}

// The drawing is a board that check and --board can read. The queens do not attack each other, and
// the reader lists the blocked squares row by row.
static void draw_safe_squares(const nq_position *position) {
  char squares[LARGEST_GRID];
  const int n = position->n;
  size_t blocked = 0;
  for (int row = 1; row <= n && !ferror(stdout); row++) {
    memset(squares, '.', (size_t)n);
    for (size_t i = 0; i < position->queen_count; i++)
      mark_attacked(squares, n, row, position->queens[i]);
    for (; blocked < position->blocked_count && position->blocked[blocked].row == row; blocked++)
      squares[position->blocked[blocked].column - 1] = 'x';
    printf("%.*s\n", n, squares);
  }
}

static void name_board(const BoardsSeen *seen, const nq_position *position) {
  printf("%sboard %" PRIu64 " (line %" PRIu64 "): ", seen->partial && seen->boards > 1 ? "\n" : "",
         seen->boards, position->line);
}

static void show_partial(const BoardsSeen *seen, const nq_position *position) {
  name_board(seen, position);
  printf("valid%s, with %zu of %d queens\n",
         position->queen_count < (size_t)position->n ? " so far" : "", position->queen_count,
         position->n);
  if (position->n <= LARGEST_GRID)
    draw_safe_squares(position);
  else
    note("board %" PRIu64 " is not drawn: drawings go up to %d rows", seen->boards, LARGEST_GRID);
}

static int show_verdict(const nq_position *position, const char *fault, void *context) {
  BoardsSeen *seen = context;
  seen->boards++;
  if (fault) {
    name_board(seen, position);
    printf("%s\n", fault);
    seen->drew_crosses |= !position->queen_count && position->blocked_count == (size_t)position->n;
  } else if (seen->partial) {
    show_partial(seen, position);
  }
  return ferror(stdout);
}

static void print_summary(const nq_check_report *report, bool all) {
  const char *plural = report->boards == 1 ? "" : "s";
  if (report->invalid)
    printf("invalid: %" PRIu64 " of %" PRIu64 " board%s\n", report->invalid, report->boards,
           plural);
  if (report->repeated)
    printf("repeated: %" PRIu64 " of %" PRIu64 " boards\n", report->repeated, report->boards);
  if (report->incomplete)
    printf("missing: %s of the solutions for n = %d\n",
           report->missing.low || report->missing.high ? DECIMAL(report->missing) : "nearly all",
           report->n);
  for (int i = 0; i < report->named_count; i++)
    for (int row = 0; row < report->n; row++)
      printf("%s %d%s", row ? "" : " ", report->named[i][row], row + 1 < report->n ? "" : "\n");
  if (report->invalid || report->repeated || report->incomplete)
    return;
  printf("valid: %" PRIu64 " board%s", report->boards, plural);
  if (all)
    printf(", all the solutions for n = %d", report->n);
  putchar('\n');
}

ExitCode run_check(Arguments *arguments) {
  const Words *operands = &arguments->operands;
  if (operands->count > 1)
    return complain(EXIT_USAGE, "unexpected argument '%s': give one file", operands->items[1]);
  if (arguments->all && arguments->partial)
    return complain(EXIT_USAGE, "--all demands whole solutions, so it cannot go with --partial");
  const char *path = operands->count ? operands->items[0] : "-";
  FILE *stream = NULL;
  ExitCode code = open_input(path, &stream);
  if (code)
    return code;
  if (isatty(fileno(stream)))
    note("type or paste a board, then press Ctrl-D");
  BoardsSeen seen = {.partial = arguments->partial};
  const nq_checking checking = {.partial = arguments->partial,
                                .all = arguments->all,
                                .on_board = show_verdict,
                                .context = &seen};
  nq_check_report report = NQ_INIT(nq_check_report);
  nq_error error;
  const nq_status status = nq_check_stream(stream, &checking, &report, &error);
  close_input(stream);
  code = flush_output(); // the verdicts so far come before any complaint
  if (code || (status && status != NQ_NO_SOLUTION))
    return code ? code : report_reading(path, status, &error);
  if (report.skipped_lines)
    note("skipped %" PRIu64 " line%s without a board", report.skipped_lines,
         report.skipped_lines == 1 ? "" : "s");
  if (seen.drew_crosses)
    note("x and X mark blocked squares: if they are your queens, write Q");
  if (!seen.partial)
    print_summary(&report, arguments->all);
  return status ? EXIT_NO : EXIT_DONE;
}
