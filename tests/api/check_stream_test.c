#include "nqueens.h"

#include <criterion/criterion.h>
#include <string.h>

static nq_status check_text(const char *text, nq_checking checking, nq_check_report *report) {
  FILE *stream = fmemopen((void *)text, strlen(text), "r");
  cr_assert_not_null(stream);
  *report = (nq_check_report)NQ_INIT(nq_check_report);
  const nq_status status = nq_check_stream(stream, &checking, report, NULL);
  fclose(stream);
  return status;
}

static int stop_at_a_fault(const nq_position *position, const char *fault, void *line) {
  *(uint64_t *)line = position->line;
  return fault != NULL;
}

Test(check_stream, reports_what_it_read) {
  nq_check_report report;
  const char text[] = "Five queens\n13524\n13524\n13542\n14253\nThe end\n";
  cr_expect_eq(check_text(text, (nq_checking){.all = 1}, &report), NQ_NO_SOLUTION);
  cr_expect(report.n == 5 && report.boards == 4 && report.skipped_lines == 2);
  cr_expect(report.invalid == 1 && report.repeated == 1);
  cr_expect(report.incomplete && report.missing.low == 8);
  cr_expect_eq(check_text("2413\n2413\n", (nq_checking){0}, &report), NQ_OK);
  cr_expect_eq(check_text("2413\n2513\n", (nq_checking){0}, &report), NQ_INVALID);
  cr_expect_eq(report.boards, 0, "no notation explains it, so no board is judged");

  uint64_t line = 0;
  const nq_checking stopping = {.on_board = stop_at_a_fault, .context = &line};
  cr_expect_eq(check_text(text, stopping, &report), NQ_CANCELLED);
  cr_expect(line == 4 && report.boards == 3);
}

Test(check_stream, refuses_bad_arguments) {
  nq_check_report report;
  cr_expect_eq(check_text("Q", (nq_checking){.all = 1, .partial = 1}, &report), NQ_INVALID);
  cr_expect_eq(nq_check_stream(NULL, NULL, &report, NULL), NQ_INVALID);
  cr_expect_eq(nq_check_stream(stdin, NULL, &report, NULL), NQ_INVALID);
  cr_expect_eq(nq_read_terms(stdin, NULL, NULL), NQ_INVALID);
  cr_expect_eq(nq_read_board(stdin, NULL, NULL, NULL), NQ_INVALID);
}
