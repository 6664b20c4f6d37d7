// The burn-in, end to end.
#include "jobs/burn/burn.h"
#include "api/sized.h"

static const double DEFAULT_SECONDS = 600;

nq_status nq_burn(const nq_options *options, nq_cpu_fn on_cpu, nq_burn_report *report,
                  nq_error *error) {
  nq_options given;
  nq_status status = sized_read(&given, sizeof given, options, "nq_options", error);
  if (!status)
    status = sized_check(report, "nq_burn_report", error);
  if (status)
    return status;
  if (given.time_limit == 0)
    given.time_limit = DEFAULT_SECONDS;
  Burn burn;
  nq_burn_report found = {0};
  status = burn_open(&burn, &given, error);
  if (!status) {
    status = burn_verdict(&burn, burn_run(&burn, error), error);
    found = burn_report(&burn);
    for (int seat = 0; on_cpu && seat < burn.cpu_count; seat++) {
      const nq_cpu_report cpu = burn_report_cpu(&burn, seat);
      on_cpu(&cpu, given.context);
    }
  }
  burn_release(&burn);
  sized_write(report, &found, sizeof found);
  return status;
}
