// nqueens merge
#include "cli/commands/merge/advice.h"
#include "cli/commands/merge/report.h"
#include "cli/progress.h"
#include "cli/result.h"
#include "cli/safe_text.h"

static void note_audits(const Findings *findings) {
  char coverage[COVERAGE_TEXT];
  for (size_t i = 0; i < findings->audits.count; i++)
    note("counted twice, by the %s method: %s",
         nq_audit_method_name(findings->audits.items[i].method),
         describe_coverage(&findings->audits.items[i].coverage, coverage));
}

static json_t *work_json(const Findings *findings) {
  json_t *hosts = json_array(), *contributors = json_array(), *classes = json_array();
  for (size_t i = 0; i < findings->hosts.count; i++)
    hosts = appended(hosts, host_json(&findings->hosts.items[i]));
  for (size_t i = 0; i < findings->contributors.count; i++) {
    const nq_contributor *who = &findings->contributors.items[i];
    json_t *item =
        json_pack("{so so so so}", "host", json_text(who->host), "cpu", json_text(who->cpu),
                  "kernel", json_text(who->kernel), "version", json_text(who->version));
    contributors = appended(contributors, with_work(item, who->units, who->core_seconds));
  }
  for (size_t i = 0; i < findings->classes.count; i++) {
    const nq_class *kind = &findings->classes.items[i];
    json_t *item = json_pack("{si so}", "heavy_queens", kind->heavy_queens, "subtotal",
                             json_count(kind->subtotal));
    classes = appended(classes, with_work(item, kind->units, kind->core_seconds));
  }
  return json_pack("{sf so ss so so}", "core_seconds", findings->summary.core_seconds, "hosts",
                   hosts, "digest", findings->summary.digest, "contributors", contributors,
                   "classes", classes);
}

static json_t *merge_json(const Findings *findings, const nq_result *total, const Checks *checks) {
  if (!findings_have_question(findings))
    return json_pack("{sb si si sf}", "complete", false, "units", 0, "units_done", 0, "fraction",
                     0.0);
  json_t *object = extended(result_json(total), work_json(findings));
  if (!total->complete)
    object = extended(object, advice_json(findings));
  return with_checks(extended(object, audits_json(findings)), total, checks);
}

static ExitCode print_total(const Arguments *arguments, const Findings *findings,
                            const nq_result *total) {
  Checks checks;
  run_checks(arguments, total, &checks);
  ExitCode printed = EXIT_DONE;
  if (format_is(arguments, "json")) {
    printed = print_json(merge_json(findings, total, &checks));
  } else if (total->complete && format_is(arguments, "report")) {
    printed = print_report_page(arguments, findings, total, &checks);
  } else {
    print_values(stdout, total->values, total->value_count);
    printf("%s", total->complete ? "\n" : "");
    note_audits(findings);
  }
  return printed ? printed : note_checks(&checks, false);
}

static ExitCode merge_and_print(Arguments *arguments, const nq_evidence *evidence,
                                Findings *findings) {
  nq_error error;
  nq_status status =
      nq_merge(evidence, &arguments->options, &findings->result, &findings->summary, &error);
  const ExitCode code = report_status(status, &error);
  if (status && status != NQ_INCOMPLETE)
    return code;
  if (findings->short_of_memory)
    return complain(EXIT_SYSTEM, "out of memory");
  if (status)
    note_how_to_finish(findings, evidence->drop_host_count > 0);
  nq_result total = findings->result;
  if (!status && arguments->sequence_given) {
    status = nq_derive(&findings->result, &arguments->options, &total, &error);
    status_line(NULL);
    if (status)
      return report_status(status, &error);
  }
  const ExitCode printed = print_total(arguments, findings, &total);
  return printed ? printed : code;
}

ExitCode run_merge(Arguments *arguments) {
  follow_progress(arguments);
  Findings findings;
  nq_evidence evidence = gather_findings(arguments, &findings);
  if (format_is(arguments, "text"))
    evidence.on_class = NULL;
  const ExitCode code = merge_and_print(arguments, &evidence, &findings);
  findings_release(&findings);
  return code;
}
