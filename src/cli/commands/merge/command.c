// nqueens merge
#include "cli/result.h"
#include "cli/values.h"

static json_t *work_json(const nq_summary *summary) {
  json_t *hosts = json_array(), *contributors = json_array();
  for (size_t i = 0; i < summary->host_count; i++)
    append(hosts, host_json(&summary->hosts[i]));
  for (size_t i = 0; i < summary->contributor_count; i++) {
    const nq_contributor *who = &summary->contributors[i];
    json_t *kind = OBJECT(FIELD(who, cpu), FIELD(who, kernel), FIELD(who, version));
    append(contributors, extended(host_json(who), kind));
  }
  return OBJECT(FIELD(summary, core_seconds), {"hosts", hosts}, FIELD(summary, digest),
                {"contributors", contributors});
}

static json_t *merge_json(const nq_result *total, const nq_summary *summary) {
  if (!has_question(total))
    return OBJECT({"complete", json_boolean(false)}, {"units", json_integer(0)},
                  {"units_done", json_integer(0)}, {"fraction", json_figure(0.0)});
  json_t *object = extended(extended(result_json(total), work_json(summary)), audits_json(summary));
  return total->complete ? object : extended(object, advice_json(summary));
}

static ExitCode print_total(const nq_result *total, const nq_summary *summary) {
  print_values(stdout, total->values, total->value_count);
  printf("%s", total->complete ? "\n" : "");
  for (size_t i = 0; i < summary->audit_count; i++)
    note("counted twice, by the %s method: %s", nq_audit_method_name(summary->audits[i].method),
         describe_coverage(&summary->audits[i].coverage).text);
  return EXIT_DONE;
}

static ExitCode merge_and_print(const Arguments *arguments, nq_summary *summary) {
  const nq_evidence evidence = evidence_of(arguments);
  nq_options merging = arguments->options;
  if (arguments->sequence_given) // the long probes are for the total that is printed
    merging.precision = 0;
  nq_result counted;
  nq_error error;
  nq_status status = nq_merge(&evidence, &merging, &counted, summary, &error);
  nq_result total = counted;
  if (counted.complete && arguments->sequence_given)
    status = nq_derive(&counted, &arguments->options, &total, &error);
  status_line(NULL);
  const bool lacks_units = status == NQ_INCOMPLETE && !counted.complete;
  if (!total.complete) {
    const ExitCode code = report_status(status, &error);
    if (!lacks_units)
      return code;
    note_how_to_finish(&counted, summary, evidence.drop_host_count > 0);
  }
  const ExitCode printed =
      format_is(arguments, "json") ? print_json(merge_json(&total, summary))
      : format_is(arguments, "report") && total.complete
          ? print_report_page(arguments, &counted, &total, summary, status == NQ_MISMATCH)
          : print_total(&total, summary);
  if (printed)
    return printed;
  return lacks_units ? EXIT_INCOMPLETE : note_checks(&total.checks, status, &error, false);
}

ExitCode run_merge(Arguments *arguments) {
  follow_progress(arguments, AS_USUAL);
  nq_summary summary;
  const ExitCode code = merge_and_print(arguments, &summary);
  nq_release_summary(&summary);
  return code;
}
