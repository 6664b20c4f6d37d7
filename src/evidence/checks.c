// The checks of a finished total.
#include "evidence/evidence.h"

#include "base/error.h"
#include "run/plan.h"

#include <stdarg.h>

// The probes take a few CPU seconds, which on an empty board only a count from this size on makes
// negligible. A constrained one gets a fiftieth of its guessed time, up to about twenty seconds.
enum { ESTIMATE_FROM = 24, PROBES_A_SECOND = 20, MOST_USUAL_PROBES = 1 << 14 };

// Ten standard errors, as a share of the total.
static const double USUAL_PRECISION = 0.025, FINEST_PRECISION = 1e-4;

typedef struct {
  const nq_result *result;
  const nq_options *options;
  LookUp *look_up;
  nq_checks *checks;
  nq_status status;
  nq_error *error;
} Exam;

// A check that is `advisory` cannot fail the total.
__attribute__((format(printf, 5, 6))) static void
give_verdict(Exam *exam, const char *name, bool passed, bool advisory, const char *detail, ...) {
  INVARIANT(exam->checks->count < NQ_MAX_CHECKS);
  nq_verdict *verdict = &exam->checks->verdicts[exam->checks->count++];
  *verdict = (nq_verdict){.passed = passed, .advisory = advisory};
  snprintf(verdict->name, sizeof verdict->name, "%s", name);
  va_list arguments;
  va_start(arguments, detail);
  vsnprintf(verdict->detail, sizeof verdict->detail, detail, arguments);
  va_end(arguments);
  if (!passed && !advisory && !exam->status)
    exam->status = fail(exam->error, NQ_MISMATCH, "%s", verdict->detail);
}

// A value on its author's word alone may be the wrong one of the two.
static void check_published(Exam *exam, const char *name, nq_sequence sequence,
                            const nq_uint128 *values, int count) {
  nq_reference published;
  if (!exam->look_up(sequence, exam->result->n, &published))
    return;
  const int at = first_difference(values, published.values, count);
  const char *self = published.self_published ? "self-" : "";
  if (at == count)
    give_verdict(exam, name, true, published.self_published, "%s for n = %d is as %spublished (%s)",
                 nq_sequence_name(sequence), exam->result->n, self, published.source);
  else
    give_verdict(exam, name, false, published.self_published,
                 "%s for n = %d came out as %s, but the %spublished value is %s (%s)",
                 nq_sequence_name(sequence), exam->result->n, DECIMAL(values[at]), self,
                 DECIMAL(published.values[at]), published.source);
}

static void check_parts(Exam *exam) {
  for (int i = 0; i < exam->result->part_count; i++) {
    const nq_part *part = &exam->result->parts[i];
    char name[16];
    snprintf(name, sizeof name, "published_%c", part->letter);
    check_published(exam, name, part->sequence, &part->total, 1);
  }
}

static void check_mirror(Exam *exam) {
  const nq_uint128 *row = exam->result->values;
  int left = 0, right = exam->result->value_count - 1;
  while (left < right && from_halves(row[left]) == from_halves(row[right]))
    left++, right--;
  if (left < right)
    give_verdict(exam, "mirror", false, false,
                 "the row for n = %d is not its own mirror image: columns %d and %d differ",
                 exam->result->n, left + 1, right + 1);
  else
    give_verdict(exam, "mirror", true, false, "the row is its own mirror image");
}

// By Burnside's lemma, since from n = 2 no solution is its own reflection.
static void check_divisibility(Exam *exam, uint128 all) {
  nq_reference half, quarter;
  if (exam->result->n < 2 || !exam->look_up(NQ_SEQUENCE_HALF_TURN, exam->result->n, &half) ||
      !exam->look_up(NQ_SEQUENCE_QUARTER_TURN, exam->result->n, &quarter))
    return;
  const uint128 p = from_halves(half.values[0]), r = from_halves(quarter.values[0]);
  const bool divides = (all + p + 2 * r) % 8 == 0;
  give_verdict(exam, "mod8", divides, false,
               "Q + P + 2R is %sdivisible by 8, with Q = %s and the published P = %s and R = %s",
               divides ? "" : "not ", DECIMAL(to_halves(all)), DECIMAL(half.values[0]),
               DECIMAL(quarter.values[0]));
}

// Constraints only take solutions away.
static void check_bound(Exam *exam, uint128 total) {
  nq_reference all;
  if (!exam->look_up(NQ_SEQUENCE_ALL, exam->result->n, &all))
    return;
  const bool within = total <= from_halves(all.values[0]);
  give_verdict(exam, "bound", within, all.self_published, "the total %s is %s the empty board's %s",
               DECIMAL(to_halves(total)), within ? "at most" : "more than", DECIMAL(all.values[0]));
}

// Returns whether they agree.
static bool compare(const char *name, uint128 counted, const Probes *probes, const Moments *figure,
                    nq_error *words) {
  const double mean = mean_of(figure), tolerance = tolerance_of(probes, figure);
  const bool agrees = fabs((double)counted - mean) <= tolerance * mean;
  describe(words, "%s = %s is %swithin %.2g%% of %.5g", name, DECIMAL(to_halves(counted)),
           agrees ? "" : "not ", 100 * tolerance, mean);
  return agrees;
}

