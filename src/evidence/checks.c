#include "evidence/checks.h"

#include "base/error.h"
#include "engine/tree_probe.h"
#include "evidence/totals.h"

#include <math.h>

// The probes take a second or two, which only a count from this size on makes negligible.
enum { ESTIMATE_FROM = 24, PROBES = 1 << 22 };

// Standard errors. Five would give a false alarm in under one case in a million if the probes' mean
// were normal; two more cover its skew.
static const double ESTIMATE_TOLERANCE = 7;

typedef struct {
  const nq_result *result;
  const Examiner *examiner;
  nq_status status;
  nq_error *error;
} Exam;

static void give_verdict(Exam *exam, const nq_verdict *verdict) {
  if (exam->examiner->on_verdict)
    exam->examiner->on_verdict(verdict, exam->examiner->context);
  if (!verdict->passed && !verdict->advisory && !exam->status)
    exam->status = fail(exam->error, NQ_MISMATCH, "%s", verdict->detail);
}

static const char *digits_of(uint128 value, char digits[NQ_DIGITS]) {
  return nq_format(to_halves(value), digits);
}

static bool look_up(const Exam *exam, nq_sequence sequence, nq_reference *published) {
  *published = (nq_reference)NQ_INIT(nq_reference);
  return exam->examiner->look_up(sequence, exam->result->n, published);
}

// A value on its author's word alone may be the wrong one of the two.
static void check_published(Exam *exam, const char *name, nq_sequence sequence,
                            const nq_uint128 *values, int count) {
  nq_reference published;
  if (!look_up(exam, sequence, &published))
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
  give_verdict(exam, &(nq_verdict){name, detail.message, same, published.self_published});
}

static void check_parts(Exam *exam) {
  for (int i = 0; i < exam->result->part_count; i++) {
    const nq_part *part = &exam->result->parts[i];
    char name[32];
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
  give_verdict(exam, &(nq_verdict){"mirror", detail.message, left >= right, false});
}

// By Burnside's lemma, since from n = 2 no solution is its own reflection.
static void check_divisibility(Exam *exam, uint128 all) {
  nq_reference half, quarter;
  if (exam->result->n < 2 || !look_up(exam, NQ_SEQUENCE_HALF_TURN, &half) ||
      !look_up(exam, NQ_SEQUENCE_QUARTER_TURN, &quarter))
    return;
  const uint128 p = from_halves(half.values[0]), r = from_halves(quarter.values[0]);
  const bool divides = (all + p + 2 * r) % 8 == 0;
  char digits[3][NQ_DIGITS];
  nq_error detail;
  describe(&detail,
           "Q + P + 2R is %sdivisible by 8, with Q = %s and the published P = %s and R = %s",
           divides ? "" : "not ", digits_of(all, digits[0]), digits_of(p, digits[1]),
           digits_of(r, digits[2]));
  give_verdict(exam, &(nq_verdict){"mod8", detail.message, divides, false});
}

// The seed is fixed, so that a total gets the same verdict everywhere.
static void check_estimate(Exam *exam, uint128 all) {
  Constraints board;
  if (exam->result->n < ESTIMATE_FROM ||
      constraints_make(exam->result->n, NULL, &board, NULL) != NQ_OK)
    return;
  uint64_t random = 0;
  double sum = 0, squares = 0;
  for (int i = 0; i < PROBES; i++) {
    const double paths = probe_tree(&board, &random);
    sum += paths;
    squares += paths * paths;
  }
  const double mean = sum / PROBES;
  const double margin = ESTIMATE_TOLERANCE * sqrt((squares / PROBES - mean * mean) / PROBES);
  const bool agrees = fabs((double)all - mean) <= margin;
  char digits[NQ_DIGITS];
  nq_error detail;
  describe(&detail, "Q = %s is %swithin %.1f%% of %.4g, the estimate from %d random probes",
           digits_of(all, digits), agrees ? "" : "not ", 100 * margin / mean, mean, PROBES);
  give_verdict(exam, &(nq_verdict){"estimate", detail.message, agrees, false});
}

nq_status check_total(const nq_result *result, const Examiner *examiner, nq_error *error) {
  if (result->constrained) // nothing is published, and too few probes may reach a solution
    return NQ_OK;
  Exam exam = {result, examiner, NQ_OK, error};
  check_published(&exam, "published", result->sequence, result->values, result->value_count);
  check_parts(&exam);
  uint128 all = 0;
  if (!total_within(result, NQ_SEQUENCE_ALL, &all))
    return exam.status;
  const nq_uint128 implied = to_halves(all);
  if (result->sequence == NQ_SEQUENCE_BY_FIRST_COLUMN) {
    check_mirror(&exam);
    check_published(&exam, "sum", NQ_SEQUENCE_ALL, &implied, 1);
  } else if (result->sequence == NQ_SEQUENCE_TREE_LEVELS) {
    check_published(&exam, "last_level", NQ_SEQUENCE_ALL, &implied, 1);
  }
  check_divisibility(&exam, all);
  check_estimate(&exam, all);
  return exam.status;
}
