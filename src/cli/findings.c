#include "cli/result.h"

#include "cli/safe_text.h"

#include <inttypes.h>

json_t *host_json(const nq_contributor *host) {
  return with_work(json_pack("{so}", "host", json_text(host->host)), host->units,
                   host->core_seconds);
}

static json_t *coverage_json(const nq_coverage *coverage) {
  return json_pack("{sI sf sI}", "units", (json_int_t)coverage->units, "fraction",
                   coverage->fraction, "other_hosts", (json_int_t)coverage->other_hosts);
}

// The seed and the sample are strings, as --seed and --sample take them.
json_t *audits_json(const nq_summary *summary) {
  json_t *audits = json_array();
  for (size_t i = 0; i < summary->audit_count; i++) {
    const nq_past_audit *audit = &summary->audits[i];
    char sample[SHORT_TEXT];
    json_t *terms = json_pack("{ss so ss so}", "method", nq_audit_method_name(audit->method),
                              "seed", json_sprintf("%" PRIu64, audit->seed), "sample",
                              describe_sample(audit->sample, sample), "of_host",
                              *audit->host ? json_text(audit->host) : json_null());
    audits = appended(audits, extended(terms, coverage_json(&audit->coverage)));
  }
  return json_pack("{so so}", "audits", audits, "audited", coverage_json(&summary->audited));
}

const char *describe_sample(uint64_t sample, char text[SHORT_TEXT]) {
  snprintf(text, SHORT_TEXT, "%" PRIu64, sample);
  return sample == UINT64_MAX ? "all" : text;
}

const char *describe_coverage(const nq_coverage *coverage, char text[COVERAGE_TEXT]) {
  snprintf(text, COVERAGE_TEXT,
           "%" PRIu64 " unit%s, %.3g%% of the work, on %" PRIu64 " other host%s", coverage->units,
           coverage->units == 1 ? "" : "s", 100 * coverage->fraction, coverage->other_hosts,
           coverage->other_hosts == 1 ? "" : "s");
  return text;
}
