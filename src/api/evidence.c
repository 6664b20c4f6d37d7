// The functions that take checkpoints.
#include "api/sized.h"
#include "evidence/merge.h"
#include "jobs/audit/audit.h"

typedef struct {
  nq_evidence evidence;
  nq_options options;
} Request;

static nq_status read_request(Request *request, const nq_evidence *evidence,
                              const nq_options *options, nq_error *error) {
  request->options = (nq_options){0};
  const nq_status status =
      sized_read(&request->evidence, sizeof request->evidence, evidence, "nq_evidence", error);
  if (status || !options)
    return status;
  return sized_read(&request->options, sizeof request->options, options, "nq_options", error);
}

typedef nq_status AddUp(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                        nq_summary *summary, nq_error *error);

static nq_status add_up_by(AddUp *add_up, const nq_evidence *evidence, const nq_options *options,
                           nq_result *result, nq_summary *summary, nq_error *error) {
  Request request;
  nq_status status = read_request(&request, evidence, options, error);
  if (!status)
    status = sized_check(result, "nq_result", error);
  if (!status && summary)
    status = sized_check(summary, "nq_summary", error);
  if (status)
    return status;
  nq_result found = {0};
  nq_summary about = {0};
  status = add_up(&request.evidence, &request.options, &found, &about, error);
  sized_write(result, &found, sizeof found);
  if (summary)
    sized_write(summary, &about, sizeof about);
  return status;
}

nq_status nq_merge(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                   nq_summary *summary, nq_error *error) {
  return add_up_by(merge_files, evidence, options, result, summary, error);
}

nq_status nq_survey(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                    nq_summary *summary, nq_error *error) {
  return add_up_by(survey_files, evidence, options, result, summary, error);
}

nq_status nq_audit(const nq_evidence *evidence, const nq_options *options, nq_audit_report *report,
                   nq_error *error) {
  Request request;
  nq_status status = read_request(&request, evidence, options, error);
  if (!status)
    status = sized_check(report, "nq_audit_report", error);
  if (status)
    return status;
  nq_audit_report found = {0};
  status = audit_with(NULL, &request.evidence, &request.options, &found, error);
  sized_write(report, &found, sizeof found);
  return status;
}
