// The functions that run the pipeline or read its checkpoints. Each total is checked here, where
// the published values are in reach.
#include "jobs/jobs.h"
#include "base/error.h"
#include "evidence/evidence.h"

#include <stdlib.h>

static const nq_options DEFAULTS;

const char *nq_version(void) {
  return NQ_VERSION;
}

static nq_status check_finished(const nq_result *result, nq_error *error) {
  const bool sound = result && result->complete && nq_sequence_name(result->sequence) &&
                     result->value_count >= 1 && result->value_count <= NQ_MAX_VALUES &&
                     result->part_count >= 0 && result->part_count <= NQ_MAX_PARTS;
  return sound ? NQ_OK : fail(error, NQ_INVALID, "the result is not that of a finished count");
}

nq_status nq_check_total(const nq_result *result, const nq_options *options, nq_checks *checks,
                         nq_error *error) {
  nq_checks unwanted;
  const nq_status status = check_finished(result, error);
  return status ? status
                : check_total(result, options ? options : &DEFAULTS, nq_published,
                              checks ? checks : &unwanted, error);
}

static nq_status checked(nq_status status, nq_result *result, const nq_options *options,
                         nq_error *error) {
  return status || !result->complete ? status
                                     : nq_check_total(result, options, &result->checks, error);
}

nq_status nq_count(const nq_options *options, nq_result *result, nq_error *error) {
  if (!options || !result)
    return refuse_null("the options and the result", error);
  const nq_status status = count_with(NULL, options, result, error);
  return options->copies > 1 ? status : checked(status, result, options, error);
}

nq_status nq_derive(const nq_result *from, const nq_options *options, nq_result *result,
                    nq_error *error) {
  if (!options || !result)
    return refuse_null("the options and the result", error);
  const nq_status status = check_finished(from, error);
  return status ? status : checked(derive(*from, options, result, error), result, options, error);
}

nq_status nq_estimate(const nq_options *options, nq_forecast *forecast, nq_error *error) {
  if (!options || !forecast)
    return refuse_null("the options and the forecast", error);
  *forecast = (nq_forecast){0};
  return estimate(options, forecast, error);
}

static nq_status add_up(Purpose purpose, const nq_evidence *evidence, const nq_options *options,
                        nq_result *result, nq_summary *summary, nq_error *error) {
  nq_summary found = {0};
  nq_status status = evidence && result ? NQ_OK : refuse_null("the evidence and the result", error);
  if (!status)
    status = merge_files(purpose, evidence, options ? options : &DEFAULTS, result, &found, error);
  if (summary)
    *summary = found;
  else
    nq_release_summary(&found);
  return checked(status, result, options, error);
}

nq_status nq_merge(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                   nq_summary *summary, nq_error *error) {
  return add_up(FOR_A_TOTAL, evidence, options, result, summary, error);
}

nq_status nq_survey(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                    nq_summary *summary, nq_error *error) {
  return add_up(FOR_A_LOOK, evidence, options, result, summary, error);
}

void nq_release_summary(nq_summary *summary) {
  if (!summary)
    return;
  free(summary->contributors);
  free(summary->hosts);
  free(summary->by_shard);
  free(summary->audits);
  free(summary->running_files);
  *summary = (nq_summary){0};
}

nq_status nq_audit(const nq_evidence *evidence, const nq_options *options, nq_audit_report *report,
                   nq_error *error) {
  if (!evidence || !report)
    return refuse_null("the evidence and the report", error);
  return audit_with(NULL, evidence, options ? options : &DEFAULTS, report, error);
}

nq_status nq_burn(const nq_options *options, nq_cpu_report *cpus, nq_burn_report *report,
                  nq_error *error) {
  if (!options || !report)
    return refuse_null("the options and the report", error);
  return burn_in(options, cpus, report, error);
}
