// A count, its estimate, and what can be done with its total.
#include "jobs/count.h"
#include "api/sized.h"
#include "base/error.h"
#include "evidence/checks.h"
#include "jobs/derive.h"
#include "jobs/estimate.h"

const char *nq_version(void) {
  return NQ_VERSION;
}

nq_status nq_count(const nq_options *options, nq_result *result, nq_error *error) {
  nq_options given;
  nq_status status = sized_read(&given, sizeof given, options, "nq_options", error);
  if (!status)
    status = sized_check(result, "nq_result", error);
  if (status)
    return status;
  nq_result found = {0};
  status = count_with(NULL, &given, &found, error);
  sized_write(result, &found, sizeof found);
  return status;
}

nq_status nq_estimate(const nq_options *options, nq_forecast *forecast, nq_error *error) {
  nq_options given;
  nq_status status = sized_read(&given, sizeof given, options, "nq_options", error);
  if (!status)
    status = sized_check(forecast, "nq_forecast", error);
  if (status)
    return status;
  nq_forecast found = {0};
  status = estimate(&given, &found, error);
  sized_write(forecast, &found, sizeof found);
  return status;
}

static nq_status read_total(nq_result *ours, const nq_result *theirs, nq_error *error) {
  const nq_status status = sized_read(ours, sizeof *ours, theirs, "nq_result", error);
  if (status)
    return status;
  const bool sound = ours->complete && nq_sequence_name(ours->sequence) && ours->value_count >= 1 &&
                     ours->value_count <= NQ_MAX_VALUES && ours->part_count >= 0 &&
                     ours->part_count <= NQ_MAX_PARTS;
  return sound ? NQ_OK : fail(error, NQ_INVALID, "the result is not that of a finished count");
}

nq_status nq_check_total(const nq_result *result,
                         void (*on_verdict)(const nq_verdict *verdict, void *context),
                         void *context, nq_error *error) {
  return nq_check_total_to(result, 0, NULL, on_verdict, context, error);
}

nq_status nq_check_total_to(const nq_result *result, double precision, const nq_options *options,
                            void (*on_verdict)(const nq_verdict *verdict, void *context),
                            void *context, nq_error *error) {
  nq_result total;
  nq_options given = {0};
  nq_status status = read_total(&total, result, error);
  if (!status && options)
    status = sized_read(&given, sizeof given, options, "nq_options", error);
  const Examiner examiner = {nq_published, on_verdict, context, &given, precision};
  return status ? status : check_total(&total, &examiner, error);
}

nq_status nq_derive(const nq_result *from, const nq_options *options, nq_result *result,
                    nq_error *error) {
  nq_result total, found = {0};
  nq_options given;
  nq_status status = read_total(&total, from, error);
  if (!status)
    status = sized_read(&given, sizeof given, options, "nq_options", error);
  if (!status)
    status = sized_check(result, "nq_result", error);
  if (status)
    return status;
  status = derive(&total, &given, &found, error);
  sized_write(result, &found, sizeof found);
  return status;
}
