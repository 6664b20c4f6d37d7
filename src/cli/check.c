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
  uint64_t boards, invalid;
  ExitCode failure; // that stopped the checking
} Tally;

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

static void name_board(const Tally *tally, const nq_position *position) {
  printf("%sboard %" PRIu64 " (line %" PRIu64 "): ",
         tally->partial && tally->boards > 1 ? "\n" : "", tally->boards, position->line);
}

static void show_partial(const Tally *tally, const nq_position *position) {
  name_board(tally, position);
  printf("valid%s, with %zu of %d queens\n",
         position->queen_count < (size_t)position->n ? " so far" : "", position->queen_count,
         position->n);
  if (position->n <= LARGEST_GRID)
    draw_safe_squares(position);
  else
    note("board %" PRIu64 " is not drawn: drawings go up to %d rows", tally->boards, LARGEST_GRID);
}

static int check_one(const nq_position *position, void *context) {
  Tally *tally = context;
  tally->boards++;
  nq_error error;
  const nq_status status = nq_check(position, tally->partial, &error);
  if (status == NQ_NO_SOLUTION) {
    tally->invalid++;
    name_board(tally, position);
    printf("%s\n", error.message);
  } else if (status) {
    tally->failure = report_status(status, &error);
  } else if (tally->partial) {
    show_partial(tally, position);
  }
  return tally->failure || ferror(stdout);
}

static void print_summary(const Tally *tally) {
  const char *plural = tally->boards == 1 ? "" : "s";
  if (tally->invalid)
    printf("invalid: %" PRIu64 " of %" PRIu64 " board%s\n", tally->invalid, tally->boards, plural);
  else
    printf("valid: %" PRIu64 " board%s\n", tally->boards, plural);
}

ExitCode run_check(Arguments *arguments) {
  const Words *operands = &arguments->operands;
  if (operands->count > 1)
    return complain(EXIT_USAGE, "unexpected argument '%s': give one file", operands->items[1]);
  const char *path = operands->count ? operands->items[0] : "-";
  FILE *stream = NULL;
  ExitCode code = open_input(path, &stream);
  if (code)
    return code;
  const char *source = stream == stdin ? "standard input" : path;
  if (isatty(fileno(stream)))
    note("type or paste a board, then press Ctrl-D");
  Tally tally = {.partial = arguments->partial};
  nq_error error;
  const nq_status status = nq_read_positions(stream, check_one, &tally, &error);
  close_input(stream);
  code = flush_output(); // the verdicts so far come before any complaint
  if (code || tally.failure)
    return code ? code : tally.failure;
  if (status)
    return complain(status == NQ_INVALID ? EXIT_USAGE : EXIT_SYSTEM, "%s: %s", source,
                    error.message);
  if (!tally.partial)
    print_summary(&tally);
  return tally.invalid ? EXIT_NO : EXIT_DONE;
}