static void check_estimate(Exam *exam, const char *name, uint128 total, const Probes *probes) {
  nq_error words;
  const bool agrees = compare(name, total, probes, &probes->total, &words);
  give_verdict(exam, "estimate", agrees, false, "%s, the estimate from %.0f random probes",
               words.message, probes->total.count);
}

static void check_classes(Exam *exam, const Probes *probes) {
  nq_error lists[2] = {{""}, {""}}; // of the classes that disagree, and of those that agree
  for (int heavy = 1; heavy <= exam->result->n; heavy++) {
    const Moments *figure = &probes->classes[heavy];
    if (figure->sum == 0 || !can_judge(probes, figure))
      continue;
    char name[24];
    snprintf(name, sizeof name, "class %d", heavy);
    nq_error words;
    const uint128 subtotal = from_halves(exam->result->classes[heavy].subtotal);
    char *list = lists[compare(name, subtotal, probes, figure, &words)].message;
    add_text(list, sizeof lists->message, "%s%s", *list ? "; " : "", words.message);
  }
  const bool passed = !*lists[false].message;
  if (*lists[passed].message)
    give_verdict(exam, "classes", passed, false, "%s", lists[passed].message);
}

// The usual probes are brief, so neither a time limit nor a cancel cuts them short.
static nq_status probe_as_usual(const Question *question, int threads, Probes *probes,
                                nq_error *error) {
  const Constraints board = question_task(question, 0).board;
  double seconds = board.n >= ESTIMATE_FROM ? INFINITY : 0;
  const nq_status status = board.restricted ? guess_seconds(question, &seconds, error) : NQ_OK;
  const double most = fmin(floor(PROBES_A_SECOND * seconds), MOST_USUAL_PROBES);
  return status ? status
                : probe_until(&board, USUAL_PRECISION, most, &(nq_options){.threads = threads},
                              probes, error);
}

static nq_status check_by_probes(Exam *exam, const Question *question, uint128 total,
                                 nq_error *error) {
  const Constraints board = question_task(question, 0).board;
  const double asked = exam->options->precision;
  Probes probes;
  const nq_status status = asked > 0
                               ? probe_until(&board, fmin(asked, USUAL_PRECISION), INFINITY,
                                             exam->options, &probes, error)
                               : probe_as_usual(question, exam->options->threads, &probes, error);
  if (status)
    return status;
  if (!can_judge(&probes, &probes.total))
    return asked > 0 ? fail(error, NQ_INCOMPLETE,
                            "too few probes reach a solution to give that precision")
                     : NQ_OK;
  check_estimate(exam, board.restricted ? "the total" : "Q", total, &probes);
  if (exam->result->has_classes)
    check_classes(exam, &probes);
  return NQ_OK;
}

// For a result that has all the solutions of an empty board within it.
static void check_all(Exam *exam, uint128 all) {
  const nq_uint128 implied = to_halves(all);
  if (exam->result->sequence == NQ_SEQUENCE_BY_FIRST_COLUMN) {
    check_mirror(exam);
    check_published(exam, "sum", NQ_SEQUENCE_ALL, &implied, 1);
  } else if (exam->result->sequence == NQ_SEQUENCE_TREE_LEVELS) {
    check_published(exam, "last_level", NQ_SEQUENCE_ALL, &implied, 1);
  }
  check_divisibility(exam, all);
}

// A verdict against the total goes into the exam. What is returned kept a check from being made.
static nq_status check_solutions(Exam *exam, nq_error *error) {
  const nq_result *result = exam->result;
  Question question = {.sequence = result->sequence, .engine = result->engine};
  const nq_status status = constraints_make_wide(result->n, &result->board, &question.board, error);
  if (status)
    return status;
  uint128 total = from_halves(result->values[0]);
  if (question_task(&question, 0).board.restricted) {
    check_bound(exam, total);
  } else if (result->n <= NQ_MAX_N && total_within(result, NQ_SEQUENCE_ALL, &total)) {
    check_all(exam, total);
  } else {
    return exam->options->precision > 0
               ? fail(error, NQ_INCOMPLETE, "no probes apply to %s, whatever the precision",
                      nq_sequence_name(result->sequence))
               : NQ_OK;
  }
  return check_by_probes(exam, &question, total, error);
}

nq_status check_total(const nq_result *result, const nq_options *options, LookUp *look_up,
                      nq_checks *checks, nq_error *error) {
  checks->count = 0;
  if (options->precision != 0 &&
      !(options->precision >= FINEST_PRECISION && options->precision <= 1))
    return fail(error, NQ_INVALID, "bad precision %g: it must be from %g to 1", options->precision,
                FINEST_PRECISION);
  Exam exam = {result, options, look_up, checks, NQ_OK, error};
  if (!result->constrained)
    check_published(&exam, "published", result->sequence, result->values, result->value_count);
  check_parts(&exam);
  nq_error cause;
  const nq_status status = check_solutions(&exam, &cause);
  return status && !exam.status ? fail(error, status, "%s", cause.message) : exam.status;
}
