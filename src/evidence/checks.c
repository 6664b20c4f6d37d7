#include "evidence/checks.h"

#include "base/error.h"
#include "base/invariant.h"
#include "evidence/probes.h"
#include "evidence/totals.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// The probes take a few CPU seconds, which only a count from this size on makes negligible.
enum { ESTIMATE_FROM = 24, ESTIMATE_IF_ASKED_FROM = 4 };

// Ten standard errors, as a share of the total.
static const double USUAL_PRECISION = 0.025, FINEST_PRECISION = 1e-4;

// A figure may be this many standard errors off. The skew of an estimate grows with its relative
// error, so a class is checked only if that is small. docs/evidence.md derives from the two numbers
// how seldom a true total fails.
static const double TOLERANCE = 8, ROUGHEST_CLASS = 0.02;

typedef struct {
  const nq_result *result;
  const nq_options *options;
  LookUp *look_up;
  nq_checks *checks;
  nq_status status;
  nq_error *error;
} Exam;

static void give_verdict(Exam *exam, const char *name, const nq_error *detail, bool passed,
                         bool advisory) {
  INVARIANT(exam->checks->count < NQ_MAX_CHECKS);
  nq_verdict *verdict = &exam->checks->verdicts[exam->checks->count++];
  *verdict = (nq_verdict){.passed = passed, .advisory = advisory};
  snprintf(verdict->name, sizeof verdict->name, "%s", name);
  snprintf(verdict->detail, sizeof verdict->detail, "%s", detail->message);
  if (!passed && !advisory && !exam->status)
    exam->status = fail(exam->error, NQ_MISMATCH, "%s", detail->message);
}

static const char *digits_of(uint128 value, char digits[NQ_DIGITS]) {
  return nq_format(to_halves(value), digits);
}

// A value on its author's word alone may be the wrong one of the two.
static void check_published(Exam *exam, const char *name, nq_sequence sequence,
                            const nq_uint128 *values, int count) {
  nq_reference published;
  if (!exam->look_up(sequence, exam->result->n, &published))
    return;
  int at = 0; // the first difference, or the last value
  while (at + 1 < count && from_halves(values[at]) == from_halves(published.values[at]))
    at++;
  const bool same = from_halves(values[at]) == from_halves(published.values[at]);
  const char *self = published.self_published ? "self-" : "";
  char ours[NQ_DIGITS], theirs[NQ_DIGITS];
  nq_error detail;
  if (same)
    describe(&detail, "%s for n = %d is as %spublished (%s)", nq_sequence_name(sequence),
             exam->result->n, self, published.source);
  else
    describe(&detail, "%s for n = %d came out as %s, but the %spublished value is %s (%s)",
             nq_sequence_name(sequence), exam->result->n, nq_format(values[at], ours), self,
             nq_format(published.values[at], theirs), published.source);
  give_verdict(exam, name, &detail, same, published.self_published);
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
  nq_error detail = {"the row is its own mirror image"};
  if (left < right)
    describe(&detail, "the row for n = %d is not its own mirror image: columns %d and %d differ",
             exam->result->n, left + 1, right + 1);
  give_verdict(exam, "mirror", &detail, left >= right, false);
}

// By Burnside's lemma, since from n = 2 no solution is its own reflection.
static void check_divisibility(Exam *exam, uint128 all) {
  nq_reference half, quarter;
  if (exam->result->n < 2 || !exam->look_up(NQ_SEQUENCE_HALF_TURN, exam->result->n, &half) ||
      !exam->look_up(NQ_SEQUENCE_QUARTER_TURN, exam->result->n, &quarter))
    return;
  const uint128 p = from_halves(half.values[0]), r = from_halves(quarter.values[0]);
  const bool divides = (all + p + 2 * r) % 8 == 0;
  char digits[3][NQ_DIGITS];
  nq_error detail;
  describe(&detail,
           "Q + P + 2R is %sdivisible by 8, with Q = %s and the published P = %s and R = %s",
           divides ? "" : "not ", digits_of(all, digits[0]), digits_of(p, digits[1]),
           digits_of(r, digits[2]));
  give_verdict(exam, "mod8", &detail, divides, false);
}

static bool agrees_with(uint128 counted, Estimate estimate) {
  return fabs((double)counted - estimate.mean) <= TOLERANCE * estimate.error;
}

