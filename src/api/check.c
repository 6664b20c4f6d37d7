// Verdicts on boards: on one, and on all that a stream holds.
#include "base/bits.h"
#include "base/counts.h"
#include "base/error.h"
#include "board/board.h"
#include "text/readers.h"

#include <string.h>

enum { QUICK_TO_LIST = 20 }; // up to this n, the first solutions come at once

nq_status nq_check(const nq_position *position, int partial, nq_error *error) {
  if (!position)
    return fail(error, NQ_INVALID, "the position must not be NULL");
  return check_position(position, partial != 0, error);
}

typedef struct {
  nq_checking checking;
  nq_check_report report;
  SolutionSet seen;
  nq_status failure; // that stopped the checking
  nq_error *error;
} Checker;

static nq_status check_new(Checker *checker, const nq_position *position, nq_error *fault) {
  if (position->n != checker->seen.n)
    return fail(fault, NQ_NO_SOLUTION, "it has %d rows, but the first board has %d", position->n,
                checker->seen.n);
  uint64_t line = 0;
  const nq_status status =
      solution_set_add(&checker->seen, position->queens, position->line, &line, fault);
  if (status || !line)
    return status;
  checker->report.repeated++;
  return fail(fault, NQ_MISMATCH, "it repeats the solution on line %" PRIu64, line);
}

static int check_next(const nq_position *position, void *context) {
  Checker *checker = context;
  const nq_checking *checking = &checker->checking;
  if (checker->report.boards++ == 0)
    checker->report.n = checker->seen.n = position->n;
  nq_error fault;
  nq_status status = check_position(position, checking->partial, &fault);
  if (!status && checking->all)
    status = check_new(checker, position, &fault);
  checker->report.invalid += status == NQ_NO_SOLUTION;
  if (status == NQ_NO_MEMORY)
    checker->failure = out_of_memory(checker->error);
  else if (checking->on_board &&
           checking->on_board(position, status ? fault.message : NULL, checking->context))
    checker->failure = fail(checker->error, NQ_CANCELLED, "cancelled");
  return checker->failure != NQ_OK;
}

// A solution that the set takes as new was missing.
static int name_if_missing(const int *columns, int n, void *context) {
  Checker *checker = context;
  nq_check_report *report = &checker->report;
  nq_square queens[QUICK_TO_LIST];
  for (int row = 0; row < n; row++)
    queens[row] = (nq_square){row + 1, columns[row]};
  uint64_t line = 0;
  checker->failure = solution_set_add(&checker->seen, queens, 1, &line, checker->error);
  if (!checker->failure && !line)
    memcpy(report->named[report->named_count++], columns, (size_t)n * sizeof *columns);
  return checker->failure || report->named_count == COUNT_OF(report->named);
}

static nq_status conclude(Checker *checker) {
  nq_check_report *report = &checker->report;
  nq_reference total = NQ_INIT(nq_reference);
  if (checker->checking.all) {
    const bool known = nq_published(NQ_SEQUENCE_ALL, report->n, &total);
    report->missing = to_halves(known ? from_halves(total.values[0]) - checker->seen.count : 0);
    report->incomplete = !known || from_halves(report->missing) > 0;
  }
  if (report->incomplete && report->n <= QUICK_TO_LIST) {
    const nq_status status =
        nq_list(&(nq_options){.n = report->n}, name_if_missing, checker, checker->error);
    if (status || checker->failure)
      return status ? status : checker->failure;
  }
  if (report->invalid || report->repeated)
    return fail(checker->error, NQ_NO_SOLUTION, "%" PRIu64 " of %" PRIu64 " boards are at fault",
                report->invalid + report->repeated, report->boards);
  return report->incomplete ? fail(checker->error, NQ_NO_SOLUTION, "solutions are missing") : NQ_OK;
}

nq_status nq_check_stream(FILE *stream, const nq_checking *checking, nq_check_report *report,
                          nq_error *error) {
  if (!stream || !checking || !report)
    return refuse_null("the stream, the checking and the report", error);
  if (checking->all && checking->partial)
    return fail(error, NQ_INVALID, "a list of all solutions cannot have partial boards");
  Checker checker = {.checking = *checking, .error = error};
  Reading reading = {
      .largest_n = MOST_LISTED_SQUARES, .on_position = check_next, .context = &checker};
  nq_status status = read_boards(stream, &reading, error);
  if (!status)
    status = checker.failure ? checker.failure : conclude(&checker);
  checker.report.skipped_lines = reading.skipped_lines;
  *report = checker.report;
  solution_set_release(&checker.seen);
  return status;
}
