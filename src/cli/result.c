#include "cli/result.h"

#include <string.h>

// Whether the sequence has a row of values for each n.
static bool has_rows(nq_sequence sequence) {
  return sequence == NQ_SEQUENCE_BY_FIRST_COLUMN || sequence == NQ_SEQUENCE_TREE_LEVELS;
}

json_t *values_json(nq_sequence sequence, const nq_uint128 *values, int count) {
  if (!has_rows(sequence))
    return json_count(values[0]);
  json_t *row = json_array();
  for (int i = 0; i < count; i++)
    append(row, json_count(values[i]));
  return row;
}

static json_t *parts_json(const nq_result *result) {
  json_t *parts = json_object();
  for (const nq_part *part = result->parts; part < result->parts + result->part_count; part++)
    extended(parts, json_pack("{so}", (char[]){part->letter, '\0'}, json_count(part->total)));
  return parts;
}

json_t *with_work(json_t *object, uint64_t units, double core_seconds) {
  return extended(object,
                  json_pack("{sI sf}", "units", (json_int_t)units, "core_seconds", core_seconds));
}

static json_t *classes_json(const nq_result *result) {
  json_t *classes = json_array();
  for (int queens = 0; queens <= NQ_MAX_N; queens++) {
    const nq_class *kind = &result->classes[queens];
    if (kind->units > 0)
      append(classes,
             with_work(OBJECT({"heavy_queens", json_integer(queens)}, FIELD(kind, subtotal)),
                       kind->units, kind->core_seconds));
  }
  return classes;
}

static json_t *checks_json(const nq_checks *checks) {
  json_t *list = json_array();
  for (const nq_verdict *check = checks->verdicts; check < checks->verdicts + checks->count;
       check++) {
    json_t *item = OBJECT(FIELD(check, name), FLAG(check, passed), FIELD(check, detail));
    append(list, check->advisory ? extended(item, json_pack("{sb}", "advisory", true)) : item);
  }
  return list;
}

json_t *result_json(const nq_result *result) {
  json_t *object = OBJECT(
      FIELD(result, n), NAME(result, sequence),
      {result->complete ? "count" : "subtotal",
       result->complete ? values_json(result->sequence, result->values, result->value_count)
                        : json_count(result->subtotal)},
      FLAG(result, complete), NAME(result, engine), FIELD(result, units), FIELD(result, units_done),
      FIELD(result, fraction), FIELD(result, unit_version), FLAG(result, constrained));
  if (result->part_count)
    extended(object, json_pack("{so}", "parts", parts_json(result)));
  if (result->complete)
    extended(object, json_pack("{so}", "checks", checks_json(&result->checks)));
  return extended(object, json_pack("{so}", "classes", classes_json(result)));
}

ExitCode note_checks(const nq_checks *checks, nq_status status, const nq_error *error,
                     bool wanted) {
  char passed[NQ_MAX_CHECKS * SHORT_TEXT] = "";
  for (const nq_verdict *check = checks->verdicts; check < checks->verdicts + checks->count;
       check++) {
    if (check->passed)
      add_text(passed, sizeof passed, "%s%s", *passed ? ", " : "", check->name);
    else if (check->advisory)
      note("warning: %s. One of the two is wrong", check->detail);
    else
      note("WRONG COUNT: %s", check->detail);
    wanted |= strcmp(check->name, "estimate") == 0;
  }
  if (status == NQ_MISMATCH)
    return complain(EXIT_NO, "suspect the hardware, the build or the files: run nqueens verify, "
                             "and audit any checkpoint");
  if (wanted && *passed)
    note("checks passed: %s", passed);
  if (status == NQ_INCOMPLETE || status == NQ_CANCELLED)
    return complain(EXIT_INCOMPLETE, "the probes stopped short of that precision: %s",
                    error->message);
  return report_status(status, error);
}

json_t *count_json(const nq_result *result) {
  return extended(result_json(result),
                  OBJECT(NAME(result, kernel), FIELD(result, threads), FIELD(result, seconds)));
}

void print_values(FILE *stream, const nq_uint128 *values, int count) {
  for (int i = 0; i < count; i++)
    fprintf(stream, "%s%s", i ? " " : "", DECIMAL(values[i]));
}

int first_bfile_index(nq_sequence sequence, int n) {
  const int offset = nq_sequence_offset(sequence), rows_before = n - offset;
  return has_rows(sequence) ? offset + rows_before * (rows_before + 1) / 2 : n;
}

void print_bfile_lines(const nq_result *result) {
  for (int i = 0; i < result->value_count; i++)
    printf("%d %s\n", first_bfile_index(result->sequence, result->n) + i,
           DECIMAL(result->values[i]));
}

void print_timing(const nq_result *result) {
  note("n = %d: engine %s, kernel %s, %d thread%s, %.3f seconds", result->n,
       nq_engine_name(result->engine), nq_kernel_name(result->kernel), result->threads,
       result->threads == 1 ? "" : "s", result->seconds);
}