static double percent_allowed(Estimate estimate) {
  return 100 * TOLERANCE * estimate.error / estimate.mean;
}

static void check_estimate(Exam *exam, uint128 all, const Estimates *estimates) {
  const bool agrees = agrees_with(all, estimates->total);
  char digits[NQ_DIGITS];
  nq_error detail;
  describe(&detail,
           "Q = %s is %swithin %.2g%% of %.5g, the estimate from %" PRIu64 " random probes",
           digits_of(all, digits), agrees ? "" : "not ", percent_allowed(estimates->total),
           estimates->total.mean, estimates->probes);
  give_verdict(exam, "estimate", &detail, agrees, false);
}

static void check_classes(Exam *exam, const Estimates *estimates) {
  nq_error lists[2] = {{""}, {""}}; // of the classes that disagree, and of those that agree
  for (int heavy = 1; heavy <= exam->result->n; heavy++) {
    const Estimate estimate = estimates->classes[heavy];
    if (estimate.error >= ROUGHEST_CLASS * estimate.mean)
      continue;
    const uint128 subtotal = from_halves(exam->result->classes[heavy].subtotal);
    const bool agrees = agrees_with(subtotal, estimate);
    char *list = lists[agrees].message, digits[NQ_DIGITS];
    const size_t used = strlen(list);
    snprintf(list + used, sizeof lists->message - used,
             "%sclass %d = %s is %swithin %.2g%% of %.5g", used ? "; " : "", heavy,
             digits_of(subtotal, digits), agrees ? "" : "not ", percent_allowed(estimate),
             estimate.mean);
  }
  const bool passed = !*lists[false].message;
  give_verdict(exam, "classes", &lists[passed], passed, false);
}

// The usual probes are brief, so neither a time limit nor a cancel cuts them short.
static void check_by_probes(Exam *exam, uint128 all) {
  const nq_options brief = {.threads = exam->options->threads};
  const bool asked = exam->options->precision > 0;
  const double precision =
      asked ? fmin(exam->options->precision, USUAL_PRECISION) : USUAL_PRECISION;
  Estimates estimates;
  const nq_status status = probe_until(exam->result->n, precision, asked ? exam->options : &brief,
                                       &estimates, exam->status ? NULL : exam->error);
  if (status) {
    exam->status = exam->status ? exam->status : status;
    return;
  }
  check_estimate(exam, all, &estimates);
  if (exam->result->has_classes)
    check_classes(exam, &estimates);
}

nq_status check_total(const nq_result *result, const nq_options *options, LookUp *look_up,
                      nq_checks *checks, nq_error *error) {
  checks->count = 0;
  const bool asked = options->precision != 0;
  if (asked && !(options->precision >= FINEST_PRECISION && options->precision <= 1))
    return fail(error, NQ_INVALID, "bad precision %g: it must be from %g to 1", options->precision,
                FINEST_PRECISION);
  uint128 all = 0;
  // Of a constrained board nothing is published, and too few probes may reach a solution.
  const bool has_all = !result->constrained && total_within(result, NQ_SEQUENCE_ALL, &all);
  const bool by_probes = has_all && result->n <= NQ_MAX_N &&
                         result->n >= (asked ? ESTIMATE_IF_ASKED_FROM : ESTIMATE_FROM);
  if (asked && !by_probes)
    warn_caller(options, "no estimate applies to this total, whatever the precision");
  if (result->constrained)
    return NQ_OK;
  Exam exam = {result, options, look_up, checks, NQ_OK, error};
  check_published(&exam, "published", result->sequence, result->values, result->value_count);
  check_parts(&exam);
  if (!has_all)
    return exam.status;
  const nq_uint128 implied = to_halves(all);
  if (result->sequence == NQ_SEQUENCE_BY_FIRST_COLUMN) {
    check_mirror(&exam);
    check_published(&exam, "sum", NQ_SEQUENCE_ALL, &implied, 1);
  } else if (result->sequence == NQ_SEQUENCE_TREE_LEVELS) {
    check_published(&exam, "last_level", NQ_SEQUENCE_ALL, &implied, 1);
  }
  check_divisibility(&exam, all);
  if (by_probes)
    check_by_probes(&exam, all);
  return exam.status;
}
