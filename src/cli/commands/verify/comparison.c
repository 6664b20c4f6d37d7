#include "cli/commands/verify/verify.h"

#include "cli/result.h"

static const char *const verdict_names[VERDICTS] = {"ok", "mismatch", "disputed", "unchecked"};

ValueVerdict compare_values(const nq_result *result, const nq_reference *expected,
                            const char *file) {
  const int i = first_difference(result->values, expected->values, expected->value_count);
  if (i == expected->value_count)
    return VERDICT_OK;
  note("%s: %s for n = %d %s%s as %s, but %s has %s%s",
       expected->self_published ? "warning" : "MISMATCH", nq_sequence_name(result->sequence),
       result->n, file ? "stands in " : "came out", file ? file : "", DECIMAL(result->values[i]),
       expected->source, DECIMAL(expected->values[i]),
       expected->self_published ? ", which is self-published" : "");
  return expected->self_published ? VERDICT_DISPUTED : VERDICT_MISMATCH;
}

static void print_text(const Comparison *comparison, bool first) {
  const nq_result *result = &comparison->result;
  const nq_reference *expected = &comparison->expected;
  if (first)
    printf("sequence   n  engine        kernel    seconds  status     value\n");
  printf("%-8s  %2d  ", nq_sequence_name(result->sequence), result->n);
  if (!result->complete) {
    printf("%-12s  %-6s  %9s  %-9s  -\n", "-", "-", "-", verdict_names[comparison->verdict]);
    return;
  }
  printf("%-12s  %-6s  %9.3f  %-9s  ", nq_engine_name(result->engine),
         nq_kernel_name(result->kernel), result->seconds, verdict_names[comparison->verdict]);
  print_values(stdout, result->values, result->value_count);
  if (comparison->verdict != VERDICT_OK) {
    printf(", expected ");
    print_values(stdout, expected->values, expected->value_count);
  }
  puts(expected->self_published ? " (self-published)" : "");
}

static void print_csv(const Comparison *comparison, bool first) {
  const nq_result *result = &comparison->result;
  if (first)
    printf("sequence,n,status,count,expected,engine,kernel,threads,seconds\n");
  printf("%s,%d,%s,", nq_sequence_name(result->sequence), result->n,
         verdict_names[comparison->verdict]);
  print_values(stdout, result->values, result->value_count);
  putchar(',');
  print_values(stdout, comparison->expected.values, comparison->expected.value_count);
  if (result->complete)
    printf(",%s,%s,%d,%.6f\n", nq_engine_name(result->engine), nq_kernel_name(result->kernel),
           result->threads, result->seconds);
  else
    printf(",,,,\n");
}

static json_t *comparison_json(const Comparison *comparison) {
  const nq_result *result = &comparison->result;
  const nq_reference *expected = &comparison->expected;
  json_t *object =
      OBJECT(NAME(result, sequence), FIELD(result, n),
             {"status", json_string(verdict_names[comparison->verdict])}, FLAG(result, complete));
  if (result->complete)
    extended(object, count_json(result));
  if (comparison->verdict != VERDICT_UNCHECKED) {
    json_t *values = values_json(result->sequence, expected->values, expected->value_count);
    extended(object, OBJECT({"expected", values}, FLAG(expected, self_published)));
  }
  return object;
}

ExitCode print_comparison(const Arguments *arguments, const Comparison *comparison, bool first) {
  if (format_is(arguments, "json"))
    return print_json(comparison_json(comparison));
  if (format_is(arguments, "csv"))
    print_csv(comparison, first);
  else if (format_is(arguments, "bfile"))
    print_bfile_lines(&comparison->result);
  else
    print_text(comparison, first);
  return flush_output();
}
